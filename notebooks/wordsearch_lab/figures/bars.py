"""A bar chart of measured counts."""

import textwrap
from typing import Any

from wordsearch import PuzzleError
from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.scene import printable
from wordsearch_lab.figures import charts
from wordsearch_lab.figures.charts import Chart, number_text

_MOST_BARS = 30
_CLEARING = {"facecolor": look.PAPER, "linewidth": 0, "pad": 0.5}  # no rule runs through a number
_HATCHES = ("", "//", "..", "xx", "--", "\\\\")


def build(counts: Any, *, x: str = "", y: str = "", log: bool = False) -> Chart:
    """Return a bar for each of {name: count}, or a group for each of {group: {series: count}}."""
    table = charts.checked_table(counts, '{"plain": 5200, "ordered": 48}')
    if list(table) == [""]:
        groups = [(printable(str(name)), {"": count}) for name, count in table[""].items()]
    else:
        groups = list(table.items())
    series = list(dict.fromkeys(name for _, group in groups for name in group))
    bar_count = len(groups) * len(series)
    if len(series) > charts.MOST_SERIES or bar_count > _MOST_BARS:
        raise PuzzleError(f"A chart holds {_MOST_BARS} bars, in up to {charts.MOST_SERIES} series.")

    figure, axes = charts.blank_chart(x, y, 700 if bar_count <= 6 else look.PAGE_WIDTH)
    width = 0.8 / len(series)
    longest = max(len(number_text(count)) for _, group in groups for count in group.values())
    crowded = longest * bar_count > (66 if series == [""] else 50)
    for number, name in enumerate(series):
        shift = (number - (len(series) - 1) / 2) * width
        heights = {n + shift: group[name] for n, (_, group) in enumerate(groups) if name in group}
        style = {"color": look.nth_colour(number), "hatch": _HATCHES[number], "edgecolor": look.INK}
        bars = axes.bar(list(heights), list(heights.values()), width, **style)  # type: ignore[arg-type]
        labels = [number_text(count) for count in heights.values()]
        axes.bar_label(bars, labels, padding=3, rotation=90 if crowded else 0, bbox=_CLEARING)
    columns = max(64 // len(groups), 3)
    names = [textwrap.fill(name, columns, break_long_words=False) for name, _ in groups]
    axes.set_xticks(range(len(groups)), names)
    if any(len(line) > columns + 2 for name in names for line in name.split("\n")):
        axes.set_xticklabels([name for name, _ in groups], rotation=40, horizontalalignment="right")
    if series != [""]:
        legend = [printable(str(name)) for name in series]
        axes.legend(axes.containers, legend, loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    axes.margins(y=0.3 if crowded else 0.12)
    charts.scale_counts(axes, table, log)
    if axes.get_yscale() == "log":
        axes.set_ylim(bottom=min(1, axes.get_ylim()[0]))  # so that lengths compare fairly
    return Chart(figure, f"A bar chart of {axes.get_ylabel() or 'counts'}. {_describe(groups)}")


def _describe(groups: list[tuple[str, dict[Any, float]]]) -> str:
    def told(group: dict[Any, float]) -> str:
        return ", ".join(f"{name} {number_text(count)}".strip() for name, count in group.items())

    return " ".join(f"{name}: {told(group)}." for name, group in groups)
