"""What is scored, and for how many points."""

import difflib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordsearch import PuzzleError
from wordsearch_lab.exercises import built_in
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.grading import tables

FILES, QUESTIONS, STYLE = "files", "questions", "style"
PRIVATE = "private"  # the lesson of an instructor's own exercises

# The columns of grades.csv that are not rows of the rubric.
OTHER_COLUMNS = ("student", "total", "comment", "final", "note", "recheck", "key")

_MOST_POINTS = 1_000_000
_NAME_TITLES = ("row", "name", "exercise", "function")
_AUTOMATIC_TITLES = ("automatic", "auto", "points")


@dataclass(frozen=True)
class Row:
    """One thing to score: the points that a check awards, and those that a person may."""

    name: str
    automatic: float
    manual: float = 0

    @property
    def manual_column(self) -> str:
        return f"manual_{self.name}"


_ASSIGNMENT = (
    Row(FILES, 3, 0),
    Row(QUESTIONS, 2, 10),
    Row(STYLE, 0, 10),
    Row("get_size", 2, 3),
    Row("print_word_grid", 2, 3),
    Row("copy_word_grid", 2, 4),
    Row("extract", 3, 7),
    Row("find", 3, 5),
    Row("show_solution", 2, 7),
    Row("make_empty_grid", 3, 4),
    Row("can_add_word", 3, 7),
    Row("do_add_word", 3, 5),
    Row("fill_blanks", 3, 4),
)


@dataclass(frozen=True)
class Rubric:
    """The rows to score, and every exercise that they or their helpers may name."""

    rows: tuple[Row, ...]
    exercises: Mapping[str, Exercise]

    @property
    def automatic(self) -> float:
        return round(sum(row.automatic for row in self.rows), 6)

    @property
    def manual(self) -> float:
        return round(sum(row.manual for row in self.rows), 6)

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.rows]

    @property
    def manual_rows(self) -> list[Row]:
        return [row for row in self.rows if row.manual]

    def as_csv(self) -> str:
        """Return the text of a file that `--rubric` reads."""
        rows = [(r.name, tables.points(r.automatic), tables.points(r.manual)) for r in self.rows]
        return tables.as_csv([("row", "automatic", "manual"), *rows])


def parse_lessons(text: str) -> list[str]:
    """Return the lessons in a list such as "5, 06" or "01-04", each as two digits."""
    lessons = []
    for part in text.replace(",", " ").lower().split() or [text]:
        if span := re.fullmatch(r"([0-9]{1,2})(?:-([0-9]{1,2}))?", part):
            first, last = sorted([int(span[1]), int(span[2] or span[1])])
            lessons += [f"{number:02}" for number in range(first, last + 1)]
        elif part == PRIVATE:
            lessons.append(part)
        else:
            raise PuzzleError(f"{part!r} is not a lesson: give numbers, such as 05,06")
    return list(dict.fromkeys(lessons))


def load_private(path: Path | None) -> list[Exercise]:
    """Return the exercises of an instructor's file, if there is one."""
    if path is None:
        return []
    from wordsearch_lab.course.private import load

    return load(path)


def every_exercise(private: Sequence[Exercise]) -> dict[str, Exercise]:
    """Return the course's exercises and an instructor's own, by name."""
    return {**built_in(), **{exercise.name: exercise for exercise in private}}


def make_rubric(
    file: Path | None = None, lessons: Sequence[str] = (), private: Sequence[Exercise] = ()
) -> Rubric:
    """Return the file's rubric or the assignment's, with a point for each exercise asked for.

    The assignment's rows are left out when there is a file or there are lessons.
    """
    for exercise in private:
        if exercise.name in (FILES, QUESTIONS, STYLE) or _is_column(exercise.name):
            raise PuzzleError(f"exercise {exercise.name}: grades.csv has a column of that name")
    exercises = every_exercise(private)
    known = list(dict.fromkeys(exercise.lesson for exercise in exercises.values()))
    for lesson in lessons:
        if lesson == PRIVATE and not private:
            raise PuzzleError("the lesson 'private' needs --exercises FILE")
        if lesson not in known:
            raise PuzzleError(f"there is no lesson {lesson}: choose from {', '.join(known)}")
    listed = _read_rows(file, exercises) if file else () if lessons else _ASSIGNMENT
    rows = {row.name: row for row in listed}
    for exercise in [*(e for e in exercises.values() if e.lesson in lessons), *private]:
        rows.setdefault(exercise.name, Row(exercise.name, 1))
    return Rubric(tuple(rows.values()), exercises)


def _is_column(name: str) -> bool:
    title = tables.plain_title(name)
    return title in OTHER_COLUMNS or title.startswith("manual ")


def _read_rows(path: Path, exercises: Mapping[str, Exercise]) -> list[Row]:
    table = tables.read_table(
        path,
        lambda titles: titles & {*_NAME_TITLES} and titles & {*_AUTOMATIC_TITLES},
        needs="the columns row, automatic and manual",
    )
    columns = [table.column(*titles) for titles in (_NAME_TITLES, _AUTOMATIC_TITLES, ["manual"])]
    known = {tables.plain_title(name): name for name in (FILES, QUESTIONS, STYLE, *exercises)}
    rows: dict[str, Row] = {}
    for line, cells in table.rows.items():
        name, automatic, manual = ("" if at is None else cells[at] for at in columns)
        title = tables.plain_title(name)
        if tables.is_summary(name) and title not in known:
            continue
        try:
            if title in rows:
                raise PuzzleError(f"{name} is listed twice")
            rows[title] = Row(known.get(title, name), _points(automatic), _points(manual))
            _check(rows[title], list(known.values()))
        except PuzzleError as error:
            raise PuzzleError(f"{path}: line {line}: {error}") from None
    if not rows:
        raise PuzzleError(f"{path}: the rubric has no rows")
    return list(rows.values())


def _points(cell: str) -> float:
    value = tables.parse_number(cell or "0")
    if value is None or not 0 <= value <= _MOST_POINTS:
        raise PuzzleError(f"{cell!r} is not a number of points, from 0 to {_MOST_POINTS:,}")
    return value


def _check(row: Row, known: list[str]) -> None:
    """Refuse a row that no check can score. One with manual points alone may have a new name."""
    if not row.name:
        raise PuzzleError("the row has no name")
    if _is_column(row.name):
        raise PuzzleError(f"a row cannot be called {row.name}: grades.csv has such a column")
    if row.name == STYLE and row.automatic:
        raise PuzzleError("a person scores style, so its automatic points must be 0")
    if row.name not in known and (row.automatic or not row.manual):
        near = difflib.get_close_matches(row.name, known, n=1)
        advice = f"did you mean {near[0]}?" if near else "a private one needs --exercises FILE"
        raise PuzzleError(f"there is no exercise called {row.name!r}: {advice}")
