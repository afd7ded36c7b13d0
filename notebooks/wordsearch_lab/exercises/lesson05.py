"""Lesson 05: a word sudoku as variables, domains and constraints, solved by backtracking."""

import math
import random
from collections.abc import Iterator
from functools import partial
from typing import Any

import wordsearch as ws
from wordsearch_lab.drawing.picture import Mark, Picture
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.searching import feedback, puzzles, rules
from wordsearch_lab.searching.counting import within_budget
from wordsearch_lab.searching.feedback import board
from wordsearch_lab.searching.given import Placement, cells_of, with_word
from wordsearch_lab.searching.puzzles import EVERY_CELL, words_of, written

BUDGET = 10_000  # nodes


def placements_of(word: str) -> list[Placement]:
    """Return every placement of the word, across or down, that stays on a 9x9 grid."""
    placements = []
    for line in range(9):
        for start in range(10 - len(word)):
            placements.append((word, (start, line), ws.RIGHT))
            placements.append((word, (line, start), ws.DOWN))
    return placements


def letters_seen(grid: ws.Grid, position: ws.Position) -> set[str]:
    """Return the set of letters in the row, the column and the box of the position."""
    x, y = position
    left, top = x - x % 3, y - y % 3
    seen = set(grid[y])
    for row in grid:
        seen.add(row[x])
    for row in grid[top : top + 3]:
        seen.update(row[left : left + 3])
    return seen - {"?"}


def is_consistent(grid: ws.Grid, placement: Placement) -> bool:
    """Return True if the placement changes no letter and repeats none, and False if not."""
    word, position, direction = placement
    if not ws.can_add_word(grid, word, position, direction):
        return False
    for step, (x, y) in enumerate(cells_of(placement)):
        if grid[y][x] == "?" and word[step] in letters_seen(grid, (x, y)):
            return False
    return True


def uncovered(placed: list[Placement]) -> set[ws.Position]:
    """Return the set of positions that none of these placements covers."""
    cells = {(x, y) for x in range(9) for y in range(9)}
    for placement in placed:
        cells -= set(cells_of(placement))
    return cells


def backtrack(grid: ws.Grid, words: list[str], placed: list[Placement]) -> list[Placement] | None:
    """Return placed plus a placement for each of the words, or None if that cannot be done."""
    if not words:
        return None if uncovered(placed) else placed
    for placement in placements_of(words[0]):
        if is_consistent(grid, placement):
            answer = backtrack(with_word(grid, placement), words[1:], placed + [placement])
            if answer is not None:
                return answer
    return None


# ---- formulation

_FORMULATION = {"variables": "B", "domain": "D", "constraints": "EGI"}


def _chosen(trial: Trial, key: str) -> set[str]:
    """Return the letters given for a key, whether as a string, a list or a set, in either case."""
    return {letter for letter in "".join(trial.actual.returned[key]).upper() if letter.isalpha()}


def _judge_formulation(trial: Trial) -> str | None:
    answer = trial.actual.returned
    if not isinstance(answer, dict) or not answer.keys() >= _FORMULATION.keys():
        return 'It should be a dict with the keys `"variables"`, `"domain"` and `"constraints"`.'
    wrong = [key for key, right in _FORMULATION.items() if _chosen(trial, key) != set(right)]
    return f'Think again about `"{wrong[0]}"`.' if wrong else None


FORMULATION = Exercise(
    "formulation",
    """
    We want a search in which **one step writes one whole word**. State word sudoku in those terms:
    fill in the dict with letters from this table. The variables and the domain take one letter
    each. The constraints take several, as in `"XYZ"`.

    | Things | Rules |
    |:--|:--|
    | **A** the 81 cells | **E** no letter repeats in a row, a column or a box |
    | **B** the words of the bank | **F** no two words share a cell |
    | **C** the letters a to z | **G** words agree with the hints and with each other |
    | **D** the starts and directions that fit the grid | **H** every row spells a word |
    | | **I** every cell is covered by a word |
    """,
    _FORMULATION,
    lesson="05",
    stub='formulation = {"variables": "", "domain": "", "constraints": ""}',
    judge=_judge_formulation,
    hints=[
        "A variable is something that you make one decision about. What do you pick up, and what"
        " do you then decide about it?",
        "The domain is the list of possible answers to that decision.",
        "Three of E to I are constraints. Test each against the solved puzzle above.",
    ],
    mistakes=[
        Mistake(
            "cells as the variables",
            "Cells and letters is a fair way to state the puzzle, but one step would then write"
            " one letter. What does one step write here?",
            lambda trial: _chosen(trial, "variables") == {"A"},
        ),
        Mistake(
            "letters as the domain",
            "A word's letters are known from the start. What is still to be decided about it?",
            lambda trial: _chosen(trial, "domain") == {"C"},
        ),
        Mistake(
            "a rule that the puzzle does not have",
            "Look at the solved puzzle again. Words do cross there, and most rows spell nothing.",
            lambda trial: _chosen(trial, "constraints") & {"F", "H"},
        ),
        Mistake(
            "a rule left out",
            "There are three constraints: one about repeats, one about crossings, one about gaps.",
            lambda trial: _chosen(trial, "constraints") < set("EGI"),
        ),
    ],
    explanation="""
    Each word needs one decision, so the words are the variables. The decision is where the word
    goes, so its domain is its starts and directions. "Every word is placed once" needs no
    constraint, because every variable gets exactly one value.
    """,
)


# ---- placements_of


def _given_placements(trial: Trial) -> list[Placement]:
    return rules.as_placements(trial.actual.returned) or []


def _domain_pictures(trial: Trial) -> list[Picture]:
    expected, actual = trial.expected.returned, _given_placements(trial)
    extra = [placement for placement in actual if placement not in expected]
    missing = [placement for placement in expected if placement not in actual]
    stroke = rules.capsule(extra[0], "bad") if extra else rules.capsule(missing[0], "good")
    title = "one that does not belong" if extra else "one that is missing"
    return [Picture(written([]), [stroke], title=title, boxes=True)]


PLACEMENTS_OF = Exercise(
    "placements_of",
    """
    Write `placements_of(word)`. It returns the word's domain: a list, in any order, of every
    `(word, (x, y), direction)` that keeps the whole word on the 9×9 grid, where the direction is
    `ws.RIGHT` or `ws.DOWN`. Hints play no part yet. A word has from 2 to 9 letters.

    Before you start: how many placements has a word of nine letters? And one of eight?
    """,
    placements_of,
    [("labyrinth",), ("keyboard",), ("planet",), ("cat",), ("ox",)],
    lambda chance: [(word,) for word in words_of(puzzles.random_solution(chance))[:5]],
    lesson="05",
    banned=feedback.READY_MADE,
    judge=lambda trial: feedback.judge_placements(
        trial.expected.returned, trial.actual.returned, "The list"
    ),
    pictures=_domain_pictures,
    hints=[
        "Start with the words that go across. They can be in any of the nine rows. What is the"
        " largest x at which a word of 9 letters can start? Of 8? Of `len(word)`?",
        "Loop over every y and every x. Going across, the word fits if `x + len(word) <= 9`.",
        "Going down, it fits if `y + len(word) <= 9`. Use two separate `if`s, since a cell can be"
        " the start of both, and append a tuple such as `(word, (x, y), ws.RIGHT)`.",
    ],
    mistakes=[
        Mistake(
            "the wrong form of placement",
            "A placement has three parts, and the second is a pair: `(word, (x, y), ws.RIGHT)`.",
            lambda trial: trial.actual.returned and not _given_placements(trial),
        ),
        Mistake(
            "diagonal words",
            "`ws.DIRECTIONS` has the diagonals too. A sudoku uses only `ws.RIGHT` and `ws.DOWN`.",
            lambda trial: {way for _, _, way in _given_placements(trial)} - rules.WAYS.keys(),
        ),
        Mistake(
            "running off the grid",
            "Going across, x is limited and y is free. Going down, it is the other way round. The"
            " last letter is `len(word) - 1` steps from the first, and must be at 8 or less.",
            lambda trial: any(max(cells_of(p)[-1]) > 8 for p in _given_placements(trial)),
        ),
        Mistake(
            "only one direction",
            "A word can go across or down, and one cell can be the start of both.",
            lambda trial: (
                len({way for _, _, way in _given_placements(trial)}) == 1
                or len(_given_placements(trial)) == len(trial.expected.returned) - 1
            ),
        ),
        Mistake(
            "stopping one cell short",
            "A word may end in the last row or column: nine letters fit exactly, from 0 to 8.",
            lambda trial: trial.actual.returned == [],
        ),
    ],
)


# ---- letters_seen


def _grid_with(**letters: ws.Position) -> ws.Grid:
    return written([(letter, position, ws.RIGHT) for letter, position in letters.items()])


def _seen_cases(chance: random.Random) -> Iterator[Case]:
    grid = puzzles.random_hints(chance, puzzles.random_solution(chance), 45)
    return ((grid, position) for position in chance.sample(EVERY_CELL, 30))


def _units_missed(trial: Trial) -> set[str]:
    """Return which of the row, the column and the box hold letters that the answer lacks."""
    grid, position = trial.args
    lacking = trial.expected.returned - trial.actual.returned
    cells = [(x, y) for x, y in EVERY_CELL if grid[y][x] in lacking]
    return {ws._shared_unit(position, cell) for cell in cells} - {""}


def _seen_pictures(trial: Trial) -> list[Picture]:
    grid, position = trial.args
    seen = [Mark(cell, "muted") for cell in EVERY_CELL if ws._shared_unit(position, cell)]
    return [board(grid, f"what {position} sees", (), *seen, Mark(position))]


LETTERS_SEEN = Exercise(
    "letters_seen",
    """
    Write `letters_seen(grid, position)`. It returns the **set** of letters that stand anywhere in
    the position's row, its column or its 3×3 box, the position itself included. A blank, `"?"`, is
    not a letter.
    """,
    letters_seen,
    [
        (_grid_with(r=(7, 1)), (4, 1)),
        (_grid_with(c=(4, 7)), (4, 1)),
        (_grid_with(b=(3, 2)), (4, 1)),
        (_grid_with(b=(6, 3), o=(7, 4), z=(5, 4), y=(7, 6)), (8, 5)),
        (_grid_with(a=(0, 6), b=(2, 8), c=(0, 0), r=(8, 6), z=(1, 5), y=(3, 7)), (0, 6)),
        (_grid_with(), (8, 8)),
        (written(puzzles.example_solution()), (4, 4)),
    ],
    _seen_cases,
    lesson="05",
    banned=feedback.READY_MADE,
    pictures=_seen_pictures,
    hints=[
        "Start with `seen = set()`, and add to it in three steps: the row, the column, the box.",
        "The row is `grid[y][i]` and the column is `grid[i][x]`, for each `i` in `range(9)`.",
        "The box's top left cell is `(x // 3 * 3, y // 3 * 3)`. Loop over three rows and three"
        ' columns from there. Last, take out the blank: `return seen - {"?"}`.',
    ],
    mistakes=[
        Mistake(
            "removing a blank that is not there",
            '`seen.remove("?")` fails when there is no blank. `seen - {"?"}` always works.',
            lambda trial: trial.actual.problem and trial.actual.problem.error == "KeyError",
        ),
        Mistake(
            "counting blanks",
            'A `"?"` is not a letter. Take it out at the end, with `seen - {"?"}`.',
            lambda trial: "?" in trial.actual.returned,
        ),
        Mistake(
            "x and y swapped",
            "The row of `(x, y)` is `grid[y]`, and its column is `grid[i][x]` for every `i`.",
            like=lambda grid, position: letters_seen(grid, position[::-1]),
        ),
        Mistake(
            "the wrong box",
            "Boxes start at 0, 3 and 6, so round x and y down to one of those: `x // 3 * 3`. The"
            " box is the three rows and three columns from there, and the row still comes first.",
            lambda trial: _units_missed(trial) == {"box"},
        ),
        Mistake(
            "missing the row or the column",
            "Look at all nine cells of the row, `grid[y][i]`, and of the column, `grid[i][x]`.",
            _units_missed,
        ),
    ],
)


# ---- is_consistent

_CAT = ("cat", (2, 1), ws.RIGHT)


def _consistency_cases(chance: random.Random) -> Iterator[Case]:
    solution = puzzles.random_solution(chance)
    grid = puzzles.random_hints(chance, solution, 20)
    for placement in solution:
        yield grid, placement
        yield from ((grid, other) for other in chance.sample(placements_of(placement[0]), 3))


def _judge_consistency(trial: Trial) -> str | None:
    if trial.actual.returned is trial.expected.returned:
        return None
    if not isinstance(trial.actual.returned, bool):
        return "It should give `True` or `False`."
    clash = rules.clash_of(*trial.args)
    return f"Here {rules.told(trial.args[1])} {clash.reason if clash else 'breaks no rule'}."


def _reason(trial: Trial) -> str:
    """Return the rule broken by a placement that the answer let through."""
    clash = rules.clash_of(*trial.args)
    return clash.reason if clash and trial.actual.returned is True else ""


def _consistency_pictures(trial: Trial) -> list[Picture]:
    grid, placement = trial.args
    clash = rules.clash_of(grid, placement)
    stroke = rules.capsule(placement, "bad" if clash else "good")
    marks = [Mark(clash.cell)] if clash and clash.cell else []
    return [Picture(grid, [stroke], marks, f"trying {placement[0]}", boxes=True)]


IS_CONSISTENT = Exercise(
    "is_consistent",
    """
    A placement is **consistent** with a grid if the word could be written there without changing
    a letter, and without repeating one in a row, a column or a box. Write
    `is_consistent(grid, placement)`, which returns `True` or `False` and leaves the grid as it was.

    Use `ws.can_add_word`, `cells_of` and your `letters_seen`. You may assume that the placement
    stays on the grid, and that the word itself repeats no letter. Take care at a crossing: a letter
    that is already in the very cell where the word needs it is not a repeat.
    """,
    is_consistent,
    [
        (_grid_with(), _CAT),
        (_grid_with(o=(3, 1)), _CAT),
        (_grid_with(c=(8, 1)), _CAT),
        (_grid_with(a=(3, 1)), _CAT),
        (_grid_with(a=(3, 7)), _CAT),
        (_grid_with(t=(5, 0)), _CAT),
        (_grid_with(c=(4, 0), t=(2, 6), a=(0, 2)), _CAT),
        (_grid_with(c=(2, 1), t=(4, 8)), _CAT),
        (_grid_with(t=(7, 4)), ("cat", (1, 2), ws.DOWN)),
        (_grid_with(t=(1, 4), a=(7, 2)), ("cat", (1, 2), ws.DOWN)),
    ],
    _consistency_cases,
    lesson="05",
    banned=feedback.READY_MADE,
    judge=_judge_consistency,
    pictures=_consistency_pictures,
    call=lambda case: f"{feedback.grid_code(case[0])}\nis_consistent(example, {case[1]})",
    hints=[
        "Unpack first: `word, position, direction = placement`. If `ws.can_add_word` says no, you"
        " can return `False` at once.",
        "Then take the letters one by one. With `cells = cells_of(placement)`, the letter"
        " `word[step]` goes in `cells[step]`.",
        "Only a letter that goes into a blank is new, so only that can be a repeat. Return `False`"
        ' if the cell holds `"?"` and the letter is in `letters_seen`. After the loop, `True`.',
    ],
    mistakes=[
        Mistake(
            "overwriting a letter",
            "Ask `ws.can_add_word` first: it refuses a word that would change a letter.",
            lambda trial: _reason(trial).startswith("needs"),
        ),
        Mistake(
            "missing a repeat",
            "Test every letter of the word, each against `letters_seen` from its own cell."
            " `return True` belongs after the loop, once every letter has passed.",
            lambda trial: _reason(trial).startswith("repeats"),
        ),
        Mistake(
            "refusing a legal crossing",
            "A cell that already holds the right letter sees that letter, but nothing new is"
            " written there. Test for repeats only where the cell is blank.",
            lambda trial: (
                trial.actual.returned is False
                and any(trial.args[0][y][x] != "?" for x, y in cells_of(trial.args[1]))
            ),
        ),
    ],
)


# ---- uncovered


def all_but(*words: str) -> list[Placement]:
    """Return the placements of the example solution, less those of these words."""
    return [placement for placement in puzzles.example_solution() if placement[0] not in words]


def _uncovered_cases(chance: random.Random) -> Iterator[Case]:
    solution = puzzles.random_solution(chance)
    return ((solution[start:],) for start in (0, 1, 2, 5, 10))


def _judge_uncovered(trial: Trial) -> str | None:
    expected, actual = trial.expected.returned, trial.actual.returned
    if not isinstance(actual, set | frozenset):
        return "It should give a set of positions."
    if extra := sorted(actual - expected, key=repr):
        return f"The set has `{extra[0]!r}`, which is not an uncovered cell."
    return f"The set lacks `{min(expected - actual)}`." if expected - actual else None


def _uncovered_pictures(trial: Trial) -> list[Picture]:
    (placed,) = trial.args
    holes = map(Mark, sorted(trial.expected.returned))
    return [board(written(placed), "the uncovered cells", placed, *holes)]


UNCOVERED = Exercise(
    "uncovered",
    """
    Write `uncovered(placed)`. Given a list of placements, it returns the **set** of all positions
    `(x, y)` on the 9×9 grid that none of them covers. With no placements that is all 81, and for a
    solution it is the empty set.
    """,
    uncovered,
    [
        (all_but("cap"),),
        (all_but("hum", "bow"),),
        ([],),
        ([("cat", (2, 1), ws.RIGHT), ("map", (3, 0), ws.DOWN)],),
    ],
    _uncovered_cases,
    lesson="05",
    banned=feedback.READY_MADE,
    judge=_judge_uncovered,
    pictures=_uncovered_pictures,
    hints=[
        "Begin with the set of all 81 positions, and take cells away.",
        "For each placement, `set(cells_of(placement))` is what to take away, and `-` does it.",
    ],
    mistakes=[
        Mistake(
            "removing a cell twice",
            "Where words cross, a cell is taken away twice, and `remove` fails the second time."
            " `cells - {cell}` and `cells.discard(cell)` do not mind.",
            lambda trial: trial.actual.problem and trial.actual.problem.error == "KeyError",
        ),
        Mistake(
            "returning the covered cells",
            "These are the cells that the words do cover. Take them away from the set of all 81.",
            like=lambda placed: set(EVERY_CELL) - uncovered(placed),
        ),
        Mistake(
            "a result thrown away",
            "No cell was taken away. `cells - other` makes a new set and leaves `cells` as it was,"
            " so store the result: `cells = cells - other`.",
            lambda trial: trial.actual.returned == set(EVERY_CELL),
        ),
        Mistake(
            "only one placement counted",
            "Every placement takes its cells away from the same set, so make that set before the"
            " loop, and return it after.",
            lambda trial: (
                isinstance(trial.actual.returned, set)
                and len(trial.args[0]) > 1
                and len(trial.actual.returned) >= 72
            ),
        ),
    ],
)


# ---- backtrack


def endgames() -> Iterator[tuple[ws.Grid, list[str], list[Placement]]]:
    """Yield puzzles that are all but solved, with and without a solution."""
    solution = sorted(puzzles.example_solution(), key=lambda placement: len(placement[0]))
    shortest, filled = solution[0][0], written(solution)
    yield filled, [], solution
    yield written(solution[1:]), [shortest], solution[1:]
    yield filled, [], solution[1:]  # hints fill the gap, but no word covers it
    yield written(solution[1:]), ["quiz"], solution[1:]
    yield filled, [solution[-1][0][1:4]], solution  # a word that lies wholly inside another
    for count in (2, 3, 5):
        yield written(solution[count:]), words_of(solution[:count]), solution[count:]


def _backtrack_cases(_chance: random.Random) -> Iterator[Case]:
    yield from endgames()
    for name in ("warmup", "easy"):
        yield *puzzles.lesson_puzzle(name), []


def _own_puzzles(chance: random.Random) -> Iterator[Case]:
    """Yield two puzzles, each with just enough hints that no order of search can pass the budget.

    No level of the tree has more nodes than there are ways to pick one placement for each word.
    """
    for _ in range(2):
        solution = puzzles.random_solution(chance)
        words, cells = words_of(solution), chance.sample(EVERY_CELL, 81)
        domains = list(map(placements_of, words))
        for count in range(25, 82):
            grid = puzzles.hints_at(cells[:count], solution)
            domains = [[p for p in domain if is_consistent(grid, p)] for domain in domains]
            if len(words) * math.prod(map(len, domains)) < BUDGET:
                break
        yield grid, words, []


def _returned(trial: Trial) -> Any:
    return trial.actual.returned


BACKTRACK = Exercise(
    "backtrack",
    f"""
    Write `backtrack(grid, words, placed)`. `placed` lists the placements made so far, `grid` has
    them written in, and `words` are still to be placed. Return the placements of a whole solution,
    those in `placed` included, or `None` if there is no solution from here.

    - If no words are left, `placed` is a solution only if it leaves no cell uncovered.
    - Otherwise try each consistent placement of the first word, and call `backtrack` for the rest.

    Any valid solution passes. Each call of `backtrack` is one *node* of the search, and the check
    allows {BUDGET:,} nodes for a puzzle, which is plenty.
    """,
    backtrack,
    _backtrack_cases,
    _own_puzzles,
    lesson="05",
    banned=feedback.READY_MADE,
    seconds=15,
    drive=partial(within_budget, BUDGET),
    judge=feedback.judge_search,
    pictures=feedback.search_pictures,
    call=lambda case: f"{feedback.grid_code(case[0])}\nbacktrack(example, {case[1]}, {case[2]})",
    hints=[
        "It has the shape of `fill_row`: first the case with nothing left to do, then a loop over"
        " the choices, and last `return None`.",
        "The choices are those of `placements_of(words[0])` that pass `is_consistent`.",
        "After a choice, the smaller problem is"
        " `backtrack(with_word(grid, placement), words[1:], placed + [placement])`.",
        "Keep that call's result in a variable. If it is not `None`, return it. If it is `None`, do"
        " nothing: the loop goes on to the next placement, and that is the backtracking.",
    ],
    mistakes=[
        *feedback.SEARCH_MISTAKES,
        Mistake(
            "a search that does not shrink",
            "Each call should place just one word, `words[0]`, and pass on `words[1:]` with a grid"
            " that has the word written in. A loop over all the words tries every order of them.",
            feedback.too_slow,
        ),
        Mistake(
            "no case for the end",
            "When `words` is empty there is no `words[0]`. Deal with that case first, and return"
            " `placed` if it covers every cell.",
            lambda trial: (
                not trial.args[1]
                and trial.actual.problem is not None
                and trial.actual.problem.error == "IndexError"
            ),
        ),
        Mistake(
            "not noticing a solution",
            "When no words are left and `uncovered(placed)` is empty, `placed` is the answer.",
            lambda trial: not trial.args[1] and feedback.missed_a_solution(trial),
        ),
        Mistake(
            "forgetting the covering rule",
            "Placing every word is not enough. Before you return `placed`, test that"
            " `uncovered(placed)` is empty. A hint fills its cell, but does not cover it.",
            lambda trial: not trial.args[1] and rules.holes_in(_returned(trial)),
        ),
        Mistake(
            "dropping the answer",
            "It misses a solution that is one word away. Make sure that it places `words[0]`, and"
            " returns what the inner call finds. `return None` belongs after the loop, for when"
            " every placement has failed.",
            lambda trial: len(trial.args[1]) == 1 and feedback.missed_a_solution(trial),
        ),
        Mistake(
            "not backtracking",
            "When the inner call gives `None`, go on to the next placement: do not return yet."
            " That try needs the grid and the words as they were, so pass on new ones, made by"
            " `with_word` and `words[1:]`, and change neither.",
            feedback.missed_a_solution,
        ),
        Mistake(
            "words that clash",
            "Try only placements that pass `is_consistent`, and give the inner call"
            " `with_word(grid, placement)`, so that later words see this one.",
            lambda trial: "and that" in (feedback.judge_search(trial) or ""),
        ),
    ],
    explanation="""
    Nothing is ever rubbed out. Each call gets a grid and lists of its own, so when a call fails,
    its caller still holds the state from before that word, and simply tries the next placement.
    """,
)

EXERCISES = [FORMULATION, PLACEMENTS_OF, LETTERS_SEEN, IS_CONSISTENT, UNCOVERED, BACKTRACK]
