"""The dashboard of a game on the computer."""

from collections.abc import Sequence

from camel_tui.errors import CamelError
from camel_tui.notation.lines import Line
from camel_tui.storage import settings
from camel_tui.storage.session import Session
from camel_tui.ui.screens.base import complaint
from camel_tui.ui.screens.dashboard import Dashboard
from camel_tui.ui.screens.tutor import Tutor


class PlayScreen(Dashboard):
    def __init__(self, session: Session, themes: Sequence[str]) -> None:
        super().__init__(session, themes)
        self._tutor = Tutor(self, self.game)

    def _enter(self, given: str | Line) -> None:
        enter = super()._enter

        def stand() -> None:
            try:
                enter(given)
            except CamelError as error:
                self._prompt.say(complaint(error))

        if self.game.refereed and (move := self.game.move_in(given)):
            self._tutor.consider(move, stand)
        else:
            enter(given)

    def _changed(self) -> None:
        super()._changed()
        self._tutor.look_ahead()

    def _do_tutor(self) -> None:
        self._tutor.switch(on := not self._tutor.on)
        self._prompt.say(f"The tutor is {'on' if on else 'off'}")

    def _do_hide(self) -> None:
        if self.game.shares_a_screen and not self.game.shows_advice:
            self.game.hint()  # for one turn, since the next player's cards would come up too
        else:
            self.game.hidden = self.game.shows_advice
            settings.remember({"advice": not self.game.hidden})
        self._prompt.say("")
        self._changed()
