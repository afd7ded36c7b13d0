"""The handout: Markdown that the instructor may edit, and the page that students get of it."""

import inspect
import re
from collections.abc import Sequence
from pathlib import Path

import jinja2
import mistune

import wordsearch as ws
from wordsearch_lab.assigning.starter import constants
from wordsearch_lab.course.copies import lesson_paths
from wordsearch_lab.drawing.svg import to_img
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.figures import directions
from wordsearch_lab.figures.grids import drawing_of
from wordsearch_lab.grading import questions
from wordsearch_lab.grading.rubric import FILES, PRIVATE, QUESTIONS, Row, Rubric
from wordsearch_lab.grading.tables import points

_GRID = [list(row) for row in "pcndthg waxoaxf otwgdrk ljpibet fvltown".split()]
_POINTS_TABLE = re.compile(r"(?m)^\| Row \| Automatic \| By hand \|\s*\n(?:\|.*\n)+")
_MEANINGS = {
    FILES: "the file loads, and defines the ten functions",
    QUESTIONS: "automatic points for answering all four",
}


def handout(rubric: Rubric, script: Sequence[Exercise], private_files: Sequence[str]) -> str:
    """Return the Markdown. `script` is what goes in word_search.py; the rest is in notebooks."""
    homes = {path.name[:2]: path.name for path in lesson_paths()}
    homes[PRIVATE] = next((name for name in private_files if name.endswith(".ipynb")), "")
    notebooks: dict[str, list[str]] = {}
    for name, exercise in rubric.exercises.items():
        if name in rubric.names and exercise not in script:
            notebooks.setdefault(homes.get(exercise.lesson, exercise.lesson), []).append(name)
    return _template("handout.md").render(
        title="Assignment: word searches" if script else "Homework: word searches",
        rubric=rubric,
        script=script,
        notebooks=notebooks,
        private_files=private_files,
        grid=_GRID,
        cat=ws.find(_GRID, "cat"),
        constants=constants(),
        asked=[name for name, _ in questions.KEY.values()],
        prompt=lambda exercise: re.sub(r"\bws\.", "", inspect.cleandoc(exercise.prompt)),
        label=_label,
        points=points,
    )


def with_points_of(fresh: str, edited: str) -> str:
    """Return the instructor's edited handout, with the table of points from a fresh one."""
    (table,) = _POINTS_TABLE.findall(fresh)
    return _POINTS_TABLE.sub(lambda _: table, edited)


def as_page(markdown: str) -> str:
    """Return the handout as one HTML file, to read or to print."""
    body = str(mistune.html(markdown))
    (words,) = drawing_of([_GRID, "cat", "wax", "paw", "lid"], {})
    pictures = {"the four directions": directions.build(), "a word in each direction": words}
    for name, scene in pictures.items():
        body = body.replace(f"<!-- picture: {name} -->", f"<p>{to_img(scene)}</p>")
    return _template("handout.html").render(body=body)


def _label(row: Row) -> str:
    """Return a cell of the table. A row that a person marks may have any name."""
    if row.name in _MEANINGS:
        return f"`{row.name}`: {_MEANINGS[row.name]}"
    return "`" + " ".join(row.name.replace("`", "'").replace("|", "/").split()) + "`"


def _template(name: str) -> jinja2.Template:
    text = Path(__file__).with_name(name).read_text(encoding="utf-8")
    return jinja2.Environment(trim_blocks=True, undefined=jinja2.StrictUndefined).from_string(text)
