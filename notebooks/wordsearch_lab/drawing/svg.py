"""Pictures as SVG: quick to make, sharp at any zoom, and with no need of matplotlib."""

from collections import defaultdict
from functools import lru_cache
from html import escape
from string import ascii_letters
from urllib.parse import quote

from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.layout import Drawing, to_scene
from wordsearch_lab.drawing.look import Pen
from wordsearch_lab.drawing.scene import Box, Font, Lines, Scene, Text, printable

_MANY_TEXTS = 200
_PLAIN_LETTERS = set(ascii_letters + "?")


def to_svg(drawing: Drawing, join_rows: bool = False) -> str:
    """Return an <svg> element that can stand alone as a file or be put inside a page.

    With join_rows, a row of a large grid is one <text> with an x for each letter. Browsers lay
    that out faster, but some other viewers ignore every x after the first.
    """
    scene = to_scene(drawing)
    width, height = _number(scene.width), _number(scene.height)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}"'
        f' height="{height}" style="max-width:100%;height:auto" role="img"'
        f' aria-label="{as_html_text(scene.alt)}">',
        f'<rect width="{width}" height="{height}" rx="6" fill="{look.PAPER}"/>',
    ]
    for shape in scene.shapes:
        if isinstance(shape, Box):
            parts.append(_box(shape))
        elif isinstance(shape, Lines):
            parts.append(_lines(shape))
    return "".join([*parts, *_texts(scene, join_rows), "</svg>"])


def to_img(drawing: Drawing) -> str:
    """Return the SVG as an <img>, which Jupyter shows even in a notebook that it does not trust."""
    scene = to_scene(drawing)
    source = "data:image/svg+xml," + quote(to_svg(scene), safe=" =/:,;()")
    # A tall picture shrinks a little, so that two sudokus and their feedback share one screen.
    scale = min(1, max(0.75, 330 / scene.height))
    return img(source.replace(" ", "%20"), round(scale * scene.width), scene.alt)


def img(source: str, width: int, alt: str) -> str:
    """Return an <img> element that shrinks to fit a narrow window."""
    style = "max-width:100%;height:auto;border-radius:6px"
    return f'<img src="{source}" width="{width}" alt="{as_html_text(alt)}" style="{style}">'


def as_html_text(text: str) -> str:
    """Return the text made safe for an element or an attribute, in HTML or XML."""
    return escape(printable(text))


@lru_cache(10_000)  # a grid uses the same few coordinates again and again
def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")


def _paint(pen: Pen | None, fill: str | None) -> str:
    paint = f'fill="{fill or "none"}"'
    if pen:
        paint += f' stroke="{pen.colour}" stroke-width="{_number(pen.width)}"'
        if pen.dashes:
            paint += f' stroke-dasharray="{" ".join(map(_number, pen.dashes))}"'
    return paint


def _box(box: Box) -> str:
    x, y = box.centre
    element = f'<rect x="{_number(x - box.width / 2)}" y="{_number(y - box.height / 2)}"'
    element += f' width="{_number(box.width)}" height="{_number(box.height)}"'
    if box.radius:
        element += f' rx="{_number(box.radius)}"'
    if box.angle:
        element += f' transform="rotate({_number(box.angle)} {_number(x)} {_number(y)})"'
    if box.opacity != 1:
        element += f' fill-opacity="{box.opacity}"'
    return f"{element} {_paint(box.pen, box.fill)}/>"


def _lines(lines: Lines) -> str:
    runs = ("M" + " ".join(f"{_number(x)},{_number(y)}" for x, y in run) for run in lines.runs)
    path = "".join(run + ("z" if lines.fill else "") for run in runs)
    return f'<path d="{path}" {_paint(lines.pen, lines.fill)}/>'


def _texts(scene: Scene, join_rows: bool) -> list[str]:
    """Return a group of <text> elements for each font."""
    by_font: dict[Font, list[Text]] = defaultdict(list)
    for shape in scene.shapes:
        if isinstance(shape, Text):
            by_font[shape.font].append(shape)
    return [
        f'<g font-family="{look.CSS_CODE_FONT if font.code else look.CSS_FONT}"'
        f' font-size="{_number(font.size)}" font-weight="{"bold" if font.bold else "normal"}"'
        f' fill="{font.colour}" text-anchor="{font.anchor}">{_elements(texts, join_rows)}</g>'
        for font, texts in by_font.items()
    ]


def _elements(texts: list[Text], join_rows: bool) -> str:
    runs: dict[tuple[float, int], list[Text]] = defaultdict(list)
    for number, text in enumerate(texts, 1):
        # Other scripts' letters might join up, or run leftwards.
        can_share = join_rows and len(texts) > _MANY_TEXTS and text.text in _PLAIN_LETTERS
        runs[text.baseline, 0 if can_share else number].append(text)
    return "".join(
        f'<text x="{" ".join(_number(text.point[0]) for text in run)}" y="{_number(baseline)}">'
        f"{as_html_text(''.join(text.text for text in run))}</text>"
        for (baseline, _), run in runs.items()
    )
