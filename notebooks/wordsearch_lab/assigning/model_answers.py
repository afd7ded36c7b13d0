"""The model answers, written out as a student would hand them in."""

import inspect
from pathlib import Path

import wordsearch as ws
from wordsearch_lab.assigning.starter import constants
from wordsearch_lab.checking.revealing import model_source
from wordsearch_lab.exercises import TEMPLATE
from wordsearch_lab.grading import names, questions
from wordsearch_lab.grading.rubric import PRIVATE, Rubric
from wordsearch_lab.grading.work import Cell, Document, Work


def model_work(rubric: Rubric, private_file: Path) -> Work:
    """Return a word_search.py, and a notebook for each other lesson that the rubric draws on."""
    others = [name for name in rubric.names if name in rubric.exercises and name not in TEMPLATE]
    lessons = dict.fromkeys(rubric.exercises[name].lesson for name in others)
    notebooks = [_notebook(rubric, lesson, private_file) for lesson in lessons]
    return Work([Document(names.SCRIPT, [Cell(_script())]), *notebooks])


def _script() -> str:
    parts = [
        '"""The model answers."""',
        "from __future__ import annotations",
        "# Author: the course",
        "import random\nimport string",
        constants(),
        *(f"{variable} = {answer!r}" for variable, (_, answer) in questions.KEY.items()),
        *(inspect.getsource(getattr(ws, name)) for name in TEMPLATE),
    ]
    return "\n\n".join(parts)


def _notebook(rubric: Rubric, lesson: str, private_file: Path) -> Document:
    exercises = {name: e for name, e in rubric.exercises.items() if e.lesson == lesson}
    cells = []
    for place, (name, exercise) in enumerate(exercises.items()):
        if lesson == PRIVATE:
            text, label = ws._read_text(private_file), private_file.name
            source = (
                "from wordsearch_lab.course.private.loading import run_text\n"
                f"{name} = run_text({text!r}, {label!r})['EXERCISES'][{place}].model"
            )
        else:
            source = model_source(exercise, exercises)
        cells.append(Cell(source, name, place + 1))
    return Document(f"{lesson}.ipynb", cells, is_notebook=True, lesson=lesson)
