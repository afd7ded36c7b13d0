"""Which exercises a student's saved notebooks pass."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from wordsearch import PuzzleError
from wordsearch_lab.course.copies import lesson_paths
from wordsearch_lab.course.private import beside_notebook
from wordsearch_lab.course.zipping import zipped
from wordsearch_lab.exercises import built_in
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.grading.results import Result
from wordsearch_lab.grading.rubric import PRIVATE, Row, Rubric
from wordsearch_lab.grading.scoring import grade_path

PASSED, TO_MEND, NOT_STARTED = "✓", "✗", "○"
KEY = f"{PASSED} passed, {TO_MEND} to mend, {NOT_STARTED} not started"


@dataclass(frozen=True)
class Lesson:
    """How far one lesson has got."""

    title: str
    signs: Mapping[str, str]  # by exercise: PASSED, TO_MEND or NOT_STARTED

    @property
    def passed(self) -> int:
        return list(self.signs.values()).count(PASSED)

    @property
    def is_started(self) -> bool:
        return set(self.signs.values()) != {NOT_STARTED}

    @property
    def score(self) -> str:
        return f"{self.passed} of {len(self.signs)}"

    @property
    def listing(self) -> str:
        return ", ".join(f"{sign} `{name}`" for name, sign in self.signs.items())


@dataclass(frozen=True)
class Progress:
    """How far each lesson has got, and what stood in the way of grading."""

    lessons: Sequence[Lesson]
    notes: Sequence[str]

    @property
    def summary(self) -> str:
        passed = sum(lesson.passed for lesson in self.lessons)
        count = sum(len(lesson.signs) for lesson in self.lessons)
        return f"Your saved work passes {passed} of {count} exercises."

    @property
    def next_step(self) -> str:
        for lesson in self.lessons:
            for name, sign in lesson.signs.items():
                if sign != PASSED:
                    return f"Next: {name}, in {lesson.title}."
        return "That is all of them. Well done!"


def saved_notebooks(folder: Path) -> list[Path]:
    """Return the course's notebooks in the folder: lessons, renamed or not, and damaged ones."""
    stems = (*(path.stem for path in lesson_paths()), "private_")
    notebooks = [
        path
        for path in sorted(folder.glob("[!.]*.ipynb"))
        if path.is_file() and (path.name.startswith(stems) or b'"wordsearch":' in path.read_bytes())
    ]
    if not notebooks:
        raise PuzzleError(f"there are no lessons in {folder.resolve()}")
    return notebooks


def checkable(folder: Path) -> dict[str, Exercise]:
    """Return the exercises that can be checked here: not a private one that is a value."""
    given = {name: each for name, each in beside_notebook(folder).items() if each.expected}
    return {**built_in(), **given}


def a_point_each(exercises: Mapping[str, Exercise]) -> Rubric:
    """Return the rubric that has a row for every one of the exercises."""
    return Rubric(tuple(Row(name, 1) for name in exercises), exercises)


def progress_in(folder: Path) -> Progress:
    """Grade the notebooks that are saved in the folder."""
    notebooks = saved_notebooks(folder)
    rubric = a_point_each(checkable(folder))
    with TemporaryDirectory() as scratch:  # the lessons alone, whatever else the folder holds
        archive = Path(scratch) / "lessons.zip"
        archive.write_bytes(packed(notebooks))
        return progress_of(grade_path(archive, rubric), rubric)


def packed(paths: Sequence[Path], extra: Mapping[str, bytes] | None = None) -> bytes:
    """Return a zip of the files, with their dates: of two copies of a lesson, the newer counts."""
    files = {path.name: path.read_bytes() for path in paths}
    return zipped({**files, **(extra or {})}, {path.name: path.stat().st_mtime for path in paths})


def progress_of(result: Result, rubric: Rubric) -> Progress:
    """Return the result, a lesson at a time."""
    titles = {path.name[:2]: path.stem.replace("_", " ") for path in lesson_paths()}
    titles[PRIVATE] = "the instructor's exercises"
    signs: dict[str, dict[str, str]] = {}
    for name, scored in result.rows.items():
        verdict = scored.verdict
        is_absent = verdict.status == "missing" and not scored.code
        is_untried = verdict.status == "unattempted" or is_absent
        sign = PASSED if verdict.passed else NOT_STARTED if is_untried else TO_MEND
        signs.setdefault(rubric.exercises[name].lesson, {})[name] = sign
    lessons = [Lesson(titles.get(lesson, lesson), signs[lesson]) for lesson in signs]
    return Progress(lessons, result.notes)
