"""What line charts and bar charts share: their axes, and the checking of their numbers."""

import math
import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from numbers import Real
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter

from wordsearch import PuzzleError
from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.plot import blank_figure
from wordsearch_lab.drawing.scene import printable

Table = dict[str, dict[Any, float]]

MOST_SERIES = len(look.PALETTE)


@dataclass(frozen=True)
class Chart:
    """A figure drawn straight onto matplotlib's axes, and its alt text."""

    figure: Figure
    alt: str


def blank_chart(x: str = "", y: str = "", width: float = 700) -> tuple[Figure, Axes]:
    """Return a figure and its axes, with these labels, in the shared look."""
    figure = blank_figure(width, 360)
    figure.set_layout_engine("constrained", w_pad=0.1, h_pad=0.1)
    axes = figure.add_subplot()
    axes.set(xlabel=printable(str(x)), ylabel=printable(str(y)), axisbelow=True)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color=look.RULE, linewidth=0.5)
    return figure, axes


def number_text(number: float) -> str:
    """Return the number as a reader would write it: 12,000 or 0.25."""
    if abs(number) >= 1e12:
        return f"{number:.3g}"
    return f"{number:,.0f}" if abs(number) >= 100 or number == int(number) else f"{number:.3g}"


def scale_counts(axes: Axes, table: Table, log: bool) -> None:
    """Set the y axis to suit the counts. A log scale is straight near 0, so that 0 can be shown."""
    counts = [count for series in table.values() for count in series.values()]
    if log:
        axes.set_yscale("log" if min(counts) > 0 else "symlog")
        axes.set_ylabel(f"{axes.get_ylabel()} (log scale)".strip())
        if max(counts) >= 10 * min(counts):
            axes.yaxis.set_minor_formatter(NullFormatter())
        else:
            axes.yaxis.set_minor_formatter(FuncFormatter(lambda value, _: number_text(value)))
    else:
        whole = all(count == int(count) for count in counts)
        axes.yaxis.set_major_locator(MaxNLocator(6, steps=[1, 2, 5, 10], integer=whole))
    if min(counts) >= 0 and axes.get_yscale() != "log":
        axes.set_ylim(bottom=0)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda value, _: number_text(value)))


def is_number(value: Any) -> bool:
    """Return whether it is a number that can be put on an axis."""
    return isinstance(value, Real) and math.isfinite(value)


def checked_table(data: Any, example: str) -> Table:
    """Return {name: {key: number}}. A bare {key: number} gets the name "". Pairs do for a dict."""
    table = _as_dict(data, example)
    if not any(isinstance(value, Mapping | list) for value in table.values()):
        table = {"": table}
    table = {printable(str(name)): _as_dict(series, example) for name, series in table.items()}
    for series in table.values():
        for key, count in series.items():
            if not is_number(count):
                raise PuzzleError(f"The count for {key!r} is {reprlib.repr(count)}, not a number.")
    return table


def _as_dict(data: Any, example: str) -> dict[Any, Any]:
    try:
        if result := dict(data):
            return result
    except (TypeError, ValueError):
        pass
    raise PuzzleError(f"A chart needs counts such as {example}, and got {reprlib.repr(data)}.")
