"""Breaking text into lines, and a word list into columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from wordsearch_lab.worksheets.fonts import Font, Fonts

LINE_SPACING = 1.5
_GUTTER = 1.4  # between columns, as a multiple of the font size
MARKER_GAP = 0.6
TICK_BOX = 0.75


class Entry(NamedTuple):
    """An item of a list. Its marker goes in front; an empty marker gives a box to tick."""

    text: str
    marker: str = ""


class Line(NamedTuple):
    """One line of an entry. Only the first has the marker."""

    text: str
    font: Font
    marker: str | None


Column = list[Line]


@dataclass(frozen=True)
class Table:
    """A list whose lines are broken to suit `count` columns."""

    entries: list[list[Line]]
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
    faces = [fonts.choose(text) for text, _ in entries]
    widths = sorted(font.width(text, size) for font, (text, _) in zip(faces, entries, strict=True))
    widest_word = max(
        font.width(word, size)
        for font, (text, _) in zip(faces, entries, strict=True)
        for word in text.split(" ")
    )
    markers = [fonts.choose(marker).width(marker, size) for _, marker in entries]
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
        [
            Line(part, font, None if index else marker)
            for index, part in enumerate(wrap(text, font, size, room))
        ]
        for font, (text, marker) in zip(faces, entries, strict=True)
    ]
    return Table(lines, size, count, indent, pitch, pitch * (count - 1) + indent + room)


def wrap(text: str, font: Font, size: float, width: float) -> list[str]:
    """Return the text as lines that fit the width, broken at spaces wherever that is possible."""
    lines = []
    start, used = 0, 0.0
    for index, character in enumerate(text):
        used += font.widths[character] * size
        if used > width + 1e-6 and index > start:
            space = text.rfind(" ", start + 1, index + 1)
            lines.append(text[start : space if space > 0 else index])
            start = space + 1 if space > 0 else index
            used = font.width(text[start : index + 1], size)
    return [*lines, text[start:]] if text[start:] or not lines else lines
