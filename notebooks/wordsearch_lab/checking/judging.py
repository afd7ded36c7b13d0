"""Whether one call did what its exercise asks."""

import math
from collections.abc import Sequence
from typing import Any

from wordsearch_lab.checking.cases import Prepared
from wordsearch_lab.exercises.form import Exercise, Outcome, Trial


def same(expected: Any, actual: Any) -> bool:
    """Return whether the values are equal and of one kind: 1 is not True, nor is 2.0 the int 2."""
    if isinstance(expected, float):
        is_number = type(actual) in (int, float)
        return is_number and math.isclose(expected, actual, abs_tol=1e-12)
    if isinstance(expected, list | tuple):
        kind = list if isinstance(expected, list) else tuple
        is_alike = isinstance(actual, kind) and len(expected) == len(actual)
        return is_alike and all(map(same, expected, actual))
    if isinstance(expected, dict):
        is_alike = isinstance(actual, dict) and expected.keys() == actual.keys()
        return is_alike and all(same(expected[key], actual[key]) for key in expected)
    if isinstance(expected, set | frozenset):
        return bool(expected == actual)
    return type(expected) is type(actual) and bool(expected == actual)


def result_of(exercise: Exercise, outcome: Outcome) -> Any:
    """Return the part of the outcome that the exercise is about."""
    if exercise.gives == "changed":
        return outcome.args[0] if outcome.args else None
    return outcome.printed if exercise.gives == "printed" else outcome.returned


def spoiled_argument(exercise: Exercise, trial: Trial) -> int | None:
    """Return the place of an argument that the call should have left alone, and did not."""
    versions = zip(trial.args, trial.expected.args, trial.actual.args, strict=False)
    for place, (given, after_model, after_answer) in enumerate(versions):
        may_change = place == 0 and exercise.gives == "changed"
        if not may_change and given != after_answer and given == after_model:
            return place
    return None


def fault_in(exercise: Exercise, trial: Trial) -> str | None:
    """Return None if the trial passes. If not, return a sentence, or "" for a plain mismatch."""
    if trial.actual.problem or spoiled_argument(exercise, trial) is not None:
        return ""
    if exercise.judge is None:
        is_right = same(result_of(exercise, trial.expected), result_of(exercise, trial.actual))
        return None if is_right else ""
    try:
        return exercise.judge(trial)
    except (TypeError, ValueError, LookupError, AttributeError):
        return "The result does not have the form that the exercise asks for."


def trials_of(cases: Sequence[Prepared], outcomes: Sequence[Outcome]) -> list[Trial]:
    """Return a trial for each case that was reached."""
    trials: list[Trial] = []
    for case, outcome in zip(cases, outcomes, strict=False):
        trials.append(Trial(case.args, case.expected, outcome, tuple(trials)))
    return trials


def first_failure(exercise: Exercise, trials: Sequence[Trial]) -> Trial | None:
    """Return the first trial that fails, which is also the smallest."""
    return next((trial for trial in trials if fault_in(exercise, trial) is not None), None)
