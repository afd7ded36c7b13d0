"""The folder of an assignment. One zip in it is for students, and the rest is the instructor's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from wordsearch import PuzzleError, _read_text
from wordsearch_lab.assigning.autograder_notebook import PYTEST_INI, autograder_notebook
from wordsearch_lab.assigning.gradescope import RUBRIC, gradescope_zip
from wordsearch_lab.assigning.handout import as_page, handout, with_points_of
from wordsearch_lab.assigning.starter import starter
from wordsearch_lab.course import copies
from wordsearch_lab.course.private.loading import ExerciseFile
from wordsearch_lab.course.private.student_edition import student_files
from wordsearch_lab.course.zipping import zipped
from wordsearch_lab.exercises import TEMPLATE
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.files import write_file
from wordsearch_lab.grading.names import SCRIPT
from wordsearch_lab.grading.rubric import FILES, QUESTIONS, Rubric, make_rubric

FOR_STUDENTS = "for_students.zip"

_HANDOUT = "handout.md"
_EXAMPLE = "example_exercises.py"
_EXERCISES = "autograder_exercises.py"
_PURPOSES = {
    SCRIPT: "the starter, as students get it",
    _HANDOUT: "edit it and run this again, and students get your version",
    RUBRIC: "the points: edit it, and pass it as --rubric",
    "autograder.ipynb": "grades one submission: SUBMISSION=path pytest --nbval autograder.ipynb",
    "pytest.ini": "pytest's options for that notebook",
    _EXERCISES: "a copy of your exercises, with their answers, for that notebook",
    "gradescope.zip": "upload it as Gradescope's autograder",
    _EXAMPLE: "a model for private exercises of your own",
}


@dataclass(frozen=True)
class Written:
    """What an assignment came to."""

    for_students: Sequence[str]  # the names in their zip
    kept: Mapping[str, str]  # the instructor's files, and what each is for
    changes: Sequence[copies.Change]


def write_assignment(
    folder: Path, rubric_file: Path | None, lessons: Sequence[str], private: ExerciseFile | None
) -> Written:
    """Write the assignment. What the instructor has edited in the folder is never overwritten."""
    rubric = make_rubric(rubric_file, lessons, private.exercises if private else ())
    script = _in_script(rubric, lessons)
    given = student_files(private) if private else {}

    editable = {_HANDOUT: handout(rubric, script, list(given)), "pytest.ini": PYTEST_INI}
    students = {name: copies.fresh_copy(content) for name, content in given.items()}
    students[RUBRIC] = rubric.as_csv().encode("utf-8")
    if script:
        editable[SCRIPT] = starter(script)
        # Never the file in the folder, which the instructor may have solved to try the grader.
        students[SCRIPT] = editable[SCRIPT].encode("utf-8")
    if not _has_own_rubric(folder, rubric_file):
        editable[RUBRIC] = rubric.as_csv()
    if not private:
        editable[_EXAMPLE] = _read_text(Path(__file__).with_name(_EXAMPLE))

    generated: dict[str, str | bytes] = {
        "autograder.ipynb": autograder_notebook(
            rubric, rubric=RUBRIC, lessons=lessons, exercises=_EXERCISES if private else ""
        ),
        "gradescope.zip": gradescope_zip(rubric, private.text if private else ""),
    }
    if private:
        generated[_EXERCISES] = private.text

    folder.mkdir(parents=True, exist_ok=True)
    changes = copies.update(folder, {name: text.encode("utf-8") for name, text in editable.items()})
    text = with_points_of(editable[_HANDOUT], _read_text(folder / _HANDOUT))
    students["handout.html"] = as_page(text).encode("utf-8")
    for name, content in {**generated, FOR_STUDENTS: zipped(students)}.items():
        write_file(folder / name, content)
    present = {*editable, *generated, RUBRIC}
    kept = {name: purpose for name, purpose in _PURPOSES.items() if name in present}
    return Written(sorted(students), kept, changes)


def _in_script(rubric: Rubric, lessons: Sequence[str]) -> list[Exercise]:
    """Return the exercises of word_search.py: all ten, or none if the work is all in notebooks."""
    exercises = [rubric.exercises[name] for name in TEMPLATE]
    is_needed = {FILES, QUESTIONS} & {*rubric.names} or any(
        exercise.name in rubric.names and exercise.lesson not in lessons for exercise in exercises
    )
    return exercises if is_needed else []


def _has_own_rubric(folder: Path, rubric_file: Path | None) -> bool:
    """Return whether the folder's rubric is the instructor's own, which must then be used."""
    path = folder / RUBRIC
    if not copies.is_edited(folder, RUBRIC):
        return False
    if rubric_file is None or _read_text(rubric_file) != _read_text(path):
        raise PuzzleError(f"{path} has been edited: pass it as --rubric, or move it away")
    return True
