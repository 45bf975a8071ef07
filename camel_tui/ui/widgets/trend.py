"""A figure for each game, as columns from the oldest to the latest."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from statistics import fmean

from textual.content import Content
from textual.widget import Widget

from camel_tui.ui.paint import MUTED, lines
from camel_tui.ui.widgets.canvas import Canvas

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_AXIS, _WIDEST = 5, 6  # columns


class Trend(Widget):
    def __init__(self) -> None:
        super().__init__(classes="framed")
        self._values: Sequence[float] = []

    def show(self, values: Sequence[float]) -> None:
        self._values = values
        self.refresh()

    def render(self) -> Content:
        canvas, games = Canvas(*self.size), len(self._values)
        width, floor = canvas.width - _AXIS - 1, canvas.height - 1
        if not games or width < 2 or floor < 2:
            return lines(canvas.rows())
        columns = means(self._values, width // 2)
        pitch, top = min(_WIDEST, width // len(columns)), 5 * max(1, ceil(max(columns) / 5))
        thickness = pitch - 1
        for y, label in {0: top, floor - 1: 0}.items():
            canvas.put(0, y, f"{label:>{_AXIS - 1}}", MUTED)
        for index, value in enumerate(columns):
            x, eighths = _AXIS + index * pitch, max(1, round(value / top * floor * 8))
            for row in range(ceil(eighths / 8)):
                block = _EIGHTHS[min(8, eighths - 8 * row)]
                canvas.put(x, floor - 1 - row, block * thickness, "$primary")
            if pitch == _WIDEST:
                canvas.centre(x, thickness, floor, f"{value:.1f}", MUTED)
        if pitch < _WIDEST:
            last = f"game {games:,}"
            canvas.put(_AXIS, floor, "game 1", MUTED)
            canvas.put(_AXIS + len(columns) * pitch - 1 - len(last), floor, last, MUTED)
        return lines(canvas.rows())


def means(values: Sequence[float], most: int) -> list[float]:
    """At most so many, each of a run of neighbours."""
    count = min(most, len(values))
    ends = [len(values) * index // count for index in range(count + 1)]
    return [fmean(values[start:stop]) for start, stop in pairwise(ends)]
