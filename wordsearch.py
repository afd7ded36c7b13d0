"""Word searches and word sudokus: store them, solve them and make them.

This is the companion module of the course. It reads from top to bottom in the order of the
lessons, and it needs nothing but Python itself, so you can copy it anywhere.

    >>> grid = [list("cow"), list("ant"), list("tea")]
    >>> find(grid, "cat")
    ((0, 0), (0, 1))
    >>> show_solution(grid, "cat")
    CAT can be found as below
    Cow
    Ant
    Tea
"""

import codecs
import os
import random
import string
import unicodedata

__version__ = "1.0.0"

# ======================================================================================
# Lesson 01: grids, positions and directions
# ======================================================================================

Grid = list[list[str]]  # a list of rows, each a list of one-letter lowercase strings
Position = tuple[int, int]  # (x, y) from the top left, so its letter is grid[y][x]
Direction = tuple[int, int]  # (dx, dy): what one step adds to x and to y
Solution = tuple[Position, Direction]  # where a word starts, and which way it runs

RIGHT = (1, 0)
DOWN = (0, 1)
RIGHT_DOWN = (1, 1)
RIGHT_UP = (1, -1)
DIRECTIONS = (RIGHT, DOWN, RIGHT_DOWN, RIGHT_UP)


def get_size(word_grid: Grid) -> tuple[int, int]:
    """Return the size of the grid as the tuple (width, height)."""
    return (len(word_grid[0]), len(word_grid))


def print_word_grid(word_grid: Grid) -> None:
    """Print the grid, one line per row, with nothing between the letters."""
    for row in word_grid:
        print("".join(row))


def copy_word_grid(word_grid: Grid) -> Grid:
    """Return an equal grid that shares no list with the original."""
    new_grid = []
    for row in word_grid:
        new_grid.append(list(row))
    return new_grid


# ======================================================================================
# Lesson 02: reading along a line
# ======================================================================================


def extract(grid: Grid, position: Position, direction: Direction, max_len: int) -> str:
    """Return up to max_len letters, starting at position and stopping at the edge."""
    width, height = get_size(grid)
    x, y = position
    dx, dy = direction
    letters = ""
    while len(letters) < max_len and 0 <= x < width and 0 <= y < height:
        letters += grid[y][x]
        x += dx
        y += dy
    return letters


# ======================================================================================
# Lesson 03: finding a word
# ======================================================================================


def find(word_grid: Grid, word: str) -> Solution | None:
    """Return the (position, direction) of the word, or None if it is not in the grid."""
    width, height = get_size(word_grid)
    for y in range(height):
        for x in range(width):
            for direction in DIRECTIONS:
                if extract(word_grid, (x, y), direction, len(word)) == word:
                    return ((x, y), direction)
    return None


def show_solution(word_grid: Grid, word: str) -> None:
    """Print the grid with the word in capitals, or say that the word is not there."""
    solution = find(word_grid, word)
    if solution is None:
        print(word, "is not found in this word search")
        return
    (x, y), (dx, dy) = solution
    marked = copy_word_grid(word_grid)
    for step in range(len(word)):
        marked[y + step * dy][x + step * dx] = word[step].upper()
    print(word.upper(), "can be found as below")
    print_word_grid(marked)


# ======================================================================================
# Lesson 04: generating a word search
# ======================================================================================


def make_empty_grid(width: int, height: int) -> Grid:
    """Return a grid of the given size with a blank, "?", in every cell."""
    grid = []
    for _ in range(height):
        grid.append(["?"] * width)
    return grid


def can_add_word(word_grid: Grid, word: str, position: Position, direction: Direction) -> bool:
    """Return True if the word fits there and would change no letter, and False if not."""
    there_now = extract(word_grid, position, direction, len(word))
    if len(there_now) < len(word):
        return False
    for step in range(len(word)):
        if there_now[step] != "?" and there_now[step] != word[step]:
            return False
    return True


def do_add_word(word_grid: Grid, word: str, position: Position, direction: Direction) -> None:
    """Write the word into the grid itself, starting at position."""
    x, y = position
    dx, dy = direction
    for step in range(len(word)):
        word_grid[y + step * dy][x + step * dx] = word[step]


def fill_blanks(word_grid: Grid) -> None:
    """Put a fresh random letter, a to z, in every blank of the grid itself."""
    for row in word_grid:
        for x in range(len(row)):
            if row[x] == "?":
                row[x] = random.choice(string.ascii_lowercase)


def add_word(word_grid: Grid, word: str) -> bool:
    """Try up to 50 random places for the word, and return whether one of them worked."""
    width, height = get_size(word_grid)
    for _ in range(50):
        direction = random.choice(DIRECTIONS)
        x = random.randrange(width)
        y = random.randrange(height)
        if can_add_word(word_grid, word, (x, y), direction):
            do_add_word(word_grid, word, (x, y), direction)
            return True
    return False


def generate(width: int, height: int, words: list[str]) -> tuple[Grid, list[str]]:
    """Return a new word search, and the list of those words that found a place in it."""
    grid = make_empty_grid(width, height)
    placed_words = []
    for word in words:
        if add_word(grid, word):
            placed_words.append(word)
    fill_blanks(grid)
    return (grid, placed_words)


# ======================================================================================
# Beyond the assignment: errors, letters and files
# ======================================================================================

LEFT = (-1, 0)
UP = (0, -1)
LEFT_UP = (-1, -1)
LEFT_DOWN = (-1, 1)
ALL_DIRECTIONS = (*DIRECTIONS, LEFT, UP, LEFT_UP, LEFT_DOWN)

_Path = str | os.PathLike[str]


class PuzzleError(ValueError):
    """Bad input. The message names the cause and, for a file, the file and the line."""


_MAX_FILE_BYTES = 50_000_000


def _fold(text: str) -> str:
    """Return the text as cells hold it: one lowercase character for each letter."""
    # "İ" is the one capital whose lowercase form is two characters, so it goes first.
    lowercase = unicodedata.normalize("NFC", text).replace("İ", "i").lower()
    return lowercase.replace("ς", "σ").replace("ı", "i")


def _capital(letter: str) -> str:
    """Return the capital that prints a cell. It is always one character: ß gives ẞ, not SS."""
    capital = "ẞ" if letter == "ß" else letter.upper()
    return capital if len(capital) == 1 else letter


def _letters(entry: str) -> str:
    """Return the cells that an entry takes up: "Ice cream!" gives "icecream"."""
    folded = _fold(entry)
    for character in folded:
        if unicodedata.category(character).startswith("M"):
            name = unicodedata.name(character, "a combining mark")
            raise PuzzleError(f"{entry!r} has a mark that fits in no single cell: {name}")
    letters = "".join(filter(str.isalnum, folded))
    if not letters:
        raise PuzzleError(f"{entry!r} has no letters or digits")
    return letters


def _read_text(path: _Path) -> str:
    """Return the text of a file, whichever of the usual encodings it was saved in."""
    try:
        with open(path, "rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
    if len(data) > _MAX_FILE_BYTES:
        raise PuzzleError(f"{path}: the file is over the limit of 50 MB")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", errors="replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")


def _show_off() -> None:
    """Make a small puzzle and show where its words are."""
    grid, words = generate(10, 6, ["python", "grid", "loop", "list", "word"])
    print_word_grid(grid)
    for word in words:
        print()
        show_solution(grid, word)


if __name__ == "__main__":
    _show_off()
