"""`wordsearch grade`: scores, feedback and marking pages for one submission or a whole class."""

import argparse
import statistics
from collections.abc import Sequence
from pathlib import Path

from wordsearch import PuzzleError
from wordsearch_lab.grading import names
from wordsearch_lab.grading.classroom import Outcome, Settings, grade_class
from wordsearch_lab.grading.gradebooks import Gradebook
from wordsearch_lab.grading.roster import Roster
from wordsearch_lab.grading.rubric import Rubric, load_private, make_rubric, parse_lessons
from wordsearch_lab.grading.tables import points
from wordsearch_lab.grading.workers import cores


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's options."""
    add = parser.add_argument
    add(
        "paths",
        metavar="PATH",
        nargs="+",
        type=Path,
        help="a submission, or a folder or zip of them",
    )
    add("--out", metavar="DIR", type=Path, required=True, help="marks typed there are kept")
    add("--rubric", metavar="FILE", type=Path, help="a CSV with the columns row, automatic, manual")
    add(
        "--roster", metavar="FILE", type=Path, help="a student column, or a Canvas or Moodle export"
    )
    add("--lessons", metavar="05,06", help="score these lessons' exercises, not the assignment")
    add("--exercises", metavar="FILE", type=Path, help="a Python file of your own exercises")
    add(
        "--marks",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="fill in blank marks from the file that marking.html saves, or a marker's grades.csv",
    )
    add("--column", metavar="NAME", help="the assignment's name in Canvas or Moodle")
    add(
        "--jobs",
        metavar="N",
        type=int,
        default=cores(),
        help="grade N at once (default: all cores)",
    )


def run(args: argparse.Namespace) -> int:
    """Grade, and say what needs the instructor's attention."""
    if args.jobs < 1:
        raise PuzzleError("--jobs must be at least 1")
    lessons = [] if args.lessons is None else parse_lessons(args.lessons)
    rubric = make_rubric(args.rubric, lessons, load_private(args.exercises))
    roster = Roster(args.roster) if args.roster else None
    gradebook = _gradebook(roster, args.column, lessons, rubric)
    outcome = grade_class(
        Settings(
            args.paths, args.out, rubric, roster, gradebook, args.exercises, args.jobs, args.marks
        )
    )
    for heading, items in outcome.report.items():
        print(f"{heading}:", *map(names.tidy, items), sep="\n  ", end="\n\n")
    print(_summary(outcome, rubric))
    print(f"Wrote grades.csv, class.html, marking.html and each student's feedback in {args.out}")
    if gradebook:
        column = f"{'a new column' if gradebook.is_new else 'the column'} {gradebook.column!r}"
        print(f"Import {args.out / gradebook.file}: it has the final scores, in {column}")
    return 0


def _gradebook(
    roster: Roster | None, column: str | None, lessons: Sequence[str], rubric: Rubric
) -> Gradebook | None:
    if roster and roster.kind != "plain":
        title = f"Word search lessons {', '.join(lessons)}" if lessons else "Word search"
        return Gradebook(roster, column or title, rubric.automatic + rubric.manual)
    if column:
        raise PuzzleError("--column needs a --roster that was exported from Canvas or Moodle")
    return None


def _summary(outcome: Outcome, rubric: Rubric) -> str:
    totals, out_of = outcome.totals, points(rubric.automatic)
    if not totals:
        return "Nobody has handed anything in."
    if len(outcome.lines) == 1:
        line = outcome.lines[0]
        lost = [row.name for row in rubric.rows if line.scores[row.name] < row.automatic]
        text = f"{line.student}: {points(line.total)} of {out_of} automatic points."
        text += f" Lost: {', '.join(lost)}." if lost else ""
    else:
        text = f"Graded {len(totals)} of {len(outcome.lines)} students: the mean is"
        text += f" {statistics.fmean(totals):.1f} of {out_of} automatic points,"
        text += f" and {totals.count(rubric.automatic)} got them all."
    if marks := sum(len(line.entry.marks) for line in outcome.lines):
        text += f" Manual marks kept: {marks}."
    if outcome.unmarked:
        text += f" Left to mark by hand: {outcome.unmarked}."
    return text
