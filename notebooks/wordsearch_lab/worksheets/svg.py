"""A page as an SVG file of the paper's size."""

import base64
import io
from pathlib import Path

from wordsearch_lab.drawing import look, svg
from wordsearch_lab.drawing.scene import Text
from wordsearch_lab.worksheets.page import Page


def to_svg(page: Page) -> str:
    """Return the page, with its text as text. A font of the teacher's own travels with it."""
    scene, style = page.scene(), ""
    if page.fonts.own:
        used = "".join(shape.text for shape in scene.shapes if isinstance(shape, Text))
        source = f"url(data:font/woff;base64,{_subset(page.fonts.own, used)})"
        style = (
            f"<style>@font-face {{ font-family: own; font-weight: 1 999; src: {source} }}"
            f"text {{ font-family: own, {look.CSS_FONT} }}</style>"
        )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page.width}pt" height="{page.height}pt" '
        f'viewBox="0 0 {page.width} {page.height}"><title>{svg.as_html_text(page.alt)}</title>'
        f"{style}{svg.to_svg(scene)}</svg>\n"
    )


def _subset(path: Path, characters: str) -> str:
    """Return a font with only these characters, as WOFF in base 64."""
    from fontTools import subset, ttLib

    options = subset.Options(hinting=False, layout_features=[])
    options.drop_tables += ["FFTM"]  # FontForge's dates, which fontTools would warn about
    subsetter = subset.Subsetter(options)
    subsetter.populate(text=characters)
    output = io.BytesIO()
    with ttLib.TTFont(path, fontNumber=0, recalcTimestamp=False) as font:
        subsetter.subset(font)
        font.flavor = "woff"
        font.save(output)
    return base64.b64encode(output.getvalue()).decode("ascii")
