"""Python's error messages, put into words that a beginner can act on."""

import re
from dataclasses import replace

from wordsearch_lab.checking.name_errors import is_in_the_module
from wordsearch_lab.exercises.cells import parameters_of
from wordsearch_lab.exercises.form import Exercise, Mistake, Problem

_BY_MESSAGE = {
    r"takes exactly one argument|positional arguments? but|required positional argument": Mistake(
        "a call with the wrong number of arguments",
        "Count the arguments on that line. A position is *one* argument, so it needs brackets of"
        " its own, as in `cells.append((x, y))`.",
    ),
    r"^'int' object is not iterable": Mistake(
        "looping over a number", "To go round a loop `n` times, write `for step in range(n):`."
    ),
    r"NoneType": Mistake(
        "using None as a value",
        "Something on that line is `None`. That is what `append`, `sort` and `print` give back, so"
        " do not store their results. It is also what a search gives when it finds nothing.",
    ),
    r"^'list' object has no attribute 'join'": Mistake(
        "join the wrong way round", 'The glue comes first, and the list second: `"".join(row)`.'
    ),
    r"^'list' object has no attribute '(lower|upper|split|strip)'": Mistake(
        "a string's method on a list",
        "That method works on one string. Use it before you make the list, or on each item.",
    ),
    r"^'(str|tuple)' object (does not support item assignment|has no attribute 'append')": Mistake(
        "changing a string or a tuple",
        "Only a list can be changed. Make one with `list(...)`, or build a new value with `+`.",
    ),
    r"indices must be integers": Mistake(
        "an index that is not a whole number",
        "An index is one whole number. Unpack a position into `x, y` first. And `for row in grid`"
        " gives you the rows themselves, not their numbers.",
    ),
    r"values to unpack|cannot unpack": Mistake(
        "unpacking the wrong shape",
        "The names on the left must match the parts on the right. `print` the value to see them.",
    ),
}

_BY_KIND = {
    "IndexError": Mistake(
        "an index past the end",
        "An index is too big for its list or string. The last one allowed is its length minus 1."
        " In a grid the row comes first: `grid[y][x]`.",
    ),
    "NameError": Mistake(
        "a name that is not defined",
        "Check its spelling and its capitals. If it is made in another cell, run that cell first.",
    ),
    "UnboundLocalError": Mistake(
        "a variable used before it has a value",
        "Give the variable a starting value inside the function, before the loop or the `if`.",
    ),
    "RecursionError": Mistake(
        "recursion that never ends",
        "The function keeps calling itself. Each call must get nearer a case that just returns.",
    ),
    "TypeError": Mistake(
        "a value of the wrong type",
        "Read the error's message, then `print` the values on that line to see what they hold.",
    ),
}


def plain_crash(exercise: Exercise, problem: Problem) -> Mistake | None:
    """Return the mistake behind an error that leaves no doubt, whatever the exercise."""
    if problem.error == "TypeError" and not problem.line_number and "argument" in problem.message:
        heading = f"def {exercise.name}({', '.join(parameters_of(exercise) or ())}):"
        return Mistake("the wrong parameters", f"The first line must be `{heading}`")
    if "ellipsis" in problem.message:
        return Mistake(
            "a blank left in", "`...` marks a gap in the stub. Put your code in its place."
        )
    missing = re.match(r"name '(\w+)' is not defined", problem.message)
    if problem.error == "NameError" and missing:
        return _missing_name(missing[1])
    if missing := re.match(r"module 'wordsearch' has no attribute '(\w+)'", problem.message):
        return Mistake(
            "a function that is not in ws",
            f"There is no `ws.{missing[1]}`. The small practice exercises are not in `ws`: if it is"
            " one of those, copy your answer here. If not, check the spelling.",
        )
    return None


def usual_crash(problem: Problem) -> Mistake | None:
    """Return what usually lies behind an error, going by its message or else by its kind."""
    for pattern, mistake in _BY_MESSAGE.items():
        if re.search(pattern, problem.message):
            return mistake
    return _BY_KIND.get(problem.error)


def _missing_name(name: str) -> Mistake | None:
    if name == "ws":
        advice = "Run `import wordsearch as ws` first. It is the first cell of each lesson."
    elif name in ("random", "string", "sys", "copy", "math", "itertools", "collections"):
        advice = f"Put `import {name}` above your function."
    elif is_in_the_module(name):
        advice = f"In a lesson, write `ws.{name}`. In a file of your own, define `{name}` there."
    else:
        return None
    return replace(_BY_KIND["NameError"], advice=advice)
