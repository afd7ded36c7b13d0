"""What goes on the sheet of a word sudoku, and on its key."""

import wordsearch as ws
from wordsearch_lab.worksheets import outlines
from wordsearch_lab.worksheets.answers import Answer
from wordsearch_lab.worksheets.columns import Entry
from wordsearch_lab.worksheets.layout import Board, Sheet
from wordsearch_lab.worksheets.page import BLACK, GREY, SHADE, Page, Shape
from wordsearch_lab.worksheets.style import Style
from wordsearch_lab.worksheets.word_search import draw_numbers, key_entry

_SIZE = (9, 9)
_RULES = (
    "Words may cross or overlap, and every cell belongs to a word. "
    "No letter repeats in a row, a column or a 3×3 box."
)


def sheet_pages(sudoku: ws.Sudoku, style: Style, seed: int | None) -> list[Page]:
    """Return the pages that a student gets."""
    sheet = Sheet(style, _SIZE, seed=seed)
    if sudoku.decoys:
        needed = len(sudoku.bank) - len(sudoku.decoys)
        sheet.paragraph(
            f"Fill the grid with {needed} of the words, across or down. Leave out the rest."
        )
    else:
        sheet.paragraph("Write each word into the grid once, across or down.")
    sheet.paragraph(_RULES)
    board = sheet.body([Entry(word) for word in style.rows(sudoku.bank)])
    _draw_rules(board)
    sheet.letters(board, [row.replace("?", " ") for row in style.rows(sudoku.grid)], bold=True)
    return sheet.pages


def key_pages(sudoku: ws.Sudoku, style: Style, seed: int | None) -> list[Page]:
    """Return the pages that the teacher keeps."""
    sheet = Sheet(style, _SIZE, seed=seed, is_key=True)
    sheet.paragraph("Each word starts at the row and column shown. The hints are shaded.")
    places = ws.find_all(sudoku.solution, sudoku.bank, (ws.RIGHT, ws.DOWN))
    board = sheet.body(
        [
            Entry(shown, "decoy")
            if word in sudoku.decoys
            else key_entry(Answer(shown, *places[word][0], len(word)))
            for word, shown in zip(sudoku.bank, style.rows(sudoku.bank), strict=True)
        ]
    )
    for y, row in enumerate(sudoku.grid):
        for x, hint in enumerate(row):
            if hint != "?":
                square = outlines.box(*board.corner((x, y)), board.cell)
                board.page.shapes.append(Shape(square, SHADE, filled=True))
    _draw_rules(board)
    draw_numbers(sheet, board)
    sheet.letters(board, style.rows(sudoku.solution))
    return sheet.pages


def _draw_rules(board: Board) -> None:
    """Rule the cells lightly, and then the boxes heavily."""
    for lines, colour, thickness in ((range(10), GREY, 0.6), (range(0, 10, 3), BLACK, 2)):
        for line in lines:
            for start, end in (((line, 0), (line, 9)), ((0, line), (9, line))):
                rule = [board.corner(start), board.corner(end)]
                board.page.shapes.append(Shape(rule, colour, thickness))
