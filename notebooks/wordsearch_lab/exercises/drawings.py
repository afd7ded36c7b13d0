"""Judging a turtle's drawing by its ink, whatever moves the turtle made to put it there."""

from collections import Counter
from collections.abc import Callable
from itertools import islice
from typing import Any

from wordsearch import Position
from wordsearch_lab.drawing.ink import Ink, ink_of, paper
from wordsearch_lab.drawing.scene import Scene, captioned
from wordsearch_lab.exercises.form import Case, Outcome, Trial

CELL = 40
START = (-30, 30)  # an answer must work wherever the last one left the pen
_MOST_INK = 20_000

Line = tuple[Position, Position]


def record(draw: Callable[..., object], *args: Any) -> dict[str, list[Any]]:
    """Call draw with a new turtle, and return its lines, and each text with its point."""
    from svg_turtle import SvgTurtle  # which loads tkinter, and only this lesson needs that

    pen = SvgTurtle()
    pen.penup()
    pen.goto(START)
    pen.pendown()
    draw(pen, *args)
    lines, texts = [], []
    for ink in islice(ink_of(pen), _MOST_INK):
        points = [(round(x), round(y)) for x, y in ink.points]
        if ink.text:
            texts.append((ink.text, points[0]))
        elif ink.is_line and points[0] != points[1]:
            lines.append((min(points), max(points)))
    return {"lines": _joined(lines), "texts": texts}


def _joined(lines: list[Line]) -> list[Line]:
    """Return the lines in order, with level or upright ones that meet or overlap made into one."""
    joined = sorted({line for line in lines if is_slanted(line)})
    for fixed in (1, 0):
        runs: list[Line] = []
        straight = [(a, b) for a, b in lines if a[fixed] == b[fixed]]
        for start, end in sorted(straight, key=lambda line: (line[0][fixed], line)):
            if runs and runs[-1][1][fixed] == start[fixed] and start <= runs[-1][1]:
                runs[-1] = (runs[-1][0], max(runs[-1][1], end))
            else:
                runs.append((start, end))
        joined += runs
    return joined


def is_slanted(line: Line) -> bool:
    """Return whether the line is neither level nor upright."""
    return line[0][0] != line[1][0] and line[0][1] != line[1][1]


def call_of(name: str) -> Callable[[Case], str]:
    """Return what words a case as code that repeats `record` and shows the drawing."""
    start = f"pen = SvgTurtle()\npen.penup()\npen.goto{START}\npen.pendown()\n"
    return lambda case: f'{start}{name}(pen, {", ".join(map(repr, case))})\nshow("turtle", pen)'


def lines(outcome: Outcome) -> list[Line]:
    """Return the lines of a recorded drawing."""
    return list(outcome.returned["lines"])


def written(outcome: Outcome) -> list[tuple[Position | None, str]]:
    """Return each text with the cell that it stands in, which is None on an upright line."""
    return [
        ((x // CELL, (-y - 1) // CELL) if x % CELL else None, text)
        for text, (x, y) in outcome.returned["texts"]
    ]


def cells(outcome: Outcome) -> set[Position | None]:
    """Return the cells that have been written in."""
    return {cell for cell, _ in written(outcome)}


def fault_in_lines(trial: Trial) -> str | None:
    """Return how the drawing differs from the model's, which is all lines."""
    wanted, drawn = lines(trial.expected), lines(trial.actual)
    if written(trial.actual):
        return "It should draw lines, and write nothing."
    if not drawn:
        return "It draws nothing."
    if extra := [line for line in drawn if line not in wanted]:
        return "The line from {} to {} is not one of the grid's.".format(*extra[0])
    if missing := [line for line in wanted if line not in drawn]:
        return "The line from {} to {} is missing.".format(*missing[0])
    return None


def fault_in_cells(trial: Trial) -> str | None:
    """Return what is wrong with where the drawing has its texts, whatever they say."""
    wanted, drawn = written(trial.expected), written(trial.actual)
    if stray := lines(trial.actual):
        return "It leaves a line from {} to {}.".format(*stray[0])
    if wanted and not drawn:
        return "It writes nothing."
    counts, allowed = Counter(cell for cell, _ in drawn), cells(trial.expected)
    for (cell, text), (_, point) in zip(drawn, trial.actual.returned["texts"], strict=True):
        if cell is None:
            return f"It writes {text!r} at {point}, on the line between two cells."
        if cell not in allowed:
            return f"It writes {text!r} in cell {cell}, where nothing belongs."
        if counts[cell] > 1:
            return f"It writes more than once in cell {cell}."
    return next((f"Cell {cell} is left empty." for cell, _ in wanted if cell not in counts), None)


def fault_in_texts(trial: Trial) -> str | None:
    """Return how the drawing differs from the model's, which is all texts."""
    if fault := fault_in_cells(trial):
        return fault
    drawn = dict(written(trial.actual))
    for cell, text in written(trial.expected):
        if drawn[cell] != text:
            return f"It writes {drawn[cell]!r} in cell {cell}, where {text!r} belongs."
    return None


def pictures(trial: Trial) -> list[Scene]:
    """Return the expected drawing beside the student's, on paper of one size."""
    drawings = {"expected": _inks(trial.expected)}
    if not trial.actual.problem:
        drawings["yours"] = _inks(trial.actual)
    everything = [ink for inks in drawings.values() for ink in inks]
    return [captioned(paper(inks, everything), title) for title, inks in drawings.items()]


def _inks(outcome: Outcome) -> list[Ink]:
    return [Ink(line) for line in lines(outcome)] + [
        Ink([point], text, size=18, anchor="middle" if len(text) == 1 else "start")
        for text, point in outcome.returned["texts"]
    ]
