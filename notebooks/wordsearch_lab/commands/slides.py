"""`wordsearch slides`: lessons as slides for a projector."""

import argparse
import sys
from pathlib import Path

import nbformat

from wordsearch import PuzzleError, _read_text
from wordsearch_lab.course.copies import lesson_paths
from wordsearch_lab.course.slides import slides_of
from wordsearch_lab.files import write_file


def add_arguments(parser: argparse.ArgumentParser) -> None:
    """Describe the command's options."""
    parser.add_argument(
        "lessons",
        metavar="LESSON",
        nargs="*",
        help="a lesson's number, or a notebook that you have run and saved (default: every lesson)",
    )
    parser.add_argument(
        "-o",
        "--out",
        metavar="DIR",
        type=Path,
        default=Path("slides"),
        help="the folder to write to (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> int:
    """Write one HTML file for each lesson."""
    paths = [_locate(name) for name in args.lessons] or lesson_paths()
    notebooks = {path: _read(path) for path in paths}
    if len({path.stem for path in notebooks}) < len(notebooks):
        raise PuzzleError("two of these notebooks have the same name: convert them one at a time")
    args.out.mkdir(parents=True, exist_ok=True)
    for path, notebook in notebooks.items():
        if not any(cell.get("outputs") for cell in notebook.cells):
            print(f"wordsearch: {path} shows no outputs until it is run and saved", file=sys.stderr)
        target = args.out / f"{path.stem}.slides.html"
        write_file(target, slides_of(notebook, path))
        print(f"Wrote {target}")
    return 0


def _locate(name: str) -> Path:
    """Return the notebook at this path, or else the lesson with this number or name."""
    if Path(name).is_file():
        return Path(name)
    for path in lesson_paths():
        if name.zfill(2) in (path.name[:2], path.stem, path.name):
            return path
    numbers = ", ".join(path.name[:2] for path in lesson_paths())
    raise PuzzleError(f"{name} is not a notebook, nor one of the lessons {numbers}")


def _read(path: Path) -> nbformat.NotebookNode:
    text = _read_text(path)
    try:
        notebook: nbformat.NotebookNode = nbformat.reads(text, as_version=4)
        nbformat.validate(notebook)
    except (ValueError, TypeError, AttributeError, nbformat.ValidationError):
        raise PuzzleError(f"{path} is not a notebook that Jupyter can read") from None
    return notebook
