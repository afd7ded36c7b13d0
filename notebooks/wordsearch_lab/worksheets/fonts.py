"""The fonts of a sheet: which one prints a text, and how wide the text comes out."""

import functools
import importlib.util
import struct
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from wordsearch import PuzzleError

CAPITAL_HEIGHT = 0.73  # as a share of the font size


class Font:
    """A TrueType font."""

    def __init__(self, path: Path, *, bold: bool = False) -> None:
        self.path = path
        self.bold = bold
        try:
            with path.open("rb") as file:
                self.in_pdf = TTFont(str(path), file)
        except OSError as error:
            raise PuzzleError(f"{path}: {error.strerror}") from None
        except (TTFError, struct.error, LookupError, ValueError):
            raise PuzzleError(f"{path} is not a TrueType font that can be embedded") from None
        pdfmetrics.registerFont(self.in_pdf)
        face = self.in_pdf.face
        self.widths = {
            chr(code): face.charWidths[code] / 1000
            for code, glyph in face.charToGlyph.items()
            if glyph
        }

    def width(self, text: str, size: float) -> float:
        """Return the width of the text, in points."""
        return size * sum(map(self.widths.__getitem__, text))


_load = functools.cache(Font)


@functools.cache
def _built_in(bold: bool) -> Font:
    """Return DejaVu Sans, which comes with matplotlib. Finding it does not import matplotlib."""
    spec = importlib.util.find_spec("matplotlib")
    assert spec and spec.origin
    name = "DejaVuSans-Bold.ttf" if bold else "DejaVuSans.ttf"
    bundled = Path(spec.origin).parent / "mpl-data" / "fonts" / "ttf" / name
    if bundled.is_file():
        return Font(bundled, bold=bold)
    # Linux distributions take the fonts out of matplotlib, and share the system's copy.
    from matplotlib.font_manager import findfont

    return Font(Path(findfont("DejaVu Sans:bold" if bold else "DejaVu Sans")), bold=bold)


@dataclass(frozen=True)
class Fonts:
    """The teacher's own font, if there is one, and the built-in font for whatever that lacks."""

    own: Path | None = None

    def choose(self, text: str, *, bold: bool = False) -> Font:
        """Return a font that has every character of the text."""
        fonts = [_built_in(bold), _built_in(False)]
        if self.own:
            fonts.insert(0, _load(self.own))
        for font in fonts:
            if font.widths.keys() >= set(text):
                return font
        missing = next(character for character in text if character not in fonts[0].widths)
        raise PuzzleError(
            f"the font has no {_describe(missing)}: "
            "give --font a TrueType file that has it, or save as .html and print from a browser"
        )


def printable(text: str) -> str:
    """Return the text on one line, without the invisible characters that pasting brings along."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    for character in line:
        if unicodedata.bidirectional(character) in ("R", "AL") and character.isalpha():
            raise PuzzleError(
                f"{_describe(character)} is written right to left, which a sheet cannot lay out: "
                "save as .html and print from a browser"
            )
    return "".join(c for c in line if unicodedata.category(c) not in ("Cc", "Cf"))


def _describe(character: str) -> str:
    return f"{character!r} (U+{ord(character):04X})"
