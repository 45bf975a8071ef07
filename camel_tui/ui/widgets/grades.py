"""How a grade looks, and the strip of a review's moves by their grades."""

from collections.abc import Sequence
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.message import Message
from textual.widget import Widget

from camel_tui.ui.paint import MUTED, line, window

STYLES = {
    "best": "$success",
    "good": "$success",
    "inaccuracy": "$warning",
    "mistake": "$error",
    "blunder": "bold $error",
}
_BARS = {"best": "▁", "good": "▁", "inaccuracy": "▃", "mistake": "▅", "blunder": "█"}


class GradeStrip(Widget):
    """A bar for each move: the worse, the taller."""

    @dataclass
    class Clicked(Message):
        index: int

    def __init__(self) -> None:
        super().__init__()
        self._grades: Sequence[str | None] = ()  # None until a move has been looked at
        self._current = 0

    def show(self, grades: Sequence[str | None], current: int) -> None:
        self._grades, self._current = grades, current
        self.refresh()

    @property
    def _shown(self) -> range:
        return window(len(self._grades), self._current, self.size.width - 2)

    def render(self) -> Content:
        cells = []
        for index in self._shown:
            grade = self._grades[index]
            cell = line((_BARS[grade], STYLES[grade]) if grade else ("·", MUTED))
            cells.append(line("[", cell, "]") if index == self._current else cell)
        return line(*cells)

    def on_click(self, click: events.Click) -> None:
        index = self._shown.start + click.x
        # Allow for the brackets around the current move.
        index -= min(2, max(0, index - self._current))
        if index in self._shown:
            self.post_message(self.Clicked(index))
