"""Each player's chance to win over a game, in braille dots.

textual-plot would do, but its canvas crashes the app under `NO_COLOR`.
"""

from collections.abc import Sequence

from textual.content import Content
from textual.widget import Widget

from camel_tui.ui.paint import MUTED, coat, lines
from camel_tui.ui.widgets.canvas import Canvas

SEAT_COLOURS = ("blue", "red", "green", "yellow", "purple", "white", "orange", "grey")

_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by [column][row] of a cell
_BRAILLE = 0x2800
_AXIS, _LEGEND = 4, 2  # columns


class Plot(Widget):
    BORDER_TITLE = "Chance to win"

    def __init__(self) -> None:
        super().__init__(classes="framed")
        self._chances: Sequence[Sequence[float]] = []  # by [move, seat]
        self._marked: int | None = None

    def show(self, chances: Sequence[Sequence[float]], marked: int | None = None) -> None:
        self._chances, self._marked = chances, marked
        self.refresh()

    def render(self) -> Content:
        canvas, moves = Canvas(*self.size), len(self._chances)
        width, bottom = canvas.width - _AXIS - _LEGEND, canvas.height - 1
        top = 1.0 if any(max(row) > 0.5 for row in self._chances) else 0.5
        for y, label in {0: f"{top:.0%}", bottom: "0%"}.items():
            canvas.put(0, y, f"{label:>{_AXIS}}", MUTED)
        if not moves or width < 1:
            return lines(canvas.rows())
        if self._marked is not None:
            for y in range(canvas.height):
                x = round(self._marked / max(1, moves - 1) * (2 * width - 1)) // 2
                canvas.put(_AXIS + x, y, " ", "on $panel")
        for seat, series in enumerate(zip(*self._chances, strict=True)):
            heights = [1 - chance / top for chance in series]
            cells = _trace(heights, 2 * width, 4 * canvas.height)
            for (x, y), dots in cells.items():
                canvas.put(_AXIS + x, y, chr(_BRAILLE + dots), coat(SEAT_COLOURS[seat]))
            end = round(heights[-1] * (4 * canvas.height - 1)) // 4
            canvas.put(canvas.width - 1, end, str(seat), f"bold {coat(SEAT_COLOURS[seat])}")
        return lines(canvas.rows())


def _trace(heights: list[float], columns: int, rows: int) -> dict[tuple[int, int], int]:
    """The dots of an unbroken line, by cell. A height of 0 is the top."""
    cells: dict[tuple[int, int], int] = {}
    previous = None
    for x in range(columns):
        y = round(heights[round(x / (columns - 1) * (len(heights) - 1))] * (rows - 1))
        previous = y if previous is None else previous + (y > previous) - (y < previous)
        for dot in range(min(y, previous), max(y, previous) + 1):
            cells[x // 2, dot // 4] = cells.get((x // 2, dot // 4), 0) | _DOTS[x % 2][dot % 4]
        previous = y
    return cells
