"""What a run has to tell the instructor, on the terminal and in class.html."""

from collections.abc import Iterator, Mapping, Sequence

from wordsearch_lab.grading.sheet import Line
from wordsearch_lab.grading.students import Student
from wordsearch_lab.grading.tables import points

NOT_ON_ROSTER = "Matches nobody on the roster."

Report = Mapping[str, Sequence[str]]  # the items under each heading


def make_report(
    students: Sequence[Student],
    lines: Mapping[str, Line],
    ignored: Sequence[str],
    warnings: Sequence[str],
) -> Report:
    """Return the sections that have something to say."""
    is_regrading = any(student.earlier_name for student in students)
    rows = [(student, lines[student.name]) for student in students]
    sections = {
        "Scores that changed": [
            f"{student.name}: {changes}"
            for student, line in rows
            if is_regrading and (changes := ", ".join(_changes(student, line)))
        ],
        "Marks given to code that has since changed (see the recheck column)": [
            f"{line.student}: {', '.join(f'manual_{row}' for row in line.recheck)}"
            for _, line in rows
            if line.recheck
        ],
        "Submissions that match nobody on the roster": [
            f"{student.name}: {student.submission.path if student.submission else 'an earlier row'}"
            for student, line in rows
            if NOT_ON_ROSTER in line.notes
        ],
        "Notes": [
            f"{line.student}: {' '.join(notes)}"
            for _, line in rows
            if (notes := [note for note in line.notes if note != NOT_ON_ROSTER])
        ],
        "Files that are not submissions": ignored,
        "Warnings": warnings,
    }
    return {heading: items for heading, items in sections.items() if items}


def _changes(student: Student, line: Line) -> Iterator[str]:
    if student.earlier_name is None:
        yield f"new, with a total of {points(line.total)}"
        return
    before, now = student.entry.scores, {**line.scores, "total": line.total}
    for name, score in now.items():
        if name in before and points(before[name]) != points(score):
            yield f"{name} {points(before[name])} -> {points(score)}"
