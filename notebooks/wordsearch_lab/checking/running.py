"""A student's program, kept loaded in a child process, and started again whenever that ends."""

import ast
import linecache
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wordsearch_lab.checking.codec import decode
from wordsearch_lab.checking.limits import LOADING_SECONDS
from wordsearch_lab.checking.process import Child, Reply
from wordsearch_lab.checking.verdict import Loading, Program
from wordsearch_lab.exercises.form import Outcome, Problem

# Each statement that ends the process means loading again without it. A time-out is the slow
# kind. Past this much trouble only definitions are run, and past twice as much, nothing.
_PATIENCE = 20
_TROUBLE = {"timeout": 10, "memory": 5}


@dataclass(frozen=True)
class Facts:
    """What a name in the student's program holds."""

    defined: bool = False
    callable: bool = False
    stub: bool = False
    helpers: Sequence[str] = ()  # the other exercises that it calls
    outside: Sequence[str] = ()  # the variables that it reads from outside itself
    unused: Sequence[str] = ()  # the parameters that it never mentions


class Runner:
    """Runs a program's functions, and reports what they do."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._child: Child | None = None
        self._loading: Loading | None = None
        self._skipped: dict[int, Problem] = {}

    def close(self) -> None:
        """End the process."""
        if self._child:
            self._child.close()

    def load(self) -> Loading:
        """Return what happened when the program was first loaded."""
        if self._loading is None:
            self._start()
        assert self._loading
        return self._loading

    def describe(self, name: str, stub: str, helpers: Collection[str]) -> Facts:
        """Return what can be told of an answer without calling it."""
        reply = self._ask("describe", LOADING_SECONDS, name=name, stub=stub, helpers=helpers)[0]
        return Facts(defined=True, callable=True) if reply.get("fatal") else Facts(**reply)

    def value(self, name: str) -> Outcome:
        """Return an outcome whose `returned` is the value of a variable."""
        return self._outcome(self._ask("read_value", LOADING_SECONDS, name=name)[0])

    def call(
        self,
        name: str,
        cases: Sequence[bytes],
        seconds: float,
        drive: Callable[..., Any] | None = None,
        banned: Sequence[str] = (),
        stand_ins: Mapping[str, Any] | None = None,
    ) -> list[Outcome]:
        """Return an outcome for each pickled case, as far as the first that ends the process."""
        options = {"drive": drive, "banned": banned, "stand_ins": stand_ins or {}}
        replies = self._ask("call", seconds, name=name, cases=cases, **options)
        if len(replies) > len(cases):  # it was stopped just as it finished
            replies = [*replies[: len(cases) - 1], replies[-1]]
        return [self._outcome(reply) for reply in replies]

    def _ask(self, request: str, seconds: float, **options: Any) -> list[Reply]:
        if not (self._child and self._child.is_alive):
            self._start()
        assert self._child
        return self._child.ask(request, seconds, **options) or [{"problem": {"kind": "died"}}]

    def _start(self) -> None:
        while True:
            self._child = Child()
            replies = self._send_program(self._child)
            if self._child.is_alive:
                names = self._child.ask("list_names", LOADING_SECONDS)[-1]
            if self._child.is_alive:
                break
            steps = [reply["step"] for reply in replies if "step" in reply]
            if self._trouble() > 2 * _PATIENCE:
                raise OSError("cannot start Python to run the student's code")
            step = steps[-1] if steps else -1 - len(self._skipped)
            last = replies[-1] if replies else {}
            self._skipped[step] = self._problem(last) or Problem("died")
        if self._loading is None:
            problems = [*self._skipped.values(), *filter(None, map(self._problem, replies))]
            printed = "".join(reply.get("printed", "") for reply in replies)
            self._loading = Loading(problems, printed, names["functions"], names["strings"])

    def _trouble(self) -> int:
        return sum(_TROUBLE.get(problem.kind, 1) for problem in self._skipped.values())

    def _send_program(self, child: Child) -> list[Reply]:
        if self._trouble() > 2 * _PATIENCE or (self._program.pickled and self._skipped):
            return []
        if self._program.pickled:
            # This may import large libraries, and it runs no statement of the student's.
            return child.ask("load_pickle", 6 * LOADING_SECONDS, pickled=self._program.pickled)
        return child.ask(
            "load_sources",
            LOADING_SECONDS,
            sources=[(source.label, source.text) for source in self._program.sources],
            skipped=set(self._skipped),
            plain_only=self._trouble() >= _PATIENCE,
        )

    def _outcome(self, reply: Reply) -> Outcome:
        printed = str(reply.get("printed", ""))
        if problem := self._problem(reply):
            return Outcome(printed=printed, problem=problem)
        try:
            returned, args = decode(reply["values"])
        except (LookupError, TypeError, ValueError, RecursionError):
            problem = Problem("crash", "TypeError", "its result is not plain data")
            return Outcome(printed=printed, problem=problem)
        return Outcome(returned, printed, args, reused=bool(reply.get("reused")))

    def _problem(self, reply: Reply) -> Problem | None:
        """Return the reply's problem, with the text of the student's line."""
        if not reply.get("problem"):
            return None
        try:
            problem = Problem(**reply["problem"])
        except TypeError:
            return Problem("died")
        if self._program.pickled:
            text, label = "".join(linecache.getlines(problem.file)), ""
        else:
            texts = {source.label: source.text for source in self._program.sources}
            text, label = texts.get(problem.file, ""), problem.file
        number = problem.line_number
        if problem.kind in ("timeout", "memory", "flood"):
            number = _loop_around(text, number)
        lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        line = lines[number - 1].strip()[:200] if 0 < number <= len(lines) else ""
        return replace(problem, file=label, line_number=number, line=line)


def _loop_around(text: str, line_number: int) -> int:
    """Return the first line of the loop that holds a line, for that is where to look."""
    with suppress(SyntaxError, ValueError):
        loops = [
            node
            for node in ast.walk(ast.parse(text))
            if isinstance(node, ast.While | ast.For)
            if node.lineno <= line_number <= (node.end_lineno or 0)
        ]
        whiles = [loop for loop in loops if isinstance(loop, ast.While)]
        if loops:
            return (whiles or loops)[0].lineno
    return line_number
