"""Lesson 08: drawing a word search with a turtle, in six steps."""

import random
import string
from collections.abc import Callable, Iterator
from itertools import product
from typing import TYPE_CHECKING, Any

import wordsearch as ws
from wordsearch import Direction, Grid, Position
from wordsearch_lab.exercises import drawings
from wordsearch_lab.exercises.drawings import CELL, cells, lines, written
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Outcome, Trial
from wordsearch_lab.exercises.grids import grid_of, random_grid

if TYPE_CHECKING:
    from svg_turtle import SvgTurtle


def draw_lines(pen: "SvgTurtle", width: int, height: int) -> None:
    """Draw the lines of a grid of this many cells, with its top left corner at (0, 0)."""
    for y in range(height + 1):
        pen.penup()
        pen.goto(0, -y * CELL)
        pen.pendown()
        pen.goto(width * CELL, -y * CELL)
    for x in range(width + 1):
        pen.penup()
        pen.goto(x * CELL, 0)
        pen.pendown()
        pen.goto(x * CELL, -height * CELL)


def draw_letter(pen: "SvgTurtle", letter: str, position: Position) -> None:
    """Write the letter as a capital in the cell at position."""
    x, y = position
    pen.penup()
    pen.goto(x * CELL + 20, -y * CELL - 35)
    pen.write(letter.upper(), align="center", font=("Arial", 18, "normal"))


def draw_blanks(pen: "SvgTurtle", grid: Grid) -> None:
    """Write a dash in each blank cell of the grid."""
    width, height = ws.get_size(grid)
    for y in range(height):
        for x in range(width):
            if grid[y][x] == "?":
                draw_letter(pen, "-", (x, y))


def draw_word_right(pen: "SvgTurtle", word: str, position: Position) -> None:
    """Write the word to the right from position, a letter to a cell."""
    x, y = position
    for step in range(len(word)):
        draw_letter(pen, word[step], (x + step, y))


def draw_word(pen: "SvgTurtle", word: str, position: Position, direction: Direction) -> None:
    """Write the word from position in the direction, a letter to a cell."""
    x, y = position
    dx, dy = direction
    for step in range(len(word)):
        draw_letter(pen, word[step], (x + step * dx, y + step * dy))


def draw_word_list(pen: "SvgTurtle", words: list[str], width: int) -> None:
    """List the words in alphabetical order, to the right of a grid of this width."""
    y = 0
    for word in sorted(words):
        pen.penup()
        pen.goto(width * CELL + 20, -y * CELL - 35)
        pen.write(word, font=("Arial", 18, "normal"))
        y += 1


def draw_filler(pen: "SvgTurtle", grid: Grid) -> None:
    """Write a fresh random capital letter in each blank cell of the grid."""
    width, height = ws.get_size(grid)
    for y in range(height):
        for x in range(width):
            if grid[y][x] == "?":
                draw_letter(pen, random.choice(string.ascii_lowercase), (x, y))


def _word(chance: random.Random) -> str:
    return "".join(chance.choices(string.ascii_lowercase, k=chance.randint(2, 7)))


def _position(chance: random.Random) -> Position:
    return (chance.randint(6, 12), chance.randint(6, 12))  # room for a word in every direction


def _several(case: Callable[[random.Random], Case]) -> Callable[[random.Random], Iterator[Case]]:
    return lambda chance: (case(chance) for _ in range(6))


_GRIDS = [(grid_of(rows),) for rows in ("?", "a?", "?a? ??t", "c? ?? t?", "ab cd", "???? ????")]
_RANDOM_GRIDS = _several(lambda r: (random_grid(r, r.randint(2, 7), r.randint(2, 7), "abc???"),))


def _texts(trial: Trial) -> list[str]:
    return [text for _, text in written(trial.actual)]


def _points(trial: Trial) -> list[Position]:
    texts = [point for _, point, *_ in trial.actual.returned["texts"]]
    return texts + [end for line in lines(trial.actual) for end in line]


def _styles(outcome: Outcome) -> set[tuple[str, int]]:
    return {(align, size) for *_, align, size in outcome.returned["texts"]}


def _fault_in_filler(trial: Trial) -> str | None:
    if fault := drawings.fault_in_cells(trial):
        return fault
    letters = _texts(trial)
    if odd := [text for text in letters if text not in set(string.ascii_uppercase)]:
        return f"It writes {odd[0]!r}, which is not a capital from A to Z."
    if len(letters) >= 8 and len(set(letters)) == 1:
        return "Every blank gets the same letter."
    if len(letters) >= 600 and (never := sorted(set(string.ascii_uppercase) - set(letters))):
        return f"In {len(letters)} blanks it never writes {never[0]}."
    if len(letters) >= 8 and any(letters == _texts(before) for before in trial.earlier):
        return "It writes the very same letters as last time."
    return drawings.fault_in_style(trial)


_PEN_DOWN = Mistake(
    "moving with the pen down",
    "The turtle draws wherever it goes. Call `pen.penup()`, with its brackets, before each move"
    " that should leave no line.",
    when=lambda trial: (
        any(map(drawings.is_slanted, lines(trial.actual)))
        or (lines(trial.actual) and not lines(trial.expected))
    ),
)
_UPWARDS = Mistake(
    "drawing upwards",
    "The turtle's y grows upwards, and a grid's grows downwards. So a row further down needs a more"
    " negative y: `-y * CELL`.",
    when=lambda trial: any(y >= CELL or (y > 0 and _texts(trial)) for _, y in _points(trial)),
)
_PRINTING = Mistake(
    "printing instead of drawing",
    "`print` puts text under the cell. To put it on the turtle's paper, use the pen.",
    when=lambda trial: trial.actual.printed and not _points(trial),
)
_OWN_TURTLE = Mistake(
    "making a new turtle",
    "A new `SvgTurtle()` draws on paper of its own, which nobody sees. Use the `pen` that your"
    " function was given.",
    when=lambda trial: "new turtles" in trial.actual.returned,
)
_NOT_CALLED = Mistake(
    "a method without its brackets",
    "`letter.upper` names the method, and `letter.upper()` calls it. Add the brackets.",
    when=lambda trial: any("built-in method" in text for text in _texts(trial)),
)
_STYLE = Mistake(
    "the wrong align or font",
    'Give `pen.write` the font `("Arial", 18, "normal")`. Add `align="center"` for a letter in a'
    " cell, but not for a word in the list.",
    when=lambda trial: _styles(trial.actual) - _styles(trial.expected),
)
_SWAPPED = Mistake(
    "swapping x and y",
    "A position is `(x, y)`: across first, then down. Only a grid takes them as `grid[y][x]`.",
    when=lambda trial: (
        cells(trial.expected)
        != cells(trial.actual)
        == {c and c[::-1] for c in cells(trial.expected)}
    ),
)
_SMALL_LETTERS = Mistake(
    "small letters",
    "A grid holds small letters, but the puzzle shows capitals: use `.upper()`.",
    when=lambda trial: any(len(text) == 1 and text.islower() for text in _texts(trial)),
)
_WHOLE_WORD = Mistake(
    "writing the word in one piece",
    "Each letter has a cell to itself, so loop over the letters and draw them one at a time.",
    when=lambda trial: any(len(text) > 1 for text in _texts(trial)),
)
_STANDING_STILL = Mistake(
    "not moving on",
    "Everything lands in one place. Work out a new position each time round the loop.",
    when=lambda trial: len(_texts(trial)) > 1 and len(set(_points(trial))) == 1,
)
_EVERY_CELL = Mistake(
    "writing over letters",
    'A cell that holds a letter belongs to a word. Draw only where `grid[y][x] == "?"`.',
    when=lambda trial: cells(trial.actual) > cells(trial.expected),
)


def _step(model: Callable[..., None], *mistakes: Mistake, **details: Any) -> Exercise:
    """Return an exercise that is judged by what its answer draws."""
    details.setdefault("judge", drawings.fault_in_texts)
    return Exercise(
        model.__name__,
        lesson="08",
        model=model,
        mistakes=[_OWN_TURTLE, _PRINTING, _NOT_CALLED, _PEN_DOWN, _UPWARDS, *mistakes, _STYLE],
        drive=drawings.record,
        call=drawings.call_of(model.__name__),
        pictures=drawings.pictures,
        **details,
    )


EXERCISES = [
    _step(
        draw_lines,
        Mistake(
            "one line too few",
            "Three cells in a row need four upright lines, as three fence panels need four posts.",
            when=lambda trial: set() < set(lines(trial.actual)) < set(lines(trial.expected)),
        ),
        Mistake(
            "swapping width and height",
            "`width` counts the cells across, so it sets how long the level lines are.",
            like=lambda pen, width, height: draw_lines(pen, height, width),
        ),
        Mistake(
            "never putting the pen down",
            "After `pen.penup()` the turtle draws nothing until you call `pen.pendown()`.",
            when=lambda trial: not _points(trial),
        ),
        prompt="""
        Write `draw_lines(pen, width, height)`, which draws the lines of a grid that is `width`
        cells across and `height` cells down. Each cell is `CELL` units square, and the top left
        corner is at `(0, 0)`. Draw the border too, and no other lines.

        In every exercise here, the pen may start anywhere, and it may be down. The check looks
        only at the finished drawing, so draw in any order that you like.
        """,
        stub='''
        CELL = 40  # the side of a cell, in the turtle's units


        def draw_lines(pen, width, height):
            """Draw the lines of a grid of this many cells, with its top left corner at (0, 0)."""
            ...
        ''',
        cases=[(1, 1), (2, 1), (1, 2), (3, 2), (6, 4)],
        hidden_cases=_several(lambda chance: (chance.randint(1, 15), chance.randint(1, 15))),
        judge=drawings.fault_in_lines,
        hints=[
            "Use one loop for the level lines, and another for the upright ones. How many of each?",
            "Each line takes four calls: `penup`, `goto` its start, `pendown`, `goto` its end.",
            "Level line number `y` runs from `(0, -y * CELL)` to `(width * CELL, -y * CELL)`, for"
            " each `y` in `range(height + 1)`.",
        ],
    ),
    _step(
        draw_letter,
        _SMALL_LETTERS,
        Mistake(
            "writing at the corner",
            "That is the cell's corner. Go on from there, 20 to the right and 35 down.",
            when=lambda trial: _points(trial)[0][0] % CELL == 0 or _points(trial)[0][1] == 0,
        ),
        _SWAPPED,
        Mistake(
            "counting in cells",
            "`position` counts cells, and the turtle counts units. Multiply by `CELL`.",
            when=lambda trial: cells(trial.actual) <= {(0, 0), (0, -1)} - cells(trial.expected),
        ),
        prompt="""
        Write `draw_letter(pen, letter, position)`, which writes the letter as a capital in the cell
        at `position`, and draws no line on the way. So that the letter sits well, put the pen 20
        units to the right of the cell's top left corner and 35 below it, and write with
        `align="center"` and `font=("Arial", 18, "normal")`.
        """,
        cases=[("a", (0, 0)), ("b", (2, 0)), ("c", (0, 1)), ("w", (3, 2)), ("-", (1, 3))],
        hidden_cases=_several(lambda chance: (_word(chance)[0], _position(chance))),
        hints=[
            "Unpack the position with `x, y = position`. Where is that cell's top left corner?",
            "The corner is at `(x * CELL, -y * CELL)`. Lower down means a more negative number.",
            "Lift the pen, go to `(x * CELL + 20, -y * CELL - 35)`, and write `letter.upper()`.",
        ],
    ),
    _step(
        draw_blanks,
        _EVERY_CELL,
        _SWAPPED,
        Mistake(
            "drawing the question mark",
            'The grid holds `"?"` in a blank, but the drawing shows `"-"` there.',
            when=lambda trial: "?" in _texts(trial),
        ),
        prompt="""
        Write `draw_blanks(pen, grid)`, which writes a dash, `"-"`, in each cell where the grid
        holds a blank, `"?"`. Draw nothing else, and leave the grid as it is. Let `draw_letter` do
        the arithmetic.
        """,
        cases=_GRIDS,
        hidden_cases=_RANDOM_GRIDS,
        hints=[
            "Visit every cell with two loops, as `fill_blanks` does. `ws.get_size` gives the size.",
            'Where `grid[y][x] == "?"`, call `draw_letter` with a dash and the position `(x, y)`.',
        ],
    ),
    _step(
        draw_word_right,
        _WHOLE_WORD,
        _STANDING_STILL,
        _SMALL_LETTERS,
        _SWAPPED,
        Mistake(
            "starting one cell late",
            "The first letter goes at `position` itself. Draw first, and then move on.",
            like=lambda pen, word, at: draw_word_right(pen, word, (at[0] + 1, at[1])),
        ),
        Mistake(
            "looking a letter up with index",
            "`word.index(letter)` finds the first one every time, so a repeated letter goes astray."
            " Count the steps yourself.",
            when=lambda trial: len(cells(trial.actual)) < len(_texts(trial)),
        ),
        prompt="""
        Write `draw_word_right(pen, word, position)`, which draws the word in capitals, a letter to
        a cell. The first letter goes at `position`, and the rest follow to the right. You may
        assume that it fits.
        """,
        cases=[("at", (0, 0)), ("cat", (1, 0)), ("owl", (0, 2)), ("goose", (2, 1))],
        hidden_cases=_several(lambda chance: (_word(chance), _position(chance))),
        hints=[
            "Loop over `range(len(word))`, and call `draw_letter` once each time round.",
            "Letter number `step` is `word[step]`, and it goes at `(x + step, y)`.",
        ],
    ),
    _step(
        draw_word,
        _WHOLE_WORD,
        _STANDING_STILL,
        _SMALL_LETTERS,
        Mistake(
            "ignoring the direction",
            "Every word still runs to the right. Each step should add `dx` to x and `dy` to y.",
            like=lambda pen, word, at, _: draw_word_right(pen, word, at),
        ),
        Mistake(
            "turning y over twice",
            "`draw_letter` already turns y over for the turtle. Count in cells here, and add `dy`.",
            like=lambda pen, word, at, way: draw_word(pen, word, at, (way[0], -way[1])),
        ),
        Mistake(
            "swapping dx and dy",
            "A direction is `(dx, dy)`: the first number goes with x, and the second with y.",
            like=lambda pen, word, at, way: draw_word(pen, word, at, way[::-1]),
        ),
        prompt="""
        Write `draw_word(pen, word, position, direction)`, which does the same in any of the eight
        directions. It needs no `if`.
        """,
        cases=[
            *product(["cat"], [(2, 2)], ws.ALL_DIRECTIONS),
            ("goose", (0, 4), ws.RIGHT_UP),
            ("sheep", (4, 1), ws.LEFT),
        ],
        hidden_cases=_several(lambda r: (_word(r), _position(r), r.choice(ws.ALL_DIRECTIONS))),
        hints=[
            "Start from `draw_word_right`, and unpack the direction with `dx, dy = direction`.",
            "After `step` steps, you are at `(x + step * dx, y + step * dy)`.",
        ],
    ),
    _step(
        draw_word_list,
        _STANDING_STILL,
        Mistake(
            "sorting the caller's list",
            "`words.sort()` changes the list that you were given. `sorted(words)` makes a new one.",
            when=lambda trial: trial.actual.args != trial.args,
        ),
        Mistake(
            "not sorting",
            "A list in the order of placing can give the answers away. Loop over `sorted(words)`.",
            when=lambda trial: _texts(trial) == trial.args[0] != sorted(trial.args[0]),
        ),
        Mistake(
            "changing the words",
            "Write each word just as it was given, with `pen.write`: `draw_letter` makes capitals.",
            when=lambda trial: any(map(str.isupper, _texts(trial))),
        ),
        prompt="""
        Write `draw_word_list(pen, words, width)`, which lists the words beside a grid that is
        `width` cells across. They go in alphabetical order, one beside each row from the top, each
        just as it was given and in one `pen.write`. Start each word 20 units to the right of the
        grid, and 35 below the top of its row. Use the same font as before, but no `align`. Draw no
        lines, and leave `words` as it is.
        """,
        cases=[(["cat"], 1), (["cat", "dog"], 3), (["pig", "cat", "owl"], 2), ([], 4)],
        hidden_cases=_several(lambda r: ([_word(r) for _ in range(5)], r.randint(1, 12))),
        hints=[
            "`sorted(words)` gives a new list in alphabetical order. Keep count of the rows.",
            "The word beside row `y` starts at `(width * CELL + 20, -y * CELL - 35)`.",
            "Without `align`, `pen.write` starts the text at the pen, which suits a list.",
        ],
    ),
    _step(
        draw_filler,
        Mistake(
            "filling the grid itself",
            "The blanks are how we tell filler from words, for the answer key. Draw each random"
            " letter without storing it.",
            when=lambda trial: trial.actual.args != trial.args,
        ),
        _EVERY_CELL,
        _SWAPPED,
        _SMALL_LETTERS,
        Mistake(
            "choosing one letter for all",
            "Call `random.choice` inside the loops, so that each blank gets a letter of its own.",
            when=lambda trial: len(_texts(trial)) >= 8 and len(set(_texts(trial))) == 1,
        ),
        prompt="""
        Write `draw_filler(pen, grid)`, which draws a fresh random capital in each blank cell. Any
        letter from A to Z must be able to turn up. Draw nothing else, leave the grid as it is, and
        do not call `random.seed`.
        """,
        stub='''
        import random
        import string


        def draw_filler(pen, grid):
            """Write a fresh random capital letter in each blank cell of the grid."""
            ...
        ''',
        cases=[*_GRIDS, _GRIDS[-1], (ws.make_empty_grid(30, 20),)],
        hidden_cases=_RANDOM_GRIDS,
        judge=_fault_in_filler,
        wanted="a random capital in each blank cell",
        banned=["random.seed"],
        hints=[
            "This is `draw_blanks` with one change.",
            "`random.choice(string.ascii_lowercase)` gives a random letter at each call.",
        ],
    ),
]
