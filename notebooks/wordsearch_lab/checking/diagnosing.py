"""Naming the likely mistake behind a failing trial."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from wordsearch_lab.checking.cases import Prepared, run_here
from wordsearch_lab.checking.codec import Opaque
from wordsearch_lab.checking.crashes import plain_crash, usual_crash
from wordsearch_lab.checking.judging import fault_in, result_of, same, spoiled_argument
from wordsearch_lab.exercises.cells import parameters_of
from wordsearch_lab.exercises.form import Exercise, Mistake, Outcome, Problem, Trial

STOPS = {
    "timeout": Mistake(
        "a loop that never ends",
        "If it has a `while` loop, something must change each time round, and make its test false"
        " in the end. If not, then it does far more work than it needs.",
    ),
    "flood": Mistake(
        "printing without end",
        "A `print` is inside a loop that never ends. What should change each time round?",
    ),
    "memory": Mistake(
        "using too much memory",
        "A list or a string keeps growing, most likely in a loop that never ends.",
    ),
    "input": Mistake(
        "asking for input",
        "All that the function needs comes in through its parameters, so take out `input()`.",
    ),
    "exit": Mistake(
        "calling exit", "`exit()` ends the whole program. To leave a function, `return`."
    ),
    "died": Mistake("ending Python", "Use `return` to leave a function, never `os._exit`."),
}

BANS = {
    "copy.deepcopy": Mistake(
        "using deepcopy",
        "`deepcopy` does the very job that this exercise is about, so it is not allowed here."
        " Make a new list for each row yourself.",
    ),
    "random.seed": Mistake(
        "reseeding random",
        "`random.seed` restarts the random numbers for the whole program, so the same letters can"
        " come again and again. Leave seeding to the code that calls your function.",
    ),
}

HANDED_OVER = Mistake(
    "handing the work to a ready-made function",
    "You may call the `ws.` functions of earlier exercises, but this one has to do its own work.",
)

_KINDS = {
    str: "a string",
    list: "a list",
    tuple: "a tuple",
    set: "a set",
    dict: "a dict",
    int: "a whole number",
    float: "a float",
    bool: "`True` or `False`",
}


def diagnose(
    exercise: Exercise, failure: Trial, trials: Sequence[Trial], cases: Sequence[Prepared]
) -> Mistake | None:
    """Return the likeliest mistake: a plain one, one that the exercise knows, or a general one."""
    if plain := _plain_mistake(exercise, failure, trials):
        return plain
    problem = failure.actual.problem
    for mistake in exercise.mistakes:
        # A test that would match any empty outcome says nothing about a call that was stopped.
        if _holds(mistake, failure) and not (problem and _holds_anyway(mistake, failure)):
            return mistake
        if mistake.like and _acts_like(mistake.like, exercise, trials, cases):
            return mistake
    return _general_mistake(exercise, failure)


def _holds(mistake: Mistake, trial: Trial) -> bool:
    with suppress(Exception):
        return bool(mistake.when and mistake.when(trial))
    return False


def _holds_anyway(mistake: Mistake, trial: Trial) -> bool:
    return _holds(mistake, replace(trial, actual=replace(trial.actual, problem=None)))


def _plain_mistake(exercise: Exercise, failure: Trial, trials: Sequence[Trial]) -> Mistake | None:
    """Return a mistake that leaves no doubt, whatever the exercise."""
    if problem := failure.actual.problem:
        if problem.kind == "banned":
            return BANS.get(problem.error, HANDED_OVER)
        if problem.kind != "crash":
            return None
        return plain_crash(exercise, problem)
    if parameters_of(exercise) is None or exercise.drive:
        return None
    if exercise.gives == "returned" and spoiled_argument(exercise, failure) is not None:
        return None  # such as `return words.sort()`, which the exercise can explain better
    prints = any(trial.actual.printed for trial in trials)
    returns = any(trial.actual.returned is not None for trial in trials)
    if exercise.gives == "returned" and not returns and failure.expected.returned is not None:
        if prints:
            return Mistake(
                "printing instead of returning",
                "`print` shows a value to a person. `return` hands it to the code that called the"
                " function, and that is what this exercise needs.",
            )
        return Mistake(
            "never returning a result",
            "It gave `None` in every case. Is `return` missing, or under an `if` that is never"
            " true? Or does it return the result of `sort` or `append`, which is `None`?",
        )
    if exercise.gives == "printed" and returns and not prints:
        return Mistake(
            "returning instead of printing",
            "This function is for a person to read, so `print` its text. Do not `return` it.",
        )
    return None


def _general_mistake(exercise: Exercise, failure: Trial) -> Mistake | None:
    if problem := failure.actual.problem:
        return STOPS.get(problem.kind) or usual_crash(problem)
    if spoiled_argument(exercise, failure) is not None:
        return Mistake(
            "changing its argument",
            "Whoever calls the function still needs what they passed in. Only read from it, or"
            " work on a copy.",
        )
    expected, actual = result_of(exercise, failure.expected), result_of(exercise, failure.actual)
    if exercise.drive or expected is None:
        return None
    if actual is None:
        return Mistake(
            "a missing return",
            "For this case it gives `None`, so it never reaches a `return` with the answer.",
        )
    wanted, given = _kind(expected), _kind(actual)
    if wanted != given:
        return Mistake(
            "the wrong type of result", f"It should give {wanted}, but it gives {given}."
        )
    return None


def _kind(value: Any) -> str:
    if isinstance(value, Opaque):
        return f"a `{value.kind}`"
    return _KINDS.get(type(value), "a generator" if isinstance(value, list) else "something else")


def _acts_like(
    look_alike: Callable[..., Any],
    exercise: Exercise,
    trials: Sequence[Trial],
    cases: Sequence[Prepared],
) -> bool:
    """Return whether the look-alike passes where the answer does, and fails in the same ways."""
    # The failing trials go first, since they are the quickest to rule a look-alike out.
    pairs = sorted(
        zip(trials, cases, strict=False), key=lambda pair: _seems_right(exercise, pair[0])
    )
    for trial, case in pairs:
        try:
            outcome = run_here(look_alike, exercise, case.pickled)
        except Exception as error:
            outcome = Outcome(problem=Problem("crash", type(error).__name__))
        if _gist(exercise, outcome) != _gist(exercise, trial.actual):
            faults = fault_in(exercise, trial), fault_in(exercise, replace(trial, actual=outcome))
            if faults != (None, None):
                return False
    return True


def _seems_right(exercise: Exercise, trial: Trial) -> bool:
    return same(result_of(exercise, trial.expected), result_of(exercise, trial.actual))


def _gist(exercise: Exercise, outcome: Outcome) -> Any:
    if outcome.problem:
        return outcome.problem.error
    return (result_of(exercise, outcome), outcome.args)
