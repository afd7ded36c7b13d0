"""A finished page, apart from the format it is saved in. Units are points, from the top left."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.scene import Font, Point, Scene, Shape, Text
from wordsearch_lab.worksheets.fonts import Fonts

# Sheets are photocopied, so all that a student needs is black or a dark grey.
BLACK = "#000000"
GREY = look.SOFT_INK
SHADE = "#dddddd"


class Row(NamedTuple):
    """A row of a grid. It is kept whole, since a class set may have millions of letters."""

    letters: str  # a space leaves its cell empty
    first: Point  # the middle of the first letter
    pitch: float
    font: Font

    def text(self, index: int) -> Text:
        """Return one letter, in its place."""
        x, y = self.first
        return Text((x + index * self.pitch, y), self.letters[index], self.font)

    def texts(self) -> Iterator[Text]:
        """Yield every letter, in its place."""
        return (self.text(index) for index, letter in enumerate(self.letters) if letter != " ")


@dataclass
class Page:
    """Shapes as any picture has them, and the rows of a grid on top."""

    width: float
    height: float
    fonts: Fonts
    alt: str
    shapes: list[Shape] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)

    def scene(self) -> Scene:
        """Return the page as a picture."""
        letters = [text for row in self.rows for text in row.texts()]
        return Scene(self.width, self.height, [*self.shapes, *letters], self.alt)
