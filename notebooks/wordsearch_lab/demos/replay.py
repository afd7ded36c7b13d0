"""A player for recorded frames. The browser keeps time, so the kernel is never kept busy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

import ipywidgets as widgets

from wordsearch_lab.demos.controls import button, menu, row, slider
from wordsearch_lab.demos.frame import Demo, Frame, with_values

_MILLISECONDS_A_STEP = {"normal": 500, "slow": 1500, "fast": 100}


class Recording(Protocol):
    """Frames by number: a list, or `Frames`."""

    def __len__(self) -> int: ...

    def __getitem__(self, number: int, /) -> Frame: ...


@dataclass(frozen=True)
class Frames:
    """A long recording, whose frames are made only when they are shown."""

    count: int
    frame_at: Callable[[int], Frame]

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, number: int) -> Frame:
        return self.frame_at(range(self.count)[number])


class Replay(Demo):
    """Plays what `record` returns, and records again whenever one of the controls changes.

    The last frame serves as the still picture.
    """

    def __init__(
        self,
        title: str,
        record: Callable[[], Recording],
        controls: Sequence[widgets.Widget] = (),
        more_buttons: Sequence[widgets.Button] = (),
    ) -> None:
        self._record = record
        self._settings = list(with_values(controls))
        self._recorded_with = self._current_settings()
        self.frames = record()
        self.step = slider("Step", 0, len(self.frames) - 1, 0)
        self.speed = menu("Speed", _MILLISECONDS_A_STEP)
        self.play = button("Play", self._play_or_pause)
        self.clock = widgets.Play(max=self.step.max, layout={"display": "none"})
        self.clock.observe(self._label_play_button, "playing")
        widgets.dlink((self.speed, "value"), (self.clock, "interval"))
        widgets.dlink((self.step, "max"), (self.clock, "max"))
        widgets.jslink((self.clock, "value"), (self.step, "value"))
        buttons = row(
            self.play,
            button("Back", lambda: self.go_to(self.step.value - 1)),
            button("Next", lambda: self.go_to(self.step.value + 1)),
            *more_buttons,
            button("End", lambda: self.go_to(self.step.max)),
        )
        player = [self.step, self.speed, buttons, self.clock]
        super().__init__(title, self._view, [*controls, *player])
        last = self.frames[self.step.max]
        self.still, self.caption = last.drawing, last.text

    def go_to(self, step: int) -> None:
        """Pause, and show the frame with this number, or the nearest that there is."""
        self.clock.playing = False
        self.step.value = step

    def _current_settings(self) -> list[object]:
        return [control.value for control in self._settings]

    def _view(self) -> Frame:
        if self._current_settings() != self._recorded_with:
            self.clock.playing = False
            self.frames = self._record()
            self._recorded_with = self._current_settings()
            with self.all_at_once():
                # The clock too: cut down to the new maximum, it would drag the slider there.
                self.step.value = self.clock.value = 0
                self.step.max = len(self.frames) - 1
        return self.frames[self.step.value]

    def _play_or_pause(self) -> None:
        if not self.clock.playing and self.step.value == self.step.max:
            self.step.value = self.clock.value = 0
        self.clock.playing = not self.clock.playing

    def _label_play_button(self, _change: object) -> None:
        self.play.description = "Pause" if self.clock.playing else "Play"
