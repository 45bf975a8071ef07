"""A figure for each game, as columns from the oldest to the latest."""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from statistics import fmean

from textual.content import Content
from textual.widget import Widget

from camel_tui.ui.paint import MUTED, lines
from camel_tui.ui.widgets.canvas import Canvas

_AXIS, _WIDEST = 5, 9  # columns


class Trend(Widget):
    def __init__(self) -> None:
        super().__init__(classes="framed")
        self._values: Sequence[float] = []

    def show(self, values: Sequence[float]) -> None:
        self._values = values
        self.refresh()

    def render(self) -> Content:
        canvas, games = Canvas(*self.size), len(self._values)
        width, ground = canvas.width - _AXIS - 2, canvas.height - 2
        if not games or width < 2 or ground < 2:
            return lines(canvas.rows())
        columns = means(self._values, width // 2)
        pitch, top = min(_WIDEST, width // len(columns)), _round_up(max(columns))
        _draw_axes(canvas, ground, top)
        thickness, labelled = pitch - 1 - (pitch > 5), pitch >= 5
        for index, value in enumerate(columns):
            x, height = _AXIS + 1 + index * pitch, max(1 / 8, value / top * (ground - 1))
            peak = canvas.column(x, thickness, ground, height, "$primary")
            if labelled:
                canvas.centre(x, thickness, peak - 1, f"{value:.1f}", "")
                canvas.centre(x, thickness, ground + 1, str(index + 1), MUTED)
        if not labelled:
            last = f"{games:,}"
            canvas.put(_AXIS + 1, ground + 1, "1", MUTED)
            canvas.put(_AXIS + len(columns) * pitch - len(last), ground + 1, last, MUTED)
        return lines(canvas.rows())


def _round_up(value: float) -> int:
    return max(1, ceil(value)) if value < 5 else 5 * ceil(value / 5)


def _draw_axes(canvas: Canvas, ground: int, top: int) -> None:
    """The first row is left for the figure over the tallest column."""
    canvas.put(_AXIS, ground, "▔" * (canvas.width - _AXIS - 1), "$frame")
    for y in range(1, ground):
        canvas.put(_AXIS - 1, y, "▕", "$frame")
    for y, label in {ground - 1: 0, 1: top, ground + 1: "game"}.items():
        canvas.put(0, y, f"{label:>{_AXIS - 1}}", MUTED)


def means(values: Sequence[float], most: int) -> list[float]:
    """At most `most` values, each the mean of a run of neighbours."""
    count = min(most, len(values))
    ends = [len(values) * index // count for index in range(count + 1)]
    return [fmean(values[start:stop]) for start, stop in pairwise(ends)]
