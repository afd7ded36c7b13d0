"""Every place where a word can still go, and why it cannot go in the others."""

from collections import defaultdict
from typing import Any

import wordsearch as ws
from wordsearch_lab.demos.arguments import checked_grid, checked_word
from wordsearch_lab.demos.controls import CellSliders, button, direction_menu, row, text_box
from wordsearch_lab.demos.frame import Demo, Frame
from wordsearch_lab.demos.placing import TRIES, attempt, places_for
from wordsearch_lab.drawing.layout import CROWD, lay_out
from wordsearch_lab.drawing.picture import Mark, Picture
from wordsearch_lab.drawing.wording import direction_name

_ARROWS = {ws.RIGHT: "→", ws.DOWN: "↓", ws.RIGHT_DOWN: "↘", ws.RIGHT_UP: "↗"}


def build(grid: Any = ("d????", "?orat", "??ga?", "??c??"), word: Any = "bat") -> Demo:
    """Return controls that try a word anywhere in the grid, and add it where it fits."""
    start = checked_grid(grid)
    grid = ws.copy_word_grid(start)
    typed = text_box("Word", checked_word(word))
    cell, direction = CellSliders(grid), direction_menu()
    for position, way in places_for(grid, typed.value)[:1]:
        cell.move_to(position)
        direction.value = way

    def view() -> Frame:
        try:
            word = checked_word(typed.value)
        except ws.PuzzleError:
            add.disabled = True
            raise
        place = (cell.position, direction.value)
        add.disabled = not ws.can_add_word(grid, word, *place)
        return _frame(grid, word, place)

    def add_word() -> None:
        with demo.all_at_once():
            if not add.disabled:  # a click can be on its way while the place changes
                ws.do_add_word(grid, checked_word(typed.value), cell.position, direction.value)

    def start_again() -> None:
        with demo.all_at_once():
            grid[:] = ws.copy_word_grid(start)

    add = button("Add it here", add_word)
    controls = [typed, cell.x, cell.y, direction, row(add, button("Start again", start_again))]
    demo = Demo("Where can the word go?", view, controls, cell.move_to)
    return demo


def _frame(grid: ws.Grid, word: str, place: ws.Solution) -> Frame:
    places = places_for(grid, word)
    arrows: dict[ws.Position, str] = defaultdict(str)
    for position, direction in places:
        arrows[position] += _ARROWS[direction]
    stroke, clashes, verdict = attempt(grid, word, place)
    has_arrows = len(arrows) <= CROWD
    starts = [Mark(position, "muted", label * has_arrows) for position, label in arrows.items()]
    starts = [mark for mark in starts if not clashes or mark.position != clashes[0].position]
    total = len(grid) * len(grid[0]) * len(ws.DIRECTIONS)
    lines = [f"`{word}` at `{place[0]}` going `{direction_name(place[1])}`. {verdict}"]
    if places:
        all_miss = (1 - len(places) / total) ** TRIES
        chance = "under 1%" if all_miss < 0.01 else f"{all_miss:.0%}"
        signs = "arrows" if has_arrows else "shaded cells"
        lines.append(f"The {signs} show where it can start: {len(places):,} of {total:,} places.")
        lines.append(f"The chance that {TRIES} random tries all miss them is {chance}.")
    else:
        lines.append(f"It fits in none of the {total:,} places.")
    return Frame(lay_out(Picture(grid, [stroke], starts + clashes), border=1), "\n".join(lines))
