"""What goes on the sheet of a word search, and on its key."""

import math
from collections.abc import Sequence

import wordsearch as ws
from wordsearch_lab.drawing import look
from wordsearch_lab.worksheets import outlines
from wordsearch_lab.worksheets.answers import ARROWS, Answer, answers_of, message_cells
from wordsearch_lab.worksheets.columns import Entry
from wordsearch_lab.worksheets.fonts import CAPITAL_HEIGHT, printable
from wordsearch_lab.worksheets.layout import Board, Sheet
from wordsearch_lab.worksheets.page import BLACK, GREY, SHADE, Page, Shape
from wordsearch_lab.worksheets.style import Style

_FIXED_SPACE = "\N{NO-BREAK SPACE}"


def sheet_pages(puzzle: ws.Puzzle, style: Style, number: int | None = None) -> list[Page]:
    """Return the pages that a student gets."""
    sheet = Sheet(style, ws.get_size(puzzle.grid), seed=puzzle.seed, number=number)
    sheet.paragraph(_instructions(puzzle))
    notes = []
    if style.message:
        notes = ["The first leftover letters spell a message:", "", _blanks(style.message)]
    board = sheet.body([Entry(printable(entry)) for entry in puzzle.answers], notes)
    _draw_grid(sheet, board, puzzle.grid, bold=style.large_print)
    return sheet.pages


def key_pages(puzzle: ws.Puzzle, style: Style, number: int | None = None) -> list[Page]:
    """Return the pages that the teacher keeps."""
    sheet = Sheet(style, ws.get_size(puzzle.grid), seed=puzzle.seed, number=number, is_key=True)
    sheet.paragraph("Each word starts at the row and column shown.")
    answers = answers_of(puzzle)
    notes = [f"The shaded squares spell: {printable(style.message)}"] if style.message else []
    board = sheet.body([key_entry(answer) for answer in answers], notes)
    for position in message_cells(puzzle, style.message) if style.message else []:
        x, y = board.centre(position)
        side = 0.8 * board.cell
        square = outlines.box(x - side / 2, y - side / 2, side)
        board.page.shapes.append(Shape(square, SHADE, filled=True))
    _draw_loops(board, answers)
    _draw_grid(sheet, board, puzzle.grid, bold=False)
    draw_numbers(sheet, board)
    return sheet.pages


def key_entry(answer: Answer) -> Entry:
    """Return a line of a key's list. Rows and columns count from 1, as people count them."""
    x, y = answer.position
    text = printable(answer.entry) + (" (secret)" if answer.secret else "")
    return Entry(text, f"{y + 1}, {x + 1} {ARROWS[answer.direction]}")


def draw_numbers(sheet: Sheet, board: Board) -> None:
    """Number the columns along the top and the rows down the left. Small cells get every fifth."""
    size = min(8, 0.42 * board.cell)
    every = 1 if size >= 5 else 5
    size, clear = max(size, 5), 0.32 * board.cell
    columns, rows = sheet.size
    for number in range(every, max(columns, rows) + 1, every):
        x, y = board.centre((number - 1, number - 1))
        if number <= columns:
            top = board.top - clear
            sheet.write(str(number), x, top, size, align=0.5, colour=GREY, page=board.page)
        if number <= rows:
            left, y = board.left - clear, y + size * CAPITAL_HEIGHT / 2
            sheet.write(str(number), left, y, size, align=1, colour=GREY, page=board.page)


def _instructions(puzzle: ws.Puzzle) -> str:
    """Return what to look for, and which ways the words of this puzzle run."""
    used = {answer.direction for answer in answers_of(puzzle)}
    arrows = _FIXED_SPACE.join(arrow for way, arrow in ARROWS.items() if way in used)
    count, secrets = len(puzzle.answers), len(puzzle.secret_answers)
    wanted = "the word" if count == 1 else f"all {count} words"
    if secrets:
        wanted += f", and {secrets} more that {'is' if secrets == 1 else 'are'} not on the list"
    ways = "this direction" if len(used) == 1 else "these directions"
    return f"Find {wanted}. Look in {ways}: {arrows}"


def _blanks(message: str) -> str:
    """Return a blank for each letter of the message, grouped into its words."""
    lengths = [sum(map(str.isalnum, ws._fold(word))) for word in message.split()]
    words = [(2 * _FIXED_SPACE).join(["___"] * length) for length in lengths if length]
    return f"{3 * _FIXED_SPACE} {3 * _FIXED_SPACE}".join(words)


def _draw_grid(sheet: Sheet, board: Board, grid: ws.Grid, *, bold: bool) -> None:
    rows = sheet.style.rows(grid)
    thickness = min(1.5, board.cell / 12)
    for border in outlines.borders(rows, board.corner((0, 0)), board.cell, 0.2 * board.cell):
        # The line round a hole of one cell would read as an O, so it is a grey dot instead.
        is_dot = max(border)[0] - min(border)[0] < board.cell
        board.page.shapes.append(Shape(border, SHADE if is_dot else BLACK, thickness, is_dot))
    sheet.letters(board, [row.replace(".", " ") for row in rows], bold=bold)


def _draw_loops(board: Board, answers: Sequence[Answer]) -> None:
    """Loop each word. All the tints go down before any line, so that crossings stay clear."""
    lines = []
    for index, answer in enumerate(answers):
        cells = answer.cells()
        radius = 0.35 if all(answer.direction) else 0.4  # diagonals lie closer together than rows
        loop = outlines.capsule(
            board.centre(cells[0]), board.centre(cells[-1]), radius * board.cell
        )
        colour = look.nth_colour(index)
        board.page.shapes.append(Shape(loop, _mix(colour, 255, 1 - look.TINT), filled=True))
        lines.append(Shape(loop, _mix(colour, 0, 0.25), math.sqrt(board.cell) / 5))
    board.page.shapes += lines


def _mix(colour: str, level: int, share: float) -> str:
    """Return the colour moved some of the way to black (level 0) or to white (level 255)."""
    mixed = (round(value + (level - value) * share) for value in bytes.fromhex(colour[1:]))
    return f"#{bytes(mixed).hex()}"
