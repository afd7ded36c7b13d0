"""Answers to lessons 05 and 06 as students write them: right in many styles, and wrong."""

import ast
import inspect

import nbformat

from support import ROOT
from wordsearch_lab.exercises import built_in
from wordsearch_lab.exercises.cells import stub_of

NOTEBOOKS = {"05": "05_word_sudoku.ipynb", "06": "06_smarter_search.ipynb"}


def lesson(number):
    return nbformat.read(ROOT / "notebooks" / NOTEBOOKS[number], 4)


def given_functions(number):
    """Return the source of each function that the notebook defines outside its answer cells."""
    return {
        node.name: ast.get_source_segment(cell.source, node)
        for cell in lesson(number).cells
        if cell.cell_type == "code" and "wordsearch" not in cell.metadata
        for node in ast.parse(cell.source).body
        if isinstance(node, ast.FunctionDef)
    }


def model(name):
    """Return the model answer under the stub's own heading, which has no type hints."""
    exercise = built_in()[name]
    if not callable(exercise.model):
        return f"{name} = {exercise.model!r}"
    source = inspect.getsource(exercise.model)
    body = source.splitlines()[ast.parse(source).body[0].body[0].lineno - 1 :]
    return "\n".join([stub_of(exercise).splitlines()[0], *body])


def altered(name, *changes):
    """Return the model answer with each old text replaced by the new text that follows it."""
    source = model(name)
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in source, old
        source = source.replace(old, new)
    return source


def program(name, answer):
    """Return the answer, after the notebook's own functions and right answers to the rest."""
    number = built_in()[name].lesson
    others = [model(n) for n, e in built_in().items() if e.lesson == number and n != name]
    given = given_functions(number).values()
    return "\n\n".join(["import random\nimport wordsearch as ws", *given, *others, answer])


SHUFFLE = "def shuffled(items):\n    return random.sample(list(items), len(items))\n"

RIGHT = {
    "backtrack": {
        "values backwards": altered("backtrack", "(words[0]):", "(words[0])[::-1]:"),
        "values shuffled": SHUFFLE
        + altered("backtrack", "placements_of(words[0])", "shuffled(placements_of(words[0]))"),
        "last word first": altered("backtrack", "words[0]", "words[-1]", "[1:]", "[:-1]"),
        "writing in place and rubbing out": """
def backtrack(grid, words, placed):
    if len(words) == 0:
        return placed if len(uncovered(placed)) == 0 else None
    word = words.pop(0)
    for p in placements_of(word):
        if is_consistent(grid, p):
            blanks = [(x, y) for x, y in cells_of(p) if grid[y][x] == "?"]
            ws.do_add_word(grid, *p)
            placed.append(p)
            if backtrack(grid=grid, words=words, placed=placed):
                return placed
            placed.pop()
            for x, y in blanks:
                grid[y][x] = "?"
    words.insert(0, word)
""",
        "a stack and no recursion": """
def backtrack(grid, words, placed):
    stack = [(grid, 0, placed)]
    while stack:
        grid, n, placed = stack.pop()
        if n == len(words):
            if not uncovered(placed):
                return placed
            continue
        for p in placements_of(words[n]):
            if is_consistent(grid, p):
                stack.append((with_word(grid, p), n + 1, [p] + placed))
""",
        "through a helper": """
def try_it(grid, p, words, placed):
    if is_consistent(grid, p):
        return backtrack(with_word(grid, p), words, placed + [p])

def backtrack(grid, words, placed):
    if words == []:
        return None if uncovered(placed) else placed
    answers = (try_it(grid, p, words[1:], placed) for p in placements_of(words[0]))
    return next(filter(None, answers), None)
""",
    },
    "smart_search": {
        "ties and values shuffled": SHUFFLE
        + altered(
            "smart_search",
            "tightest(variables)",
            "shuffled(min(shuffled(variables.values()), key=len))",
        ),
        "cells win ties, values backwards": altered(
            "smart_search",
            "domains | cell_domains(domains, placed)",
            "cell_domains(domains, placed) | domains",
            "tightest(variables)",
            "reversed(tightest(variables))",
        ),
        "an inner function that narrows twice": """
def smart_search(grid, domains, placed):
    def go(grid, domains, placed):
        domains = narrow(domains, grid)
        lists = list(domains.values()) + list(cell_domains(domains, placed).values())
        if lists == []:
            return placed
        for p in sorted(min(lists, key=len)):
            child = with_word(grid, p)
            answer = go(child, narrow(without(domains, p[0]), child), placed + [p])
            if answer:
                return answer
    return go(grid, domains, placed)
""",
    },
    "fewest_words": {
        "values shuffled": SHUFFLE
        + altered(
            "fewest_words",
            "tightest(cell_domains(domains, placed))",
            "shuffled(min(shuffled(cell_domains(domains, placed).values()), key=len))",
        ),
        "short words first, and ties allowed": altered(
            "fewest_words",
            "tightest(cell_domains(domains, placed))",
            "sorted(tightest(cell_domains(domains, placed)), key=lambda p: len(p[0]))",
            "len(answer) - 1",
            "len(answer)",
        ),
        "one best for the whole search": """
def fewest_words(grid, domains, placed, limit):
    best = None
    def go(grid, domains, placed):
        nonlocal best, limit
        domains = narrow(domains, grid)
        if len(placed) + words_needed(domains, placed) <= limit:
            cells = cell_domains(domains, placed)
            if not cells:
                best, limit = placed, len(placed) - 1
                return
            for p in tightest(cells):
                go(with_word(grid, p), without(domains, p[0]), placed + [p])
    go(grid, domains, placed)
    return best
""",
    },
    "placements_of": {
        "cell by cell": """
def placements_of(word):
    cells = [(x, y) for x in range(9) for y in range(9)]
    every = [(word, cell, way) for way in (ws.DOWN, ws.RIGHT) for cell in cells]
    return [p for p in every if ws.can_add_word(ws.make_empty_grid(9, 9), *p)]
"""
    },
    "formulation": {
        "lists and small letters": "formulation = dict(variables='b', domain=['D'],"
        " constraints='i, g, e')"
    },
    "longest_first": {"other ties": "def longest_first(w):\n    return sorted(w, key=len)[::-1]"},
    "narrow": {"backwards": altered("narrow", "in domains[word]", "in domains[word][::-1]")},
    "tightest": {
        "other ties": altered("tightest", "domains.values()", "[*domains.values()][::-1]")
    },
    "print_report": {"a last blank line": model("print_report") + "\n    print()"},
}


def _formulation(variables, domain, constraints):
    answer = {"variables": variables, "domain": domain, "constraints": constraints}
    return f"formulation = {answer}"


# The exercise, the mistake that should be named, and the changes that make it from the model.
_CHANGES = [
    ("placements_of", "stopping one cell short", "10 - len", "9 - len"),
    ("placements_of", "running off the grid", "10 - len", "11 - len"),
    ("placements_of", "running off the grid", "(line, start), ws.DOWN", "(start, line), ws.DOWN"),
    ("placements_of", "diagonal words", "ws.DOWN", "ws.RIGHT_DOWN"),
    ("placements_of", "only one direction", "placements.append((word, (line", "((word, (line"),
    ("placements_of", "the wrong form of placement", "(word, (", "(("),
    ("letters_seen", "counting blanks", ' - {"?"}', ""),
    ("letters_seen", "x and y swapped", "x, y = position", "y, x = position"),
    ("letters_seen", "the wrong box", "x - x % 3, y - y % 3", "x // 3, y // 3"),
    ("letters_seen", "missing the row or the column", "seen.add(row[x])", "pass"),
    ("is_consistent", "refusing a legal crossing", 'grid[y][x] == "?" and ', ""),
    ("is_consistent", "overwriting a letter", "not ws.can_add_word", "False and ws.can_add_word"),
    ("is_consistent", "missing a repeat", "    return True", "        return True"),
    ("is_consistent", "missing a repeat", "(grid, (x, y))", "(grid, position)"),
    ("uncovered", "removing a cell twice",
     "cells -= set(", "list(map(cells.remove, ", "t))", "t)))"),
    ("uncovered", "only one placement counted", "    return cells", "        return cells"),
    ("backtrack", "forgetting the covering rule", "None if uncovered(placed) else ", ""),
    ("backtrack", "no case for the end", "if not words", "if False"),
    ("backtrack", "not noticing a solution", "None if uncovered(placed) else placed", "None"),
    ("backtrack", "answering with True or False", "else placed", "else True"),
    ("backtrack", "returning the grid", "else placed", "else grid"),
    ("backtrack", "dropping the answer", "return answer", "pass"),
    ("backtrack", "not backtracking", "if answer is not None", "if True"),
    ("backtrack", "not backtracking",
     "with_word(grid, placement)", "ws.do_add_word(grid, *placement) or grid"),
    ("backtrack", "a word placed twice",
     "placed + [placement]", "placed.append(placement) or placed"),
    ("backtrack", "a search that does not shrink", "with_word(grid, placement)", "grid"),
    ("backtrack", "words that clash", "is_consistent(grid, placement)", "True"),
    ("longest_first", "shortest first", ", reverse=True", ""),
    ("longest_first", "alphabetical order", "key=len, ", ""),
    ("longest_first", "sorting in place", "sorted(words, ", "words.sort("),
    ("longest_first", "sorting in place",
     "sorted(words, ", "words.sort(", "True)", "True) or words"),
    ("narrow", "changing the old domains", "narrowed = {}", "narrowed = domains"),
    ("narrow", "dropping a word that has no place",
     "return narrowed", "return {w: p for w, p in narrowed.items() if p}"),
    ("narrow", "starting again from every placement", "in domains[word]", "in placements_of(word)"),
    ("tightest", "returning the key",
     "domains.values(), key=len", "domains, key=lambda k: len(domains[k])"),
    ("tightest", "skipping an empty list", "domains.values()", "filter(None, domains.values())"),
    ("tightest", "not comparing lengths", ", key=len", ""),
    ("cell_domains", "cells that are already covered", "if cell in covering", "if True"),
    ("cell_domains", "one list shared by every cell",
     "{cell: [] for cell in sorted(uncovered(placed))}", "dict.fromkeys(uncovered(placed), [])"),
    ("cell_domains", "only the first letter's cell", "cells_of(placement)", "[placement[1]]"),
    ("cell_domains", "dropping a cell that nothing covers",
     "return covering", "return {c: p for c, p in covering.items() if p}"),
    ("smart_search", "not branching on the tightest word or cell",
     "tightest(variables)", "tightest(domains or variables)"),
    ("smart_search", "not branching on the tightest word or cell",
     "answer = smart_search", "answer = forward_search"),
    ("smart_search", "stopping too soon", "if not variables", "if not domains"),
    ("smart_search", "stopping too soon", "if not variables", "if not uncovered(placed)"),
    ("smart_search", "choosing when nothing is left", "if not variables", "if False"),
    ("smart_search", "words that clash", "domains = narrow(domains, grid)", "pass"),
    ("smart_search", "missing a solution", "if answer is not None", "if True"),
    ("fewest_words", "searching without the bound", " + words_needed(domains, placed)", ""),
    ("fewest_words", "going over the limit", "> limit", "> 99"),
    ("fewest_words", "refusing an answer at the limit", "> limit", ">= limit"),
    ("fewest_words", "settling for a longer answer", "best = answer", "return answer"),
    ("fewest_words", "settling for a longer answer", "limit = len(answer) - 1", "pass"),
    ("fewest_words", "missing a solution", "tightest(cell", "tightest(domains | cell"),
    ("print_report", "column before row", "{y},{x}", "{x},{y}"),
    ("print_report", "small letters", "word.upper()", "word"),
    ("print_report", "stray spaces", "{y},{x}", "{y}, {x}"),
    ("print_report", "unused words left out", "if word not in used", "if False"),
    ("print_report", "a time without two decimal places", "seconds:.2f", "round(seconds, 2)"),
    ("print_report", "placed words listed as unused", "not in used", "not in placed"),
    ("letters_seen", "removing a blank that is not there",
     'seen - {"?"}', 'seen.remove("?") or seen'),
    ("uncovered", "a result thrown away", "cells -= ", "cells - "),
    ("backtrack", "a word placed twice", "words[1:]", "words"),
    ("longest_first", "calling the key", "key=len", "key=len(words)"),
    ("longest_first", "emptying the list", "(words, ", "([words.pop() for _ in words[:]], "),
    ("smart_search", "a placed word left in the domains", "placement[0]", "placement"),
    ("smart_search", "still taking the first word",
     "    for placement in", "    word = list(domains)[0]\n    for placement in",
     "placement[0]", "word"),
    ("fewest_words", "going over the limit",
     "    if len(placed) +", "    if uncovered(placed) and len(placed) +"),
]  # fmt: skip

WRONG = [
    *((name, mistake, altered(name, *changes)) for name, mistake, *changes in _CHANGES),
    ("formulation", "cells as the variables", _formulation("A", "C", "EGI")),
    ("formulation", "letters as the domain", _formulation("B", "C", "EGI")),
    ("formulation", "a rule that the puzzle does not have", _formulation("B", "D", "EFGI")),
    ("formulation", "a rule left out", _formulation("B", "D", "EG")),
]
