"""The starter file, word_search.py, made from wordsearch.py so that the two cannot drift apart."""

import ast
import inspect
from collections.abc import Callable, Sequence

import wordsearch as ws
from wordsearch_lab.exercises.cells import stub_of
from wordsearch_lab.exercises.form import Exercise
from wordsearch_lab.grading import questions

_HEAD = '''\
"""Word searches: store them, solve them and make them.

The handout says what each function must do. Replace each `...` with your code, and keep the names
and the parameters as they are.
"""

# Author:

import random
import string
'''

_TRY_IT = """\
if __name__ == "__main__":
    # Try your functions here. This part runs when you run the file, but not when it is graded.
    example = [list("cow"), list("ant"), list("tea")]
    print(get_size(example))"""


def starter(exercises: Sequence[Exercise]) -> str:
    """Return the text of the file, with a stub for each of the exercises."""
    parts = [
        "\n".join([_HEAD, constants(), "", _questions()]),
        *map(stub_of, exercises),
        "# These two are given to you. They work once your functions do.",
        _without_types(ws.add_word),
        _without_types(ws.generate),
        _TRY_IT,
    ]
    return "\n\n\n".join(parts) + "\n"


def constants() -> str:
    """Return the lines of wordsearch.py that define DIRECTIONS and each direction in it."""
    source = inspect.getsource(ws)
    lines = {
        ast.unparse(statement.targets[0]): statement
        for statement in ast.parse(source).body
        if isinstance(statement, ast.Assign)
    }
    used = [node.id for node in ast.walk(lines["DIRECTIONS"].value) if isinstance(node, ast.Name)]
    return "\n".join(ast.unparse(lines[name]) for name in [*used, "DIRECTIONS"])


def _questions() -> str:
    lines = [
        "# Put your answer, and a sentence on why, in place of the word between the quotes.",
        "# W is the grid's width, H is its height, and L is max_len or the length of the word.",
    ]
    for variable, (name, _) in questions.KEY.items():
        lines += ["", f"# What is the worst-case big-O running time of {name}?"]
        lines.append(f'{variable} = """answer"""')
    return "\n".join(lines)


def _without_types(function: Callable[..., object]) -> str:
    """Return the function's source with a plain first line: the starter has no type aliases."""
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    parameters = ", ".join(argument.arg for argument in definition.args.args)
    body = source.splitlines()[definition.body[0].lineno - 1 :]
    return "\n".join([f"def {definition.name}({parameters}):", *body])
