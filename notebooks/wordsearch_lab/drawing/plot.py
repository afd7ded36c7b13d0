"""Pictures drawn by matplotlib. Nothing here touches pyplot, so a student's own plots are safe."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PathCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.path import Path
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, AffineDeltaTransform

from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.layout import Drawing, to_scene
from wordsearch_lab.drawing.look import Pen
from wordsearch_lab.drawing.scene import Box, Font, Lines, Point, Text, printable

PIXELS_PER_INCH = 96  # as in CSS
LONGEST_SIDE = 4000  # pixels; a larger drawing is scaled down to this
_QUARTER_CIRCLE = Path.arc(0, 90)

# DejaVu has no Chinese, Japanese or Korean. These come with Linux, macOS and Windows.
_SPARE_FONTS = (
    *("Noto Sans CJK JP", "WenQuanYi Zen Hei", "Arial Unicode MS", "Hiragino Sans"),
    *("Microsoft YaHei", "Yu Gothic", "Malgun Gothic"),
)


def blank_figure(width: float, height: float) -> Figure:
    """Return an empty figure of this size in CSS pixels."""
    size = (width / PIXELS_PER_INCH, height / PIXELS_PER_INCH)
    figure = Figure(figsize=size, dpi=PIXELS_PER_INCH, facecolor=look.PAPER)
    figure.set_layout_engine("none")
    return figure


def to_figure(pictures: Drawing) -> Figure:
    """Return a figure of one picture, or of several side by side."""
    scene = to_scene(pictures)
    scale = min(1, LONGEST_SIDE / max(scene.width, scene.height))
    figure = blank_figure(max(scene.width * scale, 1), max(scene.height * scale, 1))
    draw(scene, figure.add_axes((0, 0, 1, 1)))
    return figure


def draw(picture: Drawing, axes: Axes) -> None:
    """Draw the picture as large as the axes allow."""
    scene = to_scene(picture)
    axes.set(xlim=(0, scene.width), ylim=(scene.height, 0), aspect="equal")
    axes.set_axis_off()
    room = axes.get_position(original=True).transformed(axes.figure.transSubfigure)
    points_per_pixel = min(room.width / scene.width, room.height / scene.height)
    points_per_pixel *= 72 / axes.figure.dpi
    outlines = [shape for shape in scene.shapes if not isinstance(shape, Text)]
    if outlines:
        axes.add_collection(_outlines(outlines, points_per_pixel), autolim=False)
    _add_texts([shape for shape in scene.shapes if isinstance(shape, Text)], axes)


def _outlines(shapes: Sequence[Box | Lines], points_per_pixel: float) -> PathCollection:
    """Return the shapes as one collection, which draws far faster than a patch for each."""
    pens = [shape.pen or Pen("none", 0) for shape in shapes]
    return PathCollection(
        [_box_path(s) if isinstance(s, Box) else _lines_path(s) for s in shapes],
        facecolors=[to_rgba(s.fill or "none", getattr(s, "opacity", 1)) for s in shapes],
        edgecolors=[pen.colour for pen in pens],
        linewidths=[pen.width * points_per_pixel for pen in pens],
        linestyles=[
            (0, [length / pen.width for length in pen.dashes]) if pen.dashes else "solid"
            for pen in pens
        ],
    )


def _box_path(box: Box) -> Path:
    x, y = box.width / 2 - box.radius, box.height / 2 - box.radius
    corners = [(x, y), (-x, y), (-x, -y), (x, -y)]
    if box.radius:
        arcs = [
            _QUARTER_CIRCLE.transformed(
                Affine2D().scale(box.radius).rotate_deg(90 * turn).translate(*corner)
            )
            for turn, corner in enumerate(corners)
        ]
        path = Path.make_compound_path(*arcs)
        codes = [Path.LINETO if code == Path.MOVETO else code for code in np.asarray(path.codes)]
        path = Path([*np.asarray(path.vertices), (0, 0)], [Path.MOVETO, *codes[1:], Path.CLOSEPOLY])
    else:
        path = Path([*corners, corners[0]], closed=True)
    return path.transformed(Affine2D().rotate_deg(box.angle).translate(*box.centre))


def _lines_path(lines: Lines) -> Path:
    return Path.make_compound_path(
        *(Path([*run, run[0]], closed=True) if lines.fill else Path(run) for run in lines.runs)
    )


def _add_texts(texts: Sequence[Text], axes: Axes) -> None:
    """Draw text as outlines, each made once and stamped wherever it appears."""
    places: dict[tuple[str, Font], list[Point]] = defaultdict(list)
    for text in texts:
        places[text.text, text.font].append((text.point[0], text.baseline))
    for (string, font), points in places.items():
        stamps = PathCollection(
            [_text_path(string, font)],
            offsets=points,
            offset_transform=axes.transData,
            transform=AffineDeltaTransform(axes.transData),  # type: ignore[arg-type]
            facecolors=font.colour,
            linewidths=0,
            snap=False,
            label=string,
        )
        axes.add_collection(stamps, autolim=False)


@cache
def font_families(code: bool = False) -> list[str]:
    """Return the fonts to try for each character, in order."""
    installed = set(fontManager.get_font_names())
    spares = [name for name in _SPARE_FONTS if name in installed]
    return [*([look.CODE_FONT] if code else []), look.FONT, *spares]


@lru_cache(maxsize=2000)
def _text_path(text: str, font: Font) -> Path:
    """Return the outline of the text, with its anchor at the origin and y pointing down."""
    text = printable(text)
    weight = "bold" if font.bold else "normal"
    properties = FontProperties(family=font_families(font.code), weight=weight, size=font.size)
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # it is drawn as an empty box
        vertices, codes = text_to_path.get_text_path(properties, text, ismath=False)
        width, _, _ = text_to_path.get_text_width_height_descent(text, properties, ismath=False)
    if len(vertices) == 0:
        return Path([(0, 0)])
    scale = font.size / text_to_path.FONT_SCALE
    shift = {"start": 0, "middle": -width / 2, "end": -width}[font.anchor]
    return Path(vertices, codes).transformed(Affine2D().scale(scale, -scale).translate(shift, 0))
