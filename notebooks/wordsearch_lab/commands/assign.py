"""`wordsearch assign`: one zip for the students, and the autograders for the instructor."""

import argparse
from pathlib import Path

from wordsearch import PuzzleError
from wordsearch_lab.assigning.assignment import FOR_STUDENTS, write_assignment
from wordsearch_lab.course.private.loading import read_file
from wordsearch_lab.grading.rubric import parse_lessons


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's options."""
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="the folder to write to")
    add("--lessons", metavar="05,06", help="set these lessons' exercises, not word_search.py")
    add("--rubric", metavar="FILE", type=Path, help="a CSV file that changes the points")
    add("--exercises", metavar="FILE", type=Path, help="a Python file of private exercises")


def run(args: argparse.Namespace) -> int:
    """Write the assignment, and say which file is for whom."""
    if args.folder.exists() and not args.folder.is_dir():
        raise PuzzleError(f"{args.folder} is a file: name a folder for the assignment")
    lessons = [] if args.lessons is None else parse_lessons(args.lessons)
    private = read_file(args.exercises) if args.exercises else None
    written = write_assignment(args.folder, args.rubric, lessons, private)
    print(f"Give your students this one file:\n  {args.folder / FOR_STUDENTS}")
    print(f"    It holds {', '.join(written.for_students)}.")
    print(f"Keep the rest of {args.folder} to yourself:")
    for name, purpose in written.kept.items():
        print(f"  {name:25} {purpose}")
    for change in written.changes:
        if change.kind == "beside":
            print(f"Your {change.name} is as you left it. The new one is {change.written_as}.")
    return 0
