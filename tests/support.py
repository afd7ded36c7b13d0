"""What many tests need: the shared test data, grids from text, and the real command."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT.parent / "shared" / "data"

needs_data = pytest.mark.skipif(not DATA.is_dir(), reason="../shared/data is absent")


def grid_of(rows):
    """Return the grid whose rows are the space-separated words of the text."""
    return [list(row) for row in rows.split()]


def run_command(*args, stdin="", cwd=None, env=None, timeout=600):
    """Run `wordsearch` with these arguments in a process of its own."""
    return subprocess.run(
        [sys.executable, "-m", "wordsearch_lab", *map(str, args)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        cwd=cwd,
        env={**os.environ, **(env or {})},
        timeout=timeout,
        check=False,
    )


def program(*names):
    """Return the path of the first of these programs. Without one, skip the test; in CI, fail."""
    for name in names:
        if path := shutil.which(name):
            return path
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    give_up(f"{names[0]} is not installed")
