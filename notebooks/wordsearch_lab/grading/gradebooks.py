"""The file of final scores that Canvas or Moodle imports."""

import html
import re
from collections.abc import Mapping
from dataclasses import dataclass

from wordsearch import PuzzleError
from wordsearch_lab.grading import tables
from wordsearch_lab.grading.roster import Member, Roster

CANVAS_FILE, MOODLE_FILE = "canvas_import.csv", "moodle_import.csv"

# Canvas ignores a column whose title has one of these in it.
_CANVAS_RESERVED = re.compile(r"(Current|Final|Override) (Score|Points|Grade)")
_CANVAS_EXCUSED = "EX"
# In the order that Canvas demands.
_CANVAS_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_MOODLE_IDENTITY = ("First name", "Last name", "Surname", "ID number", "Username", "Email address")


@dataclass(frozen=True)
class Grade:
    final: float
    comment: str


class Gradebook:
    """One assignment's column in the gradebook that a roster was exported from."""

    def __init__(self, roster: Roster, title: str, out_of: float) -> None:
        self._roster, self._out_of = roster, out_of
        self.file = CANVAS_FILE if roster.kind == "canvas" else MOODLE_FILE
        same = [column for column in roster.table.header if _is_titled(column, title)]
        if len(same) > 1:
            choices = " or ".join(map(repr, same))
            raise PuzzleError(f"{roster.table.path}: give --column {choices}")
        if roster.kind == "canvas" and _CANVAS_RESERVED.search(title):
            raise PuzzleError(f"Canvas ignores a column called {title!r}: give another --column")
        self.column = "Grade" if roster.kind == "moodle worksheet" else [*same, title][0]
        self.is_new = self.column not in roster.table.header

    def points_possible(self) -> float | None:
        """Return what the gradebook says that the assignment is out of, if it says."""
        for line, cells in self._roster.table.rows.items():
            if self._roster.kind == "moodle worksheet":
                return tables.parse_number(self._roster.cell(line, "maximum grade"))
            if "Points Possible" in cells[:2]:
                return tables.parse_number(self._roster.cell(line, self.column))
        return None

    def as_csv(self, grades: Mapping[Member, Grade]) -> str:
        """Return the file to import. It holds no other assignment, so it can change no other."""
        writers = {"canvas": self._canvas, "moodle": self._moodle}
        return tables.as_csv(writers.get(self._roster.kind, self._worksheet)(grades))

    def _identities(self, titles: tuple[str, ...], member: Member | None = None) -> list[str]:
        present = [title for title in titles if self._roster.table.column(title) is not None]
        return [self._roster.cell(member.line, title) for title in present] if member else present

    def _canvas(self, grades: Mapping[Member, Grade]) -> list[list[str]]:
        header = self._identities(_CANVAS_IDENTITY)
        out_of = tables.points(self.points_possible() or self._out_of)
        return [
            [*header, self.column],
            ["Points Possible", *[""] * (len(header) - 1), out_of],
            *(
                [*self._identities(_CANVAS_IDENTITY, member), self._for_canvas(member, grade)]
                for member, grade in grades.items()
            ),
        ]

    def _for_canvas(self, member: Member, grade: Grade) -> str:
        """Return the score, unless Canvas has the student as excused."""
        is_excused = self._roster.cell(member.line, self.column).upper() == _CANVAS_EXCUSED
        return _CANVAS_EXCUSED if is_excused else tables.points(grade.final)

    def _moodle(self, grades: Mapping[Member, Grade]) -> list[list[str]]:
        feedback = self.column.removesuffix(" (Real)") + " (Feedback)"
        return [
            [*self._identities(_MOODLE_IDENTITY), self.column, feedback],
            *(
                [*self._identities(_MOODLE_IDENTITY, member), *_for_moodle(grade)]
                for member, grade in grades.items()
            ),
        ]

    def _worksheet(self, grades: Mapping[Member, Grade]) -> list[list[str]]:
        table = self._roster.table
        places = [table.column("grade"), table.column("feedback comments")]
        rows = [table.header]
        for member, grade in grades.items():
            typed = {at: text for at, text in zip(places, _for_moodle(grade), strict=True) if text}
            rows.append([typed.get(at, cell) for at, cell in enumerate(table.rows[member.line])])
        return rows


def _is_titled(column: str, title: str) -> bool:
    """Return whether an export's column, such as "Homework 1 (4821)", is this assignment's."""
    bare = re.sub(r" \((\d+|Real)\)$", "", column)
    spellings = (column, bare, bare.removeprefix("Assignment: "))
    return tables.plain_title(title) in map(tables.plain_title, spellings)


def _for_moodle(grade: Grade) -> list[str]:
    """Return the score and the comment, which Moodle would otherwise read as HTML."""
    return [tables.points(grade.final), html.escape(grade.comment, quote=False)]
