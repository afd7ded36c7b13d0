"""Plain values as JSON data, and back.

Results leave the student's process in this form because reading it, unlike a pickle, runs no
code. It keeps what JSON loses and the checks need: tuples, sets, and which lists are shared.
"""

import re
from dataclasses import dataclass
from typing import Any

_SIMPLE = {str, bool, float, type(None)}
_LONGEST_INT = 10_000  # in bits: Python refuses to print a much longer one


@dataclass(frozen=True)
class Opaque:
    """Stands for a value that is not plain data."""

    kind: str
    text: str

    def __repr__(self) -> str:
        return self.text


class Yielded(list[Any]):
    """The items that a generator gave."""


def encode(value: Any) -> Any:
    """Return data that `json` can write."""
    numbers: dict[int, int] = {}

    def pack(value: Any) -> Any:
        if type(value) in _SIMPLE:
            return value
        if isinstance(value, int):
            return int(value) if value.bit_length() < _LONGEST_INT else ["opaque", "int", "..."]
        if isinstance(value, list):
            if id(value) in numbers:
                return ["again", numbers[id(value)]]
            numbers[id(value)] = len(numbers)
            return ["yielded" if isinstance(value, Yielded) else "list", *map(pack, value)]
        if isinstance(value, tuple):
            return ["tuple", *map(pack, value)]
        if isinstance(value, set | frozenset):
            return ["set" if isinstance(value, set) else "frozenset", *map(pack, value)]
        if isinstance(value, dict):
            return ["dict", *(pack(part) for item in value.items() for part in item)]
        if isinstance(value, str | float):
            return value
        if value is ...:
            return ["ellipsis"]
        if isinstance(value, Opaque):
            return ["opaque", value.kind, value.text]
        # An address would differ from run to run.
        return ["opaque", type(value).__name__, re.sub(r" at 0x\w+", "", repr(value))[:200]]

    return pack(value)


def decode(data: Any) -> Any:
    """Return the value that `encode` was given."""
    lists: list[list[Any]] = []

    def unpack(data: Any) -> Any:
        if type(data) is not list:
            return data
        tag, *parts = data
        if tag in ("list", "yielded"):
            lists.append(items := [] if tag == "list" else Yielded())
            items.extend(map(unpack, parts))
            return items
        if tag == "tuple":
            return tuple(map(unpack, parts))
        if tag == "again":
            return lists[parts[0]]
        if tag in ("set", "frozenset"):
            return (set if tag == "set" else frozenset)(map(unpack, parts))
        if tag == "dict":
            flat = list(map(unpack, parts))
            return dict(zip(flat[::2], flat[1::2], strict=True))
        if tag == "ellipsis":
            return ...
        if tag == "opaque":
            return Opaque(*map(str, parts))
        raise ValueError(f"unknown tag {tag!r}")

    return unpack(data)
