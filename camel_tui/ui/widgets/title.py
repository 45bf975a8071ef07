"""The bar at the top: whose turn it is, and whether the game is safe."""

from textual.content import Content
from textual.widget import Widget

from camel_tui.notation.summary import status
from camel_tui.room import Look
from camel_tui.rules.state import View
from camel_tui.ui.paint import MUTED, STRONG, line


class Title(Widget):
    def __init__(self, look: Look, view: View) -> None:
        super().__init__(classes="bar title")
        self._look, self._view = look, view
        self.scratch_label = "WHAT IF: Esc goes back"

    def show(self, look: Look, view: View) -> None:
        """`view` is the look's own, or one with the cards face down until the podium shows them."""
        self._look, self._view = look, view
        self.refresh()

    def render(self) -> Content:
        seat, unsaved, view = self._look.seat, self._look.unsaved, self._view
        said = "The race is over" if seat.view.settled and not view.settled else status(view)
        mine = " (you)" if view.turn == view.me and not view.over else ""
        left = line(("Camel Up", STRONG), (" · ", MUTED), (said + mine, "bold"))
        if unsaved:
            right = line((f" NOT SAVED: {unsaved} ", "bold $background on $error"))
        elif self._look.what_if:
            right = line((f" {self.scratch_label} ", "bold $background on $warning"))
        elif skipped := seat.steps.skipped:
            right = line((f"{skipped} skipped: fix", "$error"), ("  saved ✓", MUTED))
        else:
            right = line(("saved ✓", MUTED))
        room = max(0, self.size.width - right.cell_length - 1)
        return line(left.truncate(room, ellipsis=True, pad=True), " ", right)
