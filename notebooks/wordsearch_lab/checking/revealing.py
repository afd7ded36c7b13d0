"""A model answer as code that runs when it is pasted into a lesson."""

import ast
import inspect
from collections.abc import Collection

import wordsearch
from wordsearch_lab.exercises.form import Exercise


def model_source(exercise: Exercise, other_answers: Collection[str] = ()) -> str:
    """Return the model's own source, under what it needs. Other exercises' answers are left out."""
    if not callable(exercise.model):
        return f"{exercise.name} = {exercise.model!r}"
    module = inspect.getmodule(exercise.model)
    assert module
    text = inspect.getsource(module)
    statements = ast.parse(text).body
    defining = {name: statement for statement in statements for name in _names_made_by(statement)}
    model = defining[exercise.model.__name__]
    imports, from_wordsearch, needed = set(), set(), [model]
    for statement in needed:  # the list grows as we go
        for name in _names_read_by(statement) & defining.keys():
            source = defining[name]
            if name in other_answers or source in needed:
                continue
            if isinstance(source, ast.Import | ast.ImportFrom):
                imports.add(_import_of(name, source))
            elif module is wordsearch:
                from_wordsearch.add(name)
            else:
                needed.append(source)
    start = "from wordsearch import "
    from_wordsearch |= {line.removeprefix(start) for line in imports if line.startswith(start)}
    heading = sorted((line for line in imports if not line.startswith(start)), reverse=True)
    heading += [start + ", ".join(sorted(from_wordsearch))] * bool(from_wordsearch)
    lines = text.splitlines()
    blocks = [
        "\n".join(lines[_first_line(statement) - 1 : statement.end_lineno])
        for statement in sorted(needed, key=_first_line)
    ]
    return "\n\n\n".join(filter(None, ["\n".join(heading), *blocks]))


def _first_line(statement: ast.stmt) -> int:
    return min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])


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
    is_from = isinstance(statement, ast.ImportFrom)
    return f"from {getattr(statement, 'module', '')} " * is_from + f"import {alias}"
