"""Pages as a PDF, with real text and embedded fonts."""

import io
import zlib
from collections.abc import Iterable
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFDictionary, PDFName, PDFStream
from reportlab.pdfgen.canvas import Canvas

from wordsearch import __version__
from wordsearch_lab.worksheets.page import Page, Shape, Text


def to_pdf(pages: Iterable[Page], title: str) -> bytes:
    """Return a PDF of the pages, with the keys moved to the end. Pages are taken one at a time."""
    output = io.BytesIO()
    canvas: Any = Canvas(output, invariant=True)  # no date, so one seed gives one file
    canvas.setTitle(title)
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setCreator(f"wordsearch {__version__}")
    document = canvas._doc  # ReportLab's fonts ask for it, and the canvas has no public name for it
    sheets: list[Any] = []
    keys: list[Any] = []
    for page in pages:
        canvas.setPageSize((page.width, page.height))
        canvas.showPage()
        added = document.Pages.pages[-1]
        added.Contents = _contents(page, document)
        (keys if page.is_key else sheets).append(added)
    document.Pages.pages = sheets + keys
    canvas.save()
    return output.getvalue()


def _contents(page: Page, document: Any) -> PDFStream:
    """Return the page's drawing commands, compressed at once so that a class set stays small.

    The canvas would place each letter with a command of its own, and keep them all to the end.
    """
    commands = [f"1 0 0 -1 0 {page.height} cm 1 j"]  # y runs down, and corners are round
    commands += map(_shape, page.shapes)
    commands += (_text(text, document) for text in page.texts)
    packed = zlib.compress("\n".join(commands).encode("ascii"))
    return PDFStream(PDFDictionary({"Filter": PDFName("FlateDecode")}), packed)


def _shape(shape: Shape) -> str:
    first, *rest = (f"{x:.2f} {y:.2f}" for x, y in shape.points)
    path = f"{first} m {' l '.join(rest)} l h"
    if shape.filled:
        return f"{_colour(shape.colour)} rg {path} f"
    return f"{_colour(shape.colour)} RG {shape.thickness:.2f} w {path} S"


def _text(text: Text, document: Any) -> str:
    font = text.font.in_pdf
    commands = [f"BT {_colour(text.colour)} rg 1 0 0 -1 {text.x:.2f} {text.y:.2f} Tm"]
    letters = iter(text.text)
    # A PDF font holds 256 glyphs, so ReportLab splits a large one into subsets.
    for subset, codes in font.splitString(text.text, document):
        commands.append(f"{font.getSubsetInternalName(subset, document)} {text.size:.3f} Tf")
        if not text.pitch:
            commands.append(f"<{codes.hex()}> Tj")
            continue
        # TJ takes letters, and between them steps to the left in thousandths of the font size.
        parts, owed = [], 0.0
        for code, letter in zip(codes, letters, strict=False):
            padding = 500 * (text.font.widths[letter] - text.pitch / text.size)
            parts.append(f"{owed + padding:.1f}<{code:02x}>")
            owed = padding
        commands.append(f"[{''.join(parts)}{owed:.1f}] TJ")
    return " ".join([*commands, "ET"])


def _colour(colour: str) -> str:
    return " ".join(f"{value / 255:.2f}" for value in bytes.fromhex(colour[1:]))
