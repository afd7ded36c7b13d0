"""Running a student's function for a demonstration, and saying what became of it."""

import reprlib
import textwrap
from collections.abc import Callable, Sequence
from typing import Any

from wordsearch import PuzzleError
from wordsearch_lab.checking.notebook import try_calls
from wordsearch_lab.checking.reporting import what_happened
from wordsearch_lab.exercises.form import Case, Outcome, Problem


def try_own(
    name: str, function: Any, cases: Sequence[Case], drive: Callable[..., Any]
) -> list[Outcome]:
    """Return the outcome of each case, run in another process so that the kernel is safe."""
    if not callable(function):
        raise PuzzleError(
            f"Give the function itself, as in function={name}, not {reprlib.repr(function)}."
        )
    return try_calls(function, cases, drive)


def what_stopped(name: str, problem: Problem) -> str:
    """Return a sentence on why the function gave no result."""
    where = f", at `{problem.line.strip()}`" if problem.line else ""
    return f"✗ Your `{name}` {textwrap.shorten(what_happened(problem), 200)}{where}."
