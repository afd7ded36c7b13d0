"""Pages as one PNG picture."""

import functools
import io
from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from wordsearch import PuzzleError
from wordsearch_lab.worksheets.page import Page

PRINT_DPI = 200
_OVERSAMPLING = 2  # Pillow's lines are jagged, so a page is drawn large and then shrunk
_MAX_PAGES = 12  # a taller picture is slow to open, and takes a great deal of memory


def to_png(pages: Sequence[Page], dpi: int = PRINT_DPI) -> bytes:
    """Return a picture of the pages, one below another."""
    if len(pages) > _MAX_PAGES:
        raise PuzzleError(f"{len(pages)} pages are too many for one PNG picture: save as .pdf")
    width, height = round(pages[0].width * dpi / 72), round(pages[0].height * dpi / 72)
    mode = "RGB" if pages[0].is_key else "L"  # only keys have colour
    picture = Image.new(mode, (width, height * len(pages)))
    for index, page in enumerate(pages):
        large = Image.new(mode, (width * _OVERSAMPLING, height * _OVERSAMPLING), "white")
        _draw(page, ImageDraw.Draw(large), _OVERSAMPLING * dpi / 72)
        picture.paste(large.reduce(_OVERSAMPLING), (0, index * height))
        large.close()
    output = io.BytesIO()
    picture.save(output, "PNG", dpi=(dpi, dpi))
    return output.getvalue()


def _draw(page: Page, pen: ImageDraw.ImageDraw, scale: float) -> None:
    for shape in page.shapes:
        points = [(round(x * scale), round(y * scale)) for x, y in shape.points]
        if shape.filled:
            pen.polygon(points, shape.colour)
        else:
            thickness = max(1, round(shape.thickness * scale))
            pen.line(points + points[:2], shape.colour, thickness, joint="curve")
    for text in page.texts:
        font = _font(text.font.path, text.size * scale)
        # Letter by letter, since Pillow's own spacing differs a little from the layout's.
        for left, letter in zip(text.lefts(), text.text, strict=True):
            pen.text((round(left * scale), round(text.y * scale)), letter, text.colour, font, "ls")


@functools.lru_cache(maxsize=16)
def _font(path: Path, size: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)
