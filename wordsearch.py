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

import bisect
import codecs
import dataclasses
import itertools
import math
import os
import random
import string
import time
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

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


# ======================================================================================
# Lessons 05 and 06: solving a word sudoku
# ======================================================================================

_MAX_BANK = 200
_UNKNOWN = "_.?"


class _Placement(NamedTuple):
    """A word, where it starts, and which way it runs."""

    word: str
    position: Position
    direction: Direction


_OnStep = Callable[[str, _Placement], object]


@dataclasses.dataclass(frozen=True)
class SudokuResult:
    """What solve_sudoku found, and how much work it took."""

    status: Literal["solved", "unsolvable", "timeout"]
    grid: Grid | None
    placements: list[_Placement]  # in the order assigned
    unused: list[str]
    nodes: int
    seconds: float
    _remark: str = dataclasses.field(default="", repr=False)

    def report(self) -> str:
        """Return the grid, each assignment as orientation,row,column: WORD, and the effort."""

        def capitals(letters: Iterable[str]) -> str:
            return "".join(map(_capital, letters))

        assignments = [
            f"{'H' if direction == RIGHT else 'V'},{y},{x}: {capitals(word)}"
            for word, (x, y), direction in self.placements
        ] + [f"(N/A): {capitals(word)}" for word in self.unused]
        effort = [f"Nodes expanded: {self.nodes}", f"Time: {self.seconds:.4f} seconds"]
        parts = [map(capitals, self.grid or []), assignments, [self._remark], effort]
        return "\n\n".join(filter(None, map("\n".join, parts)))


def read_sudoku(path: _Path) -> Grid:
    """Return the grid in a file of nine rows of nine cells. An unknown, _ or . or ?, is "?"."""
    lines = enumerate(_read_text(path).splitlines(), 1)
    return _sudoku_grid(((f"{path}, line {n}", line) for n, line in lines if line.strip()), path)


def _sudoku_grid(rows: Iterable[tuple[str, str]], source: _Path) -> Grid:
    """Return the grid with these rows. Each comes after its name, for the error messages."""
    grid: Grid = []
    name = source
    for name, row in rows:
        cells = "".join(_fold(row).split())
        if len(grid) == 9:
            raise PuzzleError(f"{name}: a sudoku has 9 rows, and this is a tenth")
        if len(cells) != 9:
            raise PuzzleError(f"{name}: a row needs 9 cells, but this one has {len(cells)}")
        for cell in cells:
            if not cell.isalnum() and cell not in _UNKNOWN:
                raise PuzzleError(f"{name}: {cell!r} is neither a letter nor _ for an unknown")
        grid.append(["?" if cell in _UNKNOWN else cell for cell in cells])
    if len(grid) < 9:
        raise PuzzleError(f"{name}: a sudoku needs 9 rows, but this one ends after {len(grid)}")
    return grid


def solve_sudoku(
    grid: Grid,
    bank: Iterable[str],
    *,
    decoys: bool = False,
    time_limit: float = 60.0,
    on_step: _OnStep | None = None,
) -> SudokuResult:
    """Cover the grid with every word of the bank or, with decoys, with as few as possible."""
    start = time.perf_counter()
    grid = _sudoku_grid(((f"row {y}", "".join(r)) for y, r in enumerate(grid, 1)), "the grid")
    words = list(dict.fromkeys(_letters(entry) for entry in bank if entry.strip()))
    if len(words) > _MAX_BANK:
        raise PuzzleError(f"the bank has {len(words)} words, and the limit is {_MAX_BANK}")
    usable = [word for word in words if len(set(word)) == len(word) <= 9]
    if len(usable) < len(words) and not decoys:
        return SudokuResult("unsolvable", None, [], [], 0, 0.0, "A word cannot be used.")
    search = _Search(usable, decoys, on_step, start + time_limit)
    best: list[_Placement] = []
    status: Literal["solved", "unsolvable", "timeout"]
    try:
        for best in search.solutions(grid):
            if not decoys:
                break
            search.most_words = len(best) - 1
        status = "solved" if best else "unsolvable"
    except TimeoutError:
        status = "timeout"
    for placement in best:
        do_add_word(grid, *placement)
    if decoys and on_step and status == "solved":
        for placement in best:
            on_step("place", placement)
    unused = [word for word in words if best and word not in {p.word for p in best}]
    seconds = time.perf_counter() - start
    return SudokuResult(status, grid if best else None, best, unused, search.nodes, seconds)


class _Search:
    def __init__(self, words: list[str], decoys: bool, on_step: _OnStep | None, deadline: float):
        self.words = sorted(words, key=len)
        self.decoys, self.on_step, self.deadline = decoys, on_step, deadline
        self.nodes, self.most_words = 0, len(words)
        self.everything = 0
        self.writes: dict[str, int] = {}
        for w, word in enumerate(self.words):
            for cell in range(81):
                if cell % 9 >= len(word) - 1:
                    self.everything |= 1 << 162 * w + 2 * cell
                if cell // 9 >= len(word) - 1:
                    self.everything |= 2 << 162 * w + 2 * cell
            for n, letter in enumerate(reversed(word)):
                bits = (1 << 2 * n | 2 << 18 * n) << 162 * w
                self.writes[letter] = self.writes.get(letter, 0) | bits
        covers = sum(self.writes.values())
        self.covers = [covers << 2 * cell & self.everything for cell in range(81)]
        self.of_word = [(1 << 162) - 1 << 162 * w for w in range(len(words))]
        self.kept: dict[tuple[int, str], int] = {}
        self.path: list[_Placement] = []

    def keep(self, cell: int, letter: str) -> int:
        if (cell, letter) not in self.kept:
            writes, bad = self.writes.get(letter, 0), self.covers[cell]
            for p in range(81):
                if (
                    p // 9 == cell // 9
                    or p % 9 == cell % 9
                    or (p // 27, p % 9 // 3) == (cell // 27, cell % 9 // 3)
                ):
                    bad |= writes << 2 * p
            self.kept[cell, letter] = self.everything & (~bad | writes << 2 * cell)
        return self.kept[cell, letter]

    def solutions(self, grid: Grid) -> Iterator[list[_Placement]]:
        live = self.everything
        for cell, letter in enumerate(itertools.chain(*grid)):
            if letter != "?":
                live &= self.keep(cell, letter)
        return self.expand(live, list(range(81)), list(range(len(self.words))))

    def expand(self, live: int, cells: list[int], words: list[int]) -> Iterator[list[_Placement]]:
        if not cells and (self.decoys or not words):
            yield list(self.path)
            return
        if time.perf_counter() > self.deadline:
            raise TimeoutError
        self.nodes += 1
        lengths = [len(self.words[w]) for w in reversed(words) if live & self.of_word[w]]
        if sum(lengths[: max(0, self.most_words - len(self.path))]) < len(cells):
            return
        masks = [self.covers[c] for c in cells] + [
            self.of_word[w] for w in words if not self.decoys
        ]
        options = min((live & mask for mask in masks), key=int.bit_count)
        while options:
            number = options.bit_length() - 1
            options ^= 1 << number
            live ^= 1 << number
            w, last, down = number // 162, number % 162 // 2, number % 2
            word, step = self.words[w], 9 if down else 1
            span = range(last - step * (len(word) - 1), last + 1, step)
            placement = _Placement(word, (span[0] % 9, span[0] // 9), DOWN if down else RIGHT)
            after = live & ~self.of_word[w]
            for cell, letter in zip(span, word, strict=True):
                after &= self.keep(cell, letter)
            self.path.append(placement)
            if self.on_step:
                self.on_step("place", placement)
            yield from self.expand(
                after, [c for c in cells if c not in span], [v for v in words if v != w]
            )
            self.path.pop()
            if self.on_step:
                self.on_step("undo", placement)


@dataclasses.dataclass(frozen=True)
class Sudoku:
    """A word sudoku: the hints, the words, and the one way to fill the grid."""

    grid: Grid
    bank: list[str]
    solution: Grid
    _decoys: list[str] = dataclasses.field(default_factory=list, repr=False)


def make_sudoku(
    words: Iterable[str],
    *,
    seed: int | None = None,
    difficulty: str = "medium",
    decoy_count: int = 0,
) -> Sudoku:
    """Make a word sudoku that has exactly one solution."""
    rng = random.Random(seed)
    usable = sorted(
        {w for w in map(_fold, words) if w.isalpha() and 3 <= len(set(w)) == len(w) <= 9}
    )
    for _ in range(200):
        search = _Search(
            rng.sample(usable, min(400, len(usable))), True, None, time.perf_counter() + 0.5
        )
        try:
            cover = next(search.solutions(make_empty_grid(9, 9)))
        except (TimeoutError, StopIteration):
            continue
        solution = make_empty_grid(9, 9)
        for placement in cover:
            do_add_word(solution, *placement)
        bank = [p.word for p in cover]
        decoys = sorted(rng.sample([w for w in usable if not find(solution, w)], decoy_count))
        grid = make_empty_grid(9, 9)
        for cell in rng.sample(range(81), {"easy": 30, "medium": 18, "hard": 8}[difficulty]):
            grid[cell // 9][cell % 9] = solution[cell // 9][cell % 9]
        search = _Search(bank + decoys, bool(decoys), None, math.inf)
        if len(list(itertools.islice(search.solutions(grid), 2))) == 1:
            return Sudoku(grid, sorted(bank + decoys), solution, decoys)
    raise PuzzleError("these words make no sudoku")


# ======================================================================================
# Lesson 08: making a puzzle that is complete and fair
# ======================================================================================

_MAX_SIDE = 100
_MAX_ENTRIES = 1_000
_MAX_AVOIDED_LETTERS = 100_000
_EFFORT = 12_000_000  # counted in steps, not seconds, so that every machine gives up alike

_LEVELS = {"easy": (RIGHT, DOWN), "medium": DIRECTIONS, "hard": ALL_DIRECTIONS}

# Is the point inside the shape? x runs from -1 to 1 rightwards, and y downwards.
_STAR_SIDES = ((0, -1), (0.951, -0.309), (-0.951, -0.309), (0.588, 0.809), (-0.588, 0.809))
_SHAPES: dict[str, Callable[[float, float], bool]] = {
    "circle": lambda x, y: math.hypot(x, y) <= 1,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.05,
    "heart": lambda x, y: (
        abs(x) + 0.05 <= 1.05 - y > 0.9 or math.hypot(abs(x) - 0.48, y + 0.44) <= 0.55
    ),
    "star": lambda x, y: sum(a * x + b * (y - 0.1) <= 0.4 for a, b in _STAR_SIDES) >= 4,
    "triangle": lambda x, y: 2 * abs(x) <= y + 1.1,
}

# The first and last letters of Latin, Greek, Cyrillic, Armenian, Georgian, Hebrew, Arabic and kana.
_ALPHABETS = (
    "az",
    "αω",
    "ая",
    "աֆ",
    "აჰ",
    "\u05d0\u05ea",
    "\u0627\u063a\u0641\u064a",
    "あん",
    "アン",
)

_RUDE_IN_ROT13 = """
nany nahf nefr nff onfgneq ovgpu obare obbo ohgg puvax pyvg pbpx pbba penc phz phag qnza
qvpx qvyqb qlxr snt sneg shpx shx tbbx ubzb wvmm xvxr xxx anmv arteb avttn avttre betnfz
cnxv cravf cvff cbbc cbea cevpx chor chffl encr ergneq frzra frk fuvg fyhg fcnm fcrez fcvp
gvg gheq gjng intvan jnax juber jbc jgs
"""


@dataclass(frozen=True)
class Puzzle:
    """A word search, with the place of each entry and the seed that makes it again."""

    grid: Grid
    answers: dict[str, Solution]
    secret_answers: dict[str, Solution]
    seed: int


def make_puzzle(
    words: Iterable[str],
    width: int | None = None,
    height: int | None = None,
    *,
    directions: Iterable[Direction] | str = ALL_DIRECTIONS,
    seed: int | None = None,
    shape: str | Sequence[str] | None = None,
    secret_words: Iterable[str] = (),
    message: str | None = None,
    avoid: Iterable[str] = (),
    strip_accents: bool = False,
) -> Puzzle:
    """Return a puzzle with every word in it exactly once, or raise PuzzleError to say why not.

    >>> puzzle = make_puzzle(["Ice cream", "jelly"], 9, 4, directions="easy", seed=1)
    >>> extract(puzzle.grid, *puzzle.answers["Ice cream"], 8)
    'icecream'
    """

    def spell(entry: str) -> str:
        return _unaccented(_letters(entry)) if strip_accents else _letters(entry)

    listed, secret = _typed_list(words, "words"), _typed_list(secret_words, "secret_words")
    spellings = {entry: spell(entry) for entry in listed + secret}
    avoided = [spell(entry) for entry in _typed_list(avoid, "avoid")]
    hidden = "".join(map(spell, _typed_list([message] if message else [], "message")))
    _check_entries(listed, secret, spellings, avoided)
    for name, side in (("width", width), ("height", height)):
        if side is not None and not (isinstance(side, int) and 1 <= side <= _MAX_SIDE):
            raise PuzzleError(f"the {name} must be a whole number from 1 to 100, not {side!r}")
    if seed is None:
        seed = random.Random().randrange(1_000_000)
    if not isinstance(seed, int):
        raise PuzzleError(f"the seed must be a whole number, not {seed!r}")
    if shape is not None and not (isinstance(shape, str) and shape.strip().isalpha()):
        shape = _drawing(shape)
        width, height = width or min(len(shape[0]), _MAX_SIDE), height or min(len(shape), _MAX_SIDE)
    inside, ways, trie = _outline(shape), _ways(directions), _banned(spellings.values(), avoided)

    def board(size: tuple[int, int]) -> _Board:
        return _Board(*size, inside, list(spellings.values()), ways, hidden, trie, seed)

    sides = range(1, _MAX_SIDE + 1)
    sizes = list(dict.fromkeys((width or side, height or side) for side in sides))
    made = _first_built(board, sizes, share=0.55, last_effort=_EFFORT)
    if not made.finished:
        w, h = made.size
        sizes = [(min(w + more, _MAX_SIDE), min(h + more, _MAX_SIDE)) for more in sides]
        raise PuzzleError(_refusal(made, list(spellings), board, list(dict.fromkeys(sizes))))
    places = {entry: made.solution(number) for number, entry in enumerate(spellings)}
    return Puzzle(made.grid(), {e: places[e] for e in listed}, {e: places[e] for e in secret}, seed)


def _unaccented(letters: str) -> str:
    return "".join(unicodedata.normalize("NFD", letter)[0] for letter in letters)


def _typed_list(entries: Iterable[str], name: str) -> list[str]:
    """Return the entries in order, keeping the first spelling of any that is repeated."""
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        raise PuzzleError(f"{name} must be a list, such as ['cat', 'dog'], not {entries!r}")
    kept: dict[str, str] = {}
    for entry in sorted(entries, key=str) if isinstance(entries, set | frozenset) else entries:
        if not isinstance(entry, str):
            raise PuzzleError(f"{name}: {entry!r} is not text")
        kept.setdefault(" ".join(_fold(entry).split()), entry)
    return list(kept.values())


def _check_entries(
    listed: list[str], secret: list[str], spellings: dict[str, str], avoided: list[str]
) -> None:
    if not listed:
        raise PuzzleError("there are no words to put in the puzzle")
    if len(spellings) > _MAX_ENTRIES:
        raise PuzzleError(f"{len(spellings):,} words are over the limit of {_MAX_ENTRIES:,}")
    if sum(map(len, avoided)) > _MAX_AVOIDED_LETTERS:
        raise PuzzleError(
            f"the words to avoid are over the limit of {_MAX_AVOIDED_LETTERS:,} letters"
        )
    if unusable := [e for e, letters in spellings.items() if not 2 <= len(letters) <= _MAX_SIDE]:
        raise PuzzleError(f"a word needs from 2 to 100 letters: leave out {_names(unusable)}")
    shown = set(map(_fold, listed))
    if both := [entry for entry in secret if _fold(entry) in shown]:
        raise PuzzleError(f"a word cannot be both listed and secret: {_names(both)}")


def _names(entries: list[str]) -> str:
    return ", ".join(map(repr, entries))


def _ways(directions: Iterable[Direction] | str) -> list[Direction]:
    """Return the directions, or those of the named level, in one fixed order."""
    if isinstance(directions, str):
        if directions.lower() not in _LEVELS:
            raise PuzzleError(f"the level {directions!r} is not one of {', '.join(_LEVELS)}")
        directions = _LEVELS[directions.lower()]
    given = list(directions)
    if not given or any(way not in ALL_DIRECTIONS for way in given):
        raise PuzzleError(f"directions must be one or more of ALL_DIRECTIONS, not {given!r}")
    return [way for way in ALL_DIRECTIONS if way in given]


def _drawing(shape: str | Sequence[str]) -> list[str]:
    """Return the rows of a shape that is drawn with # and ., all of one length."""
    rows = shape.split() if isinstance(shape, str) else shape
    try:
        rows = ["".join(row).rstrip() for row in rows]
    except TypeError:
        raise PuzzleError(f"a shape is a name or rows of # and ., not {shape!r}") from None
    for number, row in enumerate(rows, 1):
        if stray := row.strip("#."):
            raise PuzzleError(f"row {number} of the shape has {stray[0]!r}: draw with # and . only")
    if "#" not in "".join(rows):
        raise PuzzleError("the shape has no cells: draw each one as #")
    width = max(map(len, rows))
    if max(width, len(rows)) > _MAX_SIDE:
        raise PuzzleError(f"the shape is {width}x{len(rows)}, over the limit of 100x100")
    return [row.ljust(width, ".") for row in rows]


def _outline(shape: str | Sequence[str] | None) -> Callable[[float, float], bool]:
    """Return the test of whether a point is in the shape. A drawing stretches to any size."""
    if shape is None:
        return lambda x, y: True
    if isinstance(shape, str):
        if shape.strip().lower() not in _SHAPES:
            raise PuzzleError(f"the shape {shape!r} is not one of {', '.join(_SHAPES)}")
        return _SHAPES[shape.strip().lower()]
    return lambda x, y: (
        shape[int((y + 1) / 2 * len(shape))][int((x + 1) / 2 * len(shape[0]))] == "#"
    )


def _banned(words: Iterable[str], avoided: list[str]) -> dict[str, Any]:
    """Return what must not appear by chance, read either way, as a tree of dicts.

    Each letter leads to the letters that may follow it, and the key "" marks the end of a word.
    """
    rude = codecs.decode(_RUDE_IN_ROT13, "rot13").split()
    tree: dict[str, Any] = {}
    for word in [*words, *rude, *avoided, *map(_unaccented, avoided)]:
        for letters in (word, word[::-1], word.replace("ß", "ss"), word[::-1].replace("ß", "ss")):
            branch = tree
            for letter in letters:
                branch = branch.setdefault(letter, {})
            branch[""] = word
    return tree


def _filler(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the whole alphabets that the words draw on, and the other letters that they use."""
    used = set("".join(words))
    alphabets: set[str] = set()
    for ends in ("09",) if "".join(used).isdigit() else _ALPHABETS:
        spans = zip(map(ord, ends[::2]), map(ord, ends[1::2]), strict=True)
        alphabet = {_fold(chr(code)) for first, last in spans for code in range(first, last + 1)}
        if alphabet.intersection(_unaccented("".join(used))):
            alphabets |= alphabet
    return sorted(alphabets), sorted(used - alphabets)


class _Board:
    """A puzzle being built at one size.

    Cells are numbered in reading order, with a border of "." all round, so a direction is one
    number to add and a word's home is a range. A set of cells is an int, with bit n for cell n.
    Shifting such a set right by one step asks every cell at once about its neighbour. So
    `c & a >> step & t >> 2 * step` is all the cells where "cat" can start, if c, a and t are the
    cells that are blank or already hold that letter.
    """

    def __init__(
        self,
        width: int,
        height: int,
        inside: Callable[[float, float], bool],
        words: list[str],
        directions: list[Direction],
        message: str,
        banned: dict[str, Any],
        seed: int,
    ) -> None:
        self.size, self.words, self.message, self.banned = (width, height), words, message, banned
        self.random = random.Random(str(seed))
        self.stride = width + 2
        self.ways = {dx + dy * self.stride: (dx, dy) for dx, dy in directions}
        self.uses = dict.fromkeys(self.ways, 0)
        self.cells = ["."] * self.stride * (height + 2)
        self.area = [
            (y + 1) * self.stride + x + 1
            for y, x in itertools.product(range(height), range(width))
            if inside((2 * x + 1) / width - 1, (2 * y + 1) / height - 1)
        ]
        for cell in self.area:
            self.cells[cell] = "?"
        self.blank = self.whole = sum(1 << cell for cell in self.area)
        self.holding = dict.fromkeys("".join(words), 0)
        self.users: list[list[int]] = [[] for _ in self.cells]  # the words that use each cell
        self.homes: dict[int, range] = {}  # words go by their number in the list
        self.left_over = list(range(len(words)))
        self.trouble = ""
        self.finished = False
        self.work = 0

    def put(self, word: int, home: range) -> None:
        self.homes[word] = home
        self.uses[home.step] += 1
        for cell, letter in zip(home, self.words[word], strict=True):
            if not self.users[cell]:
                self.cells[cell] = letter
                self.blank ^= 1 << cell
                self.holding[letter] ^= 1 << cell
            self.users[cell].append(word)

    def lift(self, word: int) -> range:
        home = self.homes.pop(word)
        self.uses[home.step] -= 1
        for cell, letter in zip(home, self.words[word], strict=True):
            self.users[cell].remove(word)
            if not self.users[cell]:
                self.cells[cell] = "?"
                self.blank ^= 1 << cell
                self.holding[letter] ^= 1 << cell
        return home

    def stray(self, cell: int) -> str:
        """Return a banned word that runs through the cell and is inside no placed word, or ""."""
        cells, users = self.cells, self.users
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            start = cell
            while cells[start] not in "?.":
                self.work += 1
                branch, end = self.banned, start
                while cells[end] in branch:
                    branch = branch[cells[end]]
                    if "" in branch and end >= cell and not set(users[start]) & set(users[end]):
                        return str(branch[""])
                    end += step
                start -= step
        return ""

    def is_fair(self, word: int) -> bool:
        """Return whether a word that was just put down has its own place and spells no other."""
        home = self.homes[word]
        for cell in home:
            for other in self.users[cell]:
                shared = other != word and sum(c in home for c in self.homes[other])
                if shared in (len(home), len(self.homes[other])):
                    return False
        return not any(self.stray(cell) for cell in home if len(self.users[cell]) == 1)

    def starts(self, word: int, step: int) -> list[int]:
        """Return where the word can start: item n is the cells with at least n crossings."""
        letters, blank, holding = self.words[word], self.blank, self.holding
        if step < 0:
            letters = letters[::-1]
        fits, gap = self.whole, abs(step)
        for number, letter in enumerate(letters):
            fits &= (blank | holding[letter]) >> number * gap
            if not fits:
                return []
        levels = [fits]
        for number, letter in enumerate(letters):
            if crossing := fits & holding[letter] >> number * gap:
                levels = [a | b & crossing for a, b in zip([*levels, 0], [0, *levels], strict=True)]
        return [level for level in levels if level]

    def pick(self, cells: int) -> int:
        """Return one of a set of cells, each as likely as the next."""
        wanted = self.random.randrange(cells.bit_count())
        return bisect.bisect_left(
            range(len(self.cells)), -wanted, key=lambda n: -(cells >> n + 1).bit_count()
        )

    def near(self, cell: int, reach: int) -> int:
        """Return the cells within reach of this one."""
        cells = 1 << cell
        for step in (1, self.stride) * reach:
            cells = (cells | cells << step | cells >> step) & self.whole
        return cells

    def place(self, word: int, tight: bool, within: int = -1) -> bool:
        """Put the word where it crosses most if tight, or else in the open; say if it went in."""
        steps = sorted(self.ways, key=lambda step: (self.uses[step], self.random.random()))
        span = len(self.words[word]) - 1
        self.work += len(steps) * (span + 5) * (1 + len(self.cells) // 4000)
        options = [
            (step, cells & within) for step in steps for cells in self.starts(word, step)[:1]
        ]
        if tight:
            ranked = [
                (n, step, cells)
                for step in steps
                for n, cells in enumerate(self.starts(word, step))
            ]
            options = [(step, cells) for _, step, cells in sorted(ranked, key=lambda o: -o[0])]
        tried = dict.fromkeys(steps, 0)
        for step, cells in options:
            for _ in range(8):
                cells &= ~tried[step]
                if not cells:
                    break
                middle = span // 2 * abs(step)
                low = self.pick(cells)
                if not tight:
                    few = [low, self.pick(cells), self.pick(cells)]
                    low = min(
                        few, key=lambda c: (self.near(c + middle, 4) & ~self.blank).bit_count()
                    )
                tried[step] |= 1 << low
                home = range(low, low + span * abs(step) + 1, abs(step))
                self.put(word, home if step > 0 else home[::-1])
                if self.is_fair(word):
                    return True
                self.lift(word)
        return False

    def place_all(self, words: Iterable[int], tight: bool) -> list[int]:
        """Place the words, long ones first, and return those that found no place."""
        order = sorted(words, key=lambda word: -len(self.words[word]) - 3 * self.random.random())
        return [word for word in order if not self.place(word, tight)]

    def cost(self, missing: list[int]) -> int:
        return sum(len(self.words[word]) + 1 for word in missing) - self.blank.bit_count()

    def rearrange(self, missing: list[int], cell: int) -> list[int]:
        """Lift the words near a cell and place them again. Undo that if it does not help."""
        before = self.cost(missing)
        lifted: dict[int, range] = {}
        near = self.near(cell, 1)
        while near:
            last = near.bit_length() - 1
            near ^= 1 << last
            for word in list(self.users[last]):
                lifted[word] = self.lift(word)
        waiting = self.random.sample(missing, min(len(missing), 3))
        failed = self.place_all([*waiting, *lifted], tight=True)
        after = [word for word in missing if word not in waiting] + failed
        if self.cost(after) <= before + self.random.randrange(3):
            return after
        for word in [*waiting, *lifted]:
            if word in self.homes:
                self.lift(word)
        for word, home in lifted.items():
            self.put(word, home)
        return missing

    def fill(self) -> int | None:
        """Write the message and the filler. If that cannot be done fairly, return where not."""
        blanks = [cell for cell in self.area if not self.users[cell]]
        if len(blanks) < len(self.message):
            self.trouble = (
                f"the message needs {len(self.message)} cells, and {len(blanks)} are left over"
            )
            return self.random.choice(self.area)
        alphabet, others = _filler(self.words)
        letters, spare = others + alphabet, len(blanks) - len(self.message)
        self.random.shuffle(alphabet)
        deck = list(itertools.islice(itertools.cycle(others + others + alphabet), spare))
        self.random.shuffle(deck)
        dealt = dict(zip(blanks, [*self.message, *deck], strict=True))
        for cell in self.area:
            self.cells[cell] = dealt.get(cell, self.cells[cell])
            is_filler = cell in dealt and cell >= blanks[-spare] and spare
            if is_filler and self.stray(cell):
                for self.cells[cell] in self.random.sample(letters, len(letters)):
                    if not self.stray(cell):
                        break
            if word := self.stray(cell):
                self.trouble = f"{word!r} keeps appearing where it should not"
                for blank in blanks:
                    self.cells[blank] = "?"
                return cell
        return None

    def build(self, effort: int) -> bool:
        """Try to finish the puzzle within so many steps, and return whether that worked."""
        missing = self.left_over = self.place_all(self.left_over, tight=False)
        while True:
            cell = self.random.choice(self.area) if missing else self.fill()
            self.finished = cell is None
            self.work += 50
            if cell is None or self.work > effort:
                return self.finished
            missing = self.rearrange(missing, cell)
            self.left_over = min(self.left_over, missing, key=len)

    def solution(self, word: int) -> Solution:
        y, x = divmod(self.homes[word].start, self.stride)
        return (x - 1, y - 1), self.ways[self.homes[word].step]

    def grid(self) -> Grid:
        width, height = self.size
        return [self.cells[y * self.stride + 1 :][:width] for y in range(1, height + 1)]


def _first_built(
    board: Callable[[tuple[int, int]], _Board],
    sizes: list[tuple[int, int]],
    share: float,
    last_effort: int,
) -> _Board:
    """Return the first board that gets built, of those that the letters fill no more than share of."""

    def is_promising(size: tuple[int, int]) -> bool:
        empty = board(size)
        letters = sum(map(len, empty.words)) + len(empty.message)
        longest = empty.words.index(max(empty.words, key=len))
        return letters <= share * len(empty.area) and any(
            empty.starts(longest, s) for s in empty.ways
        )

    index = bisect.bisect_left(sizes[:-1], True, key=is_promising)
    while index < len(sizes) - 1:
        if (made := board(sizes[index])).build(_EFFORT // 30):
            return made
        index += 1 + index // 4
    made = board(sizes[-1])
    if made.area:
        made.build(last_effort)
    return made


def _refusal(
    failed: _Board,
    entries: list[str],
    board: Callable[[tuple[int, int]], _Board],
    sizes: list[tuple[int, int]],
) -> str:
    left_over = [entries[word] for word in sorted(failed.left_over)]
    trouble = f"no place was found for {_names(left_over)}" if left_over else failed.trouble
    larger = _first_built(board, sizes, 1, _EFFORT // 10)
    advice = "it works at {}x{}".format(*larger.size) if larger.finished else "try fewer words"
    return "in a {}x{} grid, {}: {}".format(*failed.size, trouble, advice)


def _show_off() -> None:
    """Make a small puzzle and show where its words are."""
    grid, words = generate(10, 6, ["python", "grid", "loop", "list", "word"])
    print_word_grid(grid)
    for word in words:
        print()
        show_solution(grid, word)


if __name__ == "__main__":
    _show_off()
