"""A notebook as slides, in one HTML file that needs no network.

nbconvert renders the cells. Its own slides fetch reveal.js from the internet and cut off what is
too tall, so deck.js takes their place: it measures the cells in the browser and deals them out.
"""

import copy
from pathlib import Path

from nbconvert import HTMLExporter
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from wordsearch_lab.drawing import look


def slides_of(notebook: NotebookNode, path: Path) -> str:
    """Return the page. It shows the saved outputs, with a still picture for each widget."""
    notebook = copy.deepcopy(notebook)
    notebook.metadata.pop("widgets", None)
    notebook.cells = [cell for cell in notebook.cells if _is_shown(cell)]
    _mark_slides(notebook.cells)
    exporter = HTMLExporter(
        template_name="basic",
        raw_template=_source("deck.html"),
        embed_images=True,
        exclude_input_prompt=True,
        exclude_output_prompt=True,
        exclude_anchor_links=True,
    )
    resources = {
        "metadata": {"name": path.stem, "path": str(path.parent)},
        "deck": {
            "style": HtmlFormatter(style="default").get_style_defs(".input") + _source("deck.css"),
            "script": _source("deck.js"),
            "look": {name: value for name, value in vars(look).items() if name.isupper()},
        },
    }
    return exporter.from_notebook_node(notebook, resources)[0]


def _slide_type(cell: NotebookNode) -> str:
    return str(cell.metadata.get("slideshow", {}).get("slide_type", ""))


def _is_shown(cell: NotebookNode) -> bool:
    return bool(cell.source.strip()) and _slide_type(cell) not in ("skip", "notes")


def _mark_slides(cells: list[NotebookNode]) -> None:
    """Mark where slides start: as the metadata says or, where it is silent, at each heading."""
    for cell in cells:
        is_heading = cell.cell_type == "markdown" and cell.source.startswith("#")
        kind = _slide_type(cell)
        cell.metadata["starts_slide"] = kind in ("slide", "subslide") if kind else is_heading


def _source(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")
