"""Whether a word can go somewhere, in a picture and in words: shared by "fits" and "generate"."""

import wordsearch as ws
from wordsearch_lab.drawing.cells import BLANK, is_inside, walk
from wordsearch_lab.drawing.picture import Mark, Stroke
from wordsearch_lab.drawing.wording import counted

TRIES = 50  # as many as add_word makes


def places_for(grid: ws.Grid, word: str) -> list[ws.Solution]:
    """Return every position and direction at which the word can be added."""
    width, height = ws.get_size(grid)
    everywhere = (((x, y), d) for y in range(height) for x in range(width) for d in ws.DIRECTIONS)
    return [place for place in everywhere if ws.can_add_word(grid, word, *place)]


def attempt(grid: ws.Grid, word: str, place: ws.Solution) -> tuple[Stroke, list[Mark], str]:
    """Return the word's capsule there, a mark on the first clash, and a sentence on the result."""
    refused = Stroke(*place, len(word), "bad", word=word)
    crossings = 0
    for letter, (x, y) in zip(word, walk(grid, refused), strict=False):
        if not is_inside(grid, (x, y)):
            return refused, [], f"It runs off the grid at `({x}, {y})`."
        if grid[y][x] not in (BLANK, letter):
            clash = f"It needs `{letter!r}` at `({x}, {y})`, which holds `{grid[y][x]!r}`."
            return refused, [Mark((x, y), "bad", letter)], clash
        crossings += grid[y][x] == letter
    sharing = f", sharing {counted(crossings, 'letter')}" if crossings else ""
    return Stroke(*place, len(word), "good", word=word), [], f"It fits{sharing}."
