"""Lesson 01: positions, the size of a grid, printing it and copying it."""

import random
from collections.abc import Iterator

import wordsearch as ws
from wordsearch import Grid, Position
from wordsearch_lab.drawing.picture import Mark, Picture
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.exercises.grids import (
    LARGE_SIZES,
    SHARED_ROWS,
    SIZES,
    alphabet_grid,
    fault_in_new_grid,
    grid_of,
    new_grid_pictures,
    positions,
    raised,
    random_grid,
    transposed,
)


def letter_at(grid: Grid, position: Position) -> str:
    """Return the letter at the position (x, y)."""
    x, y = position
    return grid[y][x]


def _grids(chance: random.Random) -> Iterator[Case]:
    for size in SIZES:
        yield (alphabet_grid(*size),)
    for rows in ("ab ab ab", "aaa aaa", "ab cd ab", "?a? ???", "??"):
        yield (grid_of(rows),)
    for size in LARGE_SIZES:
        yield (random_grid(chance, *size),)


def _grids_to_copy(chance: random.Random) -> Iterator[Case]:
    yield from _grids(chance)
    yield (alphabet_grid(3, 2),)  # a second call must not give back the first call's lists
    yield ([list("ab")] * 3,)


def _judge_printing(trial: Trial) -> str | None:
    if trial.actual.printed != trial.expected.printed:
        return ""
    if trial.actual.returned is not None:
        return "It prints the right text, but it also returns a value, and it should not."
    return None


def _judge_copy(trial: Trial) -> str | None:
    copy, original = trial.actual.returned, trial.actual.args[0]
    if copy == original and copy is original:
        return "It returns the original grid itself."
    if copy == original and _shares_a_row(trial):
        return "The letters are right, but the copy shares a row with the original."
    return fault_in_new_grid(trial)


def _shares_a_row(trial: Trial) -> bool:
    return any(row is old for row in trial.actual.returned for old in trial.actual.args[0])


def _lines(trial: Trial) -> list[str]:
    return [line for line in trial.actual.printed.split("\n") if line]


def _rows(grid: Grid) -> list[str]:
    return ["".join(row) for row in grid]


EXERCISES = [
    Exercise(
        "position_of_k",
        lesson="01",
        prompt="""
        Where is the `k` in our grid? Read its position off the picture, and write it as a tuple,
        `(x, y)`.
        """,
        model=(6, 2),
        explanation="The `k` is 6 steps to the right of the top left corner, and 2 steps down.",
        hints=[
            "The numbers along the top of the picture are `x`. Those down the side are `y`.",
            "Both start at 0, and `x` is written first. The `w` in the second row is at `(0, 1)`.",
        ],
        mistakes=[
            Mistake(
                "x and y swapped",
                "`x` comes first. It counts columns, across from the left.",
                when=lambda trial: trial.actual.returned == (2, 6),
            ),
            Mistake(
                "counting from 1",
                "The first column and the first row are both number 0.",
                when=lambda trial: sorted(trial.actual.returned) == [3, 7],
            ),
        ],
    ),
    Exercise(
        "letter_at",
        lesson="01",
        prompt="""
        `letter_at(grid, position)` should return the letter at `position`. This version looks
        reasonable, and it is even right for `(0, 0)` and `(1, 1)`, but it has a bug. Mend it.
        """,
        model=letter_at,
        stub='''
        def letter_at(grid, position):
            """Return the letter at the position (x, y)."""
            x, y = position
            return grid[x][y]
        ''',
        cases=[
            (grid, position)
            for grid in (alphabet_grid(3, 2), alphabet_grid(2, 3))
            for position in positions(grid)
        ],
        pictures=lambda trial: [Picture(trial.args[0], marks=[Mark(trial.args[1])])],
        hints=[
            "A grid is a list of rows. What does the first pair of square brackets pick out?",
            "It picks a row. Which of `x` and `y` is the number of the row?",
        ],
        mistakes=[
            Mistake(
                "x and y swapped",
                "The first index picks a row, and rows are numbered by `y`.",
                like=lambda grid, position: grid[position[0]][position[1]],
            )
        ],
    ),
    Exercise(
        "get_size",
        lesson="01",
        prompt="""
        Write `get_size(word_grid)`. It returns the tuple `(width, height)`: the number of columns,
        and then the number of rows. A grid has at least one cell, and its rows are all of one
        length. For the grid `[["a", "b", "c"], ["d", "e", "f"]]` the answer is `(3, 2)`.
        """,
        model=ws.get_size,
        cases=_grids,
        hints=[
            "`len` tells you how many items a list has. What are the items of a grid?",
            "`len(word_grid)` counts the rows. Is that the width, or the height?",
            "The width is the length of any one row, and every grid has a row 0.",
        ],
        mistakes=[
            Mistake(
                "width and height swapped",
                "`len(word_grid)` counts the rows, so it is the height, and it goes second."
                " A square grid would hide this.",
                when=lambda t: t.actual.returned == t.expected.returned[::-1],
            ),
            Mistake(
                "assuming a square grid",
                "Width and height can differ. One is the number of rows, and the other is the"
                " length of a row.",
                when=lambda t: t.actual.returned in [(n, n) for n in t.expected.returned],
            ),
            Mistake(
                "one too few",
                "A size is a count. It is not the last index, so there is nothing to subtract.",
                when=lambda t: t.actual.returned == tuple(n - 1 for n in t.expected.returned),
            ),
            Mistake(
                "looking at a row that may not be there",
                "Some grids have only one row, and its index is 0.",
                when=lambda t: raised(t, "IndexError") and len(t.args[0]) == 1,
            ),
        ],
    ),
    Exercise(
        "print_word_grid",
        lesson="01",
        prompt="""
        Write `print_word_grid(word_grid)`. It prints one line for each row, with nothing between
        the letters or after them, and no blank lines. It returns nothing. For the grid
        `[["a", "b", "c"], ["d", "e", "f"]]` it prints:

        ```text
        abc
        def
        ```
        """,
        model=ws.print_word_grid,
        cases=_grids,
        gives="printed",
        judge=_judge_printing,
        hints=[
            "`for row in word_grid:` gives you each row in turn, as a list of letters.",
            'Make the row one string: start from `""` and add each letter, or use `join`.',
            "Call `print` once for each row. It ends the line for you.",
        ],
        mistakes=[
            Mistake(
                "returning a value",
                "Take out the `return`. The printing is this function's whole job.",
                when=lambda t: t.actual.printed == t.expected.printed,
            ),
            Mistake(
                "printing the lists",
                "The brackets and quotes are how Python prints a list. Make each row into a"
                " string first.",
                when=lambda t: "['" in t.actual.printed,
            ),
            Mistake(
                "spaces in the output",
                'Nothing goes between the letters or after them. Join them with `""`, not `" "`.',
                when=lambda t: t.actual.printed.replace(" ", "") == t.expected.printed,
            ),
            Mistake(
                "a missing line end",
                "Every row needs a line end after it, the last row too. `print()` gives one.",
                when=lambda t: (
                    t.actual.printed.count("\n") < len(t.args[0])
                    and "".join(_lines(t)) == "".join(_rows(t.args[0]))
                ),
            ),
            Mistake(
                "a blank line too many",
                "`print` already ends each line, so you need no `\\n` or `print()` of your own.",
                when=lambda t: _lines(t) == _rows(t.args[0]),
            ),
            Mistake(
                "x and y swapped",
                "It prints the columns. The outer loop should go over the rows: `word_grid[y][x]`.",
                when=lambda t: _lines(t) == _rows(transposed(t.args[0])),
            ),
            Mistake(
                "a line for each letter",
                "`print` starts a new line each time, so call it once for a whole row.",
                when=lambda t: _lines(t) == list("".join(_rows(t.args[0]))),
            ),
            Mistake(
                "not starting each line afresh",
                "Each line still holds the rows before it. Empty the string inside the outer loop.",
                when=lambda t: _lines(t)[-1] == "".join(_rows(t.args[0])),
            ),
            Mistake(
                "a stray print",
                "The grid is there, but so is something else. Take out any other `print`.",
                when=lambda t: set(_rows(t.args[0])) < set(_lines(t)),
            ),
        ],
    ),
    Exercise(
        "top_row_now",
        lesson="01",
        prompt="""
        Predict, without running it, what `first[0]` is after this code. Write it as a list, such
        as `["p", "q"]`.

        ```python
        first = [["a", "b"], ["c", "d"]]
        second = list(first)
        second[0][0] = "X"
        ```
        """,
        model=["X", "b"],
        explanation="`list(first)` makes a new outer list, but it holds the same two rows.",
        hints=[
            "`list(first)` makes one new list, and puts the items of `first` into it.",
            "Those items are the rows. Does anything here make a new *row*?",
        ],
        mistakes=[
            Mistake(
                "trusting a shallow copy",
                "Nearly everyone expects that! But `list(first)` makes just one new list, the outer"
                " one. Which rows does it hold? Read on to see the picture.",
                when=lambda trial: trial.actual.returned == ["a", "b"],
            ),
            Mistake(
                "a small x",
                'The code stores a capital `"X"`, and Python tells the two apart.',
                when=lambda trial: trial.actual.returned == ["x", "b"],
            ),
        ],
    ),
    Exercise(
        "copy_word_grid",
        lesson="01",
        prompt="""
        Write `copy_word_grid(word_grid)`. It returns a grid with the same letters that shares no
        list with the original: a new outer list, and a new list for every row. The original stays
        as it was. Python's `copy.deepcopy` would do the whole job for you, so it is not allowed.
        """,
        model=ws.copy_word_grid,
        cases=_grids_to_copy,
        judge=_judge_copy,
        pictures=new_grid_pictures,
        banned=["copy.deepcopy"],
        hints=[
            "Start with an empty list, and `append` one row to it for each row of the original.",
            "What you append must be a new list, and not the row itself.",
            "`list(row)` makes a new list of the same letters.",
        ],
        mistakes=[
            Mistake(
                "no copy at all",
                "`=` gives the same grid a second name. Build a new list, a row at a time.",
                when=lambda t: t.actual.returned is t.actual.args[0],
            ),
            Mistake(
                "a shallow copy",
                "The outer list is new, but it holds the original's rows, so a change to one grid"
                " would show in both. Make a new list for each row.",
                when=lambda t: t.actual.returned == t.args[0] and _shares_a_row(t),
            ),
            SHARED_ROWS,
            Mistake(
                "x and y swapped",
                "The copy's rows are the original's columns. The outer loop goes over the rows.",
                when=lambda t: t.actual.returned == transposed(t.args[0]) != t.args[0],
            ),
            Mistake(
                "rows that are not lists",
                "Each row must be a list of letters, so that its cells can be changed.",
                when=lambda t: isinstance(t.actual.returned[0], str | tuple),
            ),
            Mistake(
                "returning inside the loop",
                "Only the first row is there. `return` belongs after the loop.",
                when=lambda t: t.actual.returned == t.args[0][:1] != t.args[0],
            ),
        ],
    ),
]
