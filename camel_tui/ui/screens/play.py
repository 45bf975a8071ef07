"""The dashboard of a game on the computer."""

from collections.abc import Callable

from camel_tui.errors import CamelError
from camel_tui.notation.lines import Line
from camel_tui.rules.moves import Move
from camel_tui.storage import settings
from camel_tui.ui.screens.base import complaint
from camel_tui.ui.screens.dashboard import Dashboard


class PlayScreen(Dashboard):
    def consider(self, move: Move, stand: Callable[[], None]) -> None:
        """Each legal move that a person types, picks or clicks passes through here. Nothing has
        happened until `stand` is called, now or later."""
        stand()

    def _enter(self, given: str | Line) -> None:
        enter = super()._enter

        def stand() -> None:
            try:
                enter(given)
            except CamelError as error:
                self._prompt.say(complaint(error))

        if self.game.refereed and (move := self.game.move_in(given)):
            self.consider(move, stand)
        else:
            enter(given)

    def _do_hide(self) -> None:
        if self.game.shares_a_screen and not self.game.shows_advice:
            self.game.hint()  # for one turn, since the next player's cards would come up too
        else:
            self.game.hidden = self.game.shows_advice
            settings.remember({"advice": not self.game.hidden})
        self._prompt.say("")
        self._changed()
