"""A line chart of measured counts."""

from typing import Any

from matplotlib.ticker import FuncFormatter, MaxNLocator

from wordsearch import PuzzleError
from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.wording import listed
from wordsearch_lab.figures import charts
from wordsearch_lab.figures.charts import Chart, number_text

_MARKERS = "osD^vP"
_DASHES = ("solid", "dashed", "dotted", "dashdot")


def build(counts: Any, *, x: str = "", y: str = "", log: bool = False) -> Chart:
    """Return a line for each series in {name: {x: y}}, each with its own marker and dashes."""
    table = charts.checked_table(counts, '{"find": {5: 100, 10: 400}}')
    if len(table) > charts.MOST_SERIES:
        raise PuzzleError(f"A chart holds {charts.MOST_SERIES} lines, and this has {len(table)}.")
    places = [place for series in table.values() for place in series]
    if not all(map(charts.is_number, places)):
        raise PuzzleError('The x of each point must be a number. For names, use show("bars", ...).')
    figure, axes = charts.blank_chart(x, y)
    told = []
    for number, (name, series) in enumerate(table.items()):
        points = sorted(series.items())
        axes.plot(
            *zip(*points, strict=True),
            color=look.nth_colour(number),
            linestyle=_DASHES[number % len(_DASHES)],
            linewidth=2.5,
            marker=_MARKERS[number],
            markersize=8,
            markevery=1 + len(points) // 30,
            clip_on=False,
        )
        values = listed([f"{number_text(count)} at {number_text(at)}" for at, count in points])
        told.append(f"{name}: {values}." if name else f"{values}.")
    if any(table):
        axes.legend(axes.lines, table, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    whole = all(place == int(place) for place in places)
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10], integer=whole))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda value, _: number_text(value)))
    charts.scale_counts(axes, table, log)
    heading = f"A line chart of {axes.get_ylabel() or 'counts'} against {x or 'x'}."
    return Chart(figure, " ".join([heading, *told]))
