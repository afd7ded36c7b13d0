"""The helpers that lessons 05 and 06 give to the student, who sees them in the notebooks."""

import wordsearch as ws

Placement = tuple[str, ws.Position, ws.Direction]
Domains = dict[str, list[Placement]]  # each word not yet placed, with the places still open to it


def cells_of(placement: Placement) -> list[ws.Position]:
    """Return the positions that the placement covers, from its first letter to its last."""
    word, (x, y), (dx, dy) = placement
    return [(x + step * dx, y + step * dy) for step in range(len(word))]


def with_word(grid: ws.Grid, placement: Placement) -> ws.Grid:
    """Return a new grid that has the placement written in."""
    word, position, direction = placement
    new_grid = ws.copy_word_grid(grid)
    ws.do_add_word(new_grid, word, position, direction)
    return new_grid


def without(domains: Domains, word: str) -> Domains:
    """Return new domains that leave the word out."""
    return {other: domains[other] for other in domains if other != word}
