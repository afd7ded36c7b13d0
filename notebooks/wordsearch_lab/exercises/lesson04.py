"""Lesson 04: making an empty grid, placing words in it, and filling the rest."""

import random
import string
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, product

import wordsearch as ws
from wordsearch import Direction, Grid, Position
from wordsearch_lab.drawing.picture import Picture, Stroke
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.exercises.grids import (
    LARGE_SIZES,
    SHARED_ROWS,
    SIZES,
    cells_along,
    compared,
    fault_in_new_grid,
    grid_of,
    is_grid,
    new_grid_pictures,
    positions,
    raised,
    random_grid,
    transposed,
)


def _placements(chance: random.Random) -> Iterator[Case]:
    """Yield a grid, a word, a start and a direction: some legal, and some just barely not."""
    yield (ws.make_empty_grid(4, 3), "cat", (0, 0), ws.RIGHT)
    for direction in ws.DIRECTIONS:
        start = (0, 2) if direction == ws.RIGHT_UP else (0, 0) if direction[1] else (0, 1)
        # Blanks go first, so that a fault at an edge is not taken for a fault at a crossing.
        for letters in "??? x?? ?x? ??x c?? ?a? ??t cat c?x x?t t?? ?c?".split():
            grid = ws.make_empty_grid(4, 3)
            ws.do_add_word(grid, letters, start, direction)
            yield (grid, "cat", start, direction)
        grid = [["x"] * 4 for _ in range(3)]  # only the word's own cells matter
        ws.do_add_word(grid, "???", start, direction)
        yield (grid, "cat", start, direction)
    for size, word in [((3, 2), "at"), ((2, 3), "cat"), ((3, 2), "cat"), ((1, 1), "a")]:
        grid = ws.make_empty_grid(*size)
        for direction, start in product(ws.DIRECTIONS, positions(grid)):
            yield (grid, word, start, direction)
    for row, word in [
        ("?o??", "noon"),
        ("??o?", "noon"),
        ("???o", "noon"),
        ("ca", "cat"),
        ("x", "a"),
    ]:
        yield (grid_of(row), word, (0, 0), ws.RIGHT)
    for _ in range(40):
        grid = random_grid(chance, chance.randint(3, 6), chance.randint(3, 6), "ab???")
        word = "".join(chance.choices("ab", k=chance.randint(1, 4)))
        yield (grid, word, chance.choice(positions(grid)), chance.choice(ws.DIRECTIONS))
    for (width, height), direction in product([(12, 7), (7, 12), (23, 22)], ws.DIRECTIONS):
        grid = ws.make_empty_grid(width, height)
        start = (1, height - 2 if direction == ws.RIGHT_UP else 1)
        room = len(ws.extract(grid, start, direction, 99))
        word = "".join(chance.choices("abcdefgh", k=room))
        yield (grid, word, start, direction)
        yield (grid, word + "z", start, direction)
        grid = ws.copy_word_grid(grid)
        ws.do_add_word(grid, "?" * (room - 2) + "z", start, direction)
        yield (grid, word, start, direction)
        far_corner = (width - 2, height - 2)
        yield (ws.make_empty_grid(width, height), "at", far_corner, direction)


def _legal_placements(chance: random.Random) -> Iterator[Case]:
    return (case for case in _placements(chance) if ws.can_add_word(*case))


def _there_now(trial: Trial) -> str:
    grid, word, start, direction = trial.args
    return ws.extract(grid, start, direction, len(word))


def _fits(trial: Trial) -> bool:
    return len(_there_now(trial)) == len(trial.args[1])


def _overlooks_clash_at(trial: Trial, step: int) -> bool:
    word = trial.args[1]
    is_clash = _fits(trial) and _there_now(trial)[step] not in ("?", word[step])
    return trial.actual.returned is True and is_clash


def _placement_picture(trial: Trial) -> list[Picture]:
    grid, word, start, direction = trial.args
    return [Picture(grid, [Stroke(start, direction, len(word), "focus", "ray", word)], title=word)]


def _read_sideways(grid: Grid, word: str, start: Position, direction: Direction) -> bool:
    """Act as a `can_add_word` does that takes a position for (row, column)."""
    return ws.can_add_word(transposed(grid), word, start, direction)


def _wrote(trial: Trial) -> set[Position]:
    before, after = trial.args[0], trial.actual.args[0]
    return {(x, y) for x, y in positions(before) if before[y][x] != after[y][x]}


def _word_cells(trial: Trial) -> list[Position]:
    return cells_along(trial.args[2], trial.args[3], len(trial.args[1]))


def _grids_with_blanks(chance: random.Random) -> Iterator[Case]:
    for rows in (
        "a?c ?e?",
        "?b c? ??",
        "?",
        "ab cd",
        "?????",
        "? ? ?",
        "?? ?? ??",
        "???? ???? ????",
    ):
        yield (grid_of(rows),)
    for size in LARGE_SIZES:
        yield (random_grid(chance, *size, string.ascii_lowercase + "?" * 26),)
    for _twice in range(2):
        yield (ws.make_empty_grid(64, 56),)


def _filler(trial: Trial) -> list[str]:
    """Return what the answer put in the blanks, in reading order."""
    before, after = trial.args[0], trial.actual.args[0]
    return [after[y][x] for x, y in positions(before) if before[y][x] == "?"]


def _overwrites(trial: Trial) -> bool:
    return any(trial.args[0][y][x] != "?" for x, y in _wrote(trial))


def _runs_of_14(letters: list[str]) -> list[str]:
    text = "".join(letters)
    return [text[start : start + 14] for start in range(len(text) - 13)]


# Fair random letters fail these tests together less than once in 10**11 runs. The likeliest are 12
# equal letters (26**-11) and a run of 14 that comes twice among 8,000 (3.2e7 pairs * 26**-14).
def _is_one_letter(trial: Trial) -> bool:
    return len(_filler(trial)) >= 12 and len(set(_filler(trial))) == 1


def _is_one_letter_a_row(trial: Trial) -> bool:
    rows = zip(trial.args[0], trial.actual.args[0], strict=True)
    drawn = [{new for old, new in zip(*pair, strict=True) if old == "?"} for pair in rows]
    return len(_filler(trial)) - len(drawn) >= 12 and all(len(letters) <= 1 for letters in drawn)


def _repeats_itself(trial: Trial) -> bool:
    runs = set(_runs_of_14(_filler(trial)))
    twins = [other for other in trial.earlier if other.args == trial.args]
    return any(runs.intersection(_runs_of_14(_filler(twin))) for twin in twins)


def _missing_letters(trial: Trial) -> list[str]:
    letters = _filler(trial)
    return sorted(set(string.ascii_lowercase) - set(letters)) if len(letters) > 3000 else []


def _is_a_pattern(trial: Trial) -> bool:
    letters = _filler(trial)
    if len(letters) < 3000:
        return False
    runs, commonest = _runs_of_14(letters), max(Counter(letters).values())
    columns = [letter for column in transposed(trial.actual.args[0]) for letter in column]
    fewest_pairs = min(len(set(pairwise(letters))), len(set(pairwise(columns))))
    return len(set(runs)) < len(runs) or fewest_pairs < 400 or commonest > len(letters) / 5


def _judge_filling(trial: Trial) -> str | None:
    before, after = trial.args[0], trial.actual.args[0]
    if not is_grid(after) or ws.get_size(after) != ws.get_size(before):
        return "The grid must keep its size, with a one-letter string in each cell."
    if _overwrites(trial):
        return "It changed a letter that was already there."
    if "?" in _filler(trial):
        return "The grid still has a blank in it."
    if strange := sorted(set(_filler(trial)) - set(string.ascii_lowercase)):
        return f"It wrote `{strange[0]!r}`, which is not one of `a` to `z`."
    if _is_one_letter(trial):
        return "Every blank got the same letter."
    if _is_one_letter_a_row(trial):
        return "In each row, every blank got the same letter."
    if missing := _missing_letters(trial):
        return f"In {len(_filler(trial)):,} blanks it never wrote `{' '.join(missing)}`."
    if _is_a_pattern(trial):
        return "The letters follow a pattern, as random ones would not."
    return "Two calls gave the same letters." if _repeats_itself(trial) else None


_NOT_IN_PLACE = Mistake(
    "leaving the grid unchanged",
    "The change must be made in the grid that was passed in, with `word_grid[y][x] = ...`."
    " Changing a copy, or a loop variable, leaves that grid as it was.",
    when=lambda t: t.actual.args[0] == t.args[0],
)

EXERCISES = [
    Exercise(
        "make_empty_grid",
        lesson="04",
        prompt="""
        Write `make_empty_grid(width, height)`. It returns a new grid with `"?"` in every cell, in
        which each row is a list of its own. `make_empty_grid(3, 2)` is
        `[["?", "?", "?"], ["?", "?", "?"]]`.
        """,
        model=ws.make_empty_grid,
        cases=[*SIZES, SIZES[0], *LARGE_SIZES],
        judge=fault_in_new_grid,
        pictures=new_grid_pictures,
        hints=[
            "There are `height` rows, and each has `width` cells.",
            '`["?"] * width` makes one row, and it makes a new list each time that it runs.',
            "So put it inside a loop that goes round `height` times, and append each new row.",
        ],
        mistakes=[
            Mistake(
                "width and height swapped",
                "There are `height` rows, each `width` long. A square grid would hide this.",
                when=lambda t: (
                    t.actual.returned == transposed(t.expected.returned) != t.expected.returned
                ),
            ),
            SHARED_ROWS,
            Mistake(
                "rows that are not lists",
                'Each row must be a list of one-letter strings: `["?"] * 3`, not `"?" * 3`.',
                when=lambda t: (
                    isinstance(t.actual.returned[0], str) or "??" in t.actual.returned[0][0]
                ),
            ),
            Mistake(
                "the wrong blank",
                'A blank is the string `"?"`.',
                when=lambda t: t.actual.returned[0][0] != "?",
            ),
        ],
    ),
    Exercise(
        "places_for_cow",
        lesson="04",
        prompt="""
        Predict which of these five places are legal for `cow` in the half-made grid above. Write
        their numbers in a list, such as `[1, 2]`.

        1. `(0, 1)`, `RIGHT`
        2. `(2, 3)`, `RIGHT`
        3. `(3, 3)`, `RIGHT`
        4. `(1, 0)`, `DOWN`
        5. `(0, 2)`, `RIGHT_UP`
        """,
        model=[2, 4, 5],
        judge=lambda trial: None if sorted(trial.actual.returned) == [2, 4, 5] else "",
        explanation="Place 1 would turn the `r` into a `w`, and place 3 runs off the edge.",
        hints=[
            "For each place, put a finger on the start and spell c, o, w along the way.",
            "A blank is fine, and so is the very letter that you need. Anything else is not.",
        ],
        mistakes=[
            Mistake(
                "missing a clash",
                "Follow place 1 all the way to its third letter.",
                when=lambda trial: 1 in trial.actual.returned,
            ),
            Mistake(
                "missing the edge",
                "Is there room for three letters at place 3?",
                when=lambda trial: 3 in trial.actual.returned,
            ),
            Mistake(
                "refusing a legal crossing",
                "There are more. A word may use a cell that already holds the letter it needs.",
                when=lambda trial: set(trial.actual.returned) < {2, 4, 5},
            ),
        ],
    ),
    Exercise(
        "can_add_word",
        lesson="04",
        prompt="""
        Write `can_add_word(word_grid, word, position, direction)`. It returns `True` if the whole
        word fits on the grid from `position` in `direction`, and each of its cells holds either
        `"?"` or the very letter that the word needs there. If not, it returns `False`. It only
        looks: the grid stays as it was.
        """,
        model=ws.can_add_word,
        cases=_placements,
        pictures=_placement_picture,
        hints=[
            "`ws.extract` tells you what is in those cells now.",
            "If it gives fewer letters than the word has, then the word runs off the edge.",
            "Compare the two strings a step at a time. One clash is enough to return `False`.",
            "You can return `True` only after the loop, when every letter has passed.",
        ],
        mistakes=[
            Mistake(
                "writing to the grid",
                "This function only looks. Writing is the job of `do_add_word`.",
                when=lambda t: t.actual.args[0] != t.args[0],
            ),
            Mistake(
                "always passing",
                "It returns `True` whatever the grid holds.",
                like=lambda *_place: True,
            ),
            Mistake(
                "never passing",
                "It returns `False` even on an empty grid. A cell is a clash only if it is not a"
                " blank *and* it is not the word's letter. Did you write `or` for that `and`?",
                like=lambda *_place: False,
            ),
            Mistake(
                "x and y swapped",
                "The cell at `(x, y)` is `word_grid[y][x]`: the row comes first.",
                like=_read_sideways,
            ),
            Mistake(
                "overlooking a clash",
                "The word's first cell holds another letter. Test every cell, from step 0, against"
                " the letter that belongs there.",
                when=lambda t: _overlooks_clash_at(t, 0),
            ),
            Mistake(
                "checking all but the last letter",
                "The clash is in the word's last cell. The loop needs all `len(word)` steps.",
                when=lambda t: _overlooks_clash_at(t, -1),
            ),
            Mistake(
                "checking only the first letter",
                "The clash comes after the first cell. Is `return True` in the loop? It goes"
                " after it, when every letter has passed.",
                when=lambda t: _overlooks_clash_at(t, 1),
            ),
            Mistake(
                "index −1 wrapping at the top edge",
                "Above the top row `y` is −1, and `word_grid[-1]` is the *bottom* row, with no"
                " error to warn you. A word that goes there does not fit.",
                when=lambda t: (
                    t.actual.returned is True and _word_cells(t)[len(_there_now(t))][1] < 0
                ),
            ),
            Mistake(
                "running off the edge",
                "The word is longer than the room that it has. Test that it fits before you"
                " compare its letters.",
                when=lambda t: (
                    not _fits(t) and (t.actual.returned is True or raised(t, "IndexError"))
                ),
            ),
            Mistake(
                "refusing a legal crossing",
                "A cell that already holds the letter that the word needs is fine.",
                when=lambda t: t.actual.returned is False and set(_there_now(t)) != {"?"},
            ),
            Mistake(
                "refusing a word that just fits",
                "A word may end in the last row or column. Its last cell is `len(word) - 1` steps"
                " from its start.",
                when=lambda t: t.actual.returned is False,
            ),
        ],
    ),
    Exercise(
        "do_add_word",
        lesson="04",
        prompt="""
        Write `do_add_word(word_grid, word, position, direction)`. It writes the word's letters into
        `word_grid` itself, from `position` in `direction`, and changes no other cell. It need not
        return anything, and it may trust that `can_add_word` has said yes.
        """,
        model=ws.do_add_word,
        cases=_legal_placements,
        gives="changed",
        hints=[
            "This is the walk from `extract` again, but now you write where you used to read.",
            "`word_grid[y][x] = letter` writes one cell.",
            "For each letter of the word, write it, and then add `dx` to `x` and `dy` to `y`.",
        ],
        mistakes=[
            _NOT_IN_PLACE,
            Mistake(
                "x and y swapped",
                "The cell at `(x, y)` is `word_grid[y][x]`: the row comes first.",
                when=lambda t: (
                    _wrote(t) == {(y, x) for x, y in _word_cells(t)} != set(_word_cells(t))
                ),
            ),
            Mistake(
                "standing still",
                "Every letter goes into one cell. `x` and `y` must change at each step.",
                when=lambda t: _wrote(t) == {t.args[2]} and len(set(t.args[1])) == len(t.args[1]),
            ),
            Mistake(
                "one letter too few",
                "The last letter is missing. The loop needs all `len(word)` steps.",
                when=lambda t: _wrote(t) == set(_word_cells(t)[:-1]),
            ),
            Mistake(
                "stepping before writing",
                "The first letter goes at `position` itself. Write first, and then step.",
                when=lambda t: (
                    _wrote(t) == set(cells_along(t.args[2], t.args[3], len(t.args[1]) + 1)[1:])
                ),
            ),
            Mistake(
                "using str.index",
                "`word.index(letter)` gives the *first* place of a letter, which is wrong when the"
                " word repeats it. Count the steps yourself.",
                when=lambda t: len(set(t.args[1])) < len(t.args[1]) and not t.actual.problem,
            ),
        ],
    ),
    Exercise(
        "fill_blanks",
        lesson="04",
        prompt="""
        Write `fill_blanks(word_grid)`. It replaces each `"?"` in `word_grid` itself with a random
        lowercase letter, drawn afresh for each blank from all of `a` to `z`. Letters that are
        already there stay. It need not return anything, and it must not call `random.seed`.
        """,
        model=ws.fill_blanks,
        cases=_grids_with_blanks,
        gives="changed",
        judge=_judge_filling,
        wanted="a fresh random letter, a to z, in each blank",
        pictures=lambda t: [
            Picture(t.args[0], title="before"),
            *compared(t.actual.args[0], None, "after"),
        ],
        banned=["random.seed"],
        hints=[
            "Visit every position, with a loop over `y` and a loop over `x`.",
            'Where the cell is `"?"`, assign to `word_grid[y][x]`.',
            "Call `random.choice(string.ascii_lowercase)` inside the loops, once for each blank.",
        ],
        mistakes=[
            _NOT_IN_PLACE,
            Mistake(
                "overwriting letters",
                'That would wipe out the hidden words. Write in a cell only `if` it is `"?"`.',
                when=_overwrites,
            ),
            Mistake(
                "skipping some cells",
                "The loops must reach every row and every column. Are width and height swapped?",
                when=lambda t: "?" in _filler(t),
            ),
            Mistake(
                "capital letters",
                "A capital would stand out among the words. Use `string.ascii_lowercase`.",
                when=lambda t: any(map(str.isupper, _filler(t))),
            ),
            Mistake(
                "one letter for every blank",
                "The letter is chosen once, before the loops. Choose it inside them.",
                when=_is_one_letter,
            ),
            Mistake(
                "one letter for each row",
                "The letter is chosen in the outer loop. Choose it in the inner one.",
                when=_is_one_letter_a_row,
            ),
            Mistake(
                "only part of the alphabet",
                "Any of the 26 letters should be able to turn up. `string.ascii_lowercase` has them"
                " all. If you draw a number instead, see that it can reach both ends.",
                when=_missing_letters,
            ),
            Mistake(
                "a pattern",
                "Draw a new random letter for each blank, inside both loops.",
                when=_is_a_pattern,
            ),
            Mistake(
                "reseeding random",
                "A fixed seed gives every puzzle the same filler. Leave seeding to the caller.",
                when=_repeats_itself,
            ),
        ],
    ),
    Exercise(
        "chance_of_dropping",
        lesson="04",
        prompt="""
        In a 10×10 grid, `add_word` draws from 400 equally likely tries. Suppose that only 4 of them
        are legal for our word. What is the chance that all 50 tries miss? Write it as a number
        between 0 and 1, right to two decimal places, or let Python work it out.
        """,
        model=0.605,
        judge=lambda trial: None if abs(trial.actual.returned - 0.99**50) < 0.0075 else "",
        explanation="One try misses with chance 396/400, so all 50 do with `(396 / 400) ** 50`.",
        hints=[
            "What is the chance that *one* try misses?",
            "The tries do not affect each other, so their chances multiply. `p ** 50` is a power.",
        ],
        mistakes=[
            Mistake(
                "the chance of success",
                "That is the chance that some try *hits*. The question is about them all missing.",
                when=lambda trial: abs(trial.actual.returned - 0.395) < 0.01,
            ),
            Mistake(
                "adding chances",
                "Chances add only when the tries cannot repeat. Multiply the chances of missing.",
                when=lambda trial: abs(trial.actual.returned - 0.5) < 0.001,
            ),
            Mistake(
                "multiplying by 50",
                "Fifty misses in a row is a power, `** 50`, with two stars.",
                when=lambda trial: abs(trial.actual.returned - 49.5) < 0.001,
            ),
            Mistake(
                "a percentage",
                "Write it as a number between 0 and 1.",
                when=lambda trial: trial.actual.returned > 1,
            ),
        ],
    ),
]
