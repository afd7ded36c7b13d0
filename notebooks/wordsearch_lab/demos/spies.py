"""Watching a function as it runs. These also run in the process that tries a student's code."""

import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

from wordsearch import Direction, Grid, Position

Look = tuple[Position, Direction, int, Any]  # the arguments of a call of extract, and its result

MOST_LOOKS = 8_000  # over the 7,200 of a whole scan of the largest grid in eight directions


class _TooManyLooks(BaseException):
    """Ends a scan that goes on too long. It passes through a student's `except Exception`."""


def cells_read(grid: Grid, extract: Callable[..., Any], *args: Any) -> tuple[Any, list[Position]]:
    """Return what extract returns, and the cells that it read, each once, in order."""
    cells: dict[Position, None] = {}

    class Row(list[str]):
        y = 0

        def __getitem__(self, index: Any) -> Any:
            found = super().__getitem__(index)
            columns = range(len(self))[index]
            for x in columns if isinstance(columns, range) else [columns]:
                cells[x, self.y] = None
            return found

    rows = [Row(row) for row in grid]
    for y, row in enumerate(rows):
        row.y = y
    return extract(rows, *args), list(cells)


def looks_taken(find: Callable[..., Any], grid: Grid, word: str) -> list[Look]:
    """Return the calls that find makes of any function named extract, until it ends or fails."""
    looks: list[Look] = []
    asked: list[Any] = []

    def watch(frame: FrameType, event: str, returned: Any) -> None:
        code = frame.f_code
        if code.co_name != "extract" or code.co_argcount != 4:
            return
        if event == "call":
            asked.append([frame.f_locals[name] for name in code.co_varnames[1:4]])
        elif event == "return":
            arguments = asked.pop()
            match arguments:
                case ((int(x), int(y)), (int(dx), int(dy)), int(length)) if not asked:
                    looks.append(((x, y), (dx, dy), length, returned))
            if len(looks) >= MOST_LOOKS:
                raise _TooManyLooks

    earlier_profiler = sys.getprofile()
    sys.setprofile(watch)
    try:
        with suppress(Exception, _TooManyLooks):
            find(grid, word)
    finally:
        sys.setprofile(earlier_profiler)
    return looks


def scan_or_answer(find: Callable[..., Any], grid: Grid, word: str, watch: bool) -> Any:
    """Return find's looks, or else its answer. Apart, the looks survive a crash at the end."""
    return looks_taken(find, grid, word) if watch else find(grid, word)
