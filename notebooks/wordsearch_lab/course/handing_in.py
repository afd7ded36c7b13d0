"""`hand_in`: the one file that a student uploads, and the score that it will get."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from wordsearch import PuzzleError, __version__, _read_text
from wordsearch_lab.checking.notebook import say
from wordsearch_lab.course import progress
from wordsearch_lab.course.private import beside_notebook
from wordsearch_lab.course.unsaved import unsaved_answers
from wordsearch_lab.files import write_file
from wordsearch_lab.grading import names
from wordsearch_lab.grading.rubric import make_rubric
from wordsearch_lab.grading.scoring import grade_path
from wordsearch_lab.grading.tables import points

_FORMAT = 1
_RUBRIC = Path("rubric.csv")  # students receive it with an assignment


def hand_in(student: str = "") -> None:
    """Put your saved notebooks in one file to upload, and show the score that it will get.

    hand_in()
    hand_in("student01")    with your name or number, as your instructor knows it
    """
    try:
        notebooks = progress.saved_notebooks(Path())
        archive = _write_zip(notebooks, names.tidy(str(student)))
    except (PuzzleError, OSError) as error:
        return say(f"**Nothing was written:** {_literal(str(error))}.")
    if unsaved := unsaved_answers(notebooks):
        say(
            f"**⚠ Save first.** The saved notebook is older than the `{'`, `'.join(unsaved)}` that"
            " you just checked, so this file lacks your latest work. Choose **File ▸ Save"
            " Notebook**, and then run this cell again."
        )
    else:
        say(f"Wrote **{archive.name}**, beside this notebook. That is the one file to upload.")
    try:
        return say("\n\n".join(_score(archive)))
    except (PuzzleError, OSError) as error:
        return say(f"Its score cannot be shown: {_literal(str(error))}.")


def _write_zip(notebooks: Sequence[Path], student: str) -> Path:
    label = re.sub(r"\W+", "_", student)[:40].strip("_")
    archive = Path(f"hand_in_{label}.zip" if label else "hand_in.zip")
    details = json.dumps({"format": _FORMAT, "student": student, "version": __version__})
    paths = [*notebooks, *Path().glob(names.SCRIPT)]
    write_file(archive, progress.packed(paths, {names.HAND_IN: details.encode("ascii")}))
    return archive


def _score(archive: Path) -> Iterator[str]:
    """Yield paragraphs on what the grader makes of the very file that will be uploaded."""
    rubric = progress.a_point_each(progress.checkable(Path()))
    result = grade_path(archive, rubric)
    found = progress.progress_of(result, rubric)
    if started := [lesson for lesson in found.lessons if lesson.is_started]:
        rows = [f"| {each.title} | {each.score} | {each.listing} |" for each in started]
        yield "\n".join(["| Lesson | Score | Exercises |", "|:--|:--|:--|", *rows])
        yield f"{progress.KEY}."
    else:
        yield "It scores **0**: no saved notebook has an answer in it. Save, and run this again."
    yield from map(_literal, found.notes)
    if _RUBRIC.is_file():
        yield _score_by_rubric(archive)
    if beside_notebook():
        yield "Your instructor's own exercises may have further checks, which only the grader has."


def _score_by_rubric(archive: Path) -> str:
    given = beside_notebook()
    rubric = make_rubric(_RUBRIC, private=list(given.values()))
    # The folder may also hold the exercises of another assignment, and some cannot be checked here.
    listed = set(re.findall(r"\w+", _read_text(_RUBRIC)))
    left_out = {name for name in given if name not in listed or not given[name].expected}
    rubric = replace(rubric, rows=tuple(row for row in rubric.rows if row.name not in left_out))
    total = grade_path(archive, rubric).total
    score = f"{points(total)} of {points(rubric.automatic)}"
    return f"By the assignment's `{_RUBRIC}`, it gets **{score}** automatic points."


def _literal(text: str) -> str:
    """Return Markdown that shows the text as it is, though it may hold any file's name."""
    return re.sub(r"([\\`*\[\]<>$&|~])", r"\\\1", text)
