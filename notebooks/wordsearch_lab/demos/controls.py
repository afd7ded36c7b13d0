"""Controls in the shared style. Each has a label, and works from the keyboard."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import ipywidgets as widgets

import wordsearch as ws
from wordsearch_lab.demos.frame import styled
from wordsearch_lab.drawing.wording import direction_name


def slider(label: str, low: int, high: int, value: int) -> widgets.IntSlider:
    """Return a slider over the whole numbers from low to high."""
    return widgets.IntSlider(value, low, high, description=label)


def menu(label: str, options: Sequence[Any] | Mapping[str, Any]) -> widgets.Dropdown:
    """Return a menu of the options, or of a dict's values under its keys. The first is chosen.

    No value may be None, which ipywidgets takes to mean that nothing is chosen.
    """
    choices = list(options.items()) if isinstance(options, Mapping) else options
    return widgets.Dropdown(options=choices, description=label)


def text_box(label: str, value: str) -> widgets.Text:
    """Return a box for a line of text, whose value changes on Enter or on leaving it."""
    return widgets.Text(value, description=label, continuous_update=False)


def number_box(label: str, value: int, high: int) -> widgets.BoundedIntText:
    """Return a box for a whole number from 0 to high."""
    return widgets.BoundedIntText(value, 0, high, description=label)


def tick_box(label: str) -> widgets.Checkbox:
    """Return a box that starts unticked."""
    return widgets.Checkbox(False, description=label)


def button(label: str, action: Callable[[], object]) -> widgets.Button:
    """Return a button that calls the action."""
    control = widgets.Button(description=label)
    control.on_click(lambda _: action())
    return control


def row(*buttons: widgets.Widget) -> widgets.HBox:
    """Return the buttons in a row, which wraps in a narrow window."""
    return styled(widgets.HBox(buttons), "ws-buttons")


class CellSliders:
    """Sliders for the x and y of a cell, which can go this many cells past the grid's edges."""

    def __init__(self, grid: ws.Grid, position: ws.Position = (0, 0), beyond: int = 0) -> None:
        width, height = ws.get_size(grid)
        self.x = slider("x", -beyond, width - 1 + beyond, position[0])
        self.y = slider("y", -beyond, height - 1 + beyond, position[1])

    @property
    def position(self) -> ws.Position:
        return (self.x.value, self.y.value)

    def move_to(self, position: ws.Position) -> None:
        """Go to the position, or to the nearest that the sliders reach."""
        self.x.value, self.y.value = position


def direction_menu() -> widgets.Dropdown:
    """Return a menu of the four directions."""
    return menu("Direction", {f"{direction_name(step)} {step}": step for step in ws.DIRECTIONS})
