"""Figures as PNG files that are sharp, yet small enough to keep dozens in a notebook."""

import io

import numpy as np
from matplotlib.figure import Figure
from PIL import Image

from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.plot import LONGEST_SIDE, PIXELS_PER_INCH

_COLOURS = 26


def to_png(figure: Figure, dots_per_pixel: float = 2) -> bytes:
    """Return the figure as a PNG. With two dots to a CSS pixel it stays sharp at 200% zoom."""
    longest_side = max(figure.get_size_inches()) * PIXELS_PER_INCH
    full, small = io.BytesIO(), io.BytesIO()
    figure.savefig(
        full,
        format="tiff",
        dpi=PIXELS_PER_INCH * min(dots_per_pixel, LONGEST_SIDE / longest_side),
        facecolor=look.PAPER,
        transparent=False,
        bbox_inches=figure.bbox_inches,
    )
    _with_few_colours(Image.open(full).convert("RGB")).save(small, format="png", compress_level=9)
    return small.getvalue()


def _with_few_colours(image: Image.Image) -> Image.Image:
    """Return the image with a small palette.

    Pillow's own methods average similar colours, which turns a pale blue and a pale green into one.
    Here each entry is the exact colour whose absence would show the most, so flat fills are kept.
    """
    census = image.getcolors(image.width * image.height) or []
    counts = np.array([count for count, _ in census])
    colours = np.array([colour for _, colour in census])
    errors = np.full(len(census), 3 * 255**2 + 1)
    entries = np.zeros(len(census), np.uint8)
    palette: list[int] = []
    for entry in range(min(_COLOURS, len(census))):
        chosen = colours[np.argmax(counts * errors)]
        distances = ((colours - chosen) ** 2).sum(axis=1)
        entries[distances < errors] = entry
        errors = np.minimum(errors, distances)
        palette += chosen.tolist()
    entry_of = np.zeros((256, 256, 256), np.uint8)
    entry_of[tuple(colours.T)] = entries
    result = Image.fromarray(entry_of[tuple(np.asarray(band) for band in image.split())])
    result.putpalette(palette)
    return result
