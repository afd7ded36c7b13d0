"""The requests that the parent can make: load a program, describe an answer, and call it."""

import __future__

import ast
import builtins
import pickle
import random
import site
import sys
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from types import FunctionType, ModuleType
from typing import Any

from wordsearch_lab import figures
from wordsearch_lab.checking.child import bans
from wordsearch_lab.checking.child.channel import Channel
from wordsearch_lab.checking.child.guard import Guard
from wordsearch_lab.checking.child.reading import (
    SUBMISSION,
    functions_behind,
    globals_read,
    is_stub,
    unused_parameters,
)
from wordsearch_lab.checking.codec import Yielded, encode

_DATA = (int, str, tuple, list, set, dict)


class Server:
    """Holds the student's names. Each request sends "started", its replies, and then "done"."""

    def __init__(self) -> None:
        self.channel = Channel()
        self.guard = Guard(self.channel)
        module = sys.modules[SUBMISSION] = ModuleType(SUBMISSION)
        module.__file__ = f"{SUBMISSION}.py"
        self.names = vars(module)
        sys.argv = [module.__file__]
        site.setquit()
        random.seed = bans.seed
        bans.on_trip = lambda name: self.guard.stop("banned", name)
        # A student may draw from inside an answer, to debug it. There is no screen here.
        figures.show = lambda *things, **named: None
        vars(builtins)["display"] = figures.show

    def serve(self) -> None:
        """Answer requests until the parent ends the process."""
        while True:
            request, seconds, options = self.channel.receive()
            with self.guard.allowance(seconds):
                getattr(self, request)(**options)
            self.channel.send("done")

    def load_sources(
        self, sources: Sequence[tuple[str, str]], skipped: Collection[int], plain_only: bool
    ) -> None:
        """Run each statement, so that a faulty one costs nothing but itself."""
        random.seed(0)
        number = 0
        for label, text in sources:
            self.guard.student_files.add(label)
            number += 1
            statements = [] if number in skipped else self._step(number, _parse, label, text)
            for statement, code in statements or ():
                number += 1
                if number not in skipped and (_only_defines(statement) or not plain_only):
                    self._step(number, exec, code, self.names)
            number += 100_000 - number % 100_000  # skipping a source renumbers nothing

    def load_pickle(self, pickled: bytes) -> None:
        """Take answers straight from a notebook, with the globals that they use."""
        answers = self._step(0, pickle.loads, pickled) or {}
        for answer in answers.values():
            for function in functions_behind(answer):
                self.guard.student_files.add(function.__code__.co_filename)
                self.names.update({**function.__globals__, "__name__": SUBMISSION})
        self.names.update(answers)

    def list_names(self) -> None:
        """Send the functions that the student defined, and their strings."""
        functions = [
            name
            for name, value in self.names.items()
            if callable(value) and not _is_ours(value) and not name.startswith("__")
        ]
        strings = {
            name: value[:20_000]
            for name, value in self.names.items()
            if isinstance(value, str) and not name.startswith("__")
        }
        self.channel.send({"functions": functions, "strings": strings})

    def describe(self, name: str, stub: str, helpers: Collection[str]) -> None:
        """Send what the name holds, and which other answers and variables it depends on."""
        answer = self.names.get(name)
        read = {
            used: function.__globals__.get(used)
            for function in functions_behind(answer)
            for used in globals_read(function.__code__)
        }
        ids = {id(value) for value in read.values() if callable(value)}
        facts = {
            "defined": name in self.names,
            "callable": callable(answer),
            "stub": is_stub(answer, name, stub),
            "helpers": [
                helper
                for helper in helpers
                if helper in read or id(self.names.get(helper)) in ids
                if not _is_ours(self.names.get(helper))
            ],
            "outside": sorted(n for n in read if isinstance(read[n], _DATA) and n.islower()),
            "unused": unused_parameters(answer),
        }
        self.channel.send(facts)

    def read_value(self, name: str) -> None:
        """Send a value, in the form of a call that returned it."""
        self.channel.send(self._outcome(lambda: {"values": encode((self.names[name], ()))}))

    def call(
        self,
        name: str,
        cases: Sequence[bytes],
        drive: Callable[..., Any] | None,
        banned: Sequence[str],
        stand_ins: Mapping[str, Any],
    ) -> None:
        """Send what the answer does with each case."""
        answer = self.names[name]
        returned_before: dict[int, Any] = {}  # the lists are kept, so that no id is used twice

        def attempt(case: bytes, args: list[Any]) -> dict[str, Any]:
            args += pickle.loads(case)
            returned = drive(answer, *args) if drive else answer(*args)
            if isinstance(returned, Iterator):
                returned = Yielded(returned)
            rows = [returned, *returned] if isinstance(returned, list) else []
            lists = {id(row): row for row in rows if isinstance(row, list)}
            reused = not returned_before.keys().isdisjoint(lists)
            returned_before.update(lists)
            return {"values": encode((returned, tuple(args))), "reused": reused}

        bans.reseed(name)  # so that grading twice gives the same result
        with self._standing_in(answer, stand_ins), bans.banning(banned):
            for case in cases:
                args: list[Any] = []
                reply = self._outcome(attempt, case, args)
                if reply["problem"]:
                    reply["problem"]["after_changing"] = self.guard.run(_differ, args, case)[0]
                self.channel.send(reply)

    def _step(self, number: int, action: Callable[..., Any], *args: Any) -> Any:
        self.channel.send({"step": number})
        result, printed, problem = self.guard.run(action, *args)
        if printed or problem:
            self.channel.send({"printed": printed, "problem": problem})
        return result

    def _outcome(self, action: Callable[..., dict[str, Any]], *args: Any) -> dict[str, Any]:
        result, printed, problem = self.guard.run(action, *args)
        return {**(result or {}), "printed": printed, "problem": problem}

    @contextmanager
    def _standing_in(self, answer: Any, stand_ins: Mapping[str, Any]) -> Iterator[None]:
        """Put models in place of the student's other answers, under any names that they have."""
        functions = functions_behind(answer) if stand_ins else []
        with ExitStack() as undo:
            for names in {id(f.__globals__): f.__globals__ for f in functions}.values():
                for helper, model in stand_ins.items():
                    theirs = names.get(helper)
                    aliases = [n for n in names if names[n] is theirs] if callable(theirs) else []
                    for alias in {helper, *aliases}:
                        if alias in names:
                            undo.callback(names.__setitem__, alias, names[alias])
                        else:
                            undo.callback(names.pop, alias, None)
                        names[alias] = model
            yield


def _parse(label: str, text: str) -> list[tuple[ast.stmt, Any]]:
    """Return each statement with its compiled code."""
    flags, statements = 0, []
    for statement in ast.parse(text, label).body:
        code = compile(ast.Module([statement], []), label, "exec", flags, dont_inherit=True)
        flags |= code.co_flags & __future__.annotations.compiler_flag
        statements.append((statement, code))
    return statements


def _differ(args: list[Any], case: bytes) -> bool:
    """Return whether the arguments are no longer as they were given."""
    return bool(encode(tuple(args)) != encode(pickle.loads(case)))


def _only_defines(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return not any(isinstance(node, ast.Call) for node in ast.walk(statement))
    return isinstance(statement, ast.FunctionDef | ast.ClassDef | ast.Import | ast.ImportFrom)


def _is_ours(value: Any) -> bool:
    """Return whether the value is one of the course's own functions."""
    home = value.__globals__.get("__name__", "") if isinstance(value, FunctionType) else ""
    return home.partition(".")[0] in ("wordsearch", "wordsearch_lab")
