"""Who is on a phone, and what each may see and do. This knows nothing of HTTP."""

from collections.abc import Callable
from contextlib import suppress
from hmac import compare_digest
from pathlib import Path

from camel_tui.errors import CamelError, quoted
from camel_tui.game import Game, Seat
from camel_tui.host import Host, Keyboard
from camel_tui.notation.words import parse_seat
from camel_tui.web import messages, protocol
from camel_tui.web.address import Address
from camel_tui.web.invitation import Invitation, file_for, new_secret


class TooLateError(CamelError):
    """The seat is taken, or the table has changed."""


class Lobby:
    """A person is on a phone while their seat has a secret, and otherwise at the keyboard.
    The invitation's own secret is an onlooker's."""

    def __init__(self, invitation: Invitation, host: Host, keyboard: Keyboard) -> None:
        self.invitation = invitation
        self.listeners: list[Callable[[], None]] = []  # told of each change, to the seats too
        self.reached = False  # whether any browser has got through
        self._table: tuple[int, protocol.Shared] | None = None  # worked out once for all the seats
        self._file: Path | None = None
        self._sit(host, keyboard)

    @property
    def game(self) -> Game:
        return self._host.game

    @property
    def address(self) -> Address:
        return Address(self.invitation.ip, self.invitation.port)

    def url(self, secret: str | None = None) -> str:
        return f"http://{self.address}/{secret or self.invitation.secret}"

    @property
    def people(self) -> list[str]:
        """Those who could play from a phone. A real table has none."""
        names = self.game.table.names
        return [names[seat] for seat in self.game.people] if self.game.refereed else []

    @property
    def everyone_came(self) -> bool:
        return len(self.invitation.seats) == len(self.people)

    @property
    def number(self) -> int:
        return self.invitation.first_number + self.game.number

    @property
    def shows_odds(self) -> bool:
        """A player could open the onlookers' page too, so only a real table's always has them."""
        return self.invitation.hints or not self.game.refereed

    # For a phone

    def seat_of(self, secret: str) -> Seat | None:
        names = self.game.table.names
        seats: dict[str, int | None] = {self.invitation.secret: None}
        seats |= {its: names.index(name) for name, its in self.invitation.seats.items()}
        known = (its for its in seats if secret.isascii() and compare_digest(its, secret))
        return next((Seat(self.game, seats[its]) for its in known), None)

    def table_for(self, seat: Seat) -> protocol.Table:
        if not self._table or self._table[0] != self.number:
            onlooker = Seat(self.game, None)
            self._table = self.number, messages.table(onlooker.view, onlooker.steps)
        return {
            **self._table[1],
            **messages.side(seat.view),
            "number": self.number,
            "hints": self.shows_odds,
            "saved": not self._host.session.unsaved,
        }

    def take(self, name: str) -> str:
        """Returns the seat's secret."""
        names = self.game.table.names
        if (name := names[parse_seat(name, names)]) not in self.people:
            raise CamelError(f"{name}'s seat cannot be played from a phone")
        if name in self.invitation.seats:
            raise TooLateError(f"{name}'s seat is taken; the host can free it")
        self.invitation.seats[name] = secret = new_secret()
        self._changed()
        return secret

    def play(self, seat: Seat, text: str, number: int) -> None:
        if number != self.number:
            raise TooLateError("the table has changed since you saw it")
        if (move := seat.move_in(text)) is None:
            raise CamelError(f"{quoted(text)} is not a move")
        seat.enter(seat.line_for(move))  # so that no word of a phone's reaches the save

    # For the host

    def free(self, name: str) -> None:
        self.invitation.seats.pop(name, None)
        self._changed()

    def allow_hints(self, allowed: bool) -> None:
        self.invitation.hints = allowed
        self._changed()

    def move_to(self, host: Host, keyboard: Keyboard) -> None:
        """For a rematch: whoever is in the new game keeps their seat."""
        self._stop_listening()
        self.invitation.first_number = self.number + 1
        self._sit(host, keyboard)

    def close(self, for_good: bool) -> None:
        """Unless it is for good, the invitation holds when the game is resumed."""
        self._stop_listening()
        if for_good:
            self._keyboard.away.clear()
            self._keep_in(None)

    def _sit(self, host: Host, keyboard: Keyboard) -> None:
        self._host, self._keyboard = host, keyboard
        self._stop_listening = host.listen(self._changed)
        self._changed()

    def _changed(self) -> None:
        people, names, seats = self.people, self.game.table.names, self.invitation.seats
        for name in seats.keys() - people:  # a bot has taken over
            del seats[name]
        self._keyboard.away.clear()
        self._keyboard.away.update(map(names.index, seats))
        self._keep_in(file_for(self._host.session))
        for listener in self.listeners.copy():
            listener()

    def _keep_in(self, file: Path | None) -> None:
        if file:
            self.invitation.keep(file)
        if self._file and self._file != file:
            with suppress(OSError):
                self._file.unlink()
        self._file = file
