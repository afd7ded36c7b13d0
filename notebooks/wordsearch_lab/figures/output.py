"""A drawing in the forms that Jupyter stores: HTML, PNG and plain text."""

import base64
from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style

from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.layout import Drawing, to_scene
from wordsearch_lab.drawing.plot import PIXELS_PER_INCH, font_families, to_figure
from wordsearch_lab.drawing.png import to_png
from wordsearch_lab.drawing.scene import Font, captioned, printable, wrap
from wordsearch_lab.drawing.svg import img
from wordsearch_lab.figures.charts import Chart

Bundle = tuple[dict[str, Any], dict[str, Any]]  # the data and the metadata, each by MIME type

_WIDEST = 1200  # a page shrinks a wider picture, so more dots would only swell the notebook


def default_style() -> AbstractContextManager[None]:
    """Return a context in which the student's own matplotlib settings do not apply."""
    ours = {"font.family": font_families(), "font.size": 12, "text.parse_math": False}
    return matplotlib.style.context(["default", ours])


def bundle_of(drawing: Drawing | Chart, title: str = "") -> Bundle:
    """Return the drawing as an output.

    JupyterLab gives a bare PNG no alt text, so it is shown the HTML. The plain PNG is for viewers
    and exports that take no HTML.
    """
    if isinstance(drawing, Chart):
        figure, alt = drawing.figure, f"{title}: {drawing.alt}" if title else drawing.alt
        if title:
            # matplotlib's own wrapping would read text between two $ signs as a formula.
            lines = wrap(title, Font(look.TITLE_SIZE, bold=True), figure.bbox.width - 20)
            figure.suptitle("\n".join(lines), color=look.INK, weight="bold")
    else:
        scene = captioned(to_scene(drawing), title)
        figure, alt = to_figure(scene), scene.alt
    width, height = (round(inches * PIXELS_PER_INCH) for inches in figure.get_size_inches())
    scale = min(1, _WIDEST / width)
    sharp, plain = (base64.b64encode(to_png(figure, dots * scale)).decode() for dots in (2, 1))
    data = {
        "text/html": img(f"data:image/png;base64,{sharp}", width, alt),
        "image/png": plain,
        "text/plain": f"<Figure: {printable(alt)}>",
    }
    return data, {"image/png": {"width": width, "height": height, "alt": printable(alt)}}
