"""Finding a figure or a demonstration by the name of its module."""

import inspect
import pkgutil
from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

from wordsearch import PuzzleError


def names_in(package: str) -> list[str]:
    """Return the names of the package's modules that have a `build` function."""
    return [name for name in _modules(package) if _builder(package, name)]


def build_named(
    package: str, kind: str, name: object, args: Sequence[Any], options: Mapping[str, Any]
) -> Any:
    """Return what the named module's `build` makes of the arguments."""
    build = _builder(package, str(name)) if name in _modules(package) else None
    if build is None:
        given = f"called {name!r}" if isinstance(name, str) else "without a name in quotes"
        choices = ", ".join(map(repr, names_in(package)))
        advice = ' To mark a word, put the grid first: show(grid, "cat").' * (kind == "figure")
        raise PuzzleError(f"There is no {kind} {given}. Choose from {choices}.{advice}")
    signature = inspect.signature(build)
    try:
        signature.bind(*args, **options)
    except TypeError as error:
        takes = ", ".join(signature.parameters) or "no arguments"
        raise PuzzleError(f"The {kind} {name!r} takes {takes}: {error}.") from None
    return build(*args, **options)


def _modules(package: str) -> list[str]:
    return sorted(module.name for module in pkgutil.iter_modules(import_module(package).__path__))


def _builder(package: str, name: str) -> Any:
    return getattr(import_module(f"{package}.{name}"), "build", None)
