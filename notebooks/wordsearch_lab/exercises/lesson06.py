"""Lesson 06: ordering, forward checking, cells as variables, and branch and bound."""

import random
import reprlib
from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

import wordsearch as ws
from wordsearch_lab.drawing.picture import Mark, Picture
from wordsearch_lab.exercises.form import Case, Exercise, Mistake, Trial
from wordsearch_lab.exercises.lesson05 import (
    all_but,
    endgames,
    is_consistent,
    placements_of,
    uncovered,
)
from wordsearch_lab.searching import feedback, puzzles, rules
from wordsearch_lab.searching.counting import Search, within_budget
from wordsearch_lab.searching.given import Domains, Placement, cells_of, with_word, without
from wordsearch_lab.searching.puzzles import words_of, written

BUDGET = 1_000  # nodes

# ---- What the lesson gives to the student


def domains_of(words: list[str]) -> Domains:
    """Return a dict from each word to all of its placements."""
    return {word: placements_of(word) for word in words}


def forward_search(
    grid: ws.Grid, domains: Domains, placed: list[Placement]
) -> list[Placement] | None:
    """Backtrack, but turn back as soon as any word has nowhere to go."""
    domains = narrow(domains, grid)
    if not domains:
        return None if uncovered(placed) else placed
    if [] in domains.values():
        return None
    word = list(domains)[0]
    for placement in domains[word]:
        rest = without(domains, word)
        answer = forward_search(with_word(grid, placement), rest, placed + [placement])
        if answer is not None:
            return answer
    return None


def words_needed(domains: Domains, placed: list[Placement]) -> int:
    """Return a number of further words below which the grid cannot be covered."""
    cells_left = len(uncovered(placed))
    lengths = sorted(len(word) for word in domains if domains[word])
    count = 0
    while cells_left > 0:
        if not lengths:
            return 999  # even all of them together are too short
        cells_left -= lengths.pop()
        count += 1
    return count


# ---- What the student writes


def longest_first(words: list[str]) -> list[str]:
    """Return a new list of the words, from the longest to the shortest."""
    return sorted(words, key=len, reverse=True)


def narrow(domains: Domains, grid: ws.Grid) -> Domains:
    """Return new domains that keep only the placements consistent with the grid."""
    narrowed = {}
    for word in domains:
        narrowed[word] = [p for p in domains[word] if is_consistent(grid, p)]
    return narrowed


def tightest(domains: Mapping[Any, list[Placement]]) -> list[Placement]:
    """Return the shortest of the dict's lists of placements."""
    return min(domains.values(), key=len)


def cell_domains(domains: Domains, placed: list[Placement]) -> dict[ws.Position, list[Placement]]:
    """Return a dict from each uncovered cell to the placements that would cover it."""
    covering: dict[ws.Position, list[Placement]] = {cell: [] for cell in sorted(uncovered(placed))}
    for word in domains:
        for placement in domains[word]:
            for cell in cells_of(placement):
                if cell in covering:
                    covering[cell].append(placement)
    return covering


def smart_search(
    grid: ws.Grid, domains: Domains, placed: list[Placement]
) -> list[Placement] | None:
    """Return the placements of a solution or None, branching on the tightest word or cell."""
    domains = narrow(domains, grid)
    variables = domains | cell_domains(domains, placed)
    if not variables:
        return placed
    for placement in tightest(variables):
        rest = without(domains, placement[0])
        answer = smart_search(with_word(grid, placement), rest, placed + [placement])
        if answer is not None:
            return answer
    return None


def fewest_words(
    grid: ws.Grid, domains: Domains, placed: list[Placement], limit: int
) -> list[Placement] | None:
    """Return the shortest solution that has at most limit words, or None if there is none."""
    domains = narrow(domains, grid)
    if len(placed) + words_needed(domains, placed) > limit:
        return None
    if not uncovered(placed):
        return placed
    best = None
    for placement in tightest(cell_domains(domains, placed)):
        rest = without(domains, placement[0])
        answer = fewest_words(with_word(grid, placement), rest, placed + [placement], limit)
        if answer is not None:
            best = answer
            limit = len(answer) - 1
    return best


def print_report(bank: list[str], placed: list[Placement], nodes: int, seconds: float) -> None:
    """Print the filled grid, the assignments in order, the unused words and the effort."""
    grid = ws.make_empty_grid(9, 9)
    for word, position, direction in placed:
        ws.do_add_word(grid, word.upper(), position, direction)
    ws.print_word_grid(grid)
    print()
    for word, (x, y), direction in placed:
        orientation = "H" if direction == ws.RIGHT else "V"
        print(f"{orientation},{y},{x}: {word.upper()}")
    used = {placement[0] for placement in placed}
    for word in bank:
        if word not in used:
            print(f"(N/A): {word.upper()}")
    print()
    print(f"Nodes expanded: {nodes}")
    print(f"Time: {seconds:.2f} seconds")


# ---- longest_first


def _judge_order(trial: Trial) -> str | None:
    (words,), ordered = trial.args, trial.actual.returned
    if not isinstance(ordered, list) or sorted(ordered) != sorted(words):
        return "It should give a list of the same words, each once."
    for earlier, later in zip(ordered, ordered[1:], strict=False):
        if len(earlier) < len(later):
            return f"`{earlier}` comes before `{later}`, which is longer."
    return None


LONGEST_FIRST = Exercise(
    "longest_first",
    """
    Write `longest_first(words)`. It returns a **new** list of the same words, with the longest
    first and the shortest last. Words of equal length may come in any order.
    """,
    longest_first,
    [(["ox", "planet", "cat"],), (["zoo", "bird", "ant", "keyboard", "wolf"],), ([],)],
    lambda chance: [(words_of(puzzles.random_solution(chance)),)],
    lesson="06",
    banned=feedback.READY_MADE,
    judge=_judge_order,
    hints=[
        "`sorted` returns a new list, and its `key` says what to compare.",
        "`key=len` puts the shortest first, and `reverse=True` turns the order round.",
    ],
    mistakes=[
        Mistake(
            "calling the key",
            "`key` takes the function itself, which `sorted` then calls on each word. Write"
            " `key=len`, with no brackets.",
            lambda trial: trial.actual.problem and "not callable" in trial.actual.problem.message,
        ),
        Mistake(
            "emptying the list",
            "Taking words out of `words` takes them out of the caller's list too. Work on a copy,"
            " or let `sorted` do it all.",
            lambda trial: len(trial.actual.args[0]) < len(trial.args[0]),
        ),
        Mistake(
            "sorting in place",
            "`words.sort()` reorders the caller's list and returns `None`. Use `sorted(words)`.",
            lambda trial: trial.actual.args != trial.args,
        ),
        Mistake(
            "shortest first",
            "That is the right order backwards. Add `reverse=True`.",
            like=lambda words: sorted(words, key=len),
        ),
        Mistake(
            "alphabetical order",
            "Without `key=len`, `sorted` compares the words' letters, not their lengths.",
            lambda trial: (
                sorted(trial.args[0]) in (trial.actual.returned, trial.actual.returned[::-1])
            ),
        ),
    ],
)


# ---- narrow and cell_domains

_CAT = [("cat", (0, 0), ws.RIGHT), ("cat", (0, 0), ws.DOWN), ("cat", (4, 4), ws.RIGHT)]
_OX = [("ox", (1, 0), ws.RIGHT), ("ox", (0, 0), ws.RIGHT)]


def _judge_domains(trial: Trial) -> str | None:
    expected, actual = trial.expected.returned, trial.actual.returned
    if not isinstance(actual, dict):
        return f"It should give a dict, not `{reprlib.repr(actual)}`."
    if extra := [key for key in actual if key not in expected]:
        return f"The dict should not have the key `{extra[0]!r}`."
    for key, domain in expected.items():
        if key not in actual:
            return f"The dict lacks the key `{key!r}`."
        if fault := feedback.judge_placements(domain, actual[key], f"The value for `{key!r}`"):
            return fault
    return None


def _dropped_an_empty_list(trial: Trial) -> bool:
    expected, actual = trial.expected.returned, trial.actual.returned
    return bool(actual.keys() == {key for key in expected if expected[key]} != expected.keys())


def _midgames(chance: random.Random) -> Iterator[tuple[Domains, ws.Grid, list[Placement]]]:
    """Yield the domains of the last few words of a search, before its latest word narrows them."""
    for words_left in (3, 6):
        solution = puzzles.random_solution(chance)
        placed = solution[words_left:]
        domains = narrow(domains_of(words_of(solution[:words_left])), written(placed[3:]))
        yield domains, written(placed), placed


NARROW = Exercise(
    "narrow",
    """
    Write `narrow(domains, grid)`. It returns a **new** dict with the same words as keys, in which
    each word keeps only those of its placements that are consistent with the grid. A word with
    none left stays in the dict, with an empty list: that is the news we are waiting for.

    Leave `domains` and its lists as they were, since the search needs them again when it backs up.
    """,
    narrow,
    [
        ({"cat": _CAT}, written([("o", (1, 0), ws.RIGHT)])),
        ({"cat": _CAT, "ox": _OX}, written([("ox", (1, 0), ws.RIGHT)])),
        ({"cat": _CAT, "ox": _OX}, written([("x", (8, 0), ws.RIGHT)])),
        ({"cat": _CAT[:1]}, written([])),
        ({}, written([])),
    ],
    lambda chance: [(domains, grid) for domains, grid, _ in _midgames(chance)],
    lesson="06",
    banned=feedback.READY_MADE,
    judge=_judge_domains,
    pictures=lambda trial: [feedback.board(trial.args[1], "given")],
    call=lambda case: f"{feedback.grid_code(case[1])}\nnarrow({case[0]}, example)",
    hints=[
        "Start with an empty dict, and loop with `for word in domains`.",
        "For each word, build a new list of those placements in `domains[word]` that pass"
        " `is_consistent(grid, placement)`, and store it under that word even if it is empty.",
    ],
    mistakes=[
        Mistake(
            "changing the old domains",
            "A placement that is ruled out now is needed again once the search takes this word"
            " back. Build a new dict of new lists: `dict(domains)` still shares the old lists.",
            lambda trial: trial.actual.args[0] != trial.args[0],
        ),
        Mistake(
            "dropping a word that has no place",
            "Keep the word, with an empty list. Without it, the search would think it was placed.",
            _dropped_an_empty_list,
        ),
        Mistake(
            "starting again from every placement",
            "Filter `domains[word]`, not `placements_of(word)`. What was ruled out stays out.",
            like=lambda domains, grid: narrow(domains_of(list(domains)), grid),
        ),
    ],
)


def _cell_cases(_chance: random.Random) -> Iterator[Case]:
    cap = [("cap", (7, 5), ws.DOWN)]
    fun = [("fun", (7, 4), ws.DOWN), ("fun", (3, 6), ws.RIGHT)]  # the first starts on a covered f
    yield {"cap": cap}, all_but("cap")
    yield {"cap": cap, "fun": fun}, all_but("cap", "hum")
    yield {"cap": cap, "hum": []}, all_but("cap", "hum")
    yield {"fun": fun}, all_but()
    yield {}, []


def _cell_pictures(trial: Trial) -> list[Picture]:
    counts = [Mark(cell, label=str(len(ways))) for cell, ways in trial.expected.returned.items()]
    placed = trial.args[1]
    return [feedback.board(written(placed), "ways to cover each cell", placed, *counts)]


CELL_DOMAINS = Exercise(
    "cell_domains",
    """
    Write `cell_domains(domains, placed)`. It returns a dict whose keys are the cells in
    `uncovered(placed)`, and no others. The value for a cell is the list, in any order, of all the
    placements in `domains` that cover it. A cell that none covers gets an empty list.
    """,
    cell_domains,
    _cell_cases,
    lambda chance: [(domains, placed) for domains, _, placed in _midgames(chance)],
    lesson="06",
    banned=feedback.READY_MADE,
    judge=_judge_domains,
    pictures=_cell_pictures,
    hints=[
        "First give every uncovered cell an empty list of its own.",
        "Then go through each word, each of its placements, and each cell in `cells_of(placement)`."
        " That is far quicker than looking through all the placements once for every cell.",
        "If the cell is a key of your dict, append the placement to its list. If not, skip it.",
    ],
    mistakes=[
        Mistake(
            "cells that are already covered",
            "A placement may cross cells that other words cover. Those need no decision, so skip"
            " any cell that is not in `uncovered(placed)`.",
            lambda trial: (
                trial.actual.problem.error == "KeyError"
                if trial.actual.problem
                else trial.actual.returned.keys() - trial.expected.returned.keys()
            ),
        ),
        Mistake(
            "dropping a cell that nothing covers",
            "Such a cell is a dead end, and the search must hear of it. Start by giving every"
            " uncovered cell an empty list.",
            _dropped_an_empty_list,
        ),
        Mistake(
            "one list shared by every cell",
            "Every key points to the very same list, as the rows did in lesson 01. Make a new `[]`"
            " for each cell.",
            lambda trial: len(set(map(id, trial.actual.returned.values()))) == 1,
        ),
        Mistake(
            "only the first letter's cell",
            "A placement covers every cell in `cells_of(placement)`, and not just its first.",
            lambda trial: (
                len(trial.earlier) == 0
                and list(map(bool, trial.actual.returned.values())).count(True) == 1
            ),
        ),
    ],
)


# ---- tightest


def _judge_tightest(trial: Trial) -> str | None:
    (domains,), chosen = trial.args, trial.actual.returned
    if chosen not in domains.values():
        return "It should give one of the dict's lists of placements."
    if len(chosen) > len(trial.expected.returned):
        return f"That list has {len(chosen)}, and there is one with {len(trial.expected.returned)}."
    return None


def _tightest_cases(chance: random.Random) -> Iterator[Case]:
    for domains, _grid, placed in _midgames(chance):
        yield (domains,)
        yield (domains | cell_domains(domains, placed),)
    yield (domains_of(["cat", "ox"]),)


TIGHTEST = Exercise(
    "tightest",
    """
    Write `tightest(domains)`. Of all the lists in the dict, it returns the shortest: the list
    itself, not its key. An empty list is the shortest of all, and in a tie any will do. The dict is
    never empty. Look only at its values, because soon the keys will not all be words.
    """,
    tightest,
    [
        ({"ox": _OX, "cat": _CAT[1:2]},),
        ({"ox": _OX, "cat": _CAT},),
        ({"cat": _CAT, "planet": [], "ox": _OX},),
        ({"cat": _CAT[:2], "ox": _OX},),
        ({"cat": _CAT, (1, 0): _OX, (0, 1): _CAT[1:2]},),
    ],
    _tightest_cases,
    lesson="06",
    banned=feedback.READY_MADE,
    judge=_judge_tightest,
    hints=["`domains.values()` gives the lists.", "`min` takes a `key`, just as `sorted` does."],
    mistakes=[
        Mistake(
            "returning the key",
            "The search will loop over what you return, so give it the list of placements.",
            lambda trial: trial.actual.returned in trial.args[0],
        ),
        Mistake(
            "skipping an empty list",
            "An empty list is the best find of all: the search has nothing to try, and turns back.",
            lambda trial: trial.expected.returned == [] and trial.actual.returned,
        ),
        Mistake(
            "not comparing lengths",
            "Compare the lists by their lengths, with `key=len`, and take the smallest.",
            lambda trial: trial.actual.returned in trial.args[0].values(),
        ),
    ],
)


# ---- smart_search and fewest_words


def _drive(search: Search, grid: ws.Grid, words: list[str], *rest: Any) -> Any:
    """A case holds just the words, so that the call that feedback shows is short."""
    return within_budget(BUDGET, search, grid, domains_of(words), *rest)


def _call(name: str, case: Case) -> str:
    grid, words, *rest = case
    arguments = ", ".join([f"domains_of({words})", *map(repr, rest)])
    return f"{feedback.grid_code(grid)}\n{name}(example, {arguments})"


def _smart_cases(_chance: random.Random) -> Iterator[Case]:
    yield from endgames()
    for name in ("easy", "hard"):
        yield *puzzles.lesson_puzzle(name), []
    # No word has this hint's letter. Its cell says so at once; the words take thousands of nodes.
    yield written([("j", (4, 4), ws.RIGHT)]), puzzles.lesson_puzzle("hard")[1], []


def _own_puzzles(chance: random.Random) -> Iterator[Case]:
    for _ in range(2):
        solution = puzzles.random_solution(chance)
        yield puzzles.random_hints(chance, solution, 14), words_of(solution), []


_UNNARROWED = Mistake(
    "words that clash",
    "Begin each call with `domains = narrow(domains, grid)`, and give the inner call"
    " `with_word(grid, placement)`, so that later words see this one.",
    lambda trial: (
        "and that" in (rules.fault_in(trial.actual.returned, *_puzzle(trial), True) or "")
    ),
)
_WORD_KEPT = Mistake(
    "a placed word left in the domains",
    "The inner call must lose the word that was just placed: give it"
    " `without(domains, placement[0])`, and the new list `placed + [placement]`.",
    feedback.placed_twice,
)
_FIRST_WORD = Mistake(
    "still taking the first word",
    "The tightest list need not be the first word's, and there may be no word left at all. Take"
    " the word from each placement, inside the loop: it is `placement[0]`.",
    lambda trial: trial.actual.problem and "list(domains)" in trial.actual.problem.line,
)
_NOTHING_TO_CHOOSE = Mistake(
    "choosing when nothing is left",
    "`tightest` needs at least one variable. Test whether the search is finished before you ask.",
    lambda trial: trial.actual.problem and "empty" in trial.actual.problem.message,
)
_BRANCHING_MISTAKES = [
    _WORD_KEPT,
    _FIRST_WORD,
    *feedback.SEARCH_MISTAKES,
    _UNNARROWED,
    _NOTHING_TO_CHOOSE,
]


def _puzzle(trial: Trial) -> tuple[ws.Grid, list[str]]:
    grid, words, placed = trial.args[:3]
    return grid, [*words_of(placed), *words]


SMART_SEARCH = Exercise(
    "smart_search",
    f"""
    Write `smart_search(grid, domains, placed)`. Like `forward_search`, it narrows the domains, and
    returns the placements of a whole solution or `None`. But it branches on the **tightest
    variable of all**, whether that is a word still to place or a cell still to cover. It has
    succeeded when there is no variable of either kind left.

    Any valid solution passes, within {BUDGET:,} nodes (calls of `smart_search`) for a puzzle. One
    of the puzzles has no solution, and only the cells can show that in time.
    """,
    smart_search,
    _smart_cases,
    _own_puzzles,
    lesson="06",
    banned=feedback.READY_MADE,
    seconds=20,
    drive=_drive,
    judge=feedback.judge_search,
    pictures=feedback.search_pictures,
    call=partial(_call, "smart_search"),
    hints=[
        "Copy `forward_search`, and change its name in both places. Keep the line that narrows.",
        "`variables = domains | cell_domains(domains, placed)` is one dict with both kinds. If it"
        " is empty, return `placed`.",
        "Loop over `tightest(variables)`. If that list is empty the loop does nothing, so dead ends"
        " need no test of their own.",
        "A cell's placements belong to different words, so find the word inside the loop: the"
        " inner call gets `without(domains, placement[0])`.",
    ],
    mistakes=[
        *_BRANCHING_MISTAKES,
        Mistake(
            "not branching on the tightest word or cell",
            "At every node, choose with `tightest` among the words and the cells together. Make"
            " sure that the inner call is to `smart_search`, and not still to `forward_search`.",
            feedback.too_slow,
        ),
        Mistake(
            "stopping too soon",
            "The search has succeeded only when no word is left to place and no cell is left to"
            " cover. A word can lie wholly inside another, so neither follows from the other.",
            lambda trial: rules.as_placements(trial.actual.returned),
        ),
        Mistake(
            "missing a solution",
            "Return `placed` when no variable is left, and pass up any answer that an inner call"
            " finds. After a `None`, go on to the next placement.",
            feedback.missed_a_solution,
        ),
    ],
    explanation="""
    Some placement in the tightest list must be in any solution: a word has to go somewhere, and a
    cell has to be covered by something. So trying that one list misses nothing.
    """,
)


def _decoy_cases(_chance: random.Random) -> Iterator[Case]:
    solution = sorted(puzzles.example_solution(), key=lambda placement: len(placement[0]))
    *placed, (word, _position, _direction) = solution
    filled, size = written(solution), len(solution)
    yield filled, ["quiz"], solution, size
    yield filled, ["quiz", word], placed, size + 5
    yield filled, ["quiz"], placed, size + 5
    yield filled, [word], placed, size - 1
    yield filled, ["quiz"], solution, size - 1
    # Whichever end of a list the search starts from, one of these leads it to the halves first.
    yield filled, [word[:4], word[4:], word], placed, size + 5
    yield filled, [word, word[:4], word[4:]], placed, size + 5
    yield filled, [word[:4], word, word[4:]], placed, size + 5
    grid, bank = puzzles.lesson_puzzle("decoys")
    yield grid, bank, [], len(bank)
    yield written([]), bank, [], 10  # the ten longest words are too short, as the bound can tell


def _own_decoy_puzzle(chance: random.Random) -> Iterator[Case]:
    solution = puzzles.random_solution(chance)
    bank = words_of(solution) + puzzles.random_decoys(chance, solution)
    yield puzzles.random_hints(chance, solution, 24), chance.sample(bank, len(bank)), [], len(bank)


FEWEST_WORDS = Exercise(
    "fewest_words",
    f"""
    Write `fewest_words(grid, domains, placed, limit)`. Words may now be left out. Of all the ways
    to extend `placed` so that it covers every cell, it returns one with the fewest placements. If
    each way has more than `limit` placements in all, or there is no way, it returns `None`.

    Start from your `smart_search`, and make three changes:

    1. **Branch** on cells alone. A word with nowhere to go is just a decoy.
    2. **Bound**: after narrowing, give up if the words placed plus `words_needed` is over `limit`.
    3. When an inner call finds an answer, remember it and **carry on**, with a `limit` that only a
       shorter answer can meet.

    Any shortest solution passes, within {BUDGET:,} nodes (calls of `fewest_words`) for a puzzle.
    """,
    fewest_words,
    _decoy_cases,
    _own_decoy_puzzle,
    lesson="06",
    banned=feedback.READY_MADE,
    seconds=20,
    drive=_drive,
    judge=partial(feedback.judge_search, decoys=True),
    pictures=feedback.search_pictures,
    call=partial(_call, "fewest_words"),
    hints=[
        "After narrowing come two tests. First the bound, `len(placed) + words_needed(domains,"
        " placed) > limit`, which gives `None`. Then: if no cell is uncovered, return `placed`.",
        "Set `best = None`, loop over `tightest(cell_domains(domains, placed))`, and return `best`"
        " after the loop.",
        "Inside the loop, when `answer` is not `None`, set `best = answer` and"
        " `limit = len(answer) - 1`. Later inner calls get the new limit, so whatever they return"
        " is better still.",
    ],
    mistakes=[
        *_BRANCHING_MISTAKES,
        Mistake(
            "searching without the bound",
            "Return `None` as soon as `len(placed) + words_needed(domains, placed)` is over"
            " `limit`. Lower the limit after each answer, and branch on the tightest cell.",
            feedback.too_slow,
        ),
        Mistake(
            "going over the limit",
            "Test the bound before you accept a covered grid, and count the words already placed.",
            lambda trial: len(trial.actual.returned) > trial.args[3],
        ),
        Mistake(
            "settling for a longer answer",
            "The first answer need not be the shortest, nor the last. Keep it in `best`, set"
            " `limit = len(answer) - 1`, and let the loop finish.",
            lambda trial: len(trial.actual.returned) > len(trial.expected.returned),
        ),
        Mistake(
            "refusing an answer at the limit",
            "Once no cell is uncovered, `placed` is an answer, even with words left over. Exactly"
            " `limit` words are allowed, so the bound's test is `>`, not `>=`.",
            lambda trial: len(trial.args[2]) == trial.args[3] and feedback.missed_a_solution(trial),
        ),
        Mistake(
            "missing a solution",
            "A decoy may have nowhere to go, so choose among the cells alone. Return `best` after"
            " the loop, and do not let a later `None` overwrite it.",
            feedback.missed_a_solution,
        ),
    ],
    explanation="""
    `words_needed` never guesses too high, so a branch that is cut off holds nothing within the
    limit. When the loop ends, every other branch has been searched or ruled out, and that is the
    proof that `best` is the shortest.
    """,
)


# ---- print_report


def _report_cases(_chance: random.Random) -> Iterator[Case]:
    solution = puzzles.example_solution()
    yield sorted(words_of(solution)), solution, 19, 0.5
    yield ["zebra", *words_of(solution), "piano"], solution[::-1], 1234, 1.5078125


def _own_report(chance: random.Random) -> Iterator[Case]:
    solution = puzzles.random_solution(chance)
    bank = words_of(solution) + puzzles.random_decoys(chance, solution)
    yield chance.sample(bank, len(bank)), solution, chance.randrange(20, 999), chance.random()


def _first_difference(trial: Trial) -> tuple[int, str, str] | None:
    """Return the number of the first line that is wrong, what it should be, and what it is."""
    expected, actual = (
        [line.rstrip() for line in outcome.printed.rstrip().split("\n")] + ["(the end)"]
        for outcome in (trial.expected, trial.actual)
    )
    pairs = enumerate(zip(expected, actual, strict=False), 1)
    return next(
        ((number, right, given) for number, (right, given) in pairs if right != given), None
    )


def _judge_report(trial: Trial) -> str | None:
    if difference := _first_difference(trial):
        right, given = (f"`{line[:60]}`" if line else "blank" for line in difference[1:])
        return f"Line {difference[0]} should be {right}, and it is {given}."
    return None


def _lines(trial: Trial) -> tuple[str, str]:
    return (_first_difference(trial) or (0, "", ""))[1:]


PRINT_REPORT = Exercise(
    "print_report",
    """
    Write `print_report(bank, placed, nodes, seconds)`. It prints three parts, with a blank line
    between one and the next:

    1. The nine rows of the filled grid, in capitals. `placed` is a solution, so it fills them all.
    2. A line for each placement, in order: `H` (across) or `V` (down), then the **row**, then the
       **column** of its first letter. Then a line for each unused word, in the bank's order.
    3. The nodes, and the time to two decimal places, which `f"{seconds:.2f}"` gives.

    For `("oriental", (1, 0), ws.RIGHT)` and the unused word `stride`, parts 2 and 3 would be:

    ```text
    H,0,1: ORIENTAL
    (N/A): STRIDE

    Nodes expanded: 1067
    Time: 0.25 seconds
    ```
    """,
    print_report,
    _report_cases,
    _own_report,
    lesson="06",
    banned=feedback.READY_MADE,
    gives="printed",
    judge=_judge_report,
    hints=[
        "For the grid, start from `ws.make_empty_grid(9, 9)`, and write in each `word.upper()` with"
        " `ws.do_add_word`. Then `ws.print_word_grid` prints it.",
        "`for word, (x, y), direction in placed:` unpacks each placement. The row is `y`.",
        'An f-string leaves no stray spaces: `print(f"H,{y},{x}: {word.upper()}")`. For the unused'
        " words, first make the set of the words in `placed`.",
    ],
    mistakes=[
        Mistake(
            "small letters",
            "The grid and the words are in capitals: use `.upper()`.",
            lambda trial: _lines(trial)[0] == _lines(trial)[1].upper(),
        ),
        Mistake(
            "column before row",
            "A position is `(x, y)`, but the report gives the row first, and the row is `y`.",
            lambda trial: (
                _lines(trial)[0][:2] == _lines(trial)[1][:2] in ("H,", "V,")
                and _lines(trial)[0][2:5] == _lines(trial)[1][4:1:-1]
            ),
        ),
        Mistake(
            "stray spaces",
            "`print(a, b)` puts a space between its parts. An f-string gives you exact control.",
            lambda trial: _lines(trial)[0].replace(" ", "") == _lines(trial)[1].replace(" ", ""),
        ),
        Mistake(
            "a time without two decimal places",
            '`round` drops a last zero, so 0.50 prints as 0.5. Use `f"{seconds:.2f}"`.',
            lambda trial: all(line.startswith("Time: ") for line in _lines(trial)),
        ),
        Mistake(
            "placed words listed as unused",
            "`placed` holds whole placements, so `word in placed` is never true. First make the set"
            " of their words, each of which is `placement[0]`.",
            lambda trial: _lines(trial)[1].lower() in [f"(n/a): {p[0]}" for p in trial.args[1]],
        ),
        Mistake(
            "unused words left out",
            "After the placements, print a line for each word of the bank that is not in `placed`.",
            lambda trial: _lines(trial)[0].startswith("(N/A)") and not _lines(trial)[1],
        ),
    ],
)

EXERCISES = [
    LONGEST_FIRST,
    NARROW,
    TIGHTEST,
    CELL_DOMAINS,
    SMART_SEARCH,
    FEWEST_WORDS,
    PRINT_REPORT,
]
