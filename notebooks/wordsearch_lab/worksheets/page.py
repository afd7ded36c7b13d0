"""A finished page, apart from the format it is saved in. Units are points, from the top left."""

from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from wordsearch_lab.drawing import look
from wordsearch_lab.worksheets.fonts import Font

Point = tuple[float, float]

# Sheets are photocopied, so all that a student needs is black or a dark grey.
BLACK = "#000000"
GREY = look.SOFT_INK
SHADE = "#dddddd"


class Shape(NamedTuple):
    """A closed outline. Two points make a plain line."""

    points: list[Point]
    colour: str = BLACK
    thickness: float = 1
    filled: bool = False  # a filled shape has no line round it


class Text(NamedTuple):
    """A line of text, which starts at x and stands on y."""

    text: str
    x: float
    y: float
    size: float
    font: Font
    colour: str = BLACK
    pitch: float = 0  # for a row of a grid: each letter is centred in a cell of this width

    def lefts(self) -> list[float]:
        """Return where each letter starts."""
        widths = [self.font.widths[letter] * self.size for letter in self.text]
        if self.pitch:
            return [self.x + (n + 0.5) * self.pitch - width / 2 for n, width in enumerate(widths)]
        return list(accumulate(widths, initial=self.x))[:-1]


@dataclass
class Page:
    """The shapes are drawn in order, and the texts go on top of them."""

    width: float
    height: float
    is_key: bool = False
    shapes: list[Shape] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
