"""Where the lessons and their data are kept."""

from pathlib import Path


def lessons_folder() -> Path:
    """Return the folder that holds the original notebooks and their `data` folder."""
    package = Path(__file__).resolve().parent
    in_wheel = package / "lessons"
    return in_wheel if in_wheel.is_dir() else package.parent
