"""The bar at the top: whose turn it is, and whether the game is safe."""

from textual.content import Content
from textual.widget import Widget

from camel_tui.notation.summary import status
from camel_tui.storage.session import Session
from camel_tui.ui.paint import MUTED, STRONG, line


class Title(Widget):
    def __init__(self, session: Session) -> None:
        super().__init__(classes="bar title")
        self._session = session
        self.scratch_label = "WHAT IF: Esc goes back"

    def render(self) -> Content:
        game, unsaved = self._session.game, self._session.unsaved
        view = game.view
        mine = " (you)" if view.turn == view.me and not view.over else ""
        left = line(("Camel Up", STRONG), (" · ", MUTED), (status(view) + mine, "bold"))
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
