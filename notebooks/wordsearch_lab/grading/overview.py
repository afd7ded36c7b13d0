"""The class's answers gathered by rubric row, for class.html and marking.html."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import IO

from markupsafe import Markup

from wordsearch_lab.checking.verdict import Verdict
from wordsearch_lab.grading.rubric import FILES, Row, Rubric
from wordsearch_lab.grading.sheet import Line
from wordsearch_lab.grading.workers import Answer, Graded

_MOST_BARS = 16


@dataclass
class Group:
    """The students who gave one answer. Its HTML waits in a file, so memory stays flat."""

    key: str  # the same in every run, for the same code and verdict
    status: str
    students: list[str] = field(default_factory=list)
    shown_from: str = ""  # the first student by name, since their hidden cases differ
    offset: int = 0
    size: int = 0


@dataclass
class Slip:
    """One kind of mistake in one row, with the example of the first student by name."""

    row: str
    example: Verdict
    example_from: str
    count: int = 0


class Overview:
    """Takes the results in any order, and gives the same pages."""

    def __init__(self, rubric: Rubric, spool: IO[bytes]) -> None:
        self._rubric, self._spool = rubric, spool
        self._groups: dict[str, dict[str, Group]] = {n: {} for n in rubric.names}
        self._slips: dict[tuple[str, str], Slip] = {}
        self.passes: Counter[str] = Counter()
        self.totals: list[float] = []  # of those who handed something in

    def add(self, graded: Graded) -> None:
        if not graded.handed_in:
            return
        self.totals.append(graded.total)
        mistakes = {answer.verdict.mistake for answer in graded.answers.values()} - {""}
        # One fault that costs everything, such as a syntax error, is counted once.
        is_one_fault = not graded.total and len(mistakes) == 1 and len(graded.answers) > 1
        for row in self._rubric.rows:
            answer = graded.answers[row.name]
            self._group(row.name, answer, graded.student)
            self.passes[row.name] += answer.verdict.passed
            if not answer.verdict.passed and (not is_one_fault or row is self._rubric.rows[0]):
                self._count(row.name, answer.verdict, graded.student)

    def _group(self, row: str, answer: Answer, student: str) -> None:
        status = answer.verdict.status
        key = f"{answer.digest} {status}"
        group = self._groups[row].setdefault(key, Group(key, status))
        if not group.students or student < group.shown_from:
            group.shown_from, group.offset = student, self._spool.tell()
            group.size = self._spool.write(answer.html.encode(errors="replace"))
        group.students.append(student)

    def _count(self, row: str, verdict: Verdict, student: str) -> None:
        unnamed = "not attempted" if verdict.status == "unattempted" else "a wrong result"
        # The page goes on a projector, and a file's name may be its student's.
        example = replace(verdict, mistake=verdict.mistake or unnamed, where="", notes=())
        slip = self._slips.setdefault((row, example.mistake), Slip(row, example, student))
        slip.count += 1
        if student < slip.example_from:
            slip.example, slip.example_from = example, student

    def commonest(self, row: str = "") -> list[Slip]:
        """Return the mistakes in one row, or in all, commonest first."""
        slips = [slip for slip in self._slips.values() if row in ("", slip.row)]
        names = self._rubric.names
        return sorted(slips, key=lambda s: (-s.count, names.index(s.row), s.example.mistake))

    def histogram(self) -> list[tuple[str, int]]:
        """Return a label and a count for each band of totals, with full marks by themselves."""
        full = self._rubric.automatic
        width = int(full // _MOST_BARS) + 1
        bands = Counter(int(total // width) for total in self.totals if total < full)
        starts = range(0, -int(-full // 1), width)
        bars = [(f"{start}{'+' * (width > 1)}", bands[start // width]) for start in starts]
        return [*bars, (f"{full:g}", self.totals.count(full))]

    def rows_to_mark(self) -> list[Row]:
        return [row for row in self._rubric.rows if row.manual or row.name != FILES]

    def marked(self, row: str, lines: Mapping[str, Line]) -> int:
        """Return how many of a row's answers have a mark that needs no second look."""
        theirs = (lines[name] for group in self._groups[row].values() for name in group.students)
        return sum(row in line.entry.marks and row not in line.recheck for line in theirs)

    @staticmethod
    def lacks_a_mark(group: Group, row: str, lines: Mapping[str, Line]) -> bool:
        return any(row not in lines[name].entry.marks for name in group.students)

    def groups(self, row: str, order: Mapping[str, int]) -> Sequence[Group]:
        """Return a row's groups, largest first, with the students in the order of grades.csv."""
        groups = list(self._groups[row].values())
        for group in groups:
            group.students.sort(key=order.__getitem__)
        return sorted(groups, key=lambda group: (-len(group.students), order[group.students[0]]))

    def html(self, group: Group) -> Markup:
        self._spool.seek(group.offset)
        return Markup(self._spool.read(group.size).decode())
