"""The bar at the top: whose turn it is, and whether the game is safe."""

from textual.content import Content
from textual.widget import Widget

from camel_tui.notation.summary import status
from camel_tui.rules.state import View
from camel_tui.storage.session import Session
from camel_tui.ui.paint import MUTED, STRONG, line


class Title(Widget):
    def __init__(self, session: Session, view: View) -> None:
        super().__init__(classes="bar title")
        self._session, self._view = session, view
        self.scratch_label = "WHAT IF: Esc goes back"

    def show(self, view: View) -> None:
        self._view = view
        self.refresh()

    def render(self) -> Content:
        game, unsaved = self._session.game, self._session.unsaved
        view = self._view
        said = "The race is over" if game.view.settled and not view.settled else status(view)
        mine = " (you)" if view.turn == view.me and not view.over else ""
        left = line(("Camel Up", STRONG), (" · ", MUTED), (said + mine, "bold"))
        if unsaved:
            right = line((f" NOT SAVED: {unsaved} ", "bold $background on $error"))
        elif game.what_if:
            right = line((f" {self.scratch_label} ", "bold $background on $warning"))
        elif skipped := game.steps.skipped:
            right = line((f"{skipped} skipped: mend", "$error"), ("  saved ✓", MUTED))
        else:
            right = line(("saved ✓", MUTED))
        room = max(0, self.size.width - right.cell_length - 1)
        return line(left.truncate(room, ellipsis=True, pad=True), " ", right)
