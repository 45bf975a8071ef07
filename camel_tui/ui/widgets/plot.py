"""Each player's chance to win over a game, in braille dots.

textual-plot would do, but its canvas crashes the app under `NO_COLOR`.
"""

from collections.abc import Sequence
from math import ceil, floor

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import Region, Size
from textual.widget import Widget

from camel_tui.ui.paint import MUTED, line, lines
from camel_tui.ui.widgets.canvas import Canvas

INKS = ("$plot-1", "$plot-2", "$plot-3", "$plot-4")
"""None is a camel's. More lines than this are a tangle, so then each gets a plot of its own."""

_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))  # by [column][row] of a cell
_BRAILLE = 0x2800
_AXIS = 5  # columns


class Plot(Widget):
    BORDER_TITLE = "Chance to win"

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(classes="framed")
        self._names = names
        self.border_subtitle = "each from 0 to 100%" if len(names) > len(INKS) else ""
        self._series: Sequence[Sequence[float]] = []  # by [seat, move]
        self._in_front = 0

    def show(self, chances: Sequence[Sequence[float]], in_front: int) -> None:
        """`chances` are by [move, seat], and the seat `in_front` is drawn over the others."""
        self._series, self._in_front = list(zip(*chances, strict=True)), in_front
        self.refresh()

    def render(self) -> Content:
        if not self._series or self.size.width < 30 or self.size.height < 8:
            return Content()
        return lines(self._together() if len(self._names) <= len(INKS) else self._apart())

    def _together(self) -> list[Content]:
        """Each name stands by the end of its line."""
        width, height = self.size
        legend = min(max(map(cell_len, self._names)) + 1, width // 3)
        canvas = Canvas(width - legend, height)
        for y, label in {0: "100%", (height - 1) // 2: "50%", height - 1: "0%"}.items():
            canvas.put(0, y, f"{label:>{_AXIS - 1}}", MUTED)
        for seat in sorted(range(len(self._names)), key=lambda seat: seat == self._in_front):
            self._draw(canvas, seat, Region(_AXIS, 0, canvas.width - _AXIS, height))
        rows = _spread([_height(it[-1], 4 * height) // 4 for it in self._series], height)
        labels = {y: self._label(seat, legend - 1) for seat, y in enumerate(rows)}
        return [line(row, " ", labels.get(y, "")) for y, row in enumerate(canvas.rows())]

    def _apart(self) -> list[Content]:
        """In two columns."""
        seats = range(len(self._names))
        size = Size(self.size.width // 2, self.size.height // -(-len(seats) // 2))
        plots = [self._alone(seat, size) for seat in seats]
        pairs = (plots[left : left + 2] for left in seats[::2])
        return [line(*row) for pair in pairs for row in zip(*pair, strict=True)]

    def _alone(self, seat: int, size: Size) -> list[Content]:
        """The name is at the top left, where no line starts. Every other plot is shaded."""
        canvas = Canvas(*size)
        self._draw(canvas, seat, size.region)
        top, *rest = canvas.rows()
        room = min(cell_len(self._names[seat]), size.width * 2 // 3)
        rows = [line(self._label(seat, room), top[room:]), *rest]
        shaded = seat % 2 != seat // 2 % 2
        return [row.stylize_before("on $surface") if shaded else row for row in rows]

    def _draw(self, canvas: Canvas, seat: int, area: Region) -> None:
        for (x, y), dots in _trace(self._series[seat], 2 * area.width, 4 * area.height).items():
            canvas.put(area.x + x, area.y + y, chr(_BRAILLE + dots), self._ink(seat))

    def _label(self, seat: int, width: int) -> Content:
        name = line((self._names[seat], self._ink(seat)))
        return name.truncate(width, ellipsis=True, pad=True)

    def _ink(self, seat: int) -> str:
        return "bold " * (seat == self._in_front) + INKS[seat % len(INKS)]


def _height(chance: float, rows: int) -> int:
    return round((1 - chance) * (rows - 1))


def _spread(wanted: list[int], height: int) -> list[int]:
    """A row for each label, in the same order and as near to the wanted one as may be."""
    order, rows, free = sorted(range(len(wanted)), key=wanted.__getitem__), wanted.copy(), 0
    for place, index in enumerate(order):
        rows[index] = min(max(wanted[index], free), height - len(order) + place)
        free = rows[index] + 1
    return rows


def _trace(chances: Sequence[float], columns: int, rows: int) -> dict[tuple[int, int], int]:
    """The dots of an unbroken line, by cell."""
    cells: dict[tuple[int, int], int] = {}
    previous = None
    for x in range(columns):
        move = x / (columns - 1) * (len(chances) - 1)
        before, after = chances[floor(move)], chances[ceil(move)]
        y = _height(before + (after - before) * (move % 1), rows)
        previous = y if previous is None else previous + (y > previous) - (y < previous)
        for dot in range(min(y, previous), max(y, previous) + 1):
            cells[x // 2, dot // 4] = cells.get((x // 2, dot // 4), 0) | _DOTS[x % 2][dot % 4]
        previous = y
    return cells
