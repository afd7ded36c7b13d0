"""Cases for the exercises that look for a word, chosen to trip up each usual mistake."""

import random
from collections.abc import Iterator
from itertools import product

import wordsearch as ws
from wordsearch import Grid, Solution
from wordsearch_lab.exercises.grids import (
    LARGE_SIZES,
    alphabet_grid,
    cells_along,
    grid_of,
    positions,
    random_grid,
)

Search = tuple[Grid, str]

_FALSE_STARTS = [
    ("axx xab", "ab"),  # the first "a" leads nowhere
    ("abx bxx cxx", "abc"),  # the first direction begins well
    ("axab xxxx", "ab"),  # a letter twice in a row of the grid
    ("ax ax bx", "ab"),  # equal rows
    ("xa xb xa xc", "ac"),
    ("aaab", "aab"),
    ("abab baba", "ab"),  # several right answers
    ("cat axa tac", "cat"),
    ("xnoon", "noon"),  # a word that repeats its own letters
    ("tact xxxx", "act"),
    ("ab cd", "abcd"),
    ("ab cd", "abd"),  # round a corner
]


def occurrences(grid: Grid, word: str) -> list[Solution]:
    """Return every solution for the word, in the assignment's four directions."""
    starts = [(x, y) for x, y in positions(grid) if grid[y][x] == word[0]]
    rays = product(starts, ws.DIRECTIONS)
    return [ray for ray in rays if ws.extract(grid, *ray, len(word)) == word]


def searches(chance: random.Random) -> Iterator[Search]:
    """Yield grids, each with a word that it has or very nearly has."""
    yield from _every_word(alphabet_grid(3, 2), 2)
    yield from _near_misses(alphabet_grid(3, 2), 2)
    yield from _every_word(alphabet_grid(3, 2), 1)
    yield from _every_word(alphabet_grid(2, 3), 2)
    for width, height in [(1, 1), (4, 1), (1, 4), (4, 3)]:
        grid = alphabet_grid(width, height)
        yield from _every_word(grid, 3 if width == 4 > height > 1 else max(width, height))
    yield from _near_misses(alphabet_grid(3, 3), 3)
    yield from ((grid_of(rows), word) for rows, word in _FALSE_STARTS)
    for _ in range(16):
        grid = random_grid(chance, chance.randint(2, 5), chance.randint(2, 5), "abc")
        yield (grid, "".join(chance.choices("abc", k=chance.randint(2, 4))))
    for (width, height), direction in product(LARGE_SIZES[:2], ws.DIRECTIONS):
        # The longest word that there is room for, ending in the far corner.
        grid = random_grid(chance, width, height)
        end = (width - 1, 0 if direction == ws.RIGHT_UP else height - 1)
        yield (grid, ws.extract(grid, end, (-direction[0], -direction[1]), 99)[::-1])
    grid = random_grid(chance, 23, 22)
    yield (grid, ws.extract(grid, (20, 21), ws.RIGHT, 3))
    yield (grid, ws.extract(grid, (0, 21), ws.RIGHT_UP, 22))
    for direction in ws.DIRECTIONS:
        yield (grid, ws.extract(grid, (15, 14), direction, 5))
    yield (grid, "".join(grid[0][:20]) + ("a" if grid[0][20] != "a" else "b"))  # wrong at the last


def _every_word(grid: Grid, length: int) -> Iterator[Search]:
    rays = product(ws.DIRECTIONS, positions(grid))
    words = (ws.extract(grid, start, direction, length) for direction, start in rays)
    return ((grid, word) for word in dict.fromkeys(words) if len(word) == length)


def _near_misses(grid: Grid, length: int) -> Iterator[Search]:
    """Yield words that run backwards, have a wrong letter, overhang an edge or wrap round one."""
    width, height = ws.get_size(grid)
    there = [word for _grid, word in _every_word(grid, length)]
    words = ["z" * length, *(word[::-1] for word in there)]
    words += [word[:at] + "z" + word[at + 1 :] for word in there[-2:] for at in range(length)]
    words += [there[-1] + "z", "".join(grid[0]) + "z", "".join(grid[0]) + grid[1][0]]
    for direction, start in product(ws.DIRECTIONS, [(0, 0), (width - 1, height - 1)]):
        cells = cells_along(start, direction, length)
        words.append("".join(grid[y % height][x % width] for x, y in cells))
    return ((grid, word) for word in dict.fromkeys(words) if not occurrences(grid, word))
