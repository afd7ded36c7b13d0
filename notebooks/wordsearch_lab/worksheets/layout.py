"""Placing a sheet's parts on pages: name line, title, instructions, grid, notes and word list."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, replace

from wordsearch import Position
from wordsearch_lab.drawing.look import Pen
from wordsearch_lab.drawing.scene import Box, Font, Lines, Point, Text
from wordsearch_lab.worksheets.columns import (
    LINE_SPACING,
    MARKER_GAP,
    TICK_BOX,
    Column,
    Entry,
    Table,
    tabulate,
)
from wordsearch_lab.worksheets.fonts import Fonts, one_line
from wordsearch_lab.worksheets.page import BLACK, GREY, SHADE, Page, Row
from wordsearch_lab.worksheets.style import PAPERS, Style, origin

MARGIN = 42  # about 15 mm, which any printer can reach
_FOOTER = 12
_GAP = 16
_GRID_EDGE = 0.3  # room round a grid for its border, in cells
_NUMBERED_EDGE = 0.9  # and for the row and column numbers of a key
_BLANK = 2  # the room for one handwritten letter, as a multiple of the font size
_RULE = Pen(GREY, 0.6)


@dataclass(frozen=True)
class Scale:
    """The sizes of one kind of print, in points."""

    text: float
    lists: Sequence[float]  # to try in turn, until the list shares a page with the grid
    largest_cell: float
    good_cell: float  # the list gets smaller before the cells go below this
    smallest_cell: float  # the list moves to another page before they go below this


NORMAL = Scale(11, (14, 13, 12, 11, 10, 9, 8), 50, 26, 12.5)
LARGE = Scale(16, (20, 18, 16), 64, 34, 26)
KEY = Scale(11, (12, 11, 10, 9, 8, 7), 50, 24, 11)


@dataclass(frozen=True)
class Board:
    """The place on a page that is kept for the grid."""

    page: Page
    left: float
    top: float
    cell: float
    size: tuple[int, int]

    def corner(self, position: Position) -> Point:
        """Return the top left of a cell."""
        return (self.left + position[0] * self.cell, self.top + position[1] * self.cell)

    def centre(self, position: Position) -> Point:
        """Return the middle of a cell."""
        left, top = self.corner(position)
        return (left + self.cell / 2, top + self.cell / 2)

    def shade(self, position: Position, share: float = 1) -> None:
        """Shade this share of a cell's width and height."""
        side = share * self.cell
        self.page.shapes.append(Box(self.centre(position), side, side, fill=SHADE))

    def number(self) -> None:
        """Number the columns along the top and the rows down the left: if small, every fifth."""
        size = min(8, 0.42 * self.cell)
        every = 1 if size >= 5 else 5
        font, clear = Font(max(size, 5), GREY), 0.32 * self.cell
        columns, rows = self.size
        for number in range(every, columns + 1, every):
            place = (self.centre((number - 1, 0))[0], self.top - clear - 0.4 * font.size)
            self.page.shapes.append(Text(place, str(number), font))
        for number in range(every, rows + 1, every):
            place = (self.left - clear, self.centre((0, number - 1))[1])
            self.page.shapes.append(Text(place, str(number), replace(font, anchor="end")))


class Sheet:
    """Pages that are filled from the top down. A new page starts when one is full."""

    def __init__(
        self,
        style: Style,
        size: tuple[int, int],
        *,
        seed: int | None,
        number: int | None = None,
        is_key: bool = False,
    ) -> None:
        self.style, self.size, self.number, self.is_key = style, size, number, is_key
        self.small_print = origin(seed, number)
        self.fonts = Fonts(style.font)
        self.scale = KEY if is_key else LARGE if style.large_print else NORMAL
        self.font = Font(self.scale.text, BLACK)
        self.title = one_line(style.title)
        self.paper = self._turn(*PAPERS[style.paper.lower()])
        self.width = self.paper[0] - 2 * MARGIN
        self.bottom = self.paper[1] - MARGIN - _FOOTER
        self.pages: list[Page] = []
        self.y: float = MARGIN  # how far down the last page is filled
        self._start_page()
        self._write_heading()
        self._write_title()

    def paragraph(self, text: str, font: Font | None = None) -> None:
        """Add centred lines of text."""
        font = font or self.font
        for line in self.fonts.wrap(text, font, self.width):
            self._write(line, self.paper[0] / 2, self._next_line(font.size * LINE_SPACING), font)

    def body(self, entries: Sequence[Entry], note: str = "", blanks: Sequence[int] = ()) -> Board:
        """Keep a space for the grid, and return it.

        Below it go the list, the note, and blanks on which to write words of these lengths.
        """
        pitch = _BLANK * self.font.size
        pattern = " ".join("_" * length for length in blanks)
        blank_lines = textwrap.wrap(pattern, int(self.width / pitch))
        note_lines = self.fonts.wrap(note, self.font, self.width)
        below = len(note_lines) * self.font.size * LINE_SPACING + len(blank_lines) * pitch
        self.y += _GAP / 2
        table, cell = self._share_page(entries, below)
        columns, rows = self.size
        left, top = (self.paper[0] - columns * cell) / 2, self.y + self._edge() * cell
        board = Board(self.pages[-1], left, top, cell, self.size)
        self.y = top + (rows + _GRID_EDGE) * cell + _GAP
        self._write_table(table)
        self.y += _GAP / 2
        self.paragraph(note)
        for line in blank_lines:
            self._rule_blanks(line, pitch)
        return board

    def letters(self, board: Board, rows: Sequence[str], *, bold: bool = False) -> None:
        """Write the rows into the cells of the board. A space leaves its cell empty."""
        # Small cells and large print need all the letter that a cell can hold.
        size = 0.8 * board.cell
        if self.scale is not LARGE:
            size = min(size, 0.56 * board.cell + 2, 28)
        font = Font(size, BLACK, bold=bold, code=True)
        drop = size * (-0.04 if self.style.lowercase else 0.035)  # to centre them by eye
        for letter in sorted(set("".join(rows))):
            self.fonts.face(letter, font)  # refuses one that would print as an empty box
        for y, row in enumerate(rows):
            x, middle = board.centre((0, y))
            board.page.rows.append(Row(row, (x, middle + drop), board.cell, font))

    def _write(self, text: str, x: float, y: float, font: Font) -> float:
        """Write a line, centred on the height y. Return its width."""
        self.pages[-1].shapes.append(Text((x, y), text, font))
        return self.fonts.width(text, font)

    def _next_line(self, height: float) -> float:
        """Move down a line, on to a new page if need be. Return the height of its middle."""
        if self.y + height > self.bottom:
            self._start_page()
        self.y += height
        return self.y - height / 2

    def _rule_blanks(self, pattern: str, pitch: float) -> None:
        y = self._next_line(pitch) + pitch / 2
        left = (self.paper[0] - len(pattern) * pitch) / 2
        starts = [left + (n + 0.1) * pitch for n, mark in enumerate(pattern) if mark == "_"]
        self.pages[-1].shapes.append(Lines([[(x, y), (x + 0.8 * pitch, y)] for x in starts], _RULE))

    def _turn(self, short: float, long: float) -> Point:
        """Return the width and height of the paper, on its side if a wide grid gains by that."""
        columns, rows = self.size
        upright = (short - 2 * MARGIN) / columns
        sideways = min((long - 2 * MARGIN) / columns, (short - 2 * MARGIN - 120) / rows)
        gains = upright < self.scale.good_cell * 0.8 and sideways > 1.2 * upright
        return (long, short) if gains else (short, long)

    def _start_page(self) -> None:
        kind = "answer key" if self.is_key else "worksheet"
        label = f"{kind}, page {len(self.pages) + 1}"
        self.pages.append(Page(*self.paper, self.fonts, f"{self.title or 'A puzzle'}: {label}"))
        self.y = MARGIN
        y = self.paper[1] - MARGIN + 3
        self._write(self.small_print, MARGIN, y, Font(7.5, GREY, "start"))
        if len(self.pages) > 1:
            self._write(label, MARGIN + self.width, y, Font(7.5, GREY, "end"))

    def _write_heading(self) -> None:
        """Write the top line: room for a name and a date, or the key's label, and the number."""
        font, right = replace(self.font, anchor="start"), MARGIN + self.width
        y = self._next_line(font.size + 12)
        if self.number:
            bold = replace(font, anchor="end", bold=True)
            right -= self._write(f"No. {self.number}", right, y, bold) + 18
        if self.is_key:
            self._write("Answer key", MARGIN, y, replace(font, bold=True))
            return
        date, under = MARGIN + 0.64 * (right - MARGIN), y + font.size / 2
        for label, start, end in (("Name", MARGIN, date - 18), ("Date", date, right)):
            start += self._write(label, start, y, font) + 6
            self.pages[-1].shapes.append(Lines([[(start, under), (end, under)]], _RULE))
        self.y += _GAP / 4

    def _write_title(self) -> None:
        """Write the title on one line if it will go, and otherwise in smaller print on several."""
        fitting = (self.width - 1) / max(self.fonts.width(self.title, Font(1, bold=True)), 1)
        self.paragraph(self.title, Font(min(26, max(16, fitting)), BLACK, bold=True))

    def _edge(self) -> float:
        return _NUMBERED_EDGE if self.is_key else _GRID_EDGE

    def _cell_for(self, height: float) -> float:
        """Return the largest cell for which the grid fits in this height."""
        columns, rows = self.size
        across = self.width / (columns + 2 * self._edge())
        return min(self.scale.largest_cell, across, height / (rows + self._edge() + _GRID_EDGE))

    def _share_page(self, entries: Sequence[Entry], below: float) -> tuple[Table, float]:
        """Return the list and the size of a cell, as large as a page allows with room `below`."""
        scale = self.scale
        room = self.bottom - self.y - 1.5 * _GAP - below - 1
        alone = self._cell_for(self.bottom - self.y)
        for size in scale.lists:
            table = tabulate(entries, self.fonts, size, self.width)
            cell = self._cell_for(room - table.rows() * size * LINE_SPACING)
            if cell >= min(scale.good_cell, 0.95 * alone):
                return table, cell
        if cell >= min(scale.smallest_cell, 0.95 * alone):
            return table, cell
        return self._list_for_own_page(entries), alone

    def _list_for_own_page(self, entries: Sequence[Entry]) -> Table:
        """Return the list in the largest print that fits one page, or else in the least but one."""
        for size in self.scale.lists[:-1]:
            table = tabulate(entries, self.fonts, size, self.width)
            if table.rows() <= self._rows_below(MARGIN, table):
                break
        return table

    def _rows_below(self, y: float, table: Table) -> int:
        return int((self.bottom - y) / (table.size * LINE_SPACING))

    def _write_table(self, table: Table) -> None:
        """Write the list down its columns, and carry what is left over to further pages."""
        spacing = table.size * LINE_SPACING
        if self._rows_below(self.y, table) < table.rows() <= self._rows_below(MARGIN, table):
            self._start_page()  # a list that one page can hold is kept together
        while True:
            wanted, room = table.rows(), self._rows_below(self.y, table)
            if room >= min(wanted, 3):
                rows = min(wanted, room)
                columns = table.columns(rows)
                left = (self.paper[0] - table.width) / 2
                for index, column in enumerate(columns[: table.count]):
                    self._write_column(table, column, left + index * table.pitch)
                self.y += rows * spacing
                table = table.without(sum(map(len, columns[: table.count])))
                if not table.entries:
                    return
            self._start_page()

    def _write_column(self, table: Table, column: Column, left: float) -> None:
        size, indented = table.size, left + table.indent
        for row, (text, marker) in enumerate(column):
            y = self.y + (row + 0.5) * LINE_SPACING * size
            if marker:
                self._write(marker, indented - MARKER_GAP * size, y, Font(size, GREY, "end"))
            elif marker is not None:
                side = TICK_BOX * size
                box = Box((left + side / 2, y), side, side, Pen(GREY, 0.06 * size))
                self.pages[-1].shapes.append(box)
            self._write(text, indented, y, Font(size, BLACK, "start"))
