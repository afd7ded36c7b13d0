"""The verdict on each of a student's answers. `check` and the grader both ask here."""

import difflib
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from wordsearch_lab.checking.cases import Prepared, cases_of
from wordsearch_lab.checking.diagnosing import diagnose
from wordsearch_lab.checking.judging import first_failure, same, trials_of
from wordsearch_lab.checking.name_errors import is_in_the_module
from wordsearch_lab.checking.reporting import error_text, report, shown, what_happened, where
from wordsearch_lab.checking.running import Facts, Runner
from wordsearch_lab.checking.verdict import Loading, Program, Verdict
from wordsearch_lab.exercises.cells import parameters_of, stub_of
from wordsearch_lab.exercises.form import Exercise, Mistake, Outcome, Trial

_STRAY = "It, or a function that it calls, has a stray `print`. Take that out when you are done."


@dataclass(frozen=True)
class _Run:
    """An answer's trials, and the first of them that failed."""

    trials: Sequence[Trial]
    failure: Trial | None

    @property
    def timed_out(self) -> bool:
        problem = self.failure and self.failure.actual.problem
        return bool(problem and problem.kind == "timeout")


class Examiner:
    """Judges one program. Use it in a `with` statement, which ends the student's process."""

    def __init__(self, program: Program, exercises: Mapping[str, Exercise], seed: str = "") -> None:
        self._program = program
        self._exercises = exercises
        self._seed = seed
        self._runner = Runner(program)
        self._verdicts: dict[str, Verdict | None] = {}

    def __enter__(self) -> "Examiner":
        return self

    def __exit__(self, *_error: object) -> None:
        self._runner.close()

    def load(self) -> Loading:
        """Return what happened when the program's top level ran."""
        return self._runner.load()

    def verdict(self, name: str) -> Verdict:
        """Return the verdict on the answer to one exercise."""
        verdict = self._verdicts.get(name)
        if verdict is None:
            self._verdicts[name] = None  # under way: two answers may call each other
            verdict = self._verdicts[name] = self._examine(self._exercises[name])
        return verdict

    def _examine(self, exercise: Exercise) -> Verdict:
        name = exercise.name
        helpers = [
            helper
            for helper in self._program.helpers
            if helper != name and helper in self._exercises
            if callable(self._exercises[helper].model)
        ]
        facts = self._runner.describe(name, stub_of(exercise), helpers)
        if not facts.defined:
            return self._missing(name)
        if parameters_of(exercise) is None:
            return self._examine_value(exercise)
        if facts.stub:
            return _unattempted(name)
        if not facts.callable:
            summary = f"`{name}` is not a function."
            advice = f"Define it with `def {name}(...):`, and give no variable the same name."
            return Verdict(name, "failed", summary, "not a function", advice)
        return self._examine_function(exercise, facts)

    def _examine_value(self, exercise: Exercise) -> Verdict:
        trial = Trial((), Outcome(exercise.model), self._runner.value(exercise.name))
        if exercise.expected:
            trial = replace(trial, expected=exercise.expected[0])
        if first_failure(exercise, [trial]) is None:
            return Verdict(exercise.name, "passed", f"`{exercise.name}` is right.")
        if _is_blank(exercise, trial.actual.returned):
            return _unattempted(exercise.name)
        return report(exercise, trial, diagnose(exercise, trial, [trial], []), (), secret=False)

    def _examine_function(self, exercise: Exercise, facts: Facts) -> Verdict:
        cases = cases_of(exercise, self._seed)
        notes: list[str] = []
        own = None
        # An earlier answer that never ends would only make this one wait as well.
        if not any(
            verdict and verdict.timed_out for verdict in map(self._verdicts.get, facts.helpers)
        ):
            own = self._run(exercise, cases)
            if own.failure is None:
                return _passed(exercise, own, notes)
        run = own
        if facts.helpers:
            run = self._run(exercise, cases, facts.helpers)
            if run.failure is None:
                return _passed(exercise, run, [self._mend_note(facts.helpers, is_right=True)])
            own = own or self._run(exercise, cases)
            if own.failure is None:
                return _passed(exercise, own, notes)
            both_stop = own.failure.actual.problem and run.failure.actual.problem
            if _fail_alike(own, run) or (both_stop and not self._faulty(facts.helpers)):
                run = own
            else:
                notes.append(self._mend_note(facts.helpers, is_right=False))
        assert own and run and run.failure
        mistake = diagnose(exercise, run.failure, run.trials, cases)
        if facts.outside:
            reading = f"It reads {_names(facts.outside)} from outside the function"
            if facts.unused:
                advice = f"{reading}, and never uses {_names(facts.unused)}, which it is given."
                mistake = Mistake("a variable from outside the function", advice)
            else:
                notes.append(f"{reading}. Did you mean a parameter, or leave out a line?")
        problem = run.failure.actual.problem
        if problem and problem.after_changing and exercise.gives != "changed":
            notes.append(
                "Before it stopped, it had changed a list that it was given. Remember that `=`"
                " makes a second name for a list, and not a copy."
            )
        secret = exercise.lesson == "private" and cases[len(run.failure.earlier)].hidden
        verdict = report(exercise, run.failure, mistake, notes, secret)
        return replace(verdict, timed_out=own.timed_out or run.timed_out)

    def _run(
        self, exercise: Exercise, cases: Sequence[Prepared], stand_ins: Sequence[str] = ()
    ) -> _Run:
        outcomes = self._runner.call(
            exercise.name,
            [case.pickled for case in cases],
            exercise.seconds,
            exercise.drive,
            _banned(exercise),
            {name: self._exercises[name].model for name in stand_ins},
        )
        trials = trials_of(cases, outcomes)
        failure = first_failure(exercise, trials)
        assert failure or len(trials) == len(cases), "a pass needs every case"
        return _Run(trials, failure)

    def _faulty(self, helpers: Sequence[str]) -> list[str]:
        judged = [name for name in helpers if self._verdicts.get(name, True) is not None]
        return [name for name in judged if not self.verdict(name).passed]

    def _mend_note(self, helpers: Sequence[str], is_right: bool) -> str:
        """Return a note on the earlier answers that the models stood in for."""
        faulty = self._faulty(helpers)
        judged = {name: self._verdicts.get(name) for name in helpers}
        noisy = [name for name, verdict in judged.items() if verdict and _STRAY in verdict.notes]
        if noisy and not faulty:
            return f"This was checked with the model's {_names(noisy)}: yours has a stray `print`."
        if not faulty:
            return (
                f"This was checked with the model's {_names(helpers)}, because the result differs"
                " with yours. Does it ask for something odd, such as a cell that is off the grid?"
            )
        absent = [name for name in faulty if self.verdict(name).status == "missing"]
        sentences = []
        if names := _names([name for name in faulty if name not in absent]):
            sentences.append(
                f"It is right with the model's {names}, but yours is not right yet."
                f" Go back and mend {names}."
                if is_right
                else f"This was checked with the model's {names}, since yours needs mending too."
            )
        if absent:
            sentences.append(
                f"It calls {_names(absent)}, which Python does not know here, so the model's stood"
                " in. It will not run without that."
            )
        if ready_made := [f"ws.{name}" for name in absent if is_in_the_module(name)]:
            sentences.append(f"In a lesson, write {_names(ready_made)}.")
        return " ".join(sentences)

    def _missing(self, name: str) -> Verdict:
        loading = self.load()
        defining = re.compile(rf"^(def\s+{name}\b|{name}\s*=)", re.MULTILINE)
        homes = {source.label: source.text for source in self._program.sources}
        for problem in loading.problems:
            is_syntax = problem.error in ("SyntaxError", "IndentationError", "TabError")
            text = homes.get(problem.file, "") if is_syntax else problem.line
            if defining.search(text) or (is_syntax and len(homes) == 1):
                if is_syntax:
                    summary = f"Python cannot read the code for `{name}`: {error_text(problem)}."
                else:
                    summary = f"The line that defines `{name}` {what_happened(problem)}."
                mistake = "a syntax error" if is_syntax else "an error in the definition"
                advice = "Run your code before you hand it in, and mend what Python points to."
                return Verdict(name, "missing", summary, mistake, advice, where=where(problem))
        spare = [function for function in loading.functions if function not in self._exercises]
        near = difflib.get_close_matches(name, spare, 1, 0.7)
        advice = f"Is `{near[0]}` meant to be it? " if near else ""
        advice += "The name must be exact, and the definition must not be indented."
        return Verdict(name, "missing", f"`{name}` is not defined.", "a missing answer", advice)


def _banned(exercise: Exercise) -> list[str]:
    """Return what the answer may not call: the exercise's own bans, and its model answer."""
    home = getattr(exercise.model, "__module__", None) or ""
    name = getattr(exercise.model, "__qualname__", "")
    is_importable = name.isidentifier() and (
        home == "wordsearch" or home.startswith("wordsearch_lab.exercises.")
    )
    return [*exercise.banned, *[f"{home}.{name}"] * is_importable]


def _is_blank(exercise: Exercise, value: Any) -> bool:
    """Return whether a value is still `...`, or whatever else its stub made it."""
    stub_names: dict[str, Any] = {}
    with suppress(Exception):
        exec(stub_of(exercise), stub_names)  # the stub is the course's code, not the student's
    return value is ... or same(stub_names.get(exercise.name, ...), value)


def _unattempted(name: str) -> Verdict:
    advice = f'Write your answer in its cell, and run that cell. For a nudge: `hint("{name}")`.'
    return Verdict(name, "unattempted", f"`{name}` is not attempted yet.", advice=advice)


def _passed(exercise: Exercise, run: _Run, notes: list[str]) -> Verdict:
    if exercise.gives != "printed" and any(
        trial.actual.printed and not trial.expected.printed for trial in run.trials
    ):
        notes.append(_STRAY)
    count = len(run.trials)
    cases = "its case" if count == 1 else f"all {count} cases"
    return Verdict(exercise.name, "passed", f"`{exercise.name}` passes {cases}.", notes=notes)


def _fail_alike(first: _Run, second: _Run) -> bool:
    """Return whether two runs fail on the same case in the same way."""
    assert first.failure and second.failure
    one, other = first.failure, second.failure
    is_same_case = len(one.earlier) == len(other.earlier)
    return is_same_case and _gist(one.actual) == _gist(other.actual)


def _gist(outcome: Outcome) -> Any:
    if outcome.problem:
        return (outcome.problem.kind, outcome.problem.error)
    return (shown(outcome.returned), outcome.printed)


def _names(names: Sequence[str]) -> str:
    quoted = [f"`{name}`" for name in names]
    return " and ".join(filter(None, [", ".join(quoted[:-1]), *quoted[-1:]]))
