"""What one run leaves for the next: whose work was where, and which code each mark was for."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from pathlib import Path

import wordsearch as ws
from wordsearch_lab.files import write_file
from wordsearch_lab.grading.trees import RECORD

_FORMAT = 1


@dataclass(frozen=True)
class Known:
    """A student, as of the last run that finished."""

    folder: str = ""
    called: str = ""  # by the submission, which the roster may spell another way
    account: str = ""
    path: str = ""
    time: float = 0
    code: Mapping[str, str] = field(default_factory=dict)  # a hash for each rubric row
    marks: Mapping[str, float] = field(default_factory=dict)
    stale: Mapping[str, str] = field(default_factory=dict)  # the older code that a mark was for


@dataclass(frozen=True)
class Record:
    """The rubric's rows and the students, by name."""

    rows: Sequence[str] = ()
    students: Mapping[str, Known] = field(default_factory=dict)


def read_record(out: Path) -> Record:
    """Return the record in an output folder, or an empty one."""
    path = out / RECORD
    if not path.exists():
        return Record()
    try:
        data = json.loads(path.read_bytes())
        version = data["format"]
        if version == _FORMAT:
            students = {
                name: Known(**{f.name: known[f.name] for f in fields(Known) if f.name in known})
                for name, known in data["students"].items()
            }
            return Record(data["rows"], students)
    except (ValueError, LookupError, TypeError, AttributeError):
        advice = "delete it; the marks in grades.csv will be kept"
        raise ws.PuzzleError(f"{path} is damaged: {advice}") from None
    raise ws.PuzzleError(f"{out} was graded by a later version of wordsearch: use that one")


def write_record(out: Path, record: Record) -> None:
    students = {name: asdict(known) for name, known in record.students.items()}
    header = {"format": _FORMAT, "version": ws.__version__, "rows": list(record.rows)}
    write_file(out / RECORD, json.dumps({**header, "students": students}))


def stale_marks(
    before: Known, marks: Mapping[str, float], code: Mapping[str, str], flagged: Sequence[str]
) -> dict[str, str]:
    """Return the rows whose marks were given to other code, each with that code's hash.

    A mark was given to the code of the last run before it was typed. Changing the mark, or taking
    its row out of `flagged`, says that a person has looked again.
    """
    stale = {}
    for row, mark in marks.items():
        is_unreviewed = row in before.stale and row in flagged and before.marks.get(row) == mark
        given_to = before.stale[row] if is_unreviewed else before.code.get(row, code[row])
        if given_to != code[row]:
            stale[row] = given_to
    return stale
