"""Pages as one SVG picture, with real text and embedded fonts."""

import base64
import functools
import io
import string
from collections.abc import Sequence
from html import escape

from fontTools import subset, ttLib

from wordsearch_lab.worksheets.fonts import Font
from wordsearch_lab.worksheets.page import Page, Shape, Text


def to_svg(pages: Sequence[Page], title: str) -> str:
    """Return a picture of the pages, one below another."""
    width, height = pages[0].width, round(sum(page.height for page in pages), 2)
    texts = [text for page in pages for text in page.texts]
    families = {font: f"sheet{n}" for n, font in enumerate(dict.fromkeys(t.font for t in texts))}
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}pt" height="{height}pt" '
        f'viewBox="0 0 {width} {height}" xml:space="preserve" stroke-linejoin="round">',
        f"<title>{escape(title)}</title>",
        "<style>text { font-kerning: none; font-variant-ligatures: none }",
    ]
    for font, family in families.items():
        # With every digit, all the sheets of a class set can share one subset.
        used = set(string.digits).union(*(text.text for text in texts if text.font is font))
        source = f"url(data:font/woff;base64,{_subset(font, frozenset(used))})"
        weight = "bold" if font.bold else "normal"
        parts.append(
            f"@font-face {{ font-family: {family}; font-weight: {weight}; src: {source} }}"
        )
    parts.append(f'</style><rect width="{width}" height="{height}" fill="#fff"/>')
    for index, page in enumerate(pages):
        parts.append(f'<g transform="translate(0 {index * page.height:.2f})">')
        parts += map(_shape, page.shapes)
        parts += (_text(text, families[text.font]) for text in page.texts)
        parts.append("</g>")
    return "\n".join([*parts, "</svg>\n"])


def _shape(shape: Shape) -> str:
    points = " ".join(f"{x:.2f},{y:.2f}" for x, y in shape.points)
    if shape.filled:
        return f'<polygon points="{points}" fill="{shape.colour}"/>'
    line = f'stroke="{shape.colour}" stroke-width="{shape.thickness:.2f}"'
    return f'<polygon points="{points}" fill="none" {line}/>'


def _text(text: Text, family: str) -> str:
    if text.pitch:  # a span for each letter, since not every program takes a list of positions
        body = "".join(
            f'<tspan x="{left:.2f}">{escape(letter)}</tspan>'
            for left, letter in zip(text.lefts(), text.text, strict=True)
            if letter != " "
        )
    else:
        body = escape(text.text)
    # Some editors ignore an embedded font. Verdana's letters are about as wide as DejaVu's.
    return (
        f'<text x="{text.x:.2f}" y="{text.y:.2f}" font-size="{text.size:.2f}" '
        f'font-family="{family}, DejaVu Sans, Verdana, sans-serif" '
        f'font-weight="{"bold" if text.font.bold else "normal"}" fill="{text.colour}">{body}</text>'
    )


@functools.lru_cache(maxsize=32)
def _subset(font: Font, characters: frozenset[str]) -> str:
    """Return a font with only these characters, as WOFF in base 64."""
    options = subset.Options(hinting=False, layout_features=[])
    options.drop_tables += ["FFTM", "GSUB", "GPOS", "GDEF", "MATH", "kern"]
    subsetter = subset.Subsetter(options)
    subsetter.populate(text="".join(characters))
    output = io.BytesIO()
    with ttLib.TTFont(font.path, fontNumber=0, recalcTimestamp=False) as small:
        subsetter.subset(small)
        small.flavor = "woff"
        small.save(output)
    return base64.b64encode(output.getvalue()).decode("ascii")
