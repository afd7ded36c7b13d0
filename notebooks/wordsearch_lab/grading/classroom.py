"""Grading a whole class into one folder, again and again, without losing a mark."""

import os
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from tqdm import tqdm

from wordsearch import PuzzleError
from wordsearch_lab.files import write_file
from wordsearch_lab.grading import workers
from wordsearch_lab.grading.finding import Finder
from wordsearch_lab.grading.gradebooks import CANVAS_FILE, MOODLE_FILE, Grade, Gradebook
from wordsearch_lab.grading.merging import merge_marks
from wordsearch_lab.grading.overview import Overview
from wordsearch_lab.grading.pages import render
from wordsearch_lab.grading.record import Known, Record, read_record, stale_marks, write_record
from wordsearch_lab.grading.report import NOT_ON_ROSTER, Report, make_report
from wordsearch_lab.grading.roster import Roster
from wordsearch_lab.grading.rubric import Rubric
from wordsearch_lab.grading.sheet import SHEET, Line, Sheet
from wordsearch_lab.grading.students import Student, enrol, folder_for
from wordsearch_lab.grading.tables import points
from wordsearch_lab.grading.trees import open_tree
from wordsearch_lab.grading.work import NOTHING, Work, read_work


@dataclass(frozen=True)
class Settings:
    """What the instructor asked for."""

    paths: Sequence[Path]
    out: Path
    rubric: Rubric
    roster: Roster | None = None
    gradebook: Gradebook | None = None
    private: Path | None = None
    jobs: int = 1
    marks: Sequence[Path] = ()


@dataclass(frozen=True)
class Outcome:
    """What a run found."""

    lines: Sequence[Line]
    totals: Sequence[float]  # of those who handed something in
    report: Report
    unmarked: int  # how many of their manual marks are blank, or need a second look


def grade_class(settings: Settings) -> Outcome:
    """Grade everyone, and write the output folder."""
    for path in settings.paths:
        if not path.exists():
            raise PuzzleError(f"{path}: there is no such file or folder")
        if settings.out.exists() and path.samefile(settings.out):
            raise PuzzleError(f"--out {settings.out} holds the submissions: give another folder")
    if settings.out.exists() and not settings.out.is_dir():
        raise PuzzleError(f"--out {settings.out} is a file: give a folder")
    with ExitStack() as stack:
        return _Run(settings, stack).complete()


def _deleted_marks(record: Record, sheet: Sheet) -> Iterator[str]:
    """Yield what each deleted row held, since a spreadsheet may have dropped it unasked."""
    for name, known in record.students.items():
        if known.marks and name not in sheet.entries:
            marks = ", ".join(f"manual_{row} {points(mark)}" for row, mark in known.marks.items())
            yield f"The row of {name} was deleted from {SHEET}. It had {marks}."


class _Run:
    """One run. Nothing is written until every input has been read and accepted."""

    def __init__(self, settings: Settings, stack: ExitStack) -> None:
        self._settings, self._out, self._rubric = settings, settings.out, settings.rubric
        record = read_record(self._out)
        self._sheet = Sheet(self._out / SHEET, self._rubric, record)
        self._about_marks = list(_deleted_marks(record, self._sheet))
        for path in settings.marks:
            self._about_marks += merge_marks(self._sheet.entries, path, self._rubric, record)
        self._finder = Finder(self._rubric.exercises)
        trees = [open_tree(path, stack, skip=self._out) for path in settings.paths]
        found = self._finder.find(*trees)
        everyone = enrol(found, settings.roster, self._sheet.entries, record)
        if not everyone:
            raise PuzzleError(f"there are no submissions in {', '.join(map(str, settings.paths))}")
        self._students = {student.name: student for student in everyone}
        self._overview = Overview(self._rubric, stack.enter_context(tempfile.TemporaryFile()))
        self._lines: dict[str, Line] = {}
        self._known: dict[str, Known] = {}

    def complete(self) -> Outcome:
        self._out.mkdir(parents=True, exist_ok=True)
        self._grade_everyone()
        lines = {name: self._lines[name] for name in self._students}
        # The marks go first. Until the record follows, the next run just repeats this one's work.
        self._sheet.write(list(lines.values()))
        known = {name: self._known[name] for name in lines}
        write_record(self._out, Record(self._rubric.names, known))
        self._write_gradebook()
        students = list(self._students.values())
        report = make_report(students, lines, self._finder.ignored, list(self._warnings()))
        for page in ("class.html", "marking.html"):
            content = render(
                page,
                rubric=self._rubric,
                overview=self._overview,
                report=report,
                lines=lines,
                students=self._students,
                order={name: place for place, name in enumerate(lines)},
            )
            write_file(self._out / page, content)
        self._remove_old_folders()
        totals = self._overview.totals
        rows = self._rubric.manual_rows
        blank = sum(len(totals) - self._overview.marked(row.name, lines) for row in rows)
        return Outcome(list(lines.values()), totals, report, blank)

    def _grade_everyone(self) -> None:
        count = len(self._students)
        with (
            workers.Workers(min(self._settings.jobs, count)) as pool,
            tqdm(total=count, unit="student", leave=False, disable=None) as self._bar,
        ):
            for graded in pool.grade(self._jobs()):
                self._take(graded)
                self._bar.update()

    def _jobs(self) -> Iterator[workers.Job]:
        for student in self._students.values():
            work = self._work_of(student)
            if self._settings.roster and not student.member:
                student.notes.insert(0, NOT_ON_ROSTER)
            if not work.handed_in and not student.submission and student.entry.scores.get("total"):
                self._keep_row(student)
            else:
                folder, rows = self._out / student.folder, self._rubric.rows
                private = self._settings.private
                yield workers.Job(student.name, folder, work, student.entry, rows, private)

    def _work_of(self, student: Student) -> Work:
        """Return what the student handed in, or else the copy that an earlier run kept."""
        found, known = student.submission, student.known
        if not found:
            return self._kept_work(student) or NOTHING
        if found.time < known.time - 2 and os.path.abspath(found.path) != known.path:
            kept = self._kept_work(student)
            if kept and kept.documents and (student.member or found.account):
                student.submission = None
                student.notes.append(
                    f"The latest counts: {known.path}, as graded before, not {found.path}."
                    f" To grade the older one, delete this student's {workers.KEPT_WORK}."
                )
                return kept
            student.notes.append(f"This is older than the one graded before, {known.path}.")
        return read_work(found)

    def _kept_work(self, student: Student) -> Work | None:
        if student.earlier_name:
            folder = self._out / folder_for(student.known.folder or student.earlier_name)
            with suppress(OSError, ValueError, LookupError, TypeError):
                return Work.from_json((folder / workers.KEPT_WORK).read_text(encoding="utf-8"))
        return None

    def _keep_row(self, student: Student) -> None:
        """Leave the scores as they were, since there is no work to grade again."""
        before = student.entry.scores
        scores = {name: before[name] for name in self._rubric.names if name in before}
        notes = [*student.notes, "The submission was not found, so its scores are as they were."]
        recheck = [row for row in student.known.stale if row in student.entry.flagged]
        line = Line(student.name, student.entry, scores, before["total"], notes, recheck)
        self._lines[student.name] = line
        self._known[student.name] = replace(student.known, folder=student.folder)
        self._bar.update()

    def _take(self, graded: workers.Graded) -> None:
        student = self._students[graded.student]
        entry, found = student.entry, student.submission
        code = {row: answer.digest for row, answer in graded.answers.items()}
        stale = stale_marks(student.known, entry.marks, code, entry.flagged)
        scores = {row: answer.score for row, answer in graded.answers.items()}
        notes = [*student.notes, *graded.notes]
        self._lines[student.name] = Line(student.name, entry, scores, graded.total, notes, [*stale])
        known = student.known
        if found:
            path = os.path.abspath(found.path)
            known = Known(called=found.student, account=found.account, path=path, time=found.time)
        self._known[student.name] = replace(
            known, folder=student.folder, code=code, marks=entry.marks, stale=stale
        )
        self._overview.add(graded)

    def _write_gradebook(self) -> None:
        gradebook, roster = self._settings.gradebook, self._settings.roster
        if gradebook and roster:
            lines = {s.member: self._lines[s.name] for s in self._students.values()}
            grades = {m: Grade(lines[m].final, lines[m].entry.comment) for m in roster.members}
            write_file(self._out / gradebook.file, gradebook.as_csv(grades))

    def _warnings(self) -> Iterator[str]:
        gradebook, out_of = self._settings.gradebook, self._rubric.automatic + self._rubric.manual
        yield from self._about_marks
        for title in self._sheet.uncounted:
            yield f"{title} is kept but not counted: the rubric has no manual points for it."
        for line in self._sheet.nameless:
            yield f"Line {line} of grades.csv names no student. It is kept, at the end."
        for file in (CANVAS_FILE, MOODLE_FILE):
            if (self._out / file).exists() and not (gradebook and gradebook.file == file):
                yield f"{file} is from an earlier run: give its --roster to bring it up to date."
        if gradebook and (possible := gradebook.points_possible()) not in (None, out_of):
            yield (
                f"The gradebook's {gradebook.column!r} is out of {points(possible or 0)}, but"
                f" these scores are out of {points(out_of)}. They are not scaled."
            )

    def _remove_old_folders(self) -> None:
        """Take away the files that were written under a name that a student no longer has."""
        in_use = {student.folder.casefold() for student in self._students.values()}
        for student in self._students.values():
            old = student.known.folder
            if old and old == folder_for(old) and old.casefold() not in in_use:
                with suppress(OSError):
                    for file in (workers.FEEDBACK, workers.RESULTS, workers.KEPT_WORK):
                        (self._out / old / file).unlink(missing_ok=True)
                    (self._out / old).rmdir()
