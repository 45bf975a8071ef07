"""The bar at the top: whose turn it is, and whether the game is safe."""

from textual.content import Content
from textual.widget import Widget

from camel_tui.notation.summary import status
from camel_tui.ui.paint import MUTED, STRONG, line
from camel_tui.ui.table import Table


class Title(Widget):
    def __init__(self, table: Table) -> None:
        super().__init__(classes="bar title")
        self._table = table

    def render(self) -> Content:
        table, state = self._table, self._table.state
        mine = " (you)" if state.turn == state.me and not state.over else ""
        left = line(("Camel Up", STRONG), (" · ", MUTED), (status(state) + mine, "bold"))
        if table.real.unsaved:
            right = line((f" NOT SAVED: {table.real.unsaved} ", "bold $background on $error"))
        elif table.what_if:
            right = line((" WHAT IF: Esc goes back ", "bold $background on $warning"))
        elif skipped := sum(step.fault is not None for step in table.history.steps):
            right = line((f"{skipped} skipped (F3)", "$error"), ("  saved ✓", MUTED))
        else:
            right = line(("saved ✓", MUTED))
        room = max(0, self.size.width - right.cell_length - 1)
        return line(left.truncate(room, ellipsis=True, pad=True), " ", right)
