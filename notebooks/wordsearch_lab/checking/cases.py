"""An exercise's cases, with what the model answer does with each."""

import io
import pickle
import random
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from typing import Any

import cloudpickle

from wordsearch_lab.checking.codec import Yielded, decode, encode
from wordsearch_lab.exercises.form import Case, Cases, Exercise, Outcome


@dataclass(frozen=True)
class Prepared:
    """A case that is ready to send."""

    pickled: bytes  # every call gets arguments of its own
    args: Case  # as they would come back, if the call left them alone
    expected: Outcome
    hidden: bool


_one_at_a_time = threading.RLock()  # all threads share standard output and `random`
_prepared: dict[int, tuple[Exercise, list[Prepared]]] = {}


def cases_of(exercise: Exercise, seed: str) -> list[Prepared]:
    """Return the visible cases, which are the same for everyone, and then the hidden ones."""
    if id(exercise) not in _prepared:
        visible = _listed(exercise.cases, exercise.name)
        known: Sequence[Outcome | None] = exercise.expected or [None] * len(visible)
        ready = [_prepare(exercise, *pair) for pair in zip(visible, known, strict=True)]
        _prepared[id(exercise)] = (exercise, ready)  # holding it keeps its id from being reused
    hidden = _listed(exercise.hidden_cases, f"{exercise.name} {seed}")
    return _prepared[id(exercise)][1] + [_prepare(exercise, case, hidden=True) for case in hidden]


def run_here(function: Callable[..., Any], exercise: Exercise, pickled: bytes) -> Outcome:
    """Return the outcome of one of the course's own functions. A student's never runs here."""
    args = pickle.loads(pickled)
    with _one_at_a_time, redirect_stdout(io.StringIO()) as printed:
        state = random.getstate()  # a student's own seed must survive a check
        random.seed(0)
        try:
            returned = exercise.drive(function, *args) if exercise.drive else function(*args)
            if isinstance(returned, Iterator):
                returned = Yielded(returned)
        finally:
            random.setstate(state)
    returned, args = decode(encode((returned, args)))
    return Outcome(returned, printed.getvalue(), args)


def _listed(cases: Cases, seed: str) -> list[Case]:
    return list(cases(random.Random(seed)) if callable(cases) else cases)


def _prepare(
    exercise: Exercise, case: Case, expected: Outcome | None = None, hidden: bool = False
) -> Prepared:
    pickled = cloudpickle.dumps(tuple(case))
    expected = expected or run_here(exercise.model, exercise, pickled)
    return Prepared(pickled, decode(encode(tuple(case))), expected, hidden)
