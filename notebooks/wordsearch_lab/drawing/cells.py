"""Reading the cells of a picture, however wrong a student's grid or walk may be."""

import reprlib
from collections.abc import Sequence

from wordsearch import Position
from wordsearch_lab.drawing.picture import Stroke
from wordsearch_lab.drawing.scene import printable

BLANK = "?"
NO_CELL = "."

Rows = Sequence[Sequence[object]]


def rows_of(grid: object) -> Rows:
    """Return the grid's rows. Whatever stands where a list belongs becomes a single cell."""
    rows = grid if isinstance(grid, list | tuple) else [grid]
    return [row if isinstance(row, list | tuple | str) else [row] for row in rows]


def size_of(rows: Rows) -> tuple[int, int]:
    """Return the length of the longest row, and the number of rows."""
    return (max(map(len, rows), default=0), len(rows))


def label(cell: object) -> str:
    """Return a few visible characters that stand for the cell."""
    if isinstance(cell, str):
        text = printable(cell[:7]).replace(" ", "␣") or '""'
    else:
        text = printable(reprlib.repr(cell))
    return text if len(text) <= 6 else text[:5] + "…"


def is_inside(rows: Rows, position: Position) -> bool:
    """Return whether the grid has a cell there."""
    x, y = position
    return 0 <= y < len(rows) and 0 <= x < len(rows[y])


def walk(rows: Rows, stroke: Stroke) -> list[Position]:
    """Return the stroke's cells, as far as its first step outside the grid."""
    (x, y), (dx, dy) = stroke.position, stroke.direction
    cells = []
    for step in range(stroke.length if dx or dy else min(stroke.length, 1)):
        cells.append((x + step * dx, y + step * dy))
        if not is_inside(rows, cells[-1]):
            break
    return cells


def pencilled(rows: Rows, stroke: Stroke) -> dict[Position, str]:
    """Return the letters that the stroke's word would put in blank cells."""
    letters = zip(walk(rows, stroke), stroke.word, strict=False)
    return {(x, y): c for (x, y), c in letters if is_inside(rows, (x, y)) and rows[y][x] == BLANK}
