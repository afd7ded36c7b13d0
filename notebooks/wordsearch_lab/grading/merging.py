"""Taking marks from another file into grades.csv: marking.html's, or a second marker's copy."""

from dataclasses import replace
from pathlib import Path

from wordsearch import PuzzleError
from wordsearch_lab.grading.record import Record
from wordsearch_lab.grading.rubric import Rubric
from wordsearch_lab.grading.sheet import SHEET, Entry, Sheet
from wordsearch_lab.grading.tables import points


def merge_marks(entries: dict[str, Entry], path: Path, rubric: Rubric, record: Record) -> list[str]:
    """Add the file's marks and comments to the entries, and return a warning for each left out.

    Only blank marks are filled, so nothing typed is replaced, and a file may be given twice.
    """
    if not path.is_file():
        raise PuzzleError(f"{path}: there is no such file")
    other = Sheet(path, rubric, record)
    warnings = [f"{path}: {title} is left out: the rubric lacks it." for title in other.uncounted]
    for student, theirs in other.entries.items():
        if student not in entries:
            if theirs.marks or theirs.comment:
                raise PuzzleError(f"{path}: {student} has no row in {SHEET}")
            continue
        ours = entries[student]
        warnings += [
            f"{student}, manual_{row}: {points(ours.marks[row])} in {SHEET} is kept,"
            f" not {points(mark)} from {path}."
            for row, mark in theirs.marks.items()
            if ours.marks.get(row, mark) != mark
        ]
        comment = _joined(ours.comment, theirs.comment)
        entries[student] = replace(ours, marks={**theirs.marks, **ours.marks}, comment=comment)
    return warnings


def _joined(comment: str, addition: str) -> str:
    new = [line for line in addition.splitlines() if line not in comment]
    return "\n".join(filter(None, [comment, *new]))
