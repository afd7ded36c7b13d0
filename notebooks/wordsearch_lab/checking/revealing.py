"""A model answer as code that runs when it is pasted into a lesson."""

import ast
import inspect
from collections.abc import Collection
from functools import cache
from importlib import import_module

from wordsearch_lab.exercises import built_in, helpers_for
from wordsearch_lab.exercises.form import Exercise

_Definitions = dict[str, tuple[ast.stmt, str]]  # each name's statement, and the text of that


def model_source(exercise: Exercise, other_answers: Collection[str] = ()) -> str:
    """Return the model's own source, under what it needs, but for the student's other answers."""
    if not callable(exercise.model):
        return f"{exercise.name} = {exercise.model!r}"
    elsewhere = built_in().keys() - helpers_for([exercise.lesson], built_in())
    seen = set(other_answers) - elsewhere - {exercise.model.__name__}
    imports: set[str] = set()
    from_wordsearch: set[str] = set()
    blocks: list[str] = []

    def include(name: str, module: str, is_the_model: bool = False) -> None:
        if name in seen or name not in _definitions(module):
            return
        statement, text = _definitions(module)[name]
        home = statement.module or "" if isinstance(statement, ast.ImportFrom) else module
        if home.startswith("wordsearch_lab.") and name in _definitions(home) and home != module:
            include(name, home)
            return
        seen.add(name)
        if home == "wordsearch" and not is_the_model and not isinstance(statement, ast.Import):
            from_wordsearch.add(name)
        elif isinstance(statement, ast.Import | ast.ImportFrom):
            imports.add(_import_of(name, statement))
        else:
            for needed in sorted(_names_read_by(statement)):
                include(needed, module)
            blocks.append(text)

    include(exercise.model.__name__, exercise.model.__module__, is_the_model=True)
    heading = sorted(imports, key=lambda line: (line.startswith("from"), line))
    if from_wordsearch:
        heading.append("from wordsearch import " + ", ".join(sorted(from_wordsearch)))
    return "\n\n\n".join(filter(None, ["\n".join(heading), *dict.fromkeys(blocks)]))


@cache
def _definitions(module: str) -> _Definitions:
    source = inspect.getsource(import_module(module))
    lines, definitions = source.splitlines(), {}
    for statement in ast.parse(source).body:
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        for name in _names_made_by(statement):
            definitions[name] = (statement, "\n".join(lines[first - 1 : statement.end_lineno]))
    return definitions


def _names_made_by(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return [statement.name]
    if isinstance(statement, ast.Import | ast.ImportFrom):
        return [alias.asname or alias.name for alias in statement.names]
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        return _names_in(statement, ast.Store)
    return []


def _names_read_by(statement: ast.stmt) -> set[str]:
    parameters = {node.arg for node in ast.walk(statement) if isinstance(node, ast.arg)}
    return set(_names_in(statement, ast.Load)) - set(_names_in(statement, ast.Store)) - parameters


def _names_in(statement: ast.stmt, use: type[ast.expr_context]) -> list[str]:
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return [name.id for name in names if isinstance(name.ctx, use)]


def _import_of(name: str, statement: ast.Import | ast.ImportFrom) -> str:
    alias = ast.unparse(next(a for a in statement.names if name == (a.asname or a.name)))
    if isinstance(statement, ast.ImportFrom):
        return f"from {statement.module} import {alias}"
    return f"import {alias}"
