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
import functools
import heapq
import io
import itertools
import math
import os
import random
import re
import string
import time
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeVar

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
_NOT_TEXT = {  # how other kinds of file begin, and what to do with each
    rb"%PDF-": "a PDF; copy its text into a .txt file",
    rb"\{\\rtf": "a rich-text document; save it as plain text (.txt)",
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": (
        "a spreadsheet workbook, a document or a zip file; save the sheet as CSV, "
        "or the document as plain text (.txt)"
    ),
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a.[\0-\x08]|RIFF.{4}WEBP|\0...ftyp|BM....\0{4}"
    rb"|II\*\0|MM\0\*|.{,300}<svg": "an image; type or paste its letters into a .txt file",
    rb"(?i:\s*<(!doctype|html))": "a web page; copy its text into a .txt file",
}


def _fold(text: str) -> str:
    """Return the text as cells hold it: one lowercase character for each letter."""
    # "İ" is the one capital whose lowercase form is two characters, so it goes first.
    lowercase = unicodedata.normalize("NFC", text).replace("İ", "i").lower()
    return lowercase.replace("ς", "σ").replace("ı", "i")


def _capital(letter: str) -> str:
    """Return the capital that prints a cell. It is always one character: ß gives ẞ, not SS."""
    capital = "ẞ" if letter == "ß" else letter.upper()
    return capital if len(capital) == 1 else letter


def _base_letter(letter: str) -> str:
    """Return a lowercase letter without its accent: "é" gives "e", and "ł" gives "l"."""
    base, *marks = list(unicodedata.normalize("NFD", letter))
    if stroked := re.fullmatch("LATIN SMALL LETTER (.) WITH .*", unicodedata.name(base, "")):
        return stroked[1].lower()
    return base if all(map(unicodedata.combining, marks)) else letter


def _letters(entry: str) -> str:
    """Return the cells that an entry takes up: "Ice cream!" gives "icecream"."""
    folded = _fold(entry)
    for character in itertools.filterfalse(str.isalnum, folded):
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
            return _decode(file.read(_MAX_FILE_BYTES + 1))
    except OSError as error:
        raise PuzzleError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise PuzzleError(f"{path}: {error}") from None


def _decode(data: bytes) -> str:
    """Return the text that a file's bytes stand for, or say what they are instead."""
    if len(data) > _MAX_FILE_BYTES:
        raise PuzzleError("the file is over the limit of 50 MB")
    for signature, kind in _NOT_TEXT.items():
        if re.match(signature, data, re.DOTALL):
            raise PuzzleError(f"this is {kind}")
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encodings = ["utf-32"]
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif data.startswith(codecs.BOM_UTF8):
        encodings = ["utf-8-sig"]
    elif re.search(rb"\0[\n\r ]|[\n\r ]\0|^(\0.){2}|^(.\0){2}", data):
        # UTF-16 with no mark: each space or line end is two bytes, and one of them is zero.
        big_end_first = data[::2].count(0) > data[1::2].count(0)
        encodings = ["utf-16-be" if big_end_first else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            text = data.decode(encoding).rstrip("\x1a")  # DOS ended its files with this
        except UnicodeDecodeError as error:
            text = error.object[: error.start].decode(encoding, "replace") + "\0"
        if not (flaw := re.search(r"[\0-\x08\x0e-\x1f]", text)):
            return text
    number = len(text[: flaw.end() if flaw else 0].splitlines())
    raise PuzzleError(f"line {number}: this is not plain text; save the file as text, in UTF-8")


# ======================================================================================
# Lessons 05 and 06: solving a word sudoku
# ======================================================================================

_MAX_BANK = 200
_AT = [(x, y) for y in range(9) for x in range(9)]  # the position of each cell, from 0 to 80
_UNKNOWN = str.maketrans("_.", "??")


class _Placement(NamedTuple):
    """A word, where it starts, and which way it runs."""

    word: str
    position: Position
    direction: Direction


_OnStep = Callable[[str, _Placement], object]


@dataclass(frozen=True)
class SudokuResult:
    """What solve_sudoku found, and how much work it took."""

    status: Literal["solved", "unsolvable", "timeout"]
    grid: Grid | None
    placements: list[_Placement]  # in the order assigned
    unused: list[str]
    nodes: int
    seconds: float
    _remark: str = field(default="", repr=False)  # why the status is not "solved"

    def report(self) -> str:
        """Return the grid, each assignment as orientation,row,column: WORD, and the effort."""
        assignments = [
            f"{'H' if direction == RIGHT else 'V'},{y},{x}: {_capitals(word)}"
            for word, (x, y), direction in self.placements
        ] + [f"(N/A): {_capitals(word)}" for word in self.unused]
        effort = [f"Nodes expanded: {self.nodes}", f"Time: {self.seconds:.4f} seconds"]
        parts = [map(_capitals, self.grid or []), assignments, [self._remark], effort]
        return "\n\n".join(filter(None, map("\n".join, parts)))


def _capitals(letters: Iterable[str]) -> str:
    return "".join(map(_capital, letters))


def read_sudoku(path: _Path) -> Grid:
    """Return the grid in a file of nine rows of nine cells. An unknown, _ or . or ?, is "?"."""
    lines = enumerate(_read_text(path).translate(_INVISIBLE).splitlines(), 1)
    rows = (
        (f"{path}, line {number}", "".join(_PIECE.findall(line)))
        for number, line in lines
        if not re.fullmatch(rf'[\s"]*(#|//|sep=).*|[-=+{_BETWEEN_CELLS}]*', line)  # comments, rules
    )
    return _sudoku_grid(rows, path)


def _sudoku_grid(rows: Iterable[tuple[str, str]], source: _Path) -> Grid:
    """Return the grid with these rows. Each comes after its name, for the error messages."""
    grid: Grid = []
    name = source
    for name, row in rows:
        cells = "".join(_fold(row).split()).translate(_UNKNOWN)
        if len(grid) == 9:
            raise PuzzleError(f"{name}: a sudoku has 9 rows, and this is a tenth")
        if len(cells) != 9:
            raise PuzzleError(f"{name}: a row needs 9 cells, but this one has {len(cells)}")
        if odd := re.search(r"[^\w?]", cells):
            raise PuzzleError(f"{name}: {odd[0]!r} is neither a letter nor _ for an unknown")
        grid.append(list(cells))
    if len(grid) < 9:
        raise PuzzleError(f"{name}: a sudoku needs 9 rows, but this one ends after {len(grid)}")
    return grid


def _bank_words(bank: Iterable[str]) -> list[str]:
    """Return the words of a bank as cells would hold them, once each."""
    entries = filter(str.strip, _as_typed(bank, "the bank"))
    words = list(dict.fromkeys(_fold(e) if e.isalpha() else _letters(e) for e in entries))
    if len(words) > _MAX_BANK:
        raise PuzzleError(
            f"the bank has {len(words):,} words, so it is over the limit of {_MAX_BANK} "
            f"from {words[_MAX_BANK]!r} on"
        )
    return words


def solve_sudoku(
    grid: Grid,
    bank: Iterable[str],
    *,
    decoys: bool = False,
    time_limit: float = 60.0,
    on_step: _OnStep | None = None,
) -> SudokuResult:
    """Cover the grid with every word of the bank or, with decoys, with as few as possible.

    on_step("place", placement) and on_step("undo", placement) are called as the search moves.
    """
    start = time.perf_counter()
    try:
        rows = [(f"grid[{y}]", "".join(row)) for y, row in enumerate(grid)]
    except TypeError:
        rows = []
    if not rows or isinstance(grid, str):
        raise PuzzleError("a grid must be nine rows of nine letters, as read_sudoku returns")
    if not (isinstance(time_limit, int | float) and time_limit >= 0):
        raise PuzzleError(f"the time limit must be 0 seconds or more, not {time_limit!r}")
    grid, words = _sudoku_grid(rows, "the grid"), _bank_words(bank)
    search = _Search(grid, words, decoys, on_step)
    best: _Node = ()
    can_cover = all(search.live & covering for covering in search.covering)
    if can_cover and (decoys or sum(1 for b in search.blocks if search.live & b) == len(words)):
        for best in search.solutions(lambda: time.perf_counter() - start > time_limit):
            if not decoys:
                break
            search.most_words = len(best) - 1  # from now on, only a better answer will do
    search.move_to(best)
    placements = list(map(search.placement, best))
    for placement in placements:
        do_add_word(grid, *placement)
    used = {placement.word for placement in placements}
    unused = [word for word in words if used and word not in used]
    status: Literal["solved", "unsolvable", "timeout"]
    if search.gave_up:
        doubt = "an answer with fewer words may exist" if best else "a solution may still exist"
        status, remark = "timeout", f"Time ran out: {doubt}."
    elif best:
        status, remark = "solved", ""
    else:
        status, remark = "unsolvable", f"No solution: {next(_obstacles(search, words))}."
    effort = search.nodes, time.perf_counter() - start
    return SudokuResult(status, grid if best else None, placements, unused, *effort, remark)


def _obstacles(search: "_Search", bank: list[str]) -> Iterator[str]:
    """Yield the reasons why a puzzle has no solution, the plainest first."""
    where = "row {}, column {}".format  # from 0, as in the report
    for (cell, letter), (other, its_letter) in itertools.combinations(search.hints.items(), 2):
        if letter == its_letter and (unit := _shared_unit(_AT[cell], _AT[other])):
            places = f"at {where(*divmod(cell, 9))} and at {where(*divmod(other, 9))}"
            yield f"the hints {_capital(letter)} {places} are in the same {unit}"
    for word in [] if search.decoys else bank:
        if len(word) > 9:
            yield f"{_capitals(word)} is too long, at {len(word)} letters"
        if repeated := [letter for letter in word[:9] if word.count(letter) > 1]:
            yield f"{_capitals(word)} repeats the letter {_capital(repeated[0])}"
    for cell, letter in search.hints.items():
        if letter not in search.spots:
            yield f"no usable word has the {_capital(letter)} hinted at {where(*divmod(cell, 9))}"
    if (letters := sum(map(len, search.words))) < 81:
        yield f"the usable words have only {letters} letters, for 81 cells"
    for word, block in [] if search.decoys else zip(search.words, search.blocks, strict=True):
        if not search.live & block:
            yield f"the hints leave no place for {_capitals(word)}"
    for cell, covering in enumerate(search.covering):
        if not search.live & covering:
            yield f"the hints leave no word that can cover {where(*divmod(cell, 9))}"
    yield "every way to place the words was ruled out"


def _shared_unit(one: Position, other: Position) -> str:
    """Return "row", "column" or "box" if two positions share one, and "" if they share none."""
    (x, y), (u, v) = one, other
    in_one_box = y // 3 == v // 3 and x // 3 == u // 3
    return "row" if y == v else "column" if x == u else "box" if in_one_box else ""


# Lesson 06 keeps lists of the live placements, and tests each of them after every move. The solver
# below tests thousands at a time, with two tricks.
#
# An int is a set. Give every placement a number, and let bit n of one long int be 1 while placement
# n is live. Then `a & b` is the placements in both sets, `a | b` those in either, `a ^ b` those in
# just one, and `a.bit_count()` says how many. All of forward checking becomes `live & compatible`.
# Each word has a block of 170 bits. The first 81 are its placements across, by the cell in which
# they END. The next 81 are those down, with rows and columns swapped, so that a step along a word
# is a step of one bit whichever way it runs. The last 8 are a margin.
#
# A product stamps copies. In decimal, 1001000 * 37 is 37037000: a 37 wherever there was a 1. Binary
# is the same. "cat" has its "a" one step from the end, so to put that "a" in a cell it must end one
# bit further on. Let spots["a"] have bit 1 of the block of "cat", and the like for every word with
# an "a". Then `spots["a"] * cells` is every placement, of every word, that puts an "a" in one of
# those cells. Where a copy spills over the end of a row, it lands on placements that would start
# off the grid, and those are never live.

_BLOCK = 170
_CELL = [1 << cell | 1 << 81 + cell % 9 * 9 + cell // 9 for cell in range(81)]  # across and down
_PEERS = [
    sum(_CELL[p] for p in range(81) if _AT[p] != at and _shared_unit(at, _AT[p])) for at in _AT
]
_FITS = [sum(1 << end for end in range(162) if end % 9 >= length - 1) for length in range(10)]
_EVERY_CELL = int.from_bytes(b"\1" * 81, "little")
_NOT_LAST_COLUMN = int.from_bytes((b"\1" * 8 + b"\0") * 9, "little")
_EDGE = int.from_bytes(b"\1" * 9 + (b"\1" + b"\0" * 7 + b"\1") * 7 + b"\1" * 9, "little")
_MAX_WAITING = 200_000  # nodes, which take about 50 MB

_Node = tuple[int, ...]  # the numbers of the placements made so far, in order
_Words = list[tuple[int, int]]  # the block and the length of each, longest first
_State = tuple[int, int, _Words, int]  # the live, the uncovered, words left, letters placed


@functools.cache
def _span(end: int, length: int) -> tuple[range, int]:
    """Return the cells of a placement, in order and as a set.

    A set of cells gives each cell a whole byte, so that to_bytes turns it into 81 yeses and noes.
    """
    last, step = (end, 1) if end < 81 else (end % 9 * 9 + end // 9 - 9, 9)
    cells = range(last - step * (length - 1), last + 1, step)
    return cells, sum(1 << 8 * cell for cell in cells)


class _Search:
    """One puzzle as sets of placements, and the search for its solutions."""

    def __init__(self, grid: Grid, bank: list[str], decoys: bool, on_step: _OnStep | None = None):
        # Long words tend to be placed first. With them in the top bits, the ints then get shorter.
        self.words = sorted((word for word in bank if len(set(word)) == len(word) <= 9), key=len)
        self.hints = {c: hint for c, hint in enumerate(itertools.chain(*grid)) if hint != "?"}
        self.decoys, self.most_words, self.on_step = decoys, len(self.words), on_step
        self.letters = sum(map(len, self.words))
        self.nodes, self.guesses, self.gave_up = 0, 0, False
        self.shown: _Node = ()  # the node that on_step last heard of
        self.blocks = [(1 << 162) - 1 << _BLOCK * w for w in range(len(self.words))]
        self.live = sum(_FITS[len(word)] << _BLOCK * w for w, word in enumerate(self.words))
        self.spots: dict[str, int] = {}
        for w, word in enumerate(self.words):
            for bit, letter in enumerate(reversed(word), _BLOCK * w):
                self.spots[letter] = self.spots.get(letter, 0) | 1 << bit
        all_spots = sum(self.spots.values())
        self.covering = [all_spots * cell for cell in _CELL]
        # Each of these is worked out when it is first needed, and the latest answers are kept.
        self.clashes = functools.lru_cache(2_000)(self._clashes)
        self.compatible = functools.lru_cache(3_000)(self._compatible)
        self.state = functools.lru_cache(1_000)(self._state)
        for cell, letter in self.hints.items():
            self.live &= ~self.clashes(cell, letter)

    def placement(self, number: int) -> _Placement:
        word, end = self.words[number // _BLOCK], number % _BLOCK
        y, x = divmod(_span(end, len(word))[0].start, 9)
        return _Placement(word, (x, y), RIGHT if end < 81 else DOWN)

    def _clashes(self, cell: int, letter: str) -> int:
        """Return the placements that put this letter in a peer, or another letter in the cell."""
        spots = self.spots.get(letter, 0)
        return spots * _PEERS[cell] | self.covering[cell] ^ spots * _CELL[cell]

    def _compatible(self, number: int) -> int:
        """Return the placements, of other words, that can share the grid with this one."""
        word, ruled_out = self.words[number // _BLOCK], self.blocks[number // _BLOCK]
        for clashes in map(self.clashes, _span(number % _BLOCK, len(word))[0], word):
            ruled_out |= clashes
        return (self.live | ruled_out) ^ ruled_out

    def _state(self, node: _Node) -> _State:
        """Return what is left to do at a node. Its parent's state and its last move decide that."""
        if not node:
            words = list(zip(self.blocks, map(len, self.words), strict=True))[::-1]
            return self.live, _EVERY_CELL, words, 0
        live, uncovered, words, placed_letters = self.state(node[:-1])
        w, end = divmod(node[-1], _BLOCK)
        span, cells = _span(end, len(self.words[w]))
        live &= self.compatible(node[-1])
        if self.decoys:  # a word with no place left is simply not used
            words = [word for word in words if live & word[0]]
        else:
            placed = self.blocks[w]
            words = [word for word in words if word[0] is not placed]
        return live, uncovered & ~cells, words, placed_letters + len(span)

    def solutions(self, should_stop: Callable[[], bool]) -> Iterator[_Node]:
        """Yield the solutions of at most most_words words, until none is left or it should stop.

        A backtracker that makes a poor first move is stuck with it for a very long time. So here
        nodes wait in a heap for each depth, and the depth that has had least work gives up its most
        promising one. Nothing is thrown away, so empty heaps prove that nothing is left. When too
        many nodes are waiting, the deepest goes next, as in a backtracker, and that makes room.
        """
        heaps: list[list[tuple[int, _Node]]] = [[] for _ in range(len(self.words) + 1)]
        node: _Node = ()
        work = [0] * len(heaps)
        turn = waiting = 0
        while not should_stop():
            if self.on_step:
                self.move_to(node)
            state = self.state(node)
            options = self.options(node, state)
            work[turn] += 3 + (options or 0).bit_count()  # a node costs as much as three children
            if options is None:
                yield node
            elif options.bit_count() == 1:  # a forced move need not wait
                node += (options.bit_length() - 1,)
                continue
            self.guesses += bool(options)
            while options and not should_stop():
                number = options.bit_length() - 1
                options ^= 1 << number
                if promise := self.promise(state, number):
                    heapq.heappush(heaps[len(node) + 1], (-promise, (*node, number)))
                    waiting += 1
            if options:
                break
            if not waiting:
                return
            depths = itertools.compress(itertools.count(), heaps)  # those with a node waiting
            turn = min(depths, key=work.__getitem__) if waiting < _MAX_WAITING else max(depths)
            _, node = heapq.heappop(heaps[turn])
            waiting -= 1
        self.gave_up = True

    def options(self, node: _Node, state: _State) -> int | None:
        """Return the placements of the tightest word or cell, or None if the node is a solution."""
        live, uncovered, words, placed_letters = state
        if self.decoys:  # even the longest words, with no overlap, may be too little
            room = self.most_words - len(node)
            letters = sum([length for _, length in words[:room]]) if room >= 0 else -1
        else:
            letters = self.letters - placed_letters
        if letters < uncovered.bit_count():
            return 0
        if not uncovered and (self.decoys or not words):
            return None
        self.nodes += 1
        tightest, fewest = 0, math.inf
        for block, length in () if self.decoys else words:
            if (count := (live & block).bit_count()) <= 1:
                return live & block
            # Placing a long word rules out so much that it is worth a few more branches.
            if (branches := count * 400 / length**4) < fewest:
                tightest, fewest = block, branches
        for covering in itertools.compress(self.covering, uncovered.to_bytes(81, "little")):
            if (count := (live & covering).bit_count()) <= 1:
                return live & covering
            if count < fewest:
                tightest, fewest = covering, count
        if not node and not self.hints:  # swapping rows with columns gives every solution a twin
            tightest &= sum((1 << 81) - 1 << _BLOCK * w for w in range(len(self.words)))
        return live & tightest

    def promise(self, state: _State, number: int) -> int:
        """Return how likely a move looks to lead to a solution: more is better, and 0 is never.

        Multiply together the places that it leaves for each word, and double that for each good
        sign. Letters seldom agree by chance, so an overlap is one. So is covering cells, above all
        at the edge, and breaking up the open space. Trials on fresh puzzles set the weights.
        """
        live, uncovered, words, placed_letters = state
        w, end = divmod(number, _BLOCK)
        word = self.words[w]
        uncovered &= ~_span(end, len(word))[1]
        covered = 81 - uncovered.bit_count()
        if self.decoys:
            return covered
        live &= self.compatible(number)
        ways, placed = 1, self.blocks[w]
        for block, _ in words:
            if block is not placed and not (ways := ways * (live & block).bit_count()):
                return 0
        open_pairs = (uncovered & uncovered >> 8 & _NOT_LAST_COLUMN).bit_count()
        open_pairs += (uncovered & uncovered >> 72).bit_count()
        overlaps, open_edge = placed_letters + len(word) - covered, (uncovered & _EDGE).bit_count()
        signs = 16 * overlaps + 8 * covered + 3 * (32 - open_edge) + 2 * (144 - open_pairs)
        return ways << signs // 4

    def move_to(self, node: _Node) -> None:
        """Tell on_step which words to take back, and which to place, to arrive at the node."""
        while self.on_step and self.shown != node:
            if self.shown == node[: len(self.shown)]:
                self.shown = node[: len(self.shown) + 1]
                self.on_step("place", self.placement(self.shown[-1]))
            else:
                self.on_step("undo", self.placement(self.shown[-1]))
                self.shown = self.shown[:-1]


# ======================================================================================
# Lessons 05 and 06: making a word sudoku
# ======================================================================================

# A guess is a point at which no word and no cell is down to one placement. Difficulty is how many
# of those the solver meets in finding the solution and ruling out every other.
_DIFFICULTIES = {  # the fewest hints, and the guesses
    "easy": (27, range(0, 1)),
    "medium": (12, range(1, 6)),
    "hard": (1, range(10, 61)),
}
_MAX_DECOYS = 100
_SUDOKU_EFFORT = 3_000_000  # nodes times words, not seconds, so every machine gives up alike


@dataclass(frozen=True)
class Sudoku:
    """A word sudoku: the hints, the words, and the one way to fill the grid."""

    grid: Grid
    bank: list[str]
    solution: Grid
    _decoys: list[str] = field(default_factory=list, repr=False)


def make_sudoku(
    words: Iterable[str],
    *,
    seed: int | None = None,
    difficulty: str = "medium",
    decoy_count: int = 0,
) -> Sudoku:
    """Return a word sudoku with exactly one solution, made from those of the words that suit.

    Cover an empty grid with words, add the decoys, and then rub out all the hints that can go.
    """
    fewest_hints, guesses = _named(str(difficulty), _DIFFICULTIES, "difficulty")
    _check_seed(seed)
    if not (isinstance(decoy_count, int) and 0 <= decoy_count <= _MAX_DECOYS):
        raise PuzzleError(f"there can be from 0 to {_MAX_DECOYS} decoys, not {decoy_count!r}")
    folded = {_fold(entry).strip() for entry in _as_typed(words, "words")}
    usable = sorted(
        word for word in folded if word.isalpha() and 2 <= len({*word}) == len(word) <= 9
    )
    maker = _SudokuMaker(usable, random.Random(None if seed is None else str(seed)))
    trouble = "no way was found to cover the grid"
    while maker.effort < _SUDOKU_EFFORT and sum(map(len, usable)) >= 81:
        solution, answers = maker.cover()
        if not answers:
            continue
        in_grid = find_all(solution, usable, (RIGHT, DOWN))
        others = [word for word in usable if word not in in_grid]
        if len(others) < decoy_count:
            trouble = f"too few were left over for {decoy_count} decoys"
            continue
        decoys = sorted(maker.random.sample(others, decoy_count))
        bank = sorted(answers + decoys)
        grid = copy_word_grid(solution)
        level, hints = maker.guesses(grid, bank, len(answers), guesses), 81
        for y, x in (divmod(cell, 9) for cell in maker.random.sample(range(81), 81)):
            if level is not None and hints > fewest_hints:
                grid[y][x] = "?"
                if (harder := maker.guesses(grid, bank, len(answers), guesses)) is None:
                    grid[y][x] = solution[y][x]
                else:
                    level, hints = harder, hints - 1
        if level in guesses:
            return Sudoku(grid, bank, solution, decoys)
        trouble = f"no {difficulty} puzzle with just one solution was found"
    raise PuzzleError(
        f"{len(usable):,} of the words suit a sudoku, having 2 to 9 letters and none twice, and "
        f"{trouble}; try a few hundred words, of all lengths"
    )


def _check_seed(seed: object) -> None:
    if not isinstance(seed, int | None):
        raise PuzzleError(f"the seed must be a whole number, not {seed!r}")


class _SudokuMaker:
    """The two searches that make a sudoku, and the effort that they have spent."""

    def __init__(self, words: list[str], chance: random.Random) -> None:
        self.words, self.random, self.effort = words, chance, 0

    def cover(self) -> tuple[Grid, list[str]]:
        """Return a full grid and the words that cover it, or no words if this try fails."""
        grid = make_empty_grid(9, 9)
        bank = self.random.sample(self.words, min(len(self.words), self.random.randint(60, 200)))
        search = _Search(grid, bank, decoys=True)
        node = next(search.solutions(lambda: search.nodes > 1_000), ())
        self.effort += (20 + search.nodes) * (20 + len(bank))
        for number in node:
            do_add_word(grid, *search.placement(number))
        if self.random.random() < 0.5:  # the search starts across, and mostly goes on that way
            grid = [list(column) for column in zip(*grid, strict=True)]
        used = [search.placement(number).word for number in node]
        rude = find_all(grid, _RUDE_WORDS, (RIGHT, DOWN))
        if not used or any(word not in " ".join(used) for word in rude):
            return grid, []
        fewest = solve_sudoku(grid, used, decoys=True, time_limit=math.inf).placements
        return grid, [placement.word for placement in fewest]

    def guesses(self, grid: Grid, bank: list[str], needed: int, allowed: range) -> int | None:
        """Return the guesses that a puzzle takes, or None if too many or if it has two answers."""
        search = _Search(grid, bank, decoys=needed < len(bank))
        search.most_words = needed
        found = search.solutions(lambda: search.guesses > allowed[-1])
        first = set(next(found, ()))
        is_unique = all(set(node) == first for node in found)
        self.effort += search.nodes * (20 + len(bank)) // 2
        return search.guesses if is_unique and not search.gave_up else None


# ======================================================================================
# Lesson 07: hunting for many words, in all eight directions
# ======================================================================================
#
# Both searches see the grid as one string, with a margin of two spaces after each row. A direction
# is then a single number, its step: 1 is RIGHT, width + 2 is DOWN, width + 3 is RIGHT_DOWN. A walk
# that leaves the grid lands in the margin, so no word wraps round an edge.

_MAX_GRID_SIDE = 2_000
_MAX_WORDS = 1_000_000
_MAX_OCCURRENCES = 2_000_000

_Found = dict[str, list[Solution]]
_Prefix = tuple[str, bool, dict[str, "_Prefix | None"]]  # its letters, is it a word, what follows


def find_all(
    grid: Grid, words: Iterable[str], directions: Iterable[Direction] = ALL_DIRECTIONS
) -> dict[str, list[Solution]]:
    """Return the words that are in the grid, each with all its solutions in reading order.

    >>> find_all([list("tac"), list("pop")], ["Cat", "dog", "pop"])
    {'Cat': [((2, 0), (-1, 0))], 'pop': [((0, 1), (1, 0))]}
    """
    text, stride = _flattened(grid)
    ways = _checked_directions(directions)
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise PuzzleError(f"words must be a list, such as ['cat', 'dog'], not {words!r}")
    entries = words if isinstance(words, list) else list(words)
    spellings, with_ss = _spellings(entries, text)
    wanted = sorted([*spellings, *with_ss.values()] if with_ss else spellings)
    if wanted and not wanted[0]:
        _letters(entries[spellings.index("")])  # this raises the error
    few = len(wanted) <= min(4_000, len(text) // 4) and len(set("".join(wanted))) < 128
    found = (_search_by_bits if few else _search_by_prefixes)(text, stride, wanted, ways)

    # A palindrome is found from both ends. Keep the end that comes first in reading order.
    backwards = {(dx, dy) for dx, dy in ways if (dy, dx) < (0, 0) and (-dx, -dy) in ways}
    for word, solutions in found.items():
        if len(word) > 1 and word == word[::-1]:
            found[word] = [solution for solution in solutions if solution[1] not in backwards]
    for word, longer in with_ss.items():
        if longer in found:
            found[word] = sorted(found.get(word, []) + found[longer], key=lambda s: s[0][::-1])
    if wanted == entries:  # a sorted dictionary, which need not be gone through again
        spelled = {word: word for word in sorted(found)}
    else:
        spelled = {e: word for e, word in zip(entries, spellings, strict=True) if word in found}
    _check_occurrences(sum(len(found[word]) for word in spelled.values()))
    return {entry: list(found[word]) for entry, word in spelled.items()}


def _check_occurrences(count: int) -> None:
    if count > _MAX_OCCURRENCES:
        raise PuzzleError(f"over the limit of {_MAX_OCCURRENCES:,} occurrences found")


def _check_grid_size(width: int, height: int) -> None:
    if max(width, height) > _MAX_GRID_SIDE:
        raise PuzzleError(f"a grid of {width:,} × {height:,} is over the limit of 2,000 × 2,000")


def _checked_directions(directions: Iterable[Direction]) -> list[Direction]:
    """Return the directions once each, in the order of ALL_DIRECTIONS."""
    given = list(directions) if isinstance(directions, Iterable) else []
    given = [tuple(way) if isinstance(way, list) else way for way in given]
    if not given or any(way not in ALL_DIRECTIONS for way in given):
        raise PuzzleError(f"directions must be one or more of ALL_DIRECTIONS, not {directions!r}")
    return [way for way in ALL_DIRECTIONS if way in given]


def _flattened(grid: Grid) -> tuple[str, int]:
    """Return the grid as one string, and how far apart its rows start in that string."""
    try:
        if isinstance(grid, str):
            raise TypeError
        width = len(grid[0]) if len(grid) else 0
        _check_grid_size(width, len(grid))
        rows = ["".join(row) for row in grid]
    except (TypeError, KeyError):
        raise PuzzleError("a grid must be a list of rows, each a list of letters") from None
    fold = functools.cache(_fold)
    for y, row in enumerate(grid):
        rows[y] = rows[y].lower() if rows[y].isascii() else "".join(map(fold, row))
        if len(row) != width:
            raise PuzzleError(f"grid[{y}] has {len(row)} cells, but grid[0] has {width}")
        if len(rows[y]) != width:
            raise PuzzleError(f"grid[{y}] has a cell that is not one letter")
    return "  ".join([*rows, ""]), width + 2


def _spellings(entries: list[str], text: str) -> tuple[list[str], dict[str, str]]:
    """Return each entry as this grid would spell it, and the other spelling of those with ß."""
    if len(entries) > _MAX_WORDS:
        raise PuzzleError(f"{len(entries):,} words are over the limit of {_MAX_WORDS:,}")
    try:
        joined = "".join(entries)
    except TypeError:
        odd = next(entry for entry in entries if not isinstance(entry, str))
        raise PuzzleError(f"{odd!r} is not a word: words must be text") from None
    if joined.isascii() and not joined.encode().translate(None, string.ascii_lowercase.encode()):
        return entries, {}  # they hold nothing but a to z
    spellings = [e.lower() if e.isascii() and e.isalnum() else _letters(e) for e in entries]
    plain = {ord(c): _base_letter(c) for c in set(_fold(joined)) if c not in text}
    spellings = [word if word.isascii() else word.translate(plain) for word in spellings]
    return spellings, {word: word.replace("ß", "ss") for word in spellings if "ß" in word}


def _length_at(grid: Grid, entry: str, solution: Solution) -> int:
    """Return how many cells a found entry covers there, which is more where ß is spelled SS."""
    letters = _letters(entry)
    if "ß" not in letters or "ß" in _fold(extract(grid, *solution, len(letters))):
        return len(letters)
    return len(letters) + letters.count("ß")


def _search_by_prefixes(text: str, stride: int, words: list[str], ways: list[Direction]) -> _Found:
    """Find many words: walk from every cell, and stop when no word starts with the letters read.

    The words are sorted, so bisection finds the first that could start with those letters. Each
    answer is kept in a tree of prefixes, which grows only where the grid leads it.
    """

    def prefix_for(letters: str) -> _Prefix | None:
        word = words[bisect.bisect_left(words, letters, 0, last)]
        return (letters, word == letters, {}) if word.startswith(letters) else None

    found: _Found = {}
    last, count = len(words) - 1, 0
    firsts = {letter: prefix_for(letter) if words else None for letter in set(text)}
    steps = [(dx + dy * stride, (dx, dy)) for dx, dy in ways]
    padded = text + " " * (stride + 1)  # an index below 0 wraps round into this margin, too
    for start, first in enumerate(map(firsts.get, text)):
        position = (start % stride, start // stride)
        for step, way in steps if first else []:
            prefix, index = first, start
            while prefix:
                letters, is_word, longer = prefix
                if is_word and (index != start or way == ways[0]):  # one letter counts only once
                    found.setdefault(letters, []).append((position, way))
                    count += 1
                index += step
                if (letter := padded[index]) not in longer:
                    longer[letter] = prefix_for(letters + letter)
                prefix = longer[letter]
        _check_occurrences(count // 2)  # palindromes are still counted twice
    return found


def _search_by_bits(text: str, stride: int, words: list[str], ways: list[Direction]) -> _Found:
    """Find a few words in a large grid, by trying every cell at once.

    A Python int can be as long as we like, so one int can stand for a set of cells: bit i is 1 if
    cell i is in the set. Then `a & b` is the cells in both sets, and `a >> n` moves every cell n
    places back. "cat" starts, going right, at the cells of `c & (a >> 1) & (t >> 2)`, where c is
    the set of cells that hold a "c". Each of those operations handles some 30 cells in one step.
    """
    cells = _cells_by_letter(text, sorted(set("".join(words))))
    moved = functools.lru_cache(maxsize=128)(lambda letter, distance: cells[letter] >> distance)
    hits: defaultdict[str, list[int]] = defaultdict(list)  # each is 8 × its cell + its way
    count = 0
    steps = [dx + dy * stride for dx, dy in ways]
    for step in sorted(steps, key=abs):  # opposite directions need the same moves
        way = steps.index(step)
        for word in dict.fromkeys(word for word in words if len(word) > 1 or way == 0):
            letters = word if step > 0 else word[::-1]
            ends = cells[letters[0]]
            for index in range(1, len(word)):
                if not (ends := ends & moved(letters[index], index * abs(step))):
                    break
            if ends:
                to_start = 0 if step > 0 else (1 - len(word)) * step
                hits[word] += (more := [(end + to_start) * 8 + way for end in _ones(ends)])
                _check_occurrences((count := count + len(more)) // 2)  # palindromes count twice
    return {
        word: [((hit // 8 % stride, hit // 8 // stride), ways[hit % 8]) for hit in sorted(its_hits)]
        for word, its_hits in hits.items()
    }


def _cells_by_letter(text: str, alphabet: list[str]) -> dict[str, int]:
    """Return the set of cells that hold each letter, as the bits of an int.

    Number the letters. Each binary digit of those numbers splits the cells into two sets, so five
    splits tell 31 letters apart. A cell's number takes a byte, and its place in a set only a bit:
    so deal the cells into eight piles, and let each pile fill one bit of every byte of the set.
    """
    codes = defaultdict(int, {ord(letter): code for code, letter in enumerate(alphabet, 1)})
    coded = text.translate(codes).encode("ascii")
    piles = [int.from_bytes(coded[first::8], "little") for first in range(8)]
    lowest_bits = int.from_bytes(b"\1" * len(coded[::8]), "little")
    sets = [everywhere := (1 << len(text)) - 1]
    for digit in range(len(alphabet).bit_length()):
        ones = sum((pile >> digit & lowest_bits) << bit for bit, pile in enumerate(piles))
        sets = [cells & half for half in (everywhere ^ ones, ones) for cells in sets]
    return dict(zip(alphabet, sets[1:], strict=False))


def _ones(bits: int) -> list[int]:
    """Return the indexes of the bits that are 1, highest first."""
    indexes: list[int] = []
    while bits and len(indexes) < 8:  # each turn copies the whole int, so this suits only a few
        indexes.append(bits.bit_length() - 1)
        bits ^= 1 << indexes[-1]
    digits, at = bin(bits), 0
    while (at := digits.find("1", at) + 1) > 0:
        indexes.append(len(digits) - at)
    return indexes


# ======================================================================================
# Lesson 07: reading word lists
# ======================================================================================

_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u200e\u200f\u2060\xad")
_BETWEEN_CELLS = r"""\s,;|"'\[\]{}“”‘’─-╿"""
_PIECE = re.compile(f"[^{_BETWEEN_CELLS}]+")
_RULED_OR_EMPTY = re.compile(f"[-–—=_*~+:`{_BETWEEN_CELLS}]*|```[a-z]+")
_COMMENT = re.compile(r'"?(#(?!([ \t,;][^\s,;]){4,}$)|//|sep=)')  # "# a b c d" could be a row
_BULLET = r"(?:[-–—*+]\s+|[•·‣◦▪●○■□☐\uf0b7]\s*|\[[ xX]\]\s+|\(?\d+[.)](?:\s+|(?=[^\W\d])))"
_QUOTED = r'"((?:[^"]|"")*)"'
_ONE_ENTRY = re.compile(f"{_BULLET}|{_QUOTED}[,;]*$")
_LABEL = re.compile(r"(?i)\**[\w ]{0,30}\bwords?\b[\w ]{0,30}:[*\s]*")
_ABOUT_WORDS = r"word ?(bank|list)|words to \w+|(find|hidden)( \w+){0,2} words"
_HEADING = re.compile(rf"(?i)(?!{_ONE_ENTRY.pattern})(.*:|\W*({_ABOUT_WORDS})\W*)[,;]*$")

_Parsed = TypeVar("_Parsed")


class _Line(NamedTuple):
    number: int
    text: str
    apart: bool  # whether a blank line comes before it

    def fault(self, cause: str) -> PuzzleError:
        return PuzzleError(f"line {self.number}: {cause}")


def parse_words(text: str) -> list[str]:
    """Return the entries of a word list as they were typed, without bullets or repeats.

    >>> parse_words("1. ice cream\\n2. Café\\n3. Ice Cream")
    ['ice cream', 'Café']
    """
    return _once_each(_checked_entries(_entries_on(_lines(text))))


def read_words(path: _Path) -> list[str]:
    """Return the entries of a word-list file, as parse_words does."""
    return _parse_file(parse_words, path)


def _parse_file(parse: Callable[[str], _Parsed], path: _Path) -> _Parsed:
    text = _read_text(path)
    try:
        return parse(text)
    except PuzzleError as error:
        raise PuzzleError(f"{path}: {error}") from None


def _lines(text: str) -> list[_Line]:
    """Return the lines that say something: not comments, ruled lines or empty rows."""
    if not isinstance(text, str):
        raise PuzzleError(f"expected text, not {type(text).__name__}")
    text = re.sub("[\f\v\x85\u2028\u2029]", "\n", text.translate(_INVISIBLE))
    text = re.sub(r"[^\S \t\r\n]", " ", text)  # no-break spaces and the like
    lines: list[_Line] = []
    apart = True
    for number, line in enumerate(map(str.strip, io.StringIO(text, newline=None)), 1):
        if not line or _RULED_OR_EMPTY.fullmatch(line):
            apart = True
        elif _COMMENT.match(line):
            apart = apart or "word" in line.lower()  # "# words" ends a grid, as a blank line does
        else:
            lines.append(_Line(number, line, apart))
            apart = False
            if len(lines) > _MAX_WORDS + 2 * _MAX_GRID_SIDE:
                raise lines[-1].fault(f"over the limit of {_MAX_WORDS:,} words")
    return lines


def _entries_on(lines: list[_Line]) -> list[tuple[_Line, str]]:
    """Return each entry of a list, with its line. A heading, or a count of them, is no entry."""
    lines = [line for line in lines if line.text.isalnum() or not _HEADING.match(line.text)]
    is_one_line = all(line.text.endswith(",") for line in lines[:-1])  # it may be wrapped
    entries = [(line, entry) for line in lines for entry in _split(line.text, is_one_line)]
    is_counted = len(entries) > 1 and lines[0].text == str(len(entries) - 1)
    return entries[1:] if is_counted and not entries[1][1].isdigit() else entries


def _split(text: str, alone: bool) -> list[str]:
    """Return the entries on one line. "a, b" is a phrase, unless its line is the whole list."""
    if text.isalnum():
        return [text]
    if bullet := re.match(_BULLET, text):  # more bullets may follow, in a list set in columns
        gap = r"[,;]?\s" if bullet[0][0].isdigit() else r"[,;\t] ?|  "
        return [e.strip(" \t,;") for e in re.split(f"(?:{gap}){_BULLET}", text[bullet.end() :])]
    if label := _LABEL.match(text):
        text, alone = text[label.end() :], True
    cells = [text]
    if alone or re.search(r'\t|   |[,;](?! |(?<=\d,)\d{3}\b)|^".*"$', text):  # as in a spreadsheet
        cells, gaps = [], ";\t" if re.search(r"\t|;\S", text) else ",;"
        for quoted, plain in re.findall(f" *(?:{_QUOTED} *|([^{gaps}]*))(?:[{gaps}]|$)", text):
            cells.append(quoted.replace('""', '"'))
            cells += [re.sub(f"^{_BULLET}", "", part.strip()) for part in plain.split("   ")]
    # A spreadsheet's apostrophe says that a cell is text, and not a formula.
    entries = [re.sub(r"^'(?=[-=+@'#])", "", cell.strip()) for cell in cells if cell.strip()]
    is_numbered = len(entries) == 2 and entries[0].isdigit() and not entries[1].isdigit()
    return entries[1:] if is_numbered and not alone else entries


def _checked_entries(entries: list[tuple[_Line, str]]) -> list[str]:
    if len(entries) > _MAX_WORDS:
        raise entries[_MAX_WORDS][0].fault(f"over the limit of {_MAX_WORDS:,} words")
    for line, entry in entries:
        try:
            if not entry.isalnum():
                _letters(entry)
        except PuzzleError as error:
            raise line.fault(str(error)) from None
    return [entry for _, entry in entries]


def _once_each(entries: list[str]) -> list[str]:
    kept: dict[str, str] = {}
    for entry in entries:
        kept.setdefault(_fold(entry), entry)
    return list(kept.values())


# ======================================================================================
# Lesson 07: reading other people's puzzles
# ======================================================================================
#
# A row is either "spaced", like `C A T` or `c,a,t`, or "dense", like `CAT`, which looks just like
# a word. One rule tells rows from words: a word is hidden in the grid, and a row is not. So the
# grid is the block of like lines that accounts for the most letters, counting the words that it
# hides. A line outside it that could be a row, and is not hidden in it, is an error.

_SIZE_WORD = r"(?:grid|size|rows?|col(?:umn)?s?|width|height|by|[x×*:=,;\s\"])"
_SIZE = re.compile(rf"(?i){_SIZE_WORD}*(?:\d{{1,4}}(?!\d){_SIZE_WORD}*){{1,3}}")
_ANSWER_KEY = re.compile(r"(?i)\W*(answer key\W*|(answers?|solutions?) ?:\W*)$")
_FOOTER = r"://|©|^page \d+( of \d+)?$|wordsearch \d+\.\d"
_SENTENCE = r"^(\S*[^\s,;] ){6}|^(\S+ ){3,}\S+[.!]$"
_PROSE = re.compile(rf"(?i)___|^(name|date):|^words$|{_SENTENCE}|{_FOOTER}")


class _Reading(NamedTuple):
    grid: Grid
    words: list[str]
    lines: tuple[int, int]  # the numbers of the grid's first and last lines


def parse_puzzle(text: str) -> tuple[Grid, list[str]]:
    """Return the grid in the text, and the words listed with it, whatever the layout.

    >>> parse_puzzle("Pets\\n\\nC A T\\nD O G\\n\\ncat, dog")
    ([['c', 'a', 't'], ['d', 'o', 'g']], ['cat', 'dog'])
    """
    return _reading(text)[:2]


def read_puzzle(path: _Path) -> tuple[Grid, list[str]]:
    """Return the grid in a file, and the words listed with it, as parse_puzzle does."""
    return _parse_file(parse_puzzle, path)


def _reading(text: str) -> _Reading:
    """Choose the grid, make sure of it, and then read the words around it."""
    lines = _lines(text)
    key = next((n for n, line in enumerate(lines) if n > 3 and _ANSWER_KEY.match(line.text)), None)
    lines = lines[:key]  # an answer key may have a grid of its own
    runs = list(_runs(lines))
    if not runs:
        raise PuzzleError("there is no grid here: no line is a row of letters")
    runs.sort(key=lambda run: -_weight(lines[run]))
    block = _without_title(max((_Block(lines, run) for run in runs[:3]), key=_Block.score))
    block = _fitted_to_header(block) if block.header else block
    _check_cells(block)
    _check_no_row_is_left_out(block, bool(block.header))
    below = _words_on(block.below, block)
    words = _once_each(_words_above(block, bool(block.hides(below[:100]))) + below)
    by_chance = not (block.spaced or block.header) and (block.height < 3 or any(block.touching()))
    if by_chance and len("".join(words)) > block.width * block.height:
        if 3 * len(block.hides(words)) < len(words):
            raise block.rows[0].fault("there is no grid here, only what looks like a word list")
    return _Reading(block.grid, words, (block.rows[0].number, block.rows[-1].number))


class _Block:
    """A run of lines taken as the grid, and what that leaves above and below."""

    def __init__(self, lines: list[_Line], run: slice) -> None:
        self.lines, self.start, self.stop = lines, run.start, run.stop
        self.above, self.rows, self.below = lines[: run.start], lines[run], lines[run.stop :]
        self.width, self.height = len(_cells(self.rows[0])), len(self.rows)
        first, last = self.rows[0].number, self.rows[-1].number
        self.place = f"lines {first} to {last}" if last > first else f"line {first}"
        self.spaced = _is_spaced(self.rows[0])
        self.header = list(filter(_size_in, self.above))
        fits = max(self.width, self.height) <= _MAX_GRID_SIDE
        self.grid = list(map(_cells, self.rows)) if fits else []

    def trimmed(self, top: int, bottom: int) -> "_Block":
        return _Block(self.lines, slice(self.start + top, self.stop - bottom))

    def hides(self, texts: Iterable[str]) -> set[str]:
        """Return those of the texts that can be found in the grid."""
        spelled = {text: "".join(filter(str.isalnum, _fold(text))) for text in texts}
        try:
            found = find_all(self.grid, set(spelled.values()) - {""}) if spelled else {}
        except PuzzleError:  # a bad grid is reported elsewhere
            return set()
        return {text for text, letters in spelled.items() if letters in found}

    def score(self) -> float:
        """Count its own cells, and the letters of the nearby words that it hides."""
        nearby = itertools.filterfalse(_is_spaced, self.above[-100:] + self.below[:100])
        hidden = self.hides(line.text for line in nearby if len(line.text) > 2)
        return _weight(self.rows) + 2 * len("".join(hidden))

    def touching(self) -> tuple[list[_Line], list[_Line]]:
        """Return the lines above, and below, that are as close as the rows are: nearest first."""
        above, below = _paragraphs(self.above), _paragraphs(self.below)
        gaps = self.height > 2 and all(row.apart for row in self.rows[1:])
        return (
            above[-1][::-1] if above and (gaps or not self.rows[0].apart) else [],
            below[0] if below and (gaps or not below[0][0].apart) else [],
        )


def _paragraphs(lines: list[_Line]) -> list[list[_Line]]:
    starts = [index for index, line in enumerate(lines) if line.apart or index == 0]
    return [lines[start:stop] for start, stop in itertools.pairwise([*starts, len(lines)])]


def _cells(line: _Line) -> list[str]:
    """Return the line's cells, if it were a row."""
    if len(line.text) > 50 * _MAX_GRID_SIDE:
        raise line.fault(f"the line is over the limit of {50 * _MAX_GRID_SIDE:,} characters")
    pieces = _PIECE.findall(_fold(line.text))
    return list(pieces[0]) if len(pieces) == 1 else pieces


def _is_spaced(line: _Line) -> bool:
    """Return whether the line is mostly single letters, with something between them."""
    if line.text.isalnum() or re.match(_BULLET, line.text):
        return False
    pieces = _PIECE.findall(_fold(line.text[: 50 * _MAX_GRID_SIDE]))
    singles = [piece for piece in pieces if len(piece) == 1]
    return 2 * len(singles) > len(pieces) > 1 and any(c.isalnum() or c in ".?" for c in singles)


def _case(line: _Line) -> str:
    text = line.text
    return "upper" if text.isupper() else "lower" if text.islower() else "title" * text.istitle()


def _size_in(line: _Line) -> list[int]:
    """Return the numbers of a size header such as "15 20" or "Rows: 15", or [] for another line."""
    numbers = list(map(int, re.findall(r"\d+", line.text))) if _SIZE.fullmatch(line.text) else []
    return numbers if len(numbers) > 1 or sum(numbers) <= _MAX_GRID_SIDE else []


def _is_heading(line: _Line) -> bool:
    return bool(_size_in(line) or _HEADING.match(line.text) or line.text.lower() == "grid")


def _runs(lines: list[_Line]) -> Iterator[slice]:
    """Yield each run of lines that are alike enough to be one grid."""
    shapes = []
    for number, paragraph in enumerate(_paragraphs(lines), 1):
        # A blank line ends a run of dense rows, unless every row has one.
        *before, last = paragraph
        part = number if before and (last.text.isdigit() or not all(map(_size_in, before))) else 0
        for line in paragraph:
            if _is_spaced(line):
                shapes.append(("spaced", len(_cells(line)), int(bool(_ONE_ENTRY.match(line.text)))))
            elif len(_PIECE.findall(line.text)) == 1 and not re.match(f"{_BULLET}|.*:$", line.text):
                shapes.append(("dense", len(_cells(line)), part))
            else:
                shapes.append(("no row", 0, 0))
    start = 0
    for (kind, width, _), run in itertools.groupby(shapes):
        stop = start + len(list(run))
        cases = list(map(_case, lines[start:stop]))
        sizes = [len(list(same)) for _, same in itertools.groupby(cases)]
        # So does a change of case, unless it looks more like answers written in capitals.
        tidy = len(sizes) == 2 or (len(sizes) == 3 and sizes[1] > max(sizes[0], sizes[2]))
        answers = "" in cases or ({*cases} == {"title", "lower"} and len(cases) == width)
        cuts = sizes if kind == "dense" and tidy and not answers else [stop - start]
        if kind != "no row":
            ends = itertools.accumulate(cuts, initial=start)
            yield from itertools.starmap(slice, itertools.pairwise(ends))
        start = stop


def _weight(rows: list[_Line]) -> float:
    """Count the cells, allowing for chance: words often line up, and spaced rows never do."""
    odds = ((1, 10, 1e9) if _is_spaced(rows[0]) else (0.25, 1, 1))[min(len(rows), 3) - 1]
    return len(rows) * len(_cells(rows[0])) * (0.1 if all(map(_size_in, rows)) else odds)


def _without_title(block: _Block) -> _Block:
    """Leave out a first line that only happens to be like a row: a size, or a spaced-out title."""
    first, *rest = block.rows
    if rest and _size_in(first) and block.width <= 2:
        return block if any(re.search(r"\d", line.text) for line in rest) else block.trimmed(1, 0)
    # A title stands out by a gap that no other row has: under it, or between its words.
    under, inside = [line.apart for line in rest], ["  " in line.text for line in block.rows]
    stands_out = len(rest) > 1 and any(gaps[0] and sum(gaps) == 1 for gaps in (under, inside))
    if not stands_out or block.height == block.width or block.header:
        return block
    if len(rest) != block.width:
        raise first.fault("a title or a row? Put # before a title, or space it like the other rows")
    return _Block(block.above + rest + block.below, slice(block.start, block.stop - 1))


def _fitted_to_header(block: _Block) -> _Block:
    """Hold the block to the size header, cutting off any words that are as wide as a dense row."""
    header, width = block.header, block.width
    numbers = [number for line in header for number in _size_in(line)]
    word_counts = (block.start - block.above.index(header[0]) - 1, len(block.below))
    pairs = itertools.pairwise(numbers * 2 if len(numbers) == 1 else numbers)
    heights = [sum(pair) - width for pair in pairs if width in pair]  # either may come first
    is_count = numbers != [width] and numbers in ([count] for count in word_counts)
    if block.height in heights or numbers == [block.height] or is_count:
        return block
    if heights and 0 < (extra := block.height - heights[0]) < block.height and not block.spaced:
        # The lines that are cut off must be words: in the grid, or at the end of a longer list.
        top, bottom = block.trimmed(0, extra), block.trimmed(extra, 0)
        before = [line for line in bottom.touching()[0] if line.number > header[-1].number]
        signs = {
            fitted: (len(fitted.hides(line.text for line in listed)), len(listed) > extra)
            for fitted, listed in [(top, top.touching()[1]), (bottom, before)]
        }
        if any(signs[best := max(top, bottom, key=signs.__getitem__)]):
            return best
    _check_no_row_is_left_out(block, is_sized=False)  # a short row is the better explanation
    said = " and ".join(map(str, numbers[:2]))
    found = f"there are {block.height} rows of {width}, on {block.place}"
    raise header[0].fault(f"the size header says {said}, but {found}")


def _check_cells(block: _Block) -> None:
    """Refuse a block with something in it that is not a letter of this grid."""
    _check_grid_size(block.width, block.height)
    rows, grid = block.rows, block.grid
    for row, cells in zip(rows, grid, strict=True):
        for cell in sorted({*cells} - {".", "?"}):
            if len(cell) > 1 or not cell.isalnum():
                _checked_entries([(row, row.text)] if any(map(str.isalnum, cells)) else [])
                raise row.fault(f"the cell {cell!r} is not one letter or digit, or . for none")
    if block.spaced and any(re.search(r'^[,;]|[,;\t][ "]*[,;\t][ "]*\w', r.text) for r in rows):
        gaps = [re.sub(r"[^,;\t.]", "", _PIECE.sub(".", row.text)).rstrip(",;\t") for row in rows]
        for row, its_gaps in zip(rows, gaps, strict=True):
            if its_gaps != gaps[0]:
                raise row.fault(f"an empty cell puts this out of step with line {rows[0].number}")
    for edge, *rest in (grid[:3], [[row[x] for row in grid] for x in range(min(3, block.width))]):
        if "".join(edge).startswith(("012", "123")) and "".join(map("".join, rest)).isalpha():
            raise rows[0].fault("the rows or columns are numbered; take the numbers out")
    first, *others = _paragraphs(rows)
    if others and len(others[0]) == len(first) >= max(5, block.width * 2 / 3):
        raise others[0][0].fault("a second grid? Keep one to a file, with no gap between its rows")
    if not (block.spaced or block.header) and block.touching()[1] and len({*grid[-1]}) > 4:
        if block.height > 1 and block.trimmed(0, 1).hides([rows[-1].text]):
            raise rows[-1].fault("a row or a word? Put a blank line between the grid and the words")


def _check_no_row_is_left_out(block: _Block, is_sized: bool) -> None:
    """Refuse a line outside the block that could be a row, and is not a word hidden in it."""
    nearby = block.above[-_MAX_GRID_SIDE:] + block.below[:_MAX_GRID_SIDE]
    pieces = {line: {line.text, *_PIECE.findall(line.text)} for line in nearby}
    hidden = block.hides(piece for line in nearby for piece in pieces[line] if len(piece) > 2)
    strays = {
        line
        for line in nearby
        if not (_ONE_ENTRY.match(line.text) or _is_heading(line))
        and (_is_spaced(line) or not (is_sized or hidden & pieces[line]))
    }
    for line in _rows_among(strays, block, is_sized):
        _checked_entries([(line, line.text)])  # a loose accent is the likelier cause
        count, width = len("".join(_cells(line))), block.width
        cause = f"has {count} letters, but there are {width} in" if count != width else "is outside"
        raise line.fault(
            f"{line.text[:40]!r} {cause} the rows of the grid, on {block.place}. "
            "If it is a row, mend it. If not, put # before a title, or - before a word"
        )


def _rows_among(strays: set[_Line], block: _Block, is_sized: bool) -> Iterator[_Line]:
    """Yield the lines that are too like the rows to pass for a title or for a missing word."""
    width, top, cases = block.width, block.rows[0], {_case(block.rows[0]), _case(block.rows[-1])}
    misfit = {  # for each that is written as the rows are, how far it is from their width
        line: abs(len("".join(_cells(line))) - width)
        for line in strays
        if _is_spaced(line) or (_case(line) in cases and not re.search(r"\w[,;] ?\w", line.text))
    }
    for line, *further in filter(None, block.touching()):
        is_dense, beyond = not _is_spaced(line), further[0] if further else line
        has_room = block.height == width or (block.rows[-1].apart and block.above == [line])
        is_phrase = (" " if is_dense else "  ") in line.text
        is_title = line < top and (is_phrase or (is_dense and has_room))
        is_listed = is_dense and further and beyond.text.isalnum() and _case(beyond) == _case(line)
        if line not in strays or (is_sized and line < top):
            continue
        if block.spaced and is_dense:  # a word, unless it is what is left of the last row
            if line > top and not further and misfit.get(line) in (0, width - 1):
                yield line
        elif misfit.get(beyond) == 0:  # it has cut the grid in two
            yield line
        elif line in misfit and (misfit[line] <= max(1, width // 5) or not (is_title or is_listed)):
            yield line
    # Further off, only a T I T L E is spaced, and missing words are not mostly of the grid's width.
    for paragraph in _paragraphs(block.above) + _paragraphs(block.below):
        spaced = [line for line in paragraph if line in misfit and _is_spaced(line)]
        exact = [line for line in paragraph if misfit.get(line) == 0]
        yield from (line for line in spaced if line > top or (block.spaced and line in exact))
        if not block.spaced and width > 5 and len(exact) > max(1, len(paragraph) * 2 / 3):
            yield from exact


def _words_on(lines: list[_Line], block: _Block) -> list[str]:
    """Return the words on these lines. The grid tells a phrase from several words, and prose."""
    entries = _entries_on(lines)
    parts = {
        entry: re.split("[,;] *" if re.search("[,;]", entry) else " +", entry)
        for _, entry in entries
        if not entry.isalnum() or _PROSE.search(entry)
    }
    hidden = block.hides(t for t in itertools.chain(parts, *parts.values()) if len(t) > 1)
    words = []
    for line, entry in entries:
        if entry not in parts or entry in hidden or _ONE_ENTRY.match(line.text):
            words.append((line, entry))
        elif len(hidden & {*parts[entry]}) > (0 if "," in entry else len({*parts[entry]}) / 2):
            words += [(line, part) for part in parts[entry] if any(map(str.isalnum, part))]
        elif not _PROSE.search(entry):
            words.append((line, entry))
    return _checked_entries(words)


def _words_above(block: _Block, is_listed_below: bool) -> list[str]:
    """Return the words that are listed above the grid, leaving out its title and instructions."""
    lines = [line._replace(apart=line.apart or _is_heading(line)) for line in block.above]
    groups = [[line for line in group if not _size_in(line)] for group in _paragraphs(lines)]
    groups = [[line for line in group if re.search(r"\w", line.text)] for group in groups if group]
    if len(groups) > 3 and max(map(len, groups[1:])) == 1:  # a double-spaced list
        groups = [list(itertools.chain(*groups))]
    words = []
    for group in filter(None, groups):
        text, entries = group[0].text, _words_on(group, block)
        found = len(block.hides(entries))
        is_marked = _ONE_ENTRY.match(text) or _LABEL.match(text)
        is_lone = len(group) == 1 and not is_marked
        is_apart = group is not groups[-1] or block.rows[0].apart
        is_several = found > 1 and (found == len(entries) or re.search("[,;\t]", text))
        if is_lone and (is_listed_below or (group is groups[0] and is_apart and not is_several)):
            continue  # a title
        is_plain_list = 2 * sum(" " not in entry for entry in entries) > max(len(entries), 2)
        if 2 * found > len(entries) or ((is_marked or is_plain_list) and not is_listed_below):
            words += entries
    return words


# ======================================================================================
# Lesson 08: making a puzzle that is complete and fair
# ======================================================================================

_MAX_SIDE = 100
_MAX_ENTRIES = 1_000
_MAX_AVOIDED_LETTERS = 100_000

# Work is counted in steps, not seconds, so that every machine gives up at the same point.
_EFFORT = 30_000_000  # for one size that is asked for
_EFFORT_EACH = 10_000  # and at most this for each word in each cell: a tiny grid is soon explored
_BRIEF_EFFORT, _SIZING_EFFORT = 1_500_000, 7_500_000  # in choosing a size: for each, and for all
_SPOTS_PER_STEP = 2_500

# These were tuned by trial. `_Builder` shows what each does.
_ROOMY, _TIGHT, _CRAMMED = 0.6, 0.8, 1.2  # letters to a cell; crossings make room for over 1
_TRIES = 12  # how many equally good places a word tries, while each turns out to be unfair
_LIFTS = 5  # about how many words one rearrangement lifts
_WORD_BONUS, _IMPATIENCE, _LUCK = 2, 0.5, 3  # all counted in blank cells

_LEVELS = {"easy": (RIGHT, DOWN), "medium": DIRECTIONS, "hard": ALL_DIRECTIONS}

_Outline = Callable[[float, float], bool]  # is (x, y) inside? Both run from -1 to 1
# A star is five straight cuts, which face these ways. Its points lie beyond one cut at most.
_STAR_SIDES = ((0, -1), (0.951, -0.309), (-0.951, -0.309), (0.588, 0.809), (-0.588, 0.809))
_SHAPES: dict[str, _Outline] = {
    "circle": lambda x, y: x * x + y * y <= 1,
    "diamond": lambda x, y: abs(x) + abs(y) <= 1.01,
    "heart": lambda x, y: x * x + (v := 1.2 * y - 0.2 + 0.75 * abs(x)) * v <= 1.03,
    "star": lambda x, y: sum(a * x + b * (y - 0.1) <= 0.38 for a, b in _STAR_SIDES) >= 4,
    "triangle": lambda x, y: 2 * abs(x) <= y + 1.1,
}

# Runs of letters, by their first and last. Hebrew and Arabic are escaped, as they read leftwards.
_ALPHABETS = "az αω ая աֆ აჰ あん アン \u05d0\u05ea \u0627\u063a\u0641\u064a"

_RUDE_IN_ROT13 = """
nany nahf nefr nff onfgneq ovgpu obare obbo ohgg puvax pyvg pbpx pbba penc phz phag qnza
qvpx qvyqb qlxr snt sneg shpx shx tbbx ubzb wvmm xvxr xxx anmv arteb avttn avttre betnfz
cnxv cravf cvff cbbc cbea cevpx chor chffl encr ergneq frzra frk fuvg fyhg fcnm fcrez fcvp
gvg gheq gjng intvan jnax juber jbc jgs
"""
_RUDE_WORDS = codecs.decode(_RUDE_IN_ROT13, "rot13").split()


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
    """Return a puzzle that hides every word exactly once, or raise PuzzleError to say why not.

    >>> puzzle = make_puzzle(["Ice cream", "jelly"], 9, 4, directions="easy", seed=1)
    >>> extract(puzzle.grid, *puzzle.answers["Ice cream"], 8)
    'icecream'
    """
    listed, secret = _as_typed(words, "words"), _as_typed(secret_words, "secret_words")
    entries = _checked_word_list(listed, secret)
    for name, side in (("width", width), ("height", height)):
        if side is not None and not (type(side) is int and 1 <= side <= _MAX_SIDE):
            raise PuzzleError(f"the {name} must be a whole number from 1 to 100, not {side!r}")
    _check_seed(seed)
    seed = random.Random().randrange(1_000_000) if seed is None else seed
    if not isinstance(message, str | None):
        raise PuzzleError(f"the message must be text, not {message!r}")
    if isinstance(directions, str):
        directions = _named(directions, _LEVELS, "level")
    outline, drawn_width, drawn_height = _outline(shape)

    def spell(entry: str) -> str:
        return "".join(map(_base_letter, _letters(entry))) if strip_accents else _letters(entry)

    spellings = list(map(spell, entries))
    said = [spell(word) for word in (message or "").split() if any(map(str.isalnum, word))]
    avoided = list(map(spell, _as_typed(avoid, "avoid")))
    job = _Job(spellings, _checked_directions(directions), outline, said, avoided, seed)
    width, height = width or drawn_width, height or drawn_height
    sizes = [(width or side, height or side) for side in range(8, _MAX_SIDE + 1)]
    board = _build_smallest(job, sizes, _ROOMY, _EFFORT)
    if not board.is_finished:
        raise PuzzleError(_refusal(board, entries))
    places = {entry: board.solution(word) for word, entry in enumerate(entries)}
    secret_places = {entry: places.pop(entry) for entry in secret}
    return Puzzle(board.grid(), places, secret_places, seed)


def _as_typed(entries: Iterable[str], name: str) -> list[str]:
    """Return the entries in order, with the first spelling of any that is repeated."""
    if isinstance(entries, str) or not isinstance(entries, Iterable):
        raise PuzzleError(f"{name} must be a list, such as ['cat', 'dog'], not {entries!r}")
    kept: dict[str, str] = {}
    for entry in sorted(entries, key=str) if isinstance(entries, set | frozenset) else entries:
        if not isinstance(entry, str):
            raise PuzzleError(f"{name} must all be text, and {entry!r} is not")
        kept.setdefault(" ".join(_fold(entry).split()), entry)
    return list(kept.values())


def _checked_word_list(listed: list[str], secret: list[str]) -> list[str]:
    entries = listed + secret
    if not listed:
        raise PuzzleError("there are no words to put in the puzzle")
    if len(entries) > _MAX_ENTRIES:
        raise PuzzleError(f"{len(entries):,} words are over the limit of {_MAX_ENTRIES:,}")
    if unusable := [entry for entry in entries if not 2 <= len(_letters(entry)) <= _MAX_SIDE]:
        raise PuzzleError(f"a word needs from 2 to 100 letters, so leave out {_quoted(unusable)}")
    distinct = _as_typed(entries, "words")
    if both := [entry for entry in secret if entry in listed or entry not in distinct]:
        raise PuzzleError(f"a word cannot be both listed and secret: {_quoted(both)}")
    return entries


def _quoted(entries: list[str]) -> str:
    more = f" and {len(entries) - 50} more" if len(entries) > 50 else ""
    return ", ".join(map(repr, entries[:50])) + more


def _named(name: str, choices: dict[str, _Parsed], kind: str) -> _Parsed:
    if name.lower() not in choices:
        raise PuzzleError(f"the {kind} {name!r} is not one of {', '.join(choices)}")
    return choices[name.lower()]


def _outline(shape: str | Sequence[str] | None) -> tuple[_Outline, int | None, int | None]:
    """Return the shape's outline and, if it is drawn in # and ., its own width and height."""
    if shape is None:
        return (lambda x, y: True), None, None
    if isinstance(shape, str) and "#" not in shape:
        return _named(shape, _SHAPES, "shape"), None, None
    try:
        rows = shape.split() if isinstance(shape, str) else ["".join(r).rstrip() for r in shape]
    except TypeError:
        raise PuzzleError(f"a shape is a name or rows of # and ., not {shape!r}") from None
    for number, row in enumerate(rows, 1):
        if odd := row.strip("#."):
            raise PuzzleError(f"row {number} of the shape has {odd[0]!r}: draw with # and . only")
    if "#" not in "".join(rows):
        raise PuzzleError("the shape has no cells: draw each one as #")
    width, height = max(map(len, rows)), len(rows)
    if max(width, height) > _MAX_SIDE:
        raise PuzzleError(f"the shape is {width}x{height}, over the limit of 100x100")

    def is_inside(x: float, y: float) -> bool:
        return rows[int((y + 1) / 2 * height)].startswith("#", int((x + 1) / 2 * width))

    return is_inside, width, height


def _filler(words: list[str]) -> tuple[list[str], list[str]]:
    """Return the alphabets that the words are written in, and any other characters they use."""

    def script(letter: str) -> str:  # "LATIN" for a, é and ß alike
        return unicodedata.name(letter, "").partition(" ")[0]

    # A word counts for the script of most of its letters, so "β-carotene" brings in no Greek.
    scripts = [[script(letter) for letter in word if letter.isalpha()] for word in words]
    used = {max(names, key=names.count) for names in scripts if names}
    alphabets = set() if used else set(string.digits)
    for ends in _ALPHABETS.split():
        if script(ends[0]) in used:
            for first, last in zip(ends[::2], ends[1::2], strict=True):
                alphabets |= {_fold(chr(code)) for code in range(ord(first), ord(last) + 1)}
    return sorted(alphabets), sorted(set("".join(words)) - alphabets)


@dataclass
class _Job:
    """All that decides a puzzle, except its size."""

    words: list[str]
    directions: list[Direction]
    outline: _Outline
    message: list[str]  # a word at a time
    avoided: list[str]
    seed: int

    def __post_init__(self) -> None:
        if sum(map(len, self.avoided)) > _MAX_AVOIDED_LETTERS:
            raise PuzzleError(f"the words to avoid have over {_MAX_AVOIDED_LETTERS:,} letters")
        self.filler = _filler(self.words)
        self.letter_count = len("".join(self.words + self.message))
        unaccented = ["".join(map(_base_letter, word)) for word in self.avoided]
        self.banned = {  # what must not appear by chance, and the word that each spells
            letters: word
            for word in _RUDE_WORDS + self.avoided + unaccented + self.words
            for spelling in (word, word.replace("ß", "ss"))
            for letters in (spelling, spelling[::-1])
            if len(letters) <= _MAX_SIDE
        }
        self.prefixes = {text[: n + 1] for text in self.banned for n in range(len(text))}
        self.pairs = {text[n : n + 2] for text in self.banned for n in range(len(text) - 1)}

    def positions(self, width: int, height: int) -> list[Position]:
        """Return the cells that lie inside the shape at this size, in reading order."""
        return [
            (x, y)
            for y, x in itertools.product(range(height), range(width))
            if self.outline((2 * x + 1 - width) / width, (2 * y + 1 - height) / height)
        ]


def _build_smallest(
    job: _Job, sizes: list[tuple[int, int]], fullness: float, effort: int
) -> "_Builder":
    """Try the sizes briefly, from the first that is no fuller than this, and the last one hard."""

    def has_room(size: tuple[int, int]) -> bool:
        is_long_enough = max(size) >= max(map(len, job.words))
        return is_long_enough and job.letter_count <= fullness * len(job.positions(*size))

    *smaller, largest = dict.fromkeys(sizes)
    first = index = bisect.bisect_left(smaller, True, key=has_room)
    work = 0
    while index < len(smaller) and work < _SIZING_EFFORT:
        board = _Builder(job, smaller[index]).build(_BRIEF_EFFORT)
        if board.is_finished:
            return board
        work += board.work
        index += 1 + (index - first) // 2  # ever faster, as the first guess may be far out
    return _Builder(job, largest).build(effort - work)


def _refusal(failed: "_Builder", entries: list[str]) -> str:
    """Return what went wrong, with a size at which the same seed does make the puzzle."""
    width, height = failed.size
    left_over = sorted((entries[word] for word in failed.left_over), key=len, reverse=True)
    trouble = f"no place was found for {_quoted(left_over)}" if left_over else failed.trouble
    sizes = [(min(width + n, _MAX_SIDE), min(height + n, _MAX_SIDE)) for n in range(1, _MAX_SIDE)]
    advice = "no larger grid was found to help, so ask for less"
    if sizes[0] != failed.size:
        larger = _build_smallest(failed.job, sizes, _CRAMMED, _SIZING_EFFORT)
        advice = "it works at {}x{}".format(*larger.size) if larger.is_finished else advice
    return f"in a grid of {width}x{height}, {trouble}; {advice}"


class _Board:
    """Words that can be put down and lifted again. Each goes by its number in the list.

    Cells are numbered in reading order, with a border of "." all round. So a direction is one
    number to add, its step, and the cells of a word, its home, are a range.

    The track is every line of the grid, in every allowed direction, laid end to end with gaps
    between: on the track, all words run to the right. A set of spots on it is an int, with bit n
    for spot n, and shifting that by one asks every spot at once about the next. So if c, a and t
    are the spots that are blank or hold that letter, "cat" can start at `c & a >> 1 & t >> 2`.
    """

    def __init__(self, job: _Job, size: tuple[int, int]) -> None:
        self.job, self.words, self.size, self.stride = job, job.words, size, size[0] + 2
        self.area = [(y + 1) * self.stride + x + 1 for x, y in job.positions(*size)]
        self.cells = ["."] * self.stride * (size[1] + 2)
        for cell in self.area:
            self.cells[cell] = "?"
        self.ways = {dx + dy * self.stride: (dx, dy) for dx, dy in job.directions}
        self.track: list[int] = []  # the cell at each spot; a gap is a cell of the border
        self.lanes: dict[int, int] = {}  # the spots that belong to each step
        spots_of = defaultdict(list)
        for step in self.ways:
            first = len(self.track)
            for cell in [cell for cell in self.area if self.cells[cell - step] == "."]:
                while self.cells[cell] == "?":
                    spots_of[cell].append(len(self.track))
                    self.track.append(cell)
                    cell += step
                self.track.append(0)
            self.lanes[step] = (1 << len(self.track)) - (1 << first)
        # A large grid has no memory to keep this for every cell.
        self.spots_of = functools.lru_cache(1_000)(lambda cell: sum(1 << n for n in spots_of[cell]))
        self.blank = int("0" + "".join("1" if cell else "0" for cell in reversed(self.track)), 2)
        self.holding = dict.fromkeys("".join(job.words), 0)  # the spots that hold each letter
        self.users: list[list[int]] = [[] for _ in self.cells]  # the words that use each cell
        self.homes: dict[int, range] = {}
        self.uses = dict.fromkeys(self.ways, 0)  # how many words take each step
        self.said: dict[int, tuple[int, int]] = {}  # equal along an unbroken word of the message
        self.work = len(self.track)
        self.toll = 1 + len(self.track) // _SPOTS_PER_STEP  # the work of one sum on a set

    def put(self, word: int, home: range) -> None:
        self.homes[word] = home
        self.uses[home.step] += 1
        for cell, letter in zip(home, self.words[word], strict=True):
            if not self.users[cell]:
                self.cells[cell] = letter
                self.blank ^= (spots := self.spots_of(cell))
                self.holding[letter] ^= spots
            self.users[cell].append(word)
        self.work += 3 * len(home) * self.toll  # which pays for lifting it too

    def lift(self, word: int) -> range:
        home = self.homes.pop(word)
        self.uses[home.step] -= 1
        for cell in home:
            self.users[cell].remove(word)
            if not self.users[cell]:
                self.blank ^= (spots := self.spots_of(cell))
                self.holding[self.cells[cell]] ^= spots
                self.cells[cell] = "?"
        return home

    def starts(self, word: int) -> int:
        """Return the spots where the word can start."""
        spots = -1  # all of them
        for n, letter in enumerate(self.words[word]):
            spots &= (self.blank | self.holding[letter]) >> n
        self.work += len(self.words[word]) * self.toll
        return spots

    def by_crossings(self, word: int, starts: int) -> list[int]:
        """Return the starts as a list whose item n has those that cross n letters or more."""
        ranks = [starts]
        for n, letter in enumerate(self.words[word]):
            if crossing := starts & self.holding[letter] >> n:
                ranks += [0] if ranks[-1] & crossing else []
                for rank in range(len(ranks) - 1, 0, -1):
                    ranks[rank] |= ranks[rank - 1] & crossing
                self.work += len(ranks) * self.toll
        return ranks

    def home_at(self, word: int, spot: int) -> range:
        cell, step = self.track[spot], self.track[spot + 1] - self.track[spot]
        return range(cell, cell + len(self.words[word]) * step, step)

    def around(self, cell: int, reach: int) -> list[int]:
        """Return the square of cells round this one."""
        y, x = divmod(cell, self.stride)
        rows = range(max(y - reach, 1), min(y + reach, self.size[1]) + 1)
        columns = range(max(x - reach, 1), min(x + reach, self.size[0]) + 1)
        self.work += len(rows) * len(columns) // 2
        return [row * self.stride + column for row in rows for column in columns]

    def stray(self, cell: int) -> str:
        """Return a banned word that runs through the cell by chance, or "" if there is none."""
        cells, job = self.cells, self.job
        for step in (1, self.stride - 1, self.stride, self.stride + 1):
            start = cell
            while True:
                end, text = start, cells[start]
                while text in job.prefixes:
                    if text in job.banned and end >= cell and not self.is_meant(text, start, end):
                        return job.banned[text]
                    end += step
                    text += cells[end]
                self.work += len(text)
                if cells[start - step] + cells[start] not in job.pairs:
                    break  # so no banned word starts further back
                start -= step
        return ""

    def is_meant(self, text: str, start: int, end: int) -> bool:
        """Return whether the text between two cells is part of one word, placed or said."""
        self.work += 3
        if start in self.said and self.said[start] == self.said.get(end):
            return self.job.banned[text] not in self.words
        return not set(self.users[start]).isdisjoint(self.users[end])

    def is_nested(self, word: int) -> bool:
        """Return whether a placed word lies wholly within another, or another within it."""
        home = self.homes[word]
        sharers = [other for cell in home for other in self.users[cell] if other != word]
        return any(sharers.count(other) in (len(home), len(self.homes[other])) for other in sharers)

    def has_stray(self, word: int) -> bool:
        return any(map(self.stray, self.homes[word]))

    def solution(self, word: int) -> Solution:
        y, x = divmod(self.homes[word].start, self.stride)
        return (x - 1, y - 1), self.ways[self.homes[word].step]

    def grid(self) -> Grid:
        starts = range(self.stride + 1, len(self.cells) - self.stride, self.stride)
        return [self.cells[start : start + self.size[0]] for start in starts]


class _Builder(_Board):
    """One attempt at one size: place the words, rearrange them until all are in, and fill up."""

    def __init__(self, job: _Job, size: tuple[int, int]) -> None:
        super().__init__(job, size)
        self.random = random.Random(str(job.seed))  # as an int, -1 would be the same seed as 1
        self.waits = [0] * len(job.words)  # how often each word has waited for a place
        self.left_over: list[int] = []  # the fewest so far
        self.trouble, self.bad_cell = "", 0  # why and where filling up last failed; 0 is nowhere
        self.is_finished = False

    def build(self, effort: int) -> "_Builder":
        """Work until it is finished or the effort is spent: less of it, if success is far off."""
        order = self.urgent_first(range(len(self.words)))
        longest = max(order, key=self.urgency)
        if not self.starts(longest) or len("".join(self.job.message)) >= len(self.area):
            effort = 0  # no rearranging could help
        effort = min(effort, _EFFORT_EACH * len(self.area) * len(order))
        is_tight = self.job.letter_count > _TIGHT * len(self.area)
        missing = self.left_over = [word for word in order if not self.place(word, is_tight)]
        last_gain = self.work
        while missing or not self.fill():
            patience = 2 * effort // max(len(self.left_over), 1)
            if self.work > min(effort, last_gain + patience):
                return self
            missing = self.rearrange(missing) if missing else self.disturb(self.bad_cell)
            if len(missing) < len(self.left_over):
                self.left_over, last_gain = missing, self.work
        self.is_finished = True
        return self

    def urgency(self, word: int) -> float:
        """Return how many blanks it is worth using up to get the word in. Waiting raises that."""
        return len(self.words[word]) + _WORD_BONUS + _IMPATIENCE * math.sqrt(self.waits[word])

    def urgent_first(self, words: Iterable[int]) -> list[int]:
        return sorted(words, key=lambda word: -self.urgency(word) - _LUCK * self.random.random())

    def pick(self, spots: int) -> int:
        """Return one of the spots, each as likely as the next, by halving until one is left."""
        passed = 0
        while (count := spots.bit_count()) > 1:
            half = spots.bit_length() // 2
            upper = spots >> half
            if self.random.random() * count < upper.bit_count():
                spots, passed = upper, passed + half
            else:
                spots ^= upper << half
        self.work += 10 * self.toll
        return passed + spots.bit_length() - 1

    def place(self, word: int, is_tight: bool, allowed: int = -1, in_haste: bool = False) -> bool:
        """Return whether the word went in, at one of the allowed spots.

        If space is tight, it goes where it crosses most. If not, it goes out in the open, in the
        least used direction that will do. In haste, it does not look for strays.
        """

        def crowding(spot: int) -> int:
            middle = self.track[spot + len(self.words[word]) // 2]
            return sum(bool(self.users[cell]) for cell in self.around(middle, reach=3))

        untried = self.starts(word) & allowed
        if not untried or self.work > _EFFORT:
            return False
        if is_tight:
            choices = self.by_crossings(word, untried)[::-1]
        else:
            steps = sorted(self.ways, key=lambda step: self.uses[step] + self.random.random())
            choices = [self.lanes[step] for step in steps]
        for choice in choices:
            for _ in range(min(_TRIES, (choice & untried).bit_count())):
                spots = [self.pick(choice & untried) for _ in range(1 if is_tight else 3)]
                spot = spots[0] if is_tight else min(spots, key=crowding)
                untried ^= 1 << spot
                self.put(word, self.home_at(word, spot))
                if not self.is_nested(word) and (in_haste or not self.has_stray(word)):
                    return True
                self.lift(word)
        return False

    def rearrange(self, missing: list[int]) -> list[int]:
        """Lift a few neighbours, and place them again along with up to two missing words.

        A change for the worse is undone, unless it is slight. Return what is missing now.
        """

        def loss(left_out: list[int]) -> float:  # blanks count in favour: they are room for later
            blanks = self.blank.bit_count() // len(self.ways)
            return math.fsum(map(self.urgency, left_out)) - blanks

        waiting = self.random.sample(missing, min(len(missing), 2))
        for word in waiting[:1]:
            self.waits[word] += 1
        bearable = loss(waiting) + _LUCK * self.random.random() * self.random.random()
        cells = self.around(self.random.choice(self.area), reach=1)
        lifted: dict[int, range] = {}
        for cell in self.random.sample(cells, len(cells)):
            if len(lifted) < _LIFTS:
                lifted |= {word: self.lift(word) for word in list(self.users[cell])}
        order = waiting[:1] + self.urgent_first(lifted) + waiting[1:]
        failed = [word for word in order if not self.place(word, True, in_haste=True)]
        moved = [word for word in order if self.homes.get(word) != lifted.get(word)]
        for word in moved:  # looking for strays is slow, so it waits until a change seems good
            if word not in failed and loss(failed) <= bearable and self.has_stray(word):
                self.lift(word)
                failed += [] if self.place(word, True) else [word]
        self.work += 10 * len(cells) + len(missing)
        if loss(failed) <= bearable:
            return [word for word in missing if word not in waiting] + failed
        for word in filter(self.homes.__contains__, moved):
            self.lift(word)
        for word in filter(lifted.__contains__, moved):
            self.put(word, lifted[word])
        return missing

    def disturb(self, cell: int) -> list[int]:
        """Move a word off the cell, or onto it, so that filling up goes differently next time."""
        if cell:
            word = self.random.choice(self.users[cell] or range(len(self.words)))
            allowed = -1 if self.users[cell] else 0
            for n in range(len(self.words[word])):
                allowed |= self.spots_of(cell) >> n
            home = self.lift(word)
            if not self.place(word, False, allowed):
                self.put(word, home)
            if self.homes[word] != home:
                return []
        return self.rearrange([])

    def fill(self) -> bool:
        """Write the message and the filler, and return whether that could be done fairly."""
        blanks = [cell for cell in self.area if not self.users[cell]]
        message = [(n, letter) for n, word in enumerate(self.job.message) for letter in word]
        self.work += len(self.area) // 4 + len(message)
        if len(blanks) < len(message):
            self.trouble = f"the message needs {len(message)} cells and {len(blanks)} are left over"
            self.bad_cell = 0
            return False
        # Deal from a deck, unusual letters first, so that no letter appears in the words alone.
        alphabet, unusual = self.job.filler
        letters = self.random.sample(alphabet + unusual, len(alphabet + unusual))
        deck = itertools.chain(unusual, itertools.cycle(letters))
        hand = list(itertools.islice(deck, len(blanks) - len(message)))
        self.random.shuffle(hand)
        self.work += 2 * (len(hand) + len(letters))
        dealt = dict(zip(blanks, [letter for _, letter in message] + hand, strict=True))
        self.said = {blanks[i]: (n, blanks[i] - i) for i, (n, _) in enumerate(message)}
        for cell in self.area:
            self.cells[cell] = dealt.get(cell, self.cells[cell])
            word = self.stray(cell)
            if word and cell in dealt and cell not in self.said:
                first = self.random.randrange(len(letters))
                for letter in letters[first:] + letters[:first]:
                    self.cells[cell] = letter
                    if not (word := self.stray(cell)):
                        break
            if word:
                where = "in the message" if cell in self.said else "where it should not"
                self.trouble = f"{word!r} keeps appearing {where}"
                self.bad_cell, self.said = cell, {}
                for blank in blanks:
                    self.cells[blank] = "?"
                return False
        return True


def _show_off() -> None:
    """Make a small puzzle and show where its words are."""
    grid, words = generate(10, 6, ["python", "grid", "loop", "list", "word"])
    print_word_grid(grid)
    for word in words:
        print()
        show_solution(grid, word)


if __name__ == "__main__":
    _show_off()
