"""Placing a sheet's parts on pages: name line, title, instructions, grid, notes and word list."""

from collections.abc import Sequence
from dataclasses import dataclass

from wordsearch import Position
from wordsearch_lab.worksheets.columns import (
    LINE_SPACING,
    MARKER_GAP,
    TICK_BOX,
    Column,
    Entry,
    Table,
    tabulate,
    wrap,
)
from wordsearch_lab.worksheets.fonts import CAPITAL_HEIGHT, Fonts, printable
from wordsearch_lab.worksheets.outlines import box
from wordsearch_lab.worksheets.page import BLACK, GREY, Page, Point, Shape, Text
from wordsearch_lab.worksheets.style import PAPERS, Style, origin

MARGIN = 42  # about 15 mm, which any printer can reach
_FOOTER = 12
_GAP = 16
_GRID_EDGE = 0.3  # room round a grid for its border, in cells
_NUMBERED_EDGE = 0.9  # and for the row and column numbers of a key


@dataclass(frozen=True)
class Scale:
    """The sizes of one kind of print, in points."""

    text: float
    lists: Sequence[float]  # to try in turn, until the list shares a page with the grid
    largest_cell: float
    good_cell: float  # the list gets smaller before the cells go below this
    smallest_cell: float  # the list moves to another page before they go below this


NORMAL = Scale(11, (14, 13, 12, 11, 10, 9, 8), 40, 26, 12.5)
LARGE = Scale(16, (20, 18, 16), 54, 34, 26)
KEY = Scale(11, (12, 11, 10, 9, 8, 7), 40, 24, 11)


@dataclass(frozen=True)
class Board:
    """The place on a page that is kept for the grid."""

    page: Page
    left: float
    top: float
    cell: float

    def corner(self, position: Position) -> Point:
        """Return the top left of a cell."""
        return (self.left + position[0] * self.cell, self.top + position[1] * self.cell)

    def centre(self, position: Position) -> Point:
        """Return the middle of a cell."""
        left, top = self.corner(position)
        return (left + self.cell / 2, top + self.cell / 2)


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
        self.paper = self._turn(*PAPERS[style.paper.lower()])
        self.width = self.paper[0] - 2 * MARGIN
        self.bottom = self.paper[1] - MARGIN - _FOOTER
        self.pages: list[Page] = []
        self._start_page()
        self._write_heading()
        self._write_title()

    def paragraph(self, text: str) -> None:
        """Add centred lines of text."""
        size = self.scale.text
        for line in self._lines(text):
            if self.y + size * LINE_SPACING > self.bottom:
                self._start_page()
            self.y += size * LINE_SPACING
            self.write(line, self.paper[0] / 2, self.y - 0.4 * size, size, align=0.5)

    def body(self, entries: Sequence[Entry], notes: Sequence[str] = ()) -> Board:
        """Add the list and the notes, below a space for the grid. Return that space."""
        self.y += _GAP / 2
        table, cell = self._share_page(entries, notes)
        columns, rows = self.size
        edge = self._edge() * cell
        board = Board(self.pages[-1], (self.paper[0] - columns * cell) / 2, self.y + edge, cell)
        self.y += rows * cell + edge + _GRID_EDGE * cell + _GAP
        self._write_table(table)
        self.y += _GAP / 2
        for note in notes:
            self.paragraph(note)
        return board

    def letters(self, board: Board, rows: Sequence[str], *, bold: bool = False) -> None:
        """Write the rows into the cells of the board. A space leaves its cell empty."""
        font = self.fonts.choose("".join(rows), bold=bold)
        # Small cells and large print need all the letter that a cell can hold.
        size = 0.78 * board.cell
        if self.scale is not LARGE:
            size = min(size, 0.52 * board.cell + 1.5, 20)
        height = 0.58 if self.style.lowercase else CAPITAL_HEIGHT
        for y, row in enumerate(rows):
            baseline = board.centre((0, y))[1] + size * height / 2
            board.page.texts.append(Text(row, board.left, baseline, size, font, pitch=board.cell))

    def write(
        self,
        text: str,
        x: float,
        y: float,
        size: float,
        *,
        align: float = 0,
        bold: bool = False,
        colour: str = BLACK,
        page: Page | None = None,
    ) -> float:
        """Write a line with its start (align 0), middle (0.5) or end (1) at x. Return its width."""
        font = self.fonts.choose(text, bold=bold)
        width = font.width(text, size)
        (page or self.pages[-1]).texts.append(Text(text, x - align * width, y, size, font, colour))
        return width

    def _turn(self, short: float, long: float) -> Point:
        """Return the width and height of the paper, on its side if a wide grid gains by that."""
        columns, rows = self.size
        upright = (short - 2 * MARGIN) / columns
        sideways = min((long - 2 * MARGIN) / columns, (short - 2 * MARGIN - 120) / rows)
        gains = upright < self.scale.good_cell * 0.8 and sideways > 1.2 * upright
        return (long, short) if gains else (short, long)

    def _start_page(self) -> None:
        self.pages.append(Page(*self.paper, is_key=self.is_key))
        self.y: float = MARGIN
        baseline = self.paper[1] - MARGIN + 6
        self.write(self.small_print, MARGIN, baseline, 7.5, colour=GREY)
        if len(self.pages) > 1:
            label = f"{'answer key, ' if self.is_key else ''}page {len(self.pages)}"
            self.write(label, MARGIN + self.width, baseline, 7.5, align=1, colour=GREY)

    def _write_heading(self) -> None:
        """Write the top line: room for a name and a date, or the key's label, and the number."""
        size, right = self.scale.text, MARGIN + self.width
        self.y += size + 4
        if self.number:
            right -= self.write(f"No. {self.number}", right, self.y, size, align=1, bold=True) + 18
        if self.is_key:
            self.write("Answer key", MARGIN, self.y, size, bold=True)
        else:
            date = MARGIN + 0.64 * (right - MARGIN)
            for label, start, end in (("Name", MARGIN, date - 18), ("Date", date, right)):
                start += self.write(label, start, self.y, size) + 6
                rule = [(start, self.y + 2), (end, self.y + 2)]
                self.pages[-1].shapes.append(Shape(rule, GREY, 0.6))
        self.y += _GAP

    def _write_title(self) -> None:
        """Write the title on one line if it will go, and otherwise in smaller print on several."""
        title = printable(self.style.title)
        if not title:
            return
        font = self.fonts.choose(title, bold=True)
        size = min(26, max(16, self.width / max(font.width(title, 1), 1)))
        for line in wrap(title, font, size, self.width):
            self.y += 1.3 * size
            left = (self.paper[0] - font.width(line, size)) / 2
            self.pages[-1].texts.append(Text(line, left, self.y - 0.3 * size, size, font))
        self.y += 4

    def _lines(self, text: str) -> list[str]:
        return wrap(text, self.fonts.choose(text), self.scale.text, self.width)

    def _edge(self) -> float:
        return _NUMBERED_EDGE if self.is_key else _GRID_EDGE

    def _cell_for(self, height: float) -> float:
        """Return the largest cell for which the grid fits in this height."""
        columns, rows = self.size
        across = self.width / (columns + 2 * self._edge())
        return min(self.scale.largest_cell, across, height / (rows + self._edge() + _GRID_EDGE))

    def _share_page(self, entries: Sequence[Entry], notes: Sequence[str]) -> tuple[Table, float]:
        """Return the list and the size of a cell, both as large as one page allows."""
        scale = self.scale
        note_lines = sum(len(self._lines(note)) for note in notes)
        room = self.bottom - self.y - 1.5 * _GAP - note_lines * scale.text * LINE_SPACING - 1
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
        page, size = self.pages[-1], table.size
        for row, (text, font, marker) in enumerate(column):
            y = self.y + (row * LINE_SPACING + 1.1) * size
            if marker:
                right = left + table.indent - MARKER_GAP * size
                self.write(marker, right, y, size, align=1, colour=GREY)
            elif marker is not None:
                side = TICK_BOX * size
                page.shapes.append(Shape(box(left, y - side, side), GREY, 0.06 * size))
            page.texts.append(Text(text, left + table.indent, y, size, font))
