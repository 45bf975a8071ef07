"""Each player's chance to win over a game, as a filled graph in a lane of its own.

Eight lines in one plot would be too tangled to read without colour.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil, floor
from typing import TYPE_CHECKING

from rich.cells import cell_len
from textual.content import Content
from textual.widget import Widget

from camel_tui.analysis.totals import own_moves
from camel_tui.ui.paint import MUTED, STRONG, lines, short_names
from camel_tui.ui.widgets.canvas import Canvas
from camel_tui.ui.widgets.grades import STYLES

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

INKS = ("$plot-1", "$plot-2", "$plot-3", "$plot-4")  # none of these is a camel's colour

_MISTAKE = "▾"


class Plot(Widget):
    BORDER_TITLE = "Chance to win"

    def __init__(self, names: Sequence[str], turns: int) -> None:
        super().__init__(classes="framed")
        self._names, self._turns = names, turns
        self._decisions: Sequence[Decision] = []  # those reviewed so far, out of `turns`
        self._chosen = 0

    def show(self, decisions: Sequence[Decision], chosen: int) -> None:
        self._decisions, self._chosen = decisions, chosen
        erred = any(it.loss.costly for it in own_moves(decisions, chosen))
        self.border_subtitle = f"{_MISTAKE} a mistake" if erred else ""
        self.refresh()

    def render(self) -> Content:
        canvas, seats = Canvas(*self.size), len(self._names)
        pitch = (canvas.height - 1) // seats
        if pitch < 2 or self._width < 2:
            return Content()
        self._draw_legs(canvas, range(canvas.height - 1))
        for seat in range(seats):
            ground = (canvas.height - 1) * (seat + 1) // seats
            self._draw_lane(canvas, seat, range(ground - pitch, ground))
        return lines(canvas.rows())

    def _draw_legs(self, canvas: Canvas, rows: range) -> None:
        starts: dict[int, int] = {}
        for index, decision in enumerate(self._decisions):
            starts.setdefault(decision.before.leg, self._column(index))
        canvas.put(0, rows.stop, "leg".rjust(self._left - 1), MUTED)
        for leg, x in starts.items():
            for y in rows if x > self._left else ():
                canvas.put(x, y, "┊", "$frame")
            if canvas.is_clear(x - 1, rows.stop, 2):
                canvas.put(x, rows.stop, str(leg), MUTED)

    def _draw_lane(self, canvas: Canvas, seat: int, rows: range) -> None:
        """Draws one player's graph and name. A tall lane keeps its top row blank."""
        ink, chosen, left = INKS[seat % len(INKS)], seat == self._chosen, self._left
        scale = rows[len(rows) > 3 :]
        for y in scale:
            canvas.put(left - 1, y, "▕", "$primary" if chosen else "$frame")
        canvas.put(left, rows[-1], "▁" * self._width, "$frame")
        peaks = {
            x: canvas.column(x, 1, rows.stop, chance * len(scale), ink)
            for x, chance in enumerate(self._chances(seat), start=left)
        }
        name = "▸" * chosen + short_names(self._names, left - 2)[seat]
        canvas.put(left - 1 - cell_len(name), rows[-1], name, STRONG if chosen else ink)
        if not chosen:
            return
        if len(rows) > 2:  # in a lower lane it would seem to belong to the name above
            canvas.put(0, scale[0], "100%".rjust(left - 1), MUTED)
        own = {it.number for it in own_moves(self._decisions, seat)}
        for index, it in enumerate(self._decisions):
            if it.number in own and it.loss.costly and (x := self._column(index)) in peaks:
                canvas.put(x, max(rows[0], min(peaks[x], rows[-1]) - 1), _MISTAKE, STYLES[it.grade])

    def _chances(self, seat: int) -> Iterator[float]:
        """The seat's chance at each column, as far as the review has got."""
        chances = [decision.win_chances[seat] for decision in self._decisions]
        for x in range(self._width):
            move = x / (self._width - 1) * (self._turns - 1)
            if ceil(move) < len(chances):
                before, after = chances[floor(move)], chances[ceil(move)]
                yield before + (after - before) * (move % 1)

    @property
    def _left(self) -> int:
        return max(6, min(max(map(cell_len, self._names)) + 2, self.size.width // 4))

    @property
    def _width(self) -> int:
        return self.size.width - self._left - 1

    def _column(self, index: int) -> int:
        return self._left + round(index / max(1, self._turns - 1) * (self._width - 1))
