"""grades.csv, which the grader and a person take turns to write."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from wordsearch import PuzzleError
from wordsearch_lab.files import write_file
from wordsearch_lab.grading import names, tables
from wordsearch_lab.grading.record import Record
from wordsearch_lab.grading.rubric import OTHER_COLUMNS, Row, Rubric

SHEET = "grades.csv"
_MOST_FAULTS = 5  # in one message


@dataclass(frozen=True)
class Entry:
    """A student's row, as a person left it."""

    marks: Mapping[str, float] = field(default_factory=dict)
    comment: str = ""
    extras: Mapping[str, str] = field(default_factory=dict)  # cells of the person's own columns
    scores: Mapping[str, float] = field(default_factory=dict)  # automatic, and their total
    flagged: Sequence[str] = ()  # the rows that the recheck column names

    @property
    def is_typed_in(self) -> bool:
        return bool(self.marks or self.comment or any(self.extras.values()))

    def final(self, total: float) -> float:
        return round(total + sum(self.marks.values()), 6)


@dataclass(frozen=True)
class Line:
    """A student's row, as it is to be written."""

    student: str
    entry: Entry
    scores: Mapping[str, float]
    total: float
    notes: Sequence[str]
    recheck: Sequence[str]

    @property
    def final(self) -> float:
        return self.entry.final(self.total)


class Sheet:
    """A grades.csv, if there is one yet. Reading it refuses any mark that is not valid."""

    def __init__(self, path: Path, rubric: Rubric, record: Record) -> None:
        self.path = path
        self.entries: dict[str, Entry] = {}
        self.extra_columns: list[str] = []
        self.nameless: dict[int, dict[str, str]] = {}  # rows such as a line of averages
        self._rubric = rubric
        self._delimiter = ","
        self._as_read = self._bytes()
        manual = [row.manual_column for row in rubric.manual_rows]
        self._columns = [OTHER_COLUMNS[0], *rubric.names, OTHER_COLUMNS[1], *manual]
        self._columns += OTHER_COLUMNS[2:]
        if self._as_read.strip():
            self._read(record)

    @property
    def uncounted(self) -> list[str]:
        """The columns of marks for which the rubric has no manual points."""
        return [title for title in self.extra_columns if title.lower().startswith("manual")]

    def _bytes(self) -> bytes:
        return self.path.read_bytes() if self.path.exists() else b""

    def _read(self, record: Record) -> None:
        table = tables.read_table(self.path, _is_header, "the columns that `grade` writes")
        self._delimiter = table.delimiter
        titles = self._titles(table, [*self._columns, *record.rows])
        self.extra_columns = [
            title
            for place, title in enumerate(titles)
            if title not in (*self._columns, *record.rows)
            if _is_own(table.header[place]) or any(cells[place] for cells in table.rows.values())
        ]
        by_key = {key_of(name): name for name in record.students}
        faults: list[str] = []
        for line, values in table.rows.items():
            cells = dict(zip(titles, values, strict=True))
            student = _student(cells, record, by_key)
            if student in self.entries:
                faults.append(f"{student} has a second row, on line {line}")
            elif student:
                self.entries[student] = self._entry(student, cells, record, faults)
            else:
                self.nameless[line] = cells
        if faults:
            more = [f"and {len(faults) - _MOST_FAULTS} more"] * (len(faults) > _MOST_FAULTS)
            listed = "; ".join([*faults[:_MOST_FAULTS], *more])
            raise PuzzleError(f"{self.path}: {listed}. The file is left as it was.")

    @staticmethod
    def _titles(table: tables.Table, ours: Sequence[str]) -> list[str]:
        """Return a different title for each column, with ours spelt as we spell them."""
        places = {table.column(title): title for title in ours}
        titles: list[str] = []
        for place, title in enumerate(table.header):
            title = places.get(place, title or f"column {place + 1}")
            titles.append(f"{title} ({place + 1})" if title in titles else title)
        return titles

    def _entry(
        self, student: str, cells: Mapping[str, str], record: Record, faults: list[str]
    ) -> Entry:
        marks = {}
        for row in self._rubric.manual_rows:
            if cell := cells.get(row.manual_column):
                try:
                    marks[row.name] = _mark(cell, row)
                except ValueError as error:
                    faults.append(f"{student}, {row.manual_column}: {error}")
        automatic = dict.fromkeys([*record.rows, *self._rubric.names, "total"])
        numbers = {name: tables.parse_number(cells.get(name, "")) for name in automatic}
        scores = {name: number for name, number in numbers.items() if number is not None}
        recheck = cells.get("recheck")
        flagged = [
            row.name
            for row in self._rubric.manual_rows
            if recheck is None or re.search(rf"\b{re.escape(row.manual_column)}(?!\w)", recheck)
        ]
        extras = {title: cells[title] for title in self.extra_columns}
        return Entry(marks, cells.get("comment", ""), extras, scores, flagged)

    def write(self, lines: Sequence[Line]) -> None:
        """Replace the file, in the dialect that the person's spreadsheet saved it in."""
        columns = [*self._columns, *self.extra_columns]
        rows = [*map(self._cells, lines), *self.nameless.values()]
        table = [columns, *([cells.get(title, "") for title in columns] for cells in rows)]
        text = tables.as_csv(table, self._delimiter)
        if self._bytes() != self._as_read:
            raise PuzzleError(
                f"{self.path} was saved while the grading ran, so it is left as it is: grade again"
            )
        # Excel needs the byte order mark in order to read UTF-8.
        write_file(self.path, text if text.isascii() else "\N{BYTE ORDER MARK}" + text)

    def _cells(self, line: Line) -> dict[str, str]:
        numbers = {**line.scores, "total": line.total, "final": line.final}
        numbers |= {f"manual_{row}": mark for row, mark in line.entry.marks.items()}
        decimal_point = "," if self._delimiter == ";" else "."
        return {
            **line.entry.extras,
            **{title: tables.points(n).replace(".", decimal_point) for title, n in numbers.items()},
            "student": line.student,
            "comment": line.entry.comment,
            "note": " ".join(line.notes),
            "recheck": " ".join(f"manual_{row}" for row in line.recheck),
            "key": key_of(line.student),
        }


def key_of(student: str) -> str:
    """Return a stand-in for the name that no spreadsheet alters, as it may "007" or "Łucja"."""
    return "k" + hashlib.sha256(student.encode()).hexdigest()[:10]


def _is_header(titles: set[str]) -> bool:
    is_ours = titles & {"total", "final", "comment"} or any(t.startswith("manual ") for t in titles)
    return "student" in titles and bool(is_ours)


def _is_own(title: str) -> bool:
    """Return whether a column is worth keeping even when it is empty."""
    return bool(title) and not title.startswith("manual_")


def _student(cells: Mapping[str, str], record: Record, by_key: Mapping[str, str]) -> str:
    """Return whose row this is, or "" if it is nobody's."""
    name = names.tidy(cells["student"])
    if name in record.students:
        return name
    return by_key.get(cells.get("key", ""), "" if tables.is_summary(name) else name)


def _mark(cell: str, row: Row) -> float:
    mark = tables.parse_number(cell)
    if mark is None:
        raise ValueError(f"{cell!r} is not a number")
    if mark < 0:
        raise ValueError(f"{cell} is below 0")
    if mark > row.manual:
        raise ValueError(f"{cell} is above the maximum of {tables.points(row.manual)}")
    return abs(mark)
