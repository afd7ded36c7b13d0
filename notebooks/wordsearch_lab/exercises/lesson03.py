"""Lesson 03: finding a word by brute force, showing it, and counting the work."""

import random
import re
from collections.abc import Callable, Iterator, Sequence

import wordsearch as ws
from wordsearch import Direction, Grid, Position, Solution
from wordsearch_lab.drawing.picture import Mark, Picture, Stroke
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.exercises.grids import (
    alphabet_grid,
    cells_along,
    compared,
    grid_of,
    positions,
)
from wordsearch_lab.exercises.searches import occurrences, searches


def direction_from(word_grid: Grid, word: str, position: Position) -> Direction | None:
    """Return the direction in which the word runs from this position, or None if it does not."""
    for direction in ws.DIRECTIONS:
        if ws.extract(word_grid, position, direction, len(word)) == word:
            return direction
    return None


def _starts(_chance: random.Random) -> Iterator[Case]:
    grid = alphabet_grid(3, 3)
    for word in ("de", "dg", "dh", "db", "def", "dz", "ef", "defz"):
        yield (grid, word, (0, 1))
    for word in ("ed", "eb", "ea", "ec", "bc"):
        yield (grid, word, (1, 1))
    yield (grid_of("abx bxx cxx"), "abc", (0, 0))


def _judge_find(trial: Trial) -> str | None:
    found = trial.actual.returned
    if trial.expected.returned is None:
        return None if found is None else "The word is not there, so the answer is `None`."
    # Comparing the text tells (1, 0) from (1.0, False), which Python calls equal.
    return None if repr(found) in map(repr, occurrences(*trial.args)) else ""


def _find_pictures(trial: Trial) -> list[Picture]:
    (grid, word), pictures = trial.args, []
    if trial.expected.returned:
        start, direction = trial.expected.returned
        pictures.append(
            Picture(grid, [Stroke(start, direction, len(word), "good")], title="expected")
        )
    match trial.actual.returned:
        case ((int(x), int(y)), (int(dx), int(dy))) if (dx, dy) in ws.ALL_DIRECTIONS:
            ray = Stroke((x, y), (dx, dy), len(word), "bad", "ray")
            pictures += [Picture(grid, [ray], title="yours")] * ((x, y) in positions(grid))
    return pictures or [Picture(grid)]


def _find_only(
    allowed: Callable[[Grid, int, int, Direction], object],
) -> Callable[[Grid, str], Solution | None]:
    """Return a `find` that overlooks every solution but the allowed ones."""

    def find(grid: Grid, word: str) -> Solution | None:
        found = occurrences(grid, word)
        return next((ray for ray in found if allowed(grid, *ray[0], ray[1])), None)

    return find


def _skipping(name: str, *ways: Direction) -> Mistake:
    return Mistake(
        "skipping a direction",
        f"It never finds a word that runs {name}. Loop over all four of `DIRECTIONS`.",
        like=_find_only(lambda grid, x, y, direction: direction not in ways),
    )


def _starts_at_a_repeat(trial: Trial) -> bool:
    """Return whether `list.index` would point to an earlier row or letter than the word's own."""
    grid = trial.args[0]
    starts = [start for start, _direction in occurrences(*trial.args)]
    return bool(starts) and all(
        (grid[y].index(grid[y][x]), grid.index(grid[y])) != (x, y) for x, y in starts
    )


def _marked(grid: Grid, cells: Sequence[Position]) -> list[str]:
    return [
        "".join(letter.upper() if (x, y) in cells else letter for x, letter in enumerate(row))
        for y, row in enumerate(grid)
    ]


def _judge_shown(trial: Trial) -> str | None:
    grid, word = trial.args
    heading = trial.expected.printed.split("\n")[0]
    right = [
        "\n".join([heading, *_marked(grid, cells_along(*solution, len(word))), ""])
        for solution in occurrences(grid, word)
    ]
    return None if trial.actual.printed in (right or [trial.expected.printed]) else ""


def _lines(text: str) -> list[str]:
    return [line for line in text.split("\n") if line.strip()]


def _shown_grid(trial: Trial) -> list[str]:
    return _lines(trial.actual.printed)[-len(trial.args[0]) :]


def _shown_pictures(trial: Trial) -> list[Picture]:
    expected = [list(line) for line in _lines(trial.expected.printed)[1:]]
    return compared(expected, list(map(list, _shown_grid(trial)))) or [Picture(trial.args[0])]


def _capitalises_every_equal_letter(trial: Trial) -> bool:
    grid, word = trial.args
    cells = [(x, y) for x, y in positions(grid) if grid[y][x] in word]
    return _shown_grid(trial) == _marked(grid, cells) != _lines(trial.expected.printed)[1:]


def _capitals(lines: Sequence[str]) -> int:
    return sum(map(str.isupper, "".join(lines)))


_GROWTH = {"get_size": "", "copy_word_grid": "HW", "extract": "L", "find": "HLW"}


def _judge_big_o(trial: Trial) -> str | None:
    answers = trial.actual.returned
    for number, (answer, function) in enumerate(zip(answers, _GROWTH, strict=True), 1):
        question = f"`Question{number}`, on `{function}`,"
        formula = re.search(
            r"\bO\s*\((MIN\s*\(.*L|(?:[^()]|\([^()]*\))*(?=\)))", answer, re.IGNORECASE
        )
        if not formula:
            return f"{question} needs a formula of the form `O(...)`."
        factors = formula[1].upper()
        for name in ("WIDTH", "HEIGHT", "LENGTH", "MAX_LEN", "LEN(WORD)"):
            factors = factors.replace(name, name.removeprefix("MAX_")[0])
        if function == "extract" and re.fullmatch(r"\s*MIN\s*\(.*L.*", factors):
            continue  # the edge may come first, which is true as well
        if "".join(sorted(re.sub(r"[\s\d*×·X()]", "", factors))) != _GROWTH[function] or (
            "**" in factors
        ):
            return f"Think again about {question.removesuffix(',')}. Which of W, H and L matter?"
    return None


EXERCISES = [
    Exercise(
        "direction_from",
        lesson="03",
        prompt="""
        Write `direction_from(word_grid, word, position)`. If the word starts at `position` and runs
        in one of the four `ws.DIRECTIONS`, it returns that direction. If not, it returns `None`.

        In our grid, `direction_from(grid, "cat", (1, 0))` is `(0, 1)`, which is `ws.DOWN`.
        Use `ws.extract` to read the letters.
        """,
        model=direction_from,
        cases=_starts,
        pictures=lambda trial: [Picture(trial.args[0], marks=[Mark(trial.args[2])])],
        hints=[
            "`for direction in ws.DIRECTIONS:` gives you the four directions in turn.",
            "Extract as many letters as the word has, and compare them with the word.",
            "Return as soon as one matches. You know that none does only after the loop.",
        ],
        mistakes=[
            Mistake(
                "giving up inside the loop",
                "It tries only the first direction. `return None` belongs after the loop, not in"
                " an `else` inside it.",
                like=lambda grid, word, at: (
                    ws.RIGHT if direction_from(grid, word, at) == ws.RIGHT else None
                ),
            ),
            Mistake(
                "False in place of None",
                "When the word does not start here, return `None`.",
                when=lambda t: t.actual.returned is False,
            ),
            Mistake(
                "overlooking a match",
                "The word does start here. Do you try all four directions, and extract `len(word)`"
                " letters for each?",
                when=lambda t: t.actual.returned is None and not t.actual.problem,
            ),
        ],
    ),
    Exercise(
        "find",
        lesson="03",
        prompt="""
        Write `find(word_grid, word)`. If the word is in the grid, in one of the four directions,
        it returns a solution: the tuple `(position, direction)`, such as `((1, 0), (0, 1))`. If the
        word is there more than once, any one of its solutions will do. If it is not there, `find`
        returns `None`. Words are in lowercase, and may be as short as one letter.

        Use brute force, built on `extract`: try every start. The grid stays as it was.
        """,
        model=ws.find,
        cases=searches,
        judge=_judge_find,
        pictures=_find_pictures,
        banned=["wordsearch.find_all"],
        hints=[
            "You need every position: a loop over each `y`, and inside it a loop over each `x`.",
            "At each position, ask whether the word runs from there in any direction.",
            "On a match, return `((x, y), direction)`. Return `None` only after all of the loops.",
        ],
        mistakes=[
            Mistake(
                "something else in place of None",
                'For a missing word return `None` itself: not `False`, nor the string `"None"`.',
                when=lambda t: (
                    t.expected.returned is None
                    and t.actual.returned not in (None,)
                    and not (isinstance(t.actual.returned, tuple) and any(t.actual.returned))
                ),
            ),
            Mistake(
                "searching backwards too",
                "In this assignment a word runs in one of four directions, never left or straight"
                " up. Use `DIRECTIONS`, and look only for the word as it is spelt.",
                when=lambda t: (
                    t.actual.returned
                    and not t.expected.returned
                    and (
                        t.actual.returned[1] not in ws.DIRECTIONS
                        or t.actual.returned in occurrences(t.args[0], t.args[1][::-1])
                    )
                ),
            ),
            Mistake(
                "x and y swapped",
                "A position is `(x, y)`: the column, and then the row.",
                when=lambda t: (
                    (t.actual.returned[0][::-1], t.actual.returned[1]) in occurrences(*t.args)
                    and t.actual.returned[0][::-1] != t.actual.returned[0]
                ),
            ),
            Mistake(
                "a solution of the wrong shape",
                "A solution is a tuple of two tuples, the position first: `((x, y), direction)`.",
                when=lambda t: (
                    t.expected.returned
                    and t.actual.returned is not None
                    and not re.fullmatch(
                        r"\(\(\d+, \d+\), \([01], -?[01]\)\)", repr(t.actual.returned)
                    )
                ),
            ),
            Mistake(
                "skipping the last row",
                "`range(height)` already stops at the last row, so subtract nothing from it.",
                like=_find_only(lambda grid, x, y, way: y < len(grid) - 1),
            ),
            Mistake(
                "skipping the last column",
                "`range(width)` already stops at the last column, so subtract nothing from it.",
                like=_find_only(lambda grid, x, y, way: x < len(grid[0]) - 1),
            ),
            Mistake(
                "skipping the last row and column",
                "`range(n)` already stops at `n - 1`, so subtract nothing from it.",
                like=_find_only(lambda grid, x, y, way: x < len(grid[0]) - 1 and y < len(grid) - 1),
            ),
            Mistake(
                "width and height swapped",
                "`x` goes up to the width, and `y` up to the height. Square grids hide this.",
                like=_find_only(lambda grid, x, y, way: x < len(grid) and y < len(grid[0])),
            ),
            _skipping("`RIGHT`", ws.RIGHT),
            _skipping("`DOWN`", ws.DOWN),
            _skipping("`RIGHT_DOWN`", ws.RIGHT_DOWN),
            _skipping("`RIGHT_UP`", ws.RIGHT_UP),
            _skipping("diagonally", ws.RIGHT_DOWN, ws.RIGHT_UP),
            _skipping("any way but `RIGHT`", *ws.DIRECTIONS[1:]),
            Mistake(
                "using list.index",
                "`index` gives the *first* equal row or letter, which need not be the one that you"
                " are at. Count with `for y in range(height)` and `for x in range(width)`.",
                when=_starts_at_a_repeat,
            ),
            Mistake(
                "giving up too soon",
                "It returns `None` while there are starts left to try. Is `return None` inside a"
                " loop? Or does a shortcut on the word's length leave out a start? A word that is"
                " too long to go across may still go down.",
                when=lambda t: t.actual.returned is None and not t.actual.problem,
            ),
            Mistake(
                "accepting part of the word",
                "Every letter must match, and all of them must be on the grid. Compare the whole"
                " word with `==`.",
                when=lambda t: (
                    ws.extract(t.args[0], t.actual.returned[0], ws.RIGHT, 1) == t.args[1][0]
                ),
            ),
        ],
    ),
    Exercise(
        "show_solution",
        lesson="03",
        prompt="""
        Write `show_solution(word_grid, word)`. If the word is in the grid, it prints a heading with
        the word in capitals, and then the grid with the cells of one solution in capitals. For the
        word `"be"` on the rows `abc` and `def`:

        ```text
        BE can be found as below
        aBc
        dEf
        ```

        If the word is not there, it prints one line, with the word in lowercase:

        ```text
        cat is not found in this word search
        ```

        The text must be exact, with no blank lines. The grid itself stays as it was.
        """,
        model=ws.show_solution,
        cases=searches,
        gives="printed",
        judge=_judge_shown,
        pictures=_shown_pictures,
        hints=[
            "Call `find` first. If it gives `None`, print the one line, and you are done.",
            "Otherwise make a copy of the grid with `ws.copy_word_grid`, and change only the copy.",
            "From the solution's position, take `len(word)` steps, and put a capital in each cell.",
            "Print the heading, and let `ws.print_word_grid` print the copy.",
        ],
        mistakes=[
            Mistake(
                "changing the grid",
                "The capitals stay in the caller's grid, so the next search there would fail. Write"
                " them in a copy that shares no row with it.",
                when=lambda t: t.actual.args[0] != t.args[0],
            ),
            Mistake(
                "printing None",
                "`print_word_grid` does its own printing, and returns `None`. Call it without a"
                " `print` round it.",
                when=lambda t: t.actual.printed == t.expected.printed + "None\n",
            ),
            Mistake(
                "a blank line too many",
                "`print` already ends each line, so you need no `\\n` or `print()` of your own.",
                when=lambda t: (
                    _lines(t.actual.printed) == _lines(t.expected.printed)
                    and len(t.actual.printed) > len(t.expected.printed)
                ),
            ),
            Mistake(
                "a stray print",
                "The right lines are there, but so is something else. Take out any other `print`.",
                when=lambda t: set(_lines(t.expected.printed)) < set(_lines(t.actual.printed)),
            ),
            Mistake(
                "a different heading",
                "Compare the first lines letter by letter. Capitals, spaces and full stops count.",
                when=lambda t: _lines(t.actual.printed)[0] != _lines(t.expected.printed)[0],
            ),
            Mistake(
                "capitalising every equal letter",
                "Only one solution's cells get capitals. Choose them by position, not by letter.",
                when=_capitalises_every_equal_letter,
            ),
            Mistake(
                "too many capitals",
                "Only `len(word)` cells get capitals: those of one solution.",
                when=lambda t: _capitals(_shown_grid(t)) > len(t.args[1]),
            ),
            Mistake(
                "too few capitals",
                "Each of the word's cells needs one. `upper()` returns a new string, which you must"
                " store in the copy, and it is the copy that you print.",
                when=lambda t: (
                    t.expected.printed[0].isupper() and _capitals(_shown_grid(t)) < len(t.args[1])
                ),
            ),
            Mistake(
                "capitals in the wrong cells",
                "The cell at `(x, y)` is `grid[y][x]`. A step adds `dx` to `x`, and `dy` to `y`.",
                when=lambda t: [row.lower() for row in _shown_grid(t)] == _marked(t.args[0], []),
            ),
            Mistake(
                "no test for a missing word",
                "`find` gives `None` for a missing word. Test for that before you unpack it.",
                when=lambda t: t.actual.problem and "NoneType" in t.actual.problem.message,
            ),
        ],
    ),
    Exercise(
        "worst_case_calls",
        lesson="03",
        prompt="""
        Our grid is 7 wide and 5 high, and `dog` is not in it. How many times does a `find` that
        tries every start in every direction call `extract`, before it gives up? Write a number.
        """,
        model=140,
        explanation="There are 7 × 5 = 35 starts, and 4 directions from each.",
        hints=["How many starts are there?", "How many calls does it make at each start?"],
        mistakes=[
            Mistake(
                "forgetting the directions",
                "That is the number of starts. It makes more than one call at each.",
                when=lambda trial: trial.actual.returned == 35,
            ),
            Mistake(
                "counting letters",
                "That counts up to three letters for each call. Count only the calls.",
                when=lambda trial: trial.actual.returned == 420,
            ),
        ],
    ),
    Exercise(
        "big_o",
        lesson="03",
        prompt="""
        Give the worst-case big-O of four functions. The grid is `W` wide and `H` high, and `L` is
        the number of letters: `max_len` for `extract`, and the length of the word for `find`.
        Replace each `answer` with a formula and then your reason, such as
        `O(H), because it visits each row once`. The check reads the formula, and an instructor
        will read the reason.
        """,
        model=[
            "O(1), because len takes one step however long the list is",
            "O(W*H), because it copies each of the W cells in each of the H rows",
            "O(L), because it reads at most L cells",
            "O(W*H*L), because it makes 4 calls of extract at each of the W*H cells",
        ],
        stub='''
        Question1 = """answer"""  # get_size
        Question2 = """answer"""  # copy_word_grid
        Question3 = """answer"""  # extract
        Question4 = """answer"""  # find
        big_o = [Question1, Question2, Question3, Question4]
        ''',
        judge=_judge_big_o,
        hints=[
            "For each function, ask: if W doubled, would the work double? If H did? If L did?",
            "`len` takes one step. `list(row)` looks like one step, but it copies every item.",
            "Loops inside loops multiply, and so does a call inside a loop. Drop constants like 4.",
        ],
    ),
]
