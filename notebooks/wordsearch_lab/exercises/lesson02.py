"""Lesson 02: walking in a direction, knowing the edges, and `extract`."""

import random
from collections.abc import Iterator
from itertools import product

import wordsearch as ws
from wordsearch import Direction, Grid, Position
from wordsearch_lab.drawing.picture import Mark, Picture, Stroke
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.exercises.grids import (
    LARGE_SIZES,
    alphabet_grid,
    cells_along,
    grid_of,
    positions,
    raised,
    random_grid,
)


def walk(position: Position, direction: Direction, length: int) -> list[Position]:
    """Return a list of the first `length` positions on the way, beginning with position itself."""
    x, y = position
    dx, dy = direction
    cells = []
    for step in range(length):
        cells.append((x + step * dx, y + step * dy))
    return cells


def in_bounds(grid: Grid, position: Position) -> bool:
    """Return True if the position is a cell of the grid, and False if it is off any edge."""
    width, height = ws.get_size(grid)
    x, y = position
    return 0 <= x < width and 0 <= y < height


def _positions_in_and_out(_chance: random.Random) -> Iterator[Case]:
    for width, height in [(3, 2), (2, 3), (1, 1)]:
        grid = alphabet_grid(width, height)
        around = product(range(-1, width + 2), range(-1, height + 2))
        for position in dict.fromkeys([*positions(grid), *around, (-5, 0), (0, -5), (9, 9)]):
            yield (grid, position)


def _rays(chance: random.Random) -> Iterator[Case]:
    for size, lengths in [
        ((3, 2), (2, 3, 1, 5)),
        ((2, 3), (2, 3)),
        ((3, 3), (4,)),
        ((1, 1), (1, 2)),
    ]:
        grid = alphabet_grid(*size)
        for length, direction, start in product(lengths, ws.DIRECTIONS, positions(grid)):
            yield (grid, start, direction, length)
    for direction in ws.DIRECTIONS:
        yield (alphabet_grid(3, 3), (1, 1), direction, 0)
        yield (grid_of("a?aa ?a?a aa?? a?aa"), (0, 2 * (direction == ws.RIGHT_UP)), direction, 4)
    for width, height in [(5, 1), (1, 5), (6, 4), (4, 6), *LARGE_SIZES]:
        grid = random_grid(chance, width, height)
        for direction in ws.DIRECTIONS:
            corner = (0, height - 1 if direction == ws.RIGHT_UP else 0)
            yield (grid, corner, direction, 100)
            yield (grid, corner, direction, max(1, min(width, height) - 1))
            yield (grid, chance.choice(positions(grid)), direction, chance.randint(2, 9))


def _with_sides_swapped(grid: Grid, position: Position, direction: Direction, length: int) -> str:
    height, width = ws.get_size(grid)
    letters = ""
    for x, y in cells_along(position, direction, length):
        if not (0 <= x < width and 0 <= y < height):
            break
        letters += grid[y][x]
    return letters


def _ray(start: Position, direction: Direction, length: int) -> Stroke:
    return Stroke(start, direction, length, tone="focus", shape="ray")


def _hits_an_edge(trial: Trial) -> bool:
    return bool(len(trial.expected.returned) < trial.args[3])


def _wraps_at_the_top(trial: Trial) -> bool:
    grid, start, direction, _length = trial.args
    right = trial.expected.returned
    x, y = cells_along(start, direction, len(right) + 1)[-1]
    return bool(y < 0 and trial.actual.returned.startswith(right + grid[y][x]))


def _goes_further(trial: Trial) -> bool:
    actual, expected = trial.actual.returned, trial.expected.returned
    return bool(actual.startswith(expected) and actual != expected)


def _read_with(trial: Trial, position: Position, direction: Direction) -> bool:
    """Return whether the answer gave what the model gives for another start or direction."""
    other = ws.extract(trial.args[0], position, direction, trial.args[3])
    return bool(other and trial.actual.returned == other)


def _goes_another_way(trial: Trial) -> bool:
    return any(_read_with(trial, trial.args[1], way) for way in ws.ALL_DIRECTIONS)


EXERCISES = [
    Exercise(
        "after_three_steps",
        lesson="02",
        prompt="""
        You stand at `(2, 4)` and take three steps in the direction `RIGHT_UP`, which is `(1, -1)`.
        Where are you now? Work it out in your head, and write the position as a tuple.
        """,
        model=(5, 1),
        explanation="Three steps add 3 × 1 to `x`, and 3 × −1 to `y`.",
        hints=[
            "Each step adds `dx` to `x`, and `dy` to `y`. Here `dx` is 1 and `dy` is −1.",
            "After one step you are at `(3, 3)`. Take two more.",
        ],
        mistakes=[
            Mistake(
                "up taken for down",
                "Row 0 is at the top, so going up makes `y` smaller.",
                when=lambda trial: trial.actual.returned == (5, 7),
            ),
            Mistake(
                "a step too few",
                "That is the third *cell* on the way, which is two steps from the start.",
                when=lambda trial: trial.actual.returned == (4, 2),
            ),
        ],
    ),
    Exercise(
        "walk",
        lesson="02",
        prompt="""
        Write `walk(position, direction, length)`. It returns a list of `length` positions, each a
        tuple: first `position` itself, then the position one step on, and so on. There is no grid
        here, so there are no edges to think about.

        `walk((1, 3), ws.RIGHT_UP, 3)` is `[(1, 3), (2, 2), (3, 1)]`. A length of 0 gives `[]`.
        """,
        model=walk,
        cases=[
            (start, direction, length)
            for length in (2, 3, 1, 0, 6)
            for start in [(0, 1), (3, 2)]
            for direction in ws.DIRECTIONS
        ],
        hints=[
            "Unpack both tuples first: `x, y = position` and `dx, dy = direction`.",
            "Start with an empty list, and go round a loop `length` times.",
            "Each time round, append `(x, y)`, and then add `dx` to `x` and `dy` to `y`.",
        ],
        mistakes=[
            Mistake(
                "skipping the start",
                "It steps before it records. The first item is `position` itself.",
                like=lambda start, direction, length: walk(start, direction, length + 1)[1:],
            ),
            Mistake(
                "one position too many",
                "The start counts as one of the `length` positions.",
                like=lambda start, direction, length: walk(start, direction, length + 1),
            ),
            Mistake(
                "standing still",
                "Every item is the same. `x` and `y` must change each time round the loop.",
                like=lambda start, direction, length: [start] * length,
            ),
            Mistake(
                "adding tuples",
                "`+` joins two tuples end to end. Add `dx` to `x`, and `dy` to `y`, one by one.",
                when=lambda t: any(len(cell) > 2 for cell in t.actual.returned),
            ),
            Mistake(
                "positions that are lists",
                "A position is a tuple. Write `(x, y)`, not `[x, y]`.",
                when=lambda t: isinstance(t.actual.returned[0], list),
            ),
        ],
    ),
    Exercise(
        "above_the_top",
        lesson="02",
        prompt="""
        Now the top edge. One step `RIGHT_UP` from `(2, 0)` is `(3, -1)`, so a careless program
        would ask for `grid[-1][3]`. Predict what Python does with our grid. Write the letter that
        comes back, in quotes, or else `"error"`.
        """,
        model="t",
        explanation="Index −1 means the last item, so `grid[-1]` is the bottom row.",
        hints=[
            'Try a negative index on something small: `["a", "b", "c"][-1]`.',
            "So which row is `grid[-1]`? Count along it from 0.",
        ],
        mistakes=[
            Mistake(
                "expecting an error",
                "That would be kinder! But Python gives −1 a meaning. In a new cell, try"
                ' `["a", "b", "c"][-1]`, and then think again.',
                when=lambda trial: "error" in trial.actual.returned.lower(),
            )
        ],
    ),
    Exercise(
        "in_bounds",
        lesson="02",
        prompt="""
        Write `in_bounds(grid, position)`. It returns `True` if the position is a cell of the grid,
        and `False` if it is beyond any of the four edges. `ws.get_size(grid)` gives the width and
        the height.
        """,
        model=in_bounds,
        cases=_positions_in_and_out,
        pictures=lambda trial: [Picture(trial.args[0], marks=[Mark(trial.args[1])])],
        hints=[
            "In a grid 7 wide, what are the smallest and the largest `x`?",
            "`x` must be at least 0, and less than the width. `y` has a rule of the same kind.",
            "Python lets you chain comparisons, as in `0 <= x < width`. Join the two with `and`.",
        ],
        mistakes=[
            Mistake(
                "width and height swapped",
                "`x` is held to the width, and `y` to the height.",
                like=lambda grid, position: in_bounds(grid, position[::-1]),
            ),
            Mistake(
                "leaving out row or column 0",
                "0 is on the grid, so the test is `0 <= x`, not `0 < x`.",
                when=lambda t: t.actual.returned is False and 0 in t.args[1],
            ),
            Mistake(
                "or in place of and",
                "`x` and `y` must both be in range.",
                like=lambda grid, at: 0 <= at[0] < len(grid[0]) or 0 <= at[1] < len(grid),
            ),
            Mistake(
                "forgetting negative numbers",
                "Python allows a negative index, but it is off the grid. Test for that yourself.",
                when=lambda t: t.actual.returned is True and min(t.args[1]) < 0,
            ),
            Mistake(
                "one past the edge",
                "Counting starts at 0, so `x` must be *less than* the width, and `y` less than"
                " the height.",
                when=lambda t: t.actual.returned is True,
            ),
        ],
    ),
    Exercise(
        "extract",
        lesson="02",
        prompt="""
        Write `extract(grid, position, direction, max_len)`. It returns a string: the letter at
        `position`, then the letter one step on in `direction`, and so on. It stops when it has
        `max_len` letters, or when the next step would leave the grid by any edge, so the string may
        be shorter than `max_len`. If `max_len` is 0, it is `""`. The grid stays as it was.

        On the rows `abc` and `def`, starting at `(0, 1)` and going `RIGHT_UP` for up to 3 letters
        gives `"db"`.
        """,
        model=ws.extract,
        cases=_rays,
        pictures=lambda t: [Picture(t.args[0], [_ray(*t.args[1:])])],
        hints=[
            'Start with the empty string, `""`, and add one letter to it at each step.',
            "You need the positions along the way, and a test of whether each is on the grid.",
            "Test a position *before* you read it. At the first one that is off the grid, stop.",
            "The letter at `(x, y)` is `grid[y][x]`. Return the string after the loop.",
        ],
        mistakes=[
            Mistake(
                "a list returned for a string",
                'The letters must be one string. `"".join(letters)` makes one from a list.',
                when=lambda t: isinstance(t.actual.returned, list),
            ),
            Mistake(
                "width and height swapped",
                "`x` is held to the width, and `y` to the height. The height is `len(grid)`.",
                like=_with_sides_swapped,
            ),
            # On a grid of two rows this reads just what wrapping does, so it must come first.
            Mistake(
                "going the wrong way",
                "`RIGHT_UP` goes *up*: its `dy` is −1. Add `dy` to `y` just as it is.",
                like=lambda grid, start, way, n: ws.extract(grid, start, (way[0], abs(way[1])), n),
            ),
            Mistake(
                "index −1 wrapping at the top edge",
                "Above the top row `y` is −1, and `grid[-1]` is the *bottom* row, with no error to"
                " warn you. Stop as soon as `y` is less than 0.",
                when=_wraps_at_the_top,
            ),
            Mistake(
                "an IndexError at the edge",
                "It reads a cell that is off the grid. Test both `x` and `y` before each read: a"
                " diagonal can leave by the side, or by the top or the bottom.",
                when=lambda t: raised(t, "IndexError") and _hits_an_edge(t),
            ),
            Mistake(
                "x and y swapped",
                "The letter at `(x, y)` is `grid[y][x]`: the row comes first.",
                when=lambda t: _read_with(t, t.args[1][::-1], t.args[2][::-1]),
            ),
            Mistake(
                "skipping the first letter",
                "It steps before it reads. The first letter is the one at `position` itself.",
                when=lambda t: _read_with(t, cells_along(t.args[1], t.args[2], 2)[1], t.args[2]),
            ),
            Mistake(
                "going on past the edge",
                "The string should end where the grid does.",
                when=lambda t: _hits_an_edge(t) and _goes_further(t) and not _goes_another_way(t),
            ),
            Mistake(
                "one letter too many",
                "The start is one of the `max_len` letters. Look for a `<=` that should be `<`,"
                " or for a `+ 1`.",
                when=lambda t: _goes_further(t) and len(t.actual.returned) == t.args[3] + 1,
            ),
            Mistake(
                "ignoring max_len",
                "It should stop at `max_len` letters, even when the grid has more.",
                when=lambda t: _goes_further(t) and not _hits_an_edge(t),
            ),
            Mistake(
                "giving up at the edge",
                "When the edge comes first, return the letters that you have so far.",
                when=lambda t: _hits_an_edge(t) and t.actual.returned in ("", None),
            ),
            Mistake(
                "one letter too few",
                "It stops a step early. Is `return` inside the loop? Is there a `- 1` too many?"
                " Row 0, the last row and the last column are all on the grid.",
                when=lambda t: (
                    t.expected.returned and t.actual.returned == t.expected.returned[:-1]
                ),
            ),
            Mistake(
                "going the wrong way",
                "Each step adds `dx` to `x` and `dy` to `y`. That one rule serves every direction.",
                when=_goes_another_way,
            ),
        ],
    ),
]
