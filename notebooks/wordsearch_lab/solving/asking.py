"""Reading what a person types, or what a script pipes in."""

import io
import sys


def read_any_letter() -> None:
    """Take piped input as UTF-8 on every system, and let no stray byte stop the command."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(
            encoding=None if sys.stdin.isatty() else "utf-8-sig", errors="replace"
        )
