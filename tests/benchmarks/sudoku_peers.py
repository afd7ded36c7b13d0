"""The word sudoku as a Boolean model, for OR-Tools' CP-SAT and for CaDiCaL.

There is a Boolean for each placement and one for each letter in each cell. Placements that
contradict a hint are left out of the model, which favours the peers.
"""

from collections import defaultdict
from itertools import combinations

from ortools.sat.python import cp_model
from pysat.card import CardEnc, EncType
from pysat.solvers import Cadical195

from sudoku_families import BOXES, LINES, PEERS


def _model(rows, bank, new_boolean):
    """Return Booleans: by word, by covered cell, at most one of each group, and implications."""
    hints = {cell: letter for cell, letter in enumerate("".join(rows)) if letter != "_"}
    banned = {(peer, letter) for cell, letter in hints.items() for peer in PEERS[cell]} - {
        *hints.items()
    }
    holds = defaultdict(new_boolean)
    by_word, by_cell, implications = {word: [] for word in bank}, [[] for _ in range(81)], []
    for word in bank:
        for line in LINES:
            for start in range(10 - len(word)):
                pairs = list(zip(line[start:], word, strict=False))
                if all(hints.get(c, a) == a and (c, a) not in banned for c, a in pairs):
                    placed = new_boolean()
                    by_word[word].append(placed)
                    for cell, letter in pairs:
                        by_cell[cell].append(placed)
                        implications.append((placed, holds[cell, letter]))
    letters = sorted(set("".join(bank)))
    groups = [[(cell, letter) for letter in letters] for cell in range(81)]
    groups += [[(cell, letter) for cell in unit] for unit in LINES + BOXES for letter in letters]
    exclusive = [[holds[pair] for pair in group if pair in holds] for group in groups]
    return list(by_word.values()), by_cell, exclusive, implications


def cp_sat(rows, bank, decoys, seconds=60):
    """Return how many words CP-SAT places, with one worker, or None if it has no proved answer."""
    model = cp_model.CpModel()
    by_word, by_cell, exclusive, implications = _model(rows, bank, lambda: model.new_bool_var(""))
    for placements in by_word:
        (model.add_at_most_one if decoys else model.add_exactly_one)(placements)
    for placements in by_cell:
        model.add_bool_or(placements)
    for group in exclusive:
        model.add_at_most_one(group)
    for placed, holds in implications:
        model.add_implication(placed, holds)
    if decoys:
        model.minimize(sum(placed for placements in by_word for placed in placements))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.max_time_in_seconds = seconds
    if solver.solve(model) != cp_model.OPTIMAL:
        return None
    return round(solver.objective_value) if decoys else len(bank)


def cadical(rows, bank):
    """Return how many words CaDiCaL places, which is all of them, or None if it cannot."""
    top = 0

    def new_boolean():
        nonlocal top
        top += 1
        return top

    by_word, by_cell, exclusive, implications = _model(rows, bank, new_boolean)
    clauses = by_word + by_cell + [[-placed, holds] for placed, holds in implications]
    for group in by_word + exclusive:
        if len(group) <= 9:
            clauses += [[-a, -b] for a, b in combinations(group, 2)]
        else:
            counter = CardEnc.atmost(group, 1, top_id=top, encoding=EncType.seqcounter)
            clauses += counter.clauses
            top = max(top, counter.nv)
    with Cadical195(bootstrap_with=clauses) as solver:
        return len(bank) if solver.solve() else None
