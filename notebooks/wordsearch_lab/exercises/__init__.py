"""Every exercise of the course: one module for each lesson, with a list called EXERCISES."""

from collections.abc import Collection, Mapping
from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from wordsearch_lab.exercises.form import Exercise

# The ten functions of the assignment, in the order of its rubric.
TEMPLATE = (
    "get_size",
    "print_word_grid",
    "copy_word_grid",
    "extract",
    "find",
    "show_solution",
    "make_empty_grid",
    "can_add_word",
    "do_add_word",
    "fill_blanks",
)


@cache
def built_in() -> dict[str, Exercise]:
    """Return the course's exercises by name, in the order of the lessons."""
    lessons = sorted(m.name for m in iter_modules(__path__) if m.name.startswith("lesson"))
    return {
        exercise.name: exercise
        for lesson in lessons
        for exercise in import_module(f"{__name__}.{lesson}").EXERCISES
    }


def helpers_for(lessons: Collection[str], exercises: Mapping[str, Exercise]) -> list[str]:
    """Return the exercises whose models may stand in when an answer in these lessons calls them."""
    beside = [name for name, exercise in exercises.items() if exercise.lesson in lessons]
    return list(dict.fromkeys([*TEMPLATE, *beside]))
