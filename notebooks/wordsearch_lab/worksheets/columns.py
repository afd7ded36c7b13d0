"""Breaking a word list into columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wordsearch_lab.drawing.scene import Font
from wordsearch_lab.worksheets.fonts import Fonts

LINE_SPACING = 1.5
_GUTTER = 1.4  # between columns, as a multiple of the font size
MARKER_GAP = 0.6
TICK_BOX = 0.75


class Entry(NamedTuple):
    """An item of a list, or one line of it."""

    text: str
    marker: str | None = ""  # goes in front: "" gives a box to tick, and None gives nothing


Column = list[Entry]


@dataclass(frozen=True)
class Table:
    """A list whose lines are broken to suit `count` columns."""

    entries: list[list[Entry]]
    size: float
    count: int
    indent: float  # from the left of a column to its text
    pitch: float  # from the left of one column to the left of the next
    width: float

    def columns(self, rows: int) -> list[Column]:
        """Return columns of at most so many rows. An entry is split only if no column holds it."""
        columns: list[Column] = [[]]
        for lines in self.entries:
            if len(lines) <= rows < len(columns[-1]) + len(lines):
                columns.append([])
            for line in lines:
                if len(columns[-1]) == rows:
                    columns.append([])
                columns[-1].append(line)
        return columns

    def rows(self) -> int:
        """Return the fewest rows in which the whole list fits side by side."""
        rows = max(1, math.ceil(sum(map(len, self.entries)) / self.count))
        while len(self.columns(rows)) > self.count:
            rows += 1
        return rows

    def without(self, count: int) -> "Table":
        """Return what is left of the list after its first `count` lines."""
        left = []
        for lines in self.entries:
            if len(lines) > count:
                left.append(lines[max(count, 0) :])
            count -= len(lines)
        return replace(self, entries=left)


def tabulate(entries: Sequence[Entry], fonts: Fonts, size: float, width: float) -> Table:
    """Return the entries in as many columns as suit them. A few long ones may take more lines."""
    font = Font(size)
    widths = sorted(fonts.width(text, font) for text, _ in entries)
    widest_word = max(fonts.width(word, font) for text, _ in entries for word in text.split())
    markers = [fonts.width(marker or "", font) for _, marker in entries]
    indent = max(TICK_BOX * size, *markers) + MARKER_GAP * size
    gutter = _GUTTER * size

    # A phrase far longer than the rest takes two lines, rather than widening every column.
    usual = widths[-1 - len(widths) // 10]
    needed = max(min(widths[-1], 2 * usual), widest_word, 3 * size)
    count = max(1, int((width + gutter) / (indent + needed + gutter)))
    count = math.ceil(len(entries) / math.ceil(len(entries) / count))  # leave no column empty
    room = min((width + gutter) / count - gutter - indent, widths[-1])
    pitch = min((width - indent - room) / max(count - 1, 1), indent + room + 4 * gutter)
    lines = [
        [Entry(part, None if n else marker) for n, part in enumerate(fonts.wrap(text, font, room))]
        for text, marker in entries
    ]
    return Table(lines, size, count, indent, pitch, pitch * (count - 1) + indent + room)
