"""The dashboard's side of the phones. Their libraries load only once somebody is invited."""

from __future__ import annotations

from typing import TYPE_CHECKING

from camel_tui.errors import CamelError, printable
from camel_tui.host import Host, Keyboard
from camel_tui.notation.prose import listed
from camel_tui.ui.base_app import ThemedApp
from camel_tui.ui.messages import SeatsChanged
from camel_tui.ui.paint import sentence
from camel_tui.web.invitation import kept_for

if TYPE_CHECKING:
    from camel_tui.web.address import Address
    from camel_tui.web.hosting import Phones


class Guests:
    """Whoever is invited to the game on the table."""

    def __init__(self, app: ThemedApp) -> None:
        self.phones: Phones | None = None
        self.wanted: Address | None = None  # by `--host`
        self._app = app
        self._away: set[int] = set()

    def keep_from(self, what: str) -> bool:
        """For a screen that reads the saves, and would find a phone's cards there."""
        if playing := bool(self._away) and not self._host.game.table.over:
            self._app.warn(f"{what} could show a phone's cards, and must wait for the finish")
        return playing

    def expected(self, on_computer: bool) -> bool:
        """Whether a new game of this kind is for phones, until the host says otherwise."""
        if self.phones:
            return self.phones.lobby.game.refereed == on_computer
        return on_computer and self.wanted is not None

    def follow(self, host: Host, keyboard: Keyboard, invited: bool) -> None:
        """To the next game, before it is drawn. A game that nobody is `invited` to afresh may still
        have the invitation with which it was left."""
        self._host, self._keyboard = host, keyboard
        self._away = set(host.game.people)  # whoever is on a phone from the start is no news
        if self.phones and invited:
            self.phones.lobby.move_to(host, keyboard)
        elif invited:
            self._open(self.wanted)
        else:
            self.stop(for_good=False)
            if kept_for(host.session):
                self._resume()
        self._away = set(keyboard.away)

    def show(self, address: Address | None = None) -> None:
        """Invites, if that has not been done."""
        from camel_tui.ui.screens.play.invite import Invite

        if not self.phones:
            self._open(address or self.wanted)
        if self.phones:
            self._app.push_screen(Invite(self.phones.lobby, self._keyboard), self._answered)

    def show_at(self, address: str) -> None:
        from camel_tui.web.address import parse_address

        try:
            self.show(parse_address(address) if address else None)
        except CamelError as error:
            self._app.warn(sentence(str(error)))

    def show_to_latecomers(self) -> None:
        if self.phones and not self.phones.lobby.everyone_came:
            self.show()

    def stop(self, for_good: bool) -> None:
        if self.phones:
            self.phones.stop(for_good)
            self.phones = None

    def _answered(self, instead: Address | bool | None) -> None:
        if instead is not None:
            self.stop(for_good=True)
            self._heard()
        if isinstance(instead, tuple):
            self.show(instead)

    def _resume(self) -> None:
        from camel_tui.web.hosting import Phones

        if resumed := Phones.resume(self._host, self._keyboard):
            self._serve(resumed)
            self._app.notify("This game is open to phones again. Type invite to see or stop it")
        else:
            self._app.warn("The phones' address is gone. Type invite for a new one")

    def _open(self, address: Address | None) -> None:
        from camel_tui.web.hosting import ANYWHERE, Phones

        try:
            self._serve(Phones.invite(self._host, self._keyboard, address or ANYWHERE))
        except CamelError as error:
            self._app.warn(sentence(str(error)))

    def _serve(self, phones: Phones) -> None:
        self.phones = phones
        phones.serve(lambda fault: self._app.warn(sentence(fault)))
        phones.lobby.listeners.append(self._heard)
        self._heard()

    def _heard(self) -> None:
        before, self._away = self._away, set(self._keyboard.away)
        if before == self._away:
            return
        if joined := self._away - before:
            self._see_off(joined)
        for screen in self._app.screen_stack:
            screen.post_message(SeatsChanged())

    def _see_off(self, seats: set[int]) -> None:
        """A what-if, or any other screen over the game, may have been opened with their cards."""
        from camel_tui.ui.screens.play.invite import Invite

        self._keyboard.what_if = False
        if not any(isinstance(screen, Invite) for screen in self._app.screen_stack):
            while self._app.screen_stack[2:]:
                self._app.pop_screen()
            names = listed([self._host.game.table.names[seat] for seat in sorted(seats)])
            self._app.notify(printable(f"{names} joined from a phone"), markup=False)
