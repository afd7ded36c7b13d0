"""`check`, `hint` and `reveal`: the student's side of the examiner."""

import difflib
import inspect
import linecache
import time
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

import cloudpickle

from wordsearch import PuzzleError
from wordsearch_lab.checking.examiner import Examiner
from wordsearch_lab.checking.feedback import as_html, as_text
from wordsearch_lab.checking.name_errors import current_shell, explain_name_errors
from wordsearch_lab.checking.reporting import what_happened
from wordsearch_lab.checking.revealing import model_source
from wordsearch_lab.checking.running import Runner
from wordsearch_lab.checking.shipping import pack
from wordsearch_lab.checking.verdict import Program, Verdict
from wordsearch_lab.exercises import built_in, helpers_for
from wordsearch_lab.exercises.cells import check_call, parameters_of
from wordsearch_lab.exercises.form import Case, Exercise, Outcome

# By exercise: when it was last checked, and the cell that defined the function, if it is one.
last_checked: dict[str, tuple[float, str]] = {}
_hints_given: Counter[str] = Counter()

explain_name_errors()


def check(answer: Any, name: str | None = None) -> None:
    """Try your answer, and say what is right or what to mend. This never raises an error.

    check(extract)                  a function
    check(my_guess, "my_guess")     a value, with the name of its exercise
    """
    try:
        exercise = _exercise_for(answer, name)
        last_checked[exercise.name] = (time.time(), _cell_of(answer))
        verdict = _verdict_on(answer, exercise)
    except PuzzleError as error:
        say(str(error))
    except KeyboardInterrupt:
        say("The check was stopped.")
    except Exception as error:
        say(f"The check itself broke down, which is no verdict on your answer: `{error!r}`")
    else:
        _display(as_text(verdict), {"text/html": as_html(verdict)})


def hint(name: Any) -> None:
    """Give a hint for an exercise, as in hint("extract"). Each call goes one step further."""
    try:
        exercise = _named(name)
    except PuzzleError as error:
        return say(str(error))
    name, hints = exercise.name, exercise.hints
    _hints_given[name] += 1
    given = hints[: _hints_given[name]]
    lines = [
        f"**Hint {number} of {len(hints)}.** {inspect.cleandoc(text)}"
        for number, text in enumerate(given, 1)
    ]
    if len(given) < len(hints):
        lines.append("Run this again for the next hint.")
    else:
        lines.append("There are no more hints." if hints else "This exercise has no hints.")
        lines[-1] += f' `reveal("{name}")` shows an answer.' * (name in built_in())
    return say("\n\n".join(lines))


def reveal(name: Any) -> None:
    """Show the model answer to an exercise, as in reveal("extract")."""
    try:
        exercise = _named(name)
    except PuzzleError as error:
        return say(str(error))
    if exercise.name not in built_in():
        return say(f"Your instructor has kept the answer to `{exercise.name}` private.")
    source = model_source(exercise, built_in())
    parts = [f"```python\n{source}\n```", inspect.cleandoc(exercise.explanation)]
    if ") -> " in source:
        parts.append(
            "The parts after `:` and `->` in a `def` line are *type hints*. They tell the reader"
            " what goes in and what comes back, and you may leave them out."
        )
    return say("\n\n".join(filter(None, parts)))


def try_calls(
    function: Callable[..., Any], cases: Sequence[Case], drive: Callable[..., Any] | None = None
) -> list[Outcome]:
    """Return what a student's function does with each case, as far as one that never finishes."""
    with closing(Runner(Program(pickled=pack("function", function)))) as runner:
        if problems := runner.load().problems:
            return [Outcome(problem=problems[0])]
        return runner.call("function", list(map(cloudpickle.dumps, cases)), 5, drive)


def say(markdown: str) -> None:
    """Show a message in the notebook, or print it in plain Python."""
    _display(markdown, {"text/markdown": markdown})


def _display(text: str, richer: dict[str, str]) -> None:
    if current_shell():
        from IPython.display import display

        display({"text/plain": text, **richer}, raw=True)
    else:
        print(text)


def _exercises() -> dict[str, Exercise]:
    from wordsearch_lab.course.private import beside_notebook

    return {**beside_notebook(), **built_in()}


def _named(name: Any) -> Exercise:
    """Return the exercise with this name, or with this function's name."""
    name = getattr(name, "__name__", name)
    if not isinstance(name, str):
        raise PuzzleError('Give the name of the exercise in quotes, as in `"extract"`.')
    exercises = built_in() if name in built_in() else _exercises()
    if name not in exercises:
        near = difflib.get_close_matches(name, exercises, 1)
        guess = f" Did you mean `{near[0]}`?" if near else ""
        raise PuzzleError(f"There is no exercise called `{name[:60]}`.{guess}")
    return exercises[name]


def _exercise_for(answer: Any, name: str | None) -> Exercise:
    if name is None and not (callable(answer) and hasattr(answer, "__name__")):
        if isinstance(answer, str) and answer in built_in():
            raise PuzzleError(f"Give the answer itself: `{check_call(built_in()[answer])}`.")
        raise PuzzleError(
            "To check a function, give its name with no brackets after it: `check(extract)`."
            ' To check a value, add the name of its exercise: `check(answer, "name")`.'
        )
    if name is None and (shell := current_shell()):
        # A lambda or a decorated function is known by the variable that holds it.
        name = next((n for n in built_in() if shell.user_ns.get(n) is answer), None)
    return _named(answer if name is None else name)


def _verdict_on(answer: Any, exercise: Exercise) -> Verdict:
    exercises = {**built_in(), exercise.name: exercise}
    helpers = helpers_for([exercise.lesson], exercises)
    if callable(answer) and parameters_of(exercise) is None:
        raise PuzzleError(f"`{exercise.name}` should be a value, not a function.")
    program = Program(pickled=pack(exercise.name, answer), helpers=helpers)
    with Examiner(program, exercises) as examiner:
        if problems := examiner.load().problems:
            raise PuzzleError(
                f"`{exercise.name}` could not be copied for checking: that"
                f" {what_happened(problems[0])}. Keep all of your own code in this notebook."
            )
        return examiner.verdict(exercise.name)


def _cell_of(answer: Any) -> str:
    with suppress(AttributeError, ValueError):
        return "".join(linecache.getlines(inspect.unwrap(answer).__code__.co_filename))
    return ""
