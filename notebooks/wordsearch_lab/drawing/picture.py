"""What a picture of a grid shows, apart from how it is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from wordsearch import Direction, Position

# Each tone has its own outline as well as its own colour, so colour never carries meaning alone.
Tone = Literal["focus", "good", "bad", "muted"]


@dataclass(frozen=True)
class Stroke:
    """A run of cells. It may leave the grid, and the picture then shows the first step outside."""

    position: Position
    direction: Direction
    length: int
    tone: Tone | None = None  # None takes the palette's next colour
    shape: Literal["capsule", "ray"] = "capsule"  # a ray has an arrowhead
    word: str = ""  # its letters are pencilled into the blank cells that the run covers


@dataclass(frozen=True)
class Mark:
    """One highlighted cell."""

    position: Position
    tone: Tone = "focus"
    label: str = ""  # a character or two in the corner, such as a step number


@dataclass(frozen=True)
class Picture:
    """A grid with words and cells picked out. "?" is a blank, and "." lies outside a shape."""

    grid: Sequence[Sequence[str]]
    strokes: Sequence[Stroke] = ()
    marks: Sequence[Mark] = ()
    title: str = ""
    axes: bool = True  # number x along the top, and y down the left
    boxes: bool = False  # rule the 3×3 boxes of a sudoku
    alt: str = ""  # for screen readers; made from the contents when it is left empty
