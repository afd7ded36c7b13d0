"""The search tree, growing a node at a time."""

from collections.abc import Sequence
from typing import Any

import wordsearch as ws
from wordsearch_lab.demos.controls import button, menu
from wordsearch_lab.demos.frame import Frame
from wordsearch_lab.demos.replay import Frames, Replay
from wordsearch_lab.drawing import look
from wordsearch_lab.drawing.look import Pen
from wordsearch_lab.drawing.scene import Box, Font, Lines, Point, Scene, Shape, Text
from wordsearch_lab.drawing.wording import counted
from wordsearch_lab.searching.arguments import checked_limit, checked_puzzle
from wordsearch_lab.searching.boards import why_hopeless
from wordsearch_lab.searching.rules import told
from wordsearch_lab.searching.strategies import LIMIT, STRATEGIES, Trace, trace_of

_WIDTH, _HEIGHT = 600, 440
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 490, 42, 425  # the tree's own area; words go to its right
_NUMBER = Font(15, look.SOFT_INK, "end")


def build(
    grid: Any = None, bank: Any = None, strategy: Any = "longest first", *, limit: Any = LIMIT
) -> Replay:
    """Return a replay of the tree, with a menu of the strategies."""
    grid, bank = checked_puzzle(grid, bank, "hard")
    if strategy not in list(STRATEGIES):
        raise ws.PuzzleError(f"The strategy is one of {', '.join(map(repr, STRATEGIES))}.")
    # All are searched now, so that the menu answers at once.
    traces = {name: trace_of(name, grid, bank, checked_limit(limit)) for name in STRATEGIES}
    chosen = menu("Strategy", list(STRATEGIES))
    chosen.value = strategy

    def record() -> Frames:
        tree = _Tree(grid, bank, traces[chosen.value])
        return Frames(len(tree.trace), tree.frame)

    def next_dead_end() -> None:
        trace = traces[chosen.value]
        later = range(replay.step.value + 1, len(trace))
        replay.go_to(next(filter(trace.is_dead_end, later), len(trace) - 1))

    replay = Replay("The search tree", record, [chosen], [button("Next dead end", next_dead_end)])
    return replay


class _Tree:
    """A trace laid out once: a level for each word placed, and a column for each dead end."""

    def __init__(self, grid: ws.Grid, bank: Sequence[str], trace: Trace) -> None:
        self.grid, self.bank, self.trace = grid, bank, trace
        self.dead_ends = list(filter(trace.is_dead_end, range(len(trace))))
        self.across = min(40, (_RIGHT - _LEFT) / max(len(self.dead_ends), 1))
        self.down = min(40, (_BOTTOM - _TOP) / len(bank))
        self.points: list[Point] = []
        column = 0
        for node, path in enumerate(trace.paths):
            self.points.append((round(_LEFT + column * self.across, 1), self._y(len(path) - 1)))
            column += trace.is_dead_end(node)

    def frame(self, node: int) -> Frame:
        return Frame(self._scene(node), self._text(node))

    def _y(self, depth: int) -> float:
        return round(_TOP + depth * self.down, 1)

    def _edge(self, node: int) -> list[Point]:
        (x, y), child = self.points[self.trace.paths[node][-2]], self.points[node]
        return [(x, y), child] if child[0] == x else [(x, y), (child[0], y), child]

    def _scene(self, node: int) -> Scene:
        path = self.trace.paths[node]
        is_solved = node == len(self.trace) - 1 and self.trace.ending == "solved"
        pen = Pen(look.GREEN if is_solved else look.BLUE, 4)
        crosses = [self.points[end] for end in self.dead_ends if end <= node]
        arm = max(1.5, min(4, self.across / 2))
        shapes: list[Shape] = [
            Text((8, 16), "words placed", Font(15, look.SOFT_INK, "start")),
            Text((_RIGHT - 60, 16), "× dead end", Font(15, look.VERMILION, bold=True)),
            Lines([self._edge(n) for n in range(1, node + 1)], Pen(look.SOFT_INK, 1)),
            Lines(
                [[(x - arm, y - d), (x + arm, y + d)] for x, y in crosses for d in (arm, -arm)],
                Pen(look.VERMILION, min(2, arm)),
            ),
            Lines([self._edge(n) for n in path[1:]], pen),
            Box(self.points[node], 13, 13, Pen(pen.colour, 3), look.PAPER, radius=6.5),
        ]
        every = 1 if self.down >= 17 else 5
        for depth in range(0, len(self.bank) + 1, every):
            shapes.append(Text((_LEFT - 22, self._y(depth)), str(depth), _NUMBER))
        font = Font(
            min(15, self.down), pen.colour if not is_solved else look.INK, "start", code=True
        )
        for depth, (word, _position, _direction) in enumerate(self.trace.placed_at(node), 1):
            shapes.append(Text((_RIGHT + 16, self._y(depth)), word, font))
        alt = f"A search tree of {counted(node + 1, 'node')}, the latest at depth {len(path) - 1},"
        return Scene(_WIDTH, _HEIGHT, shapes, f"{alt} with {counted(len(crosses), 'dead end')}.")

    def _text(self, node: int) -> str:
        latest = self.trace.steps[node][1]
        lines = [
            f"Node {node + 1:,}: {f'place {told(latest)}' if latest else 'no word is placed'}."
        ]
        if why := why_hopeless(self.grid, self.bank, self.trace.placed_at(node)):
            if self.trace.is_dead_end(node):
                lines.append(f"Dead end: {why}.")
            else:
                lines.append(f"Already {why}, but this strategy has not noticed.")
        if node == len(self.trace) - 1:
            lines.append(f"The search is over: {self.trace.outcome()}.")
        return "\n".join(lines)
