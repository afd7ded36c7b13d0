"""Lesson 07: a grid from a file, its lines in eight directions, and every word along them.

The models use nothing but loops and lists, as the lesson promises.
"""

import random
from collections import Counter
from collections.abc import Iterator

import wordsearch as ws
from wordsearch import Direction, Grid
from wordsearch_lab.drawing.picture import Picture, Stroke
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.exercises.grids import (
    SIZES,
    alphabet_grid,
    grid_of,
    positions,
    raised,
    random_grid,
)


def grid_from_lines(lines: list[str]) -> Grid:
    """Return the lowercase grid that these lines of a file hold, leaving out blank lines."""
    grid = []
    for line in lines:
        row = line.lower().split()
        if len(row) > 0:
            grid.append(row)
    return grid


def column(grid: Grid, x: int) -> list[str]:
    """Return the letters of column x as a list, from top to bottom."""
    letters = []
    for row in grid:
        letters.append(row[x])
    return letters


def diagonals(grid: Grid) -> list[list[str]]:
    """Return every diagonal that runs down and to the right, each as a list of letters."""
    width, height = ws.get_size(grid)
    lines = []
    for x in range(width):
        lines.append(list(ws.extract(grid, (x, 0), ws.RIGHT_DOWN, height)))
    for y in range(1, height):  # from 1, because the corner has had its turn
        lines.append(list(ws.extract(grid, (0, y), ws.RIGHT_DOWN, height)))
    return lines


def words_in_line(line: list[str], words: list[str]) -> list[str]:
    """Return each word of three letters or more that reads left to right along the line."""
    found = []
    for start in range(len(line)):
        for stop in range(start + 3, len(line) + 1):
            piece = "".join(line[start:stop])
            if piece in words:
                found.append(piece)
    return found


def words_in_grid(grid: Grid, words: list[str]) -> list[str]:
    """Return a sorted list of the words of three letters or more, in all eight directions."""
    lines = grid + diagonals(grid) + diagonals(grid[::-1])
    for x in range(len(grid[0])):
        lines.append(column(grid, x))
    found = []
    for line in lines:
        found += words_in_line(line, words)
        found += words_in_line(line[::-1], words)
    return sorted(found)


def _files(chance: random.Random) -> Iterator[Case]:
    texts = ["a b c\nd e f\n", "a b\nc d", "A B\nC D\n", "a b\nc d\n\n", "\na b\n \nc d\n"]
    for text in [*texts, "a  b \n c\td\n", "Q\n", ""]:
        yield (text.splitlines(keepends=True),)
    yield ([" ".join(row).upper() + "\n" for row in random_grid(chance, 7, 12)],)


def _grids(chance: random.Random) -> list[Grid]:
    """Return grids with no letter twice, and then some in which whole lines are alike."""
    return [alphabet_grid(*size) for size in SIZES] + [
        grid_of("aaa aaa aaa"),
        random_grid(chance, 12, 7, "ab"),
    ]


def _lines_and_words(chance: random.Random) -> Iterator[Case]:
    for line, words in [
        ("catx", "cat dog"),
        ("xcatx", "cat dog"),
        ("xcat", "cat"),
        ("cat", "cat"),
        ("xcatx", "dog"),
        ("xcatx", "a at cat"),
        ("xcatxdogx", "cat dog"),
        ("xpoolsx", "loop pool pools"),
        ("xcatxcatx", "cat"),
        ("bananas", "ana bananas"),
        ("at", "at cat"),
        ("xhippopotamusx", "hip hippopotamus pop pot"),
    ]:
        yield (list(line), words.split())
    for length in (8, 15):
        yield (chance.choices("ab", k=length), _words_of(chance, "ab"))


def _words_of(chance: random.Random, letters: str) -> list[str]:
    return sorted({"".join(chance.choices(letters, k=chance.randint(2, 5))) for _ in range(25)})


def _grids_and_words(chance: random.Random) -> Iterator[Case]:
    for direction in ws.ALL_DIRECTIONS:
        grid = grid_of("xxxx xxxx xxxx")
        ws.do_add_word(grid, "cat", (2 - direction[0], 1 - direction[1]), direction)
        yield (grid, ["cat", "dog"])
    yield (grid_of("dog xxx cat"), ["dog", "cat", "at"])
    yield (grid_of("cat axx txx"), ["cat"])
    yield (grid_of("pop"), ["pop"])
    yield (grid_of("ab cd"), ["ab", "abcd"])
    for size in [(3, 5), (5, 3), (1, 6), (7, 6)]:
        yield (random_grid(chance, *size, "abc"), _words_of(chance, "abc"))


def _in_any_order(trial: Trial) -> str | None:
    actual = trial.actual.returned
    is_right = isinstance(actual, list) and _tally(actual) == _tally(trial.expected.returned)
    return None if is_right else ""


def _tally(items: list[object]) -> Counter[str]:
    return Counter(map(repr, items))


def _left_out(trial: Trial) -> Counter[str]:
    return _tally(trial.expected.returned) - _tally(trial.actual.returned)


def _extra(trial: Trial) -> Counter[str]:
    return _tally(trial.actual.returned) - _tally(trial.expected.returned)


def _cells(trial: Trial) -> list[str]:
    return [cell for row in trial.actual.returned for cell in row]


def _only_from(trial: Trial, top: bool) -> bool:
    """Return whether the answer has the diagonals that start on one edge, and no others."""
    width, lines = len(trial.args[0][0]), trial.expected.returned
    some = lines[:width] if top else lines[:1] + lines[width:]
    return _tally(trial.actual.returned) == _tally(some)


def _diagonals_picture(trial: Trial) -> list[Picture]:
    grid = trial.args[0]
    width, height = ws.get_size(grid)
    starts = [start for start in positions(grid) if 0 in start]
    strokes = [Stroke((x, y), ws.RIGHT_DOWN, min(width - x, height - y)) for x, y in starts]
    return [Picture(grid, strokes, title="expected")]


def _words_picture(trial: Trial) -> list[Picture]:
    grid, words = trial.args
    found = ws.find_all(grid, [word for word in words if len(word) >= 3])
    return [Picture(grid, [Stroke(*place, len(word)) for word in found for place in found[word]])]


def _misses_words_going(trial: Trial, *directions: Direction) -> bool:
    """Return whether all that is wrong is that the words in these directions are left out."""
    grid, words = trial.args
    there = ws.find_all(grid, words, directions)
    return not _extra(trial) and _left_out(trial).keys() == set(map(repr, there)) != set()


def _with_a_column_for_each_row(grid: Grid, words: list[str]) -> list[str]:
    columns = [column(grid, x) for x in range(len(grid))]
    lines = grid + columns + diagonals(grid) + diagonals(grid[::-1])
    both_ways = lines + [line[::-1] for line in lines]
    return sorted(word for line in both_ways for word in words_in_line(line, words))


def _uses_an_unfinished_answer(trial: Trial) -> bool:
    problem = trial.actual.problem
    return problem is not None and problem.error == "TypeError" and "NoneType" in problem.message


_EACH_WORD_ONCE = Mistake(
    "each word only once",
    "A word that is there twice is listed twice.",
    when=lambda t: _left_out(t) and set(t.actual.returned) == set(t.expected.returned),
)
_SHORT_WORDS = Mistake(
    "words that are too short",
    "Only a word of three letters or more counts, even if the list has shorter ones.",
    when=lambda t: any(word in t.args[1] and len(word) < 3 for word in t.actual.returned),
)

EXERCISES = [
    Exercise(
        "grid_from_lines",
        lesson="07",
        prompt=r"""
        Write `grid_from_lines(lines)`. It is given the lines of a file, with one or more spaces
        between the letters, and returns a grid: a list of rows, each a list of *lowercase* letters.
        Files often have a blank line or two. Those are not rows.

        `grid_from_lines(["A B\n", "C D\n", "\n"])` is `[["a", "b"], ["c", "d"]]`.
        """,
        model=grid_from_lines,
        cases=_files,
        hints=[
            "Start with an empty list, and go through the lines. Each can become one row.",
            "`line.lower()` gives a new string, and you can call `.split()` on that.",
            "A blank line splits into `[]`. Append a row only if it has something in it.",
        ],
        mistakes=[
            Mistake(
                "one flat list",
                "Each row must be a list of its own, inside the grid. `append` the list that"
                " `split` gives you: `+=` and `extend` would pour its letters in one by one.",
                when=lambda t: isinstance(t.actual.returned[0], str),
            ),
            Mistake(
                "spaces or line ends kept as cells",
                'Spaces, and the `"\\n"` that ends a line, are not letters. `split()` with nothing'
                ' in its brackets drops them all. `list(line)` and `split(" ")` do not.',
                when=lambda t: any(cell.split() != [cell] for cell in _cells(t)),
            ),
            Mistake(
                "capitals left in",
                "The grid must be lowercase. `lower()` returns a *new* string, so use or store what"
                " it gives back.",
                when=lambda t: any(cell.isupper() for cell in _cells(t)),
            ),
            Mistake(
                "a blank line kept as a row",
                'A blank line is not `""`: it still has its `"\\n"`, and perhaps some spaces. Split'
                " it first, and then see whether the row is empty.",
                when=lambda t: [] in t.actual.returned,
            ),
            Mistake(
                "stopping early",
                "Some rows are missing. Is `return` inside the loop? Does a blank line end it?",
                when=lambda t: (
                    isinstance(t.actual.returned, list) and _left_out(t) and not _extra(t)
                ),
            ),
        ],
    ),
    Exercise(
        "column",
        lesson="07",
        prompt="""
        Write `column(grid, x)`. It returns the letters of column `x` as a list, from top to bottom.

        On the rows `abc` and `def`, column 1 is `["b", "e"]`.
        """,
        model=column,
        cases=lambda chance: [(grid, x) for grid in _grids(chance) for x in range(len(grid[0]))],
        pictures=lambda t: [Picture(t.args[0], [Stroke((t.args[1], 0), ws.DOWN, len(t.args[0]))])],
        hints=[
            "A column takes one letter from each row.",
            "Go through the rows. Which item of each row do you want? Append it to a new list.",
        ],
        mistakes=[
            Mistake(
                "a string returned for a list",
                "We want a list, like a row, so that one search will serve for both.",
                when=lambda t: isinstance(t.actual.returned, str),
            ),
            Mistake(
                "a row in place of a column",
                "That reads along row `x`. The letter at `(x, y)` is `grid[y][x]`, and down a"
                " column it is `y` that changes.",
                when=lambda t: (
                    len(t.actual.returned) > 1
                    and t.actual.returned == t.args[0][t.args[1]][: len(t.actual.returned)]
                ),
            ),
            Mistake(
                "width and height swapped",
                "A column has one letter for each *row*, so its length is `len(grid)`.",
                like=lambda grid, x: [grid[y][x] for y in range(len(grid[0]))],
            ),
            Mistake(
                "returning inside the loop",
                "It stops after the first row. Return the list once the loop has finished.",
                like=lambda grid, x: [grid[0][x]],
            ),
        ],
    ),
    Exercise(
        "diagonal_count",
        lesson="07",
        prompt="""
        Our grid is 6 wide and 5 high. How many diagonals run down and to the right, from edge to
        edge? Count them all, even those of a single letter. Think about where they can start.
        """,
        model=10,
        explanation="Six start on the top edge and five on the left, but the corner is on both.",
        hints=[
            "Follow any diagonal back, up and to the left. Which edges can you end on?",
            "Count the cells that are on the top edge or the left edge. Take care at the corner.",
        ],
        mistakes=[
            Mistake(
                "the corner counted twice",
                "Nearly. One cell is on both the top edge and the left edge.",
                when=lambda t: t.actual.returned == 11,
            ),
            Mistake(
                "only one edge",
                "Diagonals start along the top edge, and also down the left edge.",
                when=lambda t: t.actual.returned in (5, 6),
            ),
            Mistake(
                "short diagonals left out",
                "The top right and bottom left cells are diagonals too, each of one letter.",
                when=lambda t: t.actual.returned == 8,
            ),
        ],
    ),
    Exercise(
        "diagonals",
        lesson="07",
        prompt="""
        Write `diagonals(grid)`. It returns a list of all the diagonals that run down and to the
        right, from edge to edge. Each is a list of letters, and they may come in any order. You may
        use `ws.extract`, or walk each diagonal yourself.

        On the rows `abc` and `def`, they are `[["a", "e"], ["b", "f"], ["c"], ["d"]]`.
        """,
        model=diagonals,
        cases=lambda chance: [(grid,) for grid in _grids(chance)],
        judge=_in_any_order,
        pictures=_diagonals_picture,
        hints=[
            "Use two loops in a row: one for the starts on the top edge, and one for the left.",
            "`ws.extract` stops at the edge by itself, so ask it for plenty of letters. It gives a"
            " string, and `list` turns that into a list.",
            "The starts are `(x, 0)` for every `x`, and `(0, y)` for every `y` but one.",
        ],
        mistakes=[
            Mistake(
                "strings in place of lists",
                'Each diagonal must be a list of letters. `list("ae")` is `["a", "e"]`.',
                when=lambda t: isinstance(t.actual.returned[0], str),
            ),
            Mistake(
                "an IndexError at the edge",
                "A diagonal can leave by the right edge or by the bottom. Test both `x` and `y`.",
                when=lambda t: raised(t, "IndexError"),
            ),
            Mistake(
                "the corner diagonal twice",
                "`(0, 0)` is on both edges, so only one of your loops should start there.",
                when=lambda t: not _left_out(t) and _extra(t) == _tally(t.expected.returned[:1]),
            ),
            Mistake(
                "only one edge",
                "Diagonals start along the top edge, and also down the left edge.",
                when=lambda t: _only_from(t, top=True) or _only_from(t, top=False),
            ),
            Mistake(
                "starting in the middle",
                "Some of those are the tails of others. Start only on the top and left edges.",
                when=lambda t: _extra(t) and not _left_out(t) and all(t.actual.returned),
            ),
            Mistake(
                "a diagonal left out",
                "Every cell is on one diagonal, even if it is alone there. Look at each `range`:"
                " `x` goes up to the width, and `y` up to the height.",
                when=lambda t: _left_out(t) and _extra(t).keys() <= {"[]"},
            ),
        ],
    ),
    Exercise(
        "words_in_line",
        lesson="07",
        prompt="""
        Write `words_in_line(line, words)`, where `line` is a list of letters. It returns a list of
        every piece of the line that is three letters or longer and is in `words`. Read from left to
        right only. A word that is there twice is listed twice, and the order does not matter. Go
        through the pieces, not through the words, and test each one with `piece in words`.

        With the line `list("spools")` and the words `["loop", "pool", "pools", "sp"]`, it gives
        `["pool", "pools"]`.
        """,
        model=words_in_line,
        cases=_lines_and_words,
        judge=_in_any_order,
        pictures=lambda trial: [Picture([trial.args[0]])],
        hints=[
            "A piece has a start and a stop, so you need one loop inside another.",
            '`"".join(line[start:stop])` is the piece as a string. Is it `in words`?',
            "The smallest `stop` is `start + 3`. The largest is `len(line)`, and `range` ends one"
            " short of what you give it.",
        ],
        mistakes=[
            _SHORT_WORDS,
            Mistake(
                "finding nothing",
                'A slice of the line is a *list*, and no list equals a string. Use `"".join` on'
                " it first. And make sure that pieces of exactly three letters get their turn.",
                like=lambda line, words: [],
            ),
            Mistake(
                "missing the end of the line",
                "A slice leaves out its `stop`, and so does `range`. To take in the last letter,"
                " `stop` must get as far as `len(line)` itself.",
                like=lambda line, words: words_in_line(line[:-1], words),
            ),
            Mistake(
                "only from the first letter",
                "A word can start anywhere along the line. Try every start.",
                like=lambda line, words: [
                    word for word in words if len(word) > 2 and "".join(line).startswith(word)
                ],
            ),
            Mistake(
                "leaving out three-letter words",
                "Three letters are enough: `line[start : start + 3]` is the shortest piece.",
                like=lambda line, words: words_in_line(line, [w for w in words if len(w) > 3]),
            ),
            _EACH_WORD_ONCE,
            Mistake(
                "slicing past the end",
                "A slice that reaches past the end is cut short with no error, so the same piece"
                " comes up again and again. `stop` should go no further than `len(line)`.",
                when=lambda t: set(t.actual.returned) == set(t.expected.returned) and _extra(t),
            ),
            Mistake(
                "reading backwards too",
                "This function reads from left to right only. The next one will turn lines round.",
                when=lambda t: any(
                    repr(w) in _extra(t) and w[::-1] in "".join(t.args[0]) for w in t.args[1]
                ),
            ),
            Mistake(
                "stopping at the first word",
                "Keep going after a word is found. Others may follow it, or start where it does.",
                when=lambda t: t.actual.returned and _left_out(t) and not _extra(t),
            ),
        ],
    ),
    Exercise(
        "words_in_grid",
        lesson="07",
        prompt="""
        Write `words_in_grid(grid, words)`. It returns a *sorted* list of the words of three letters
        or more that run in any of the eight directions. A word is listed once for each place and
        direction in which it reads, so `pop` is listed twice. The grid stays as it was.

        Build it from your `column`, `diagonals` and `words_in_line`. If one of those has beaten
        you, paste in what `reveal` shows for it, and carry on.
        """,
        model=words_in_grid,
        cases=_grids_and_words,
        pictures=_words_picture,
        banned=["wordsearch.find_all"],
        hints=[
            "Work in two stages. First collect every line in one new list, and then search them.",
            "There are four kinds of line: the rows, the columns, the diagonals of `grid`, and the"
            " diagonals of `grid[::-1]`.",
            "Search each `line`, and `line[::-1]` too. Gather the results with `+=`, and return"
            " them `sorted`.",
        ],
        mistakes=[
            Mistake(
                "using a result that is None",
                "Something gave `None` where a list was needed. Do `column`, `diagonals` and"
                " `words_in_line` all pass? Note that `reverse()` and `sort()` return `None`.",
                when=_uses_an_unfinished_answer,
            ),
            Mistake(
                "width and height swapped",
                "There is a column for each `x` in the *width*, which is `len(grid[0])`.",
                like=_with_a_column_for_each_row,
            ),
            Mistake(
                "changing the grid",
                "`lines = grid` makes no copy, so adding to `lines` adds rows to the grid. And"
                " `reverse()` turns the list itself round. `list(grid)` and `[::-1]` make copies.",
                when=lambda t: t.actual.args and t.actual.args[0] != t.args[0],
            ),
            Mistake(
                "a list of lists",
                "`append` puts a whole list in as one item. `+=` adds its words one by one.",
                when=lambda t: any(isinstance(item, list) for item in t.actual.returned),
            ),
            Mistake(
                "not sorted",
                "Those are the right words. Now put them in order, with `sorted`.",
                when=lambda t: isinstance(t.actual.returned, list) and _in_any_order(t) is None,
            ),
            _SHORT_WORDS,
            _EACH_WORD_ONCE,
            Mistake(
                "the columns left out",
                "That word runs down a column. Search `column(grid, x)` for every `x`.",
                when=lambda t: _misses_words_going(t, ws.DOWN),
            ),
            Mistake(
                "the diagonals left out",
                "That word runs down and to the right, along one of `diagonals(grid)`.",
                when=lambda t: _misses_words_going(t, ws.RIGHT_DOWN),
            ),
            Mistake(
                "the other diagonals left out",
                "That word slopes the other way. Those lines are the diagonals of the grid turned"
                " upside down, `grid[::-1]`.",
                when=lambda t: _misses_words_going(t, ws.RIGHT_UP, ws.LEFT_DOWN),
            ),
            Mistake(
                "never reading backwards",
                "That word runs backwards along its line. Search `line[::-1]` as well as `line`.",
                when=lambda t: _misses_words_going(t, ws.LEFT, ws.UP, ws.LEFT_UP),
            ),
            Mistake(
                "a line searched twice",
                "A word is listed too often, so some line is searched twice the same way. Only the"
                " *diagonals* of the upside-down grid are new.",
                when=lambda t: _extra(t) and set(t.actual.returned) == set(t.expected.returned),
            ),
        ],
    ),
    Exercise(
        "list_comparisons",
        lesson="07",
        prompt="""
        Suppose that a grid has 300 pieces to test, and that none of them is a word. The list holds
        2,000 words. How many comparisons does `piece in words` make, over all of the pieces?
        """,
        model=600_000,
        explanation="To say no, `in` must try all 2,000 words, and it does so 300 times.",
        hints=[
            "Take one piece. How many words must `in` look at before it can be sure of a no?",
            "It starts from the top again for each piece. Loops inside loops multiply.",
        ],
        mistakes=[
            Mistake(
                "in taken for one step",
                "`in` looks like one step, but on a list it hides a loop over the words.",
                when=lambda t: t.actual.returned == 300,
            ),
            Mistake(
                "the list read only once",
                "The whole list is gone through again for *each* piece.",
                when=lambda t: t.actual.returned in (2_000, 2_300),
            ),
            Mistake(
                "stopping halfway",
                "On average a word is met halfway. But these pieces are not in the list at all.",
                when=lambda t: t.actual.returned == 300_000,
            ),
            Mistake(
                "a comma in the number",
                "In Python a comma makes a tuple. Write the digits with nothing between them.",
                when=lambda t: isinstance(t.actual.returned, tuple),
            ),
        ],
    ),
]
