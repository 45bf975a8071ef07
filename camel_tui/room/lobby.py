"""Who is on a phone, and who may take which seat. This knows nothing of HTTP.

A person is on a phone while their name has a secret in the invitation, whether or not anything is
listening for them. So a restart, or a lost network, never moves a hand to the host's screen.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from hmac import compare_digest
from pathlib import Path
from typing import Protocol

from camel_tui.errors import CamelError, quoted, reason
from camel_tui.game import Game
from camel_tui.notation.prose import listed
from camel_tui.notation.words import parse_seat
from camel_tui.room.answers import TooLateError
from camel_tui.room.events import Event, Happening
from camel_tui.room.look import WATCHER, Place, Who
from camel_tui.storage.invitations import (
    DamagedInvitationError,
    Invitation,
    any_invitations,
    invitation_file,
    load_invitation,
    new_secret,
    overwrite_invitation,
    store_invitation,
)
from camel_tui.storage.session import Session

PATIENCE = 25  # seconds with no visitor, after which the host is told the usual causes
_TROUBLE = (
    "Nobody yet? The phones must be on the same Wi-Fi as this computer, and not a guest network, "
    "which keeps devices apart. A VPN or this computer's firewall can block them too."
)
_LAPSES_KEPT = 64


class Gateway(Protocol):
    """How phones reach a room. `web.hosting` has the real one."""

    @property
    def address(self) -> tuple[str, int] | None:
        """The IP address and port, while it listens."""

    @property
    def netloc(self) -> str:
        """That address as a URL spells it."""

    def listen(self, wanted: str, before: tuple[str, int] | None) -> tuple[str, int]:
        """Listens at the address that the host typed. If that is empty it picks one, and reuses
        `before` if it can. A call that raises changes nothing."""

    def listen_again(self, before: tuple[str, int]) -> None:
        """Listens at exactly this address, or raises."""

    def stop(self) -> None: ...


class Lobby:
    def __init__(self, session: Session, gateway: Gateway, tell: Callable[[Event], None]) -> None:
        """`tell` makes the room save, and pass an event on to its listeners."""
        self._session, self._gateway, self._tell = session, gateway, tell
        self._invitation: Invitation | None = None
        self._lapsed: dict[str, Event] = {}  # why each old secret no longer leads to a seat
        self._visited = self._waited = False
        self._patience: asyncio.TimerHandle | None = None
        self._stored: tuple[Path, Invitation] | None = None  # what a restart would find
        if any_invitations():
            self._load(invitation_file(session.opened_from, session.game))

    def _load(self, file: Path) -> None:
        try:
            self._invitation = load_invitation(file)
        except DamagedInvitationError as error:
            self._session.notify(f"{error}; type invite for a new one")
            with suppress(OSError):
                file.unlink()
        self._stored = (file, self._invitation) if self._invitation else None

    # How things stand

    @property
    def _game(self) -> Game:
        return self._session.game

    @property
    def invited(self) -> bool:
        return self._invitation is not None

    @property
    def is_open(self) -> bool:
        """Whether phones can get through just now."""
        return self.invited and self._gateway.address is not None

    @property
    def address(self) -> tuple[str, int]:
        assert self._invitation
        return self._invitation.ip, self._invitation.port

    def url(self, secret: str | None = None) -> str:
        """The invitation's URL, or that of the seat with this secret."""
        assert self._invitation
        return f"http://{self._gateway.netloc}/{secret or self._invitation.secret}"

    @property
    def trouble(self) -> str:
        """What to check, if no browser has got through for some time."""
        return _TROUBLE if self._waited and not self._visited else ""

    @property
    def hints(self) -> bool:
        return bool(self._invitation and self._invitation.hints)

    @property
    def number(self) -> int:
        """The table's number. It grows with every change, across restarts and rematches too."""
        return self._game.number + (self._invitation.first_number if self._invitation else 0)

    @property
    def on_phones(self) -> frozenset[int]:
        return self._invitation.seats_in(self._game) if self._invitation else frozenset()

    @property
    def playable(self) -> list[int]:
        """The seats that a phone could play. A real table has none."""
        return self._game.people if self._game.refereed else []

    @property
    def everyone_came(self) -> bool:
        return self.on_phones.issuperset(self.playable)

    def is_free(self, seat: int) -> bool:
        """Whether a phone may take this seat. If the seat has played a card, the host must free it
        first, since the phone would see that card."""
        if not self._invitation or seat in self.on_phones or seat not in self.playable:
            return False
        return self._cards_down(seat) in (0, self._invitation.freed.get(self._name(seat)))

    # For a phone

    def who_has(self, secret: str) -> Who | None:
        if not self._invitation or not secret.isascii():
            return None
        holders = {self._invitation.secret: WATCHER}
        for seat in self.on_phones:
            holders[self._invitation.seats[self._name(seat)]] = Who(Place.PHONE, seat)
        who = next((who for its, who in holders.items() if compare_digest(its, secret)), None)
        if who and not self._visited:
            self._visited = True
            self._tell(Event(Happening.REACHED, "A phone has got through" * self._waited))
        return who

    def why_lapsed(self, secret: str) -> Event | None:
        return self._lapsed.get(secret)

    def take(self, name: str) -> str:
        """Gives a seat to a phone, and returns the seat's secret."""
        assert self._invitation
        name = self._name(seat := self._playable_seat(name))
        if seat in self.on_phones:
            raise TooLateError(f"{name}'s seat is taken; the host can free it")
        if not self.is_free(seat):
            raise TooLateError(f"{name} has a card face down, so the host must free the seat first")
        seats = {**self._invitation.seats, name: (secret := new_secret())}
        freed = {it: cards for it, cards in self._invitation.freed.items() if it != name}
        self._invitation = replace(self._invitation, seats=seats, freed=freed)
        self._tell(Event(Happening.JOINED, f"{name} joined from a phone", seat))
        return secret

    def leave(self, seat: int) -> None:
        words = f"{self._name(seat)} left their phone, and is at the keyboard"
        self._unseat(self._name(seat), event := Event(Happening.LEFT, words, seat))
        self._tell(event)

    # For the host

    def carry_out(self, text: str) -> None:
        """Carries out the text that follows the word `invite`."""
        match text.lower().split():
            case ["stop"]:
                self.stop_inviting()
            case ["free", *name]:
                seat = self._playable_seat(" ".join(name))
                if not self.invited:
                    self.invite()
                self.free(seat)
            case ["hints", "on" | "off" as switch]:
                if not self.invited:
                    self.invite()
                self.allow_hints(switch == "on")
            case [] | ["localhost"]:
                self.invite(text.lower())
            case [address] if not address.isalpha():
                self.invite(address)
            case _:
                raise CamelError(
                    f"{quoted(text)} is not an address: 'invite' takes one like 192.168.1.20, "
                    "or 'free Bo', 'hints on', 'hints off' or 'stop'"
                )

    def invite(self, address: str = "") -> None:
        """Starts inviting phones. If the address changes, they must scan again, so their seats
        return to the keyboard. A seat that has played a card waits for the host to free it."""
        if self.is_open and not address:
            return
        before = self.address if self._invitation else None
        ip, port = self._gateway.listen(address, before)
        if not self._invitation:
            self._invitation = Invitation(ip, port)
        elif (ip, port) != before:
            moved = Event(Happening.INVITING_STOPPED, "The game has moved to another address")
            for seat in self.on_phones:
                if not self._cards_down(seat):
                    self._unseat(self._name(seat), moved)
            self._invitation = replace(self._invitation, ip=ip, port=port)
        if (ip, port) != before:
            self._wait_for_a_visitor()
        self._tell(Event(Happening.INVITED, ""))

    def _wait_for_a_visitor(self) -> None:
        def lose_patience() -> None:
            self._waited = True
            if self.is_open and self.trouble:
                self._tell(Event(Happening.UNREACHED, self.trouble))

        if self._patience:
            self._patience.cancel()
        self._visited = self._waited = False
        self._patience = asyncio.get_running_loop().call_later(PATIENCE, lose_patience)

    def reopen(self) -> None:
        """Listens at the old address again, if this game still has a valid invitation."""
        if not self._invitation or self.is_open:
            return
        try:
            self._gateway.listen_again(self.address)
        except CamelError:
            words = "The phones' address is gone. Type invite for a new one, or invite stop"
            self._tell(Event(Happening.NOTICE, words))
        else:
            words = "This game is open to phones again"
            self._tell(Event(Happening.INVITED, words))

    def free(self, seat: int) -> None:
        """Takes a seat from any phone that has it, and lets the next one take it."""
        assert self._invitation
        name = self._name(seat)
        self._unseat(name, event := Event(Happening.FREED, f"The host freed {name}'s seat", seat))
        freed = {**self._invitation.freed, name: self._cards_down(seat)}
        self._invitation = replace(self._invitation, freed=freed)
        self._tell(event)

    def allow_hints(self, allowed: bool) -> None:
        assert self._invitation
        self._invitation = replace(self._invitation, hints=allowed)
        words = f"The host switched odds and hints {'on' if allowed else 'off'}"
        self._tell(Event(Happening.HINTS, words))

    def stop_inviting(self) -> None:
        if not self._invitation:
            return
        back = listed([self._name(seat) for seat in sorted(self.on_phones)])
        words = "The host stopped inviting" + (f". {back} can play at the keyboard" if back else "")
        event = Event(Happening.INVITING_STOPPED, words)
        secrets = self._invitation.secret, *self._invitation.seats.values()
        self._lapsed |= dict.fromkeys(secrets, event)
        self._invitation = None
        self._tell(event)
        self._gateway.stop()

    # For the room

    def follow(self, change: Event) -> None:
        """Updates the invitation after a change, such as a bot taking a seat or a new card."""
        if not self._invitation:
            return
        people = {self._name(seat): self._cards_down(seat) for seat in self.playable}
        for name in self._invitation.seats.keys() - people:
            self._unseat(name, change)
        freed = dict(self._invitation.freed.items() & people.items())
        self._invitation = replace(self._invitation, freed=freed)

    def move_to(self, session: Session) -> None:
        """Moves the invitation to the next game. Players who are in both keep their phones."""
        if self.on_phones and not self._game.table.over:
            self._stored = None  # its file stays, so that the old game's hands stay hidden
        number, self._session = self.number, session
        if self._invitation:
            self._invitation = replace(self._invitation, first_number=number + 1, freed={})
            self.follow(Event(Happening.NEW_GAME, "A new game began, with other players"))

    def count_a_change(self) -> None:
        """Raises the table's number, for a change that phones see but that is no line of the
        game."""
        if self._invitation:
            first_number = self._invitation.first_number + 1
            self._invitation = replace(self._invitation, first_number=first_number)

    def store(self) -> str | None:
        """Saves the invitation. Returns the reason if that fails, or else None."""
        old, new = self._stored, None
        try:
            if self._invitation:
                new = invitation_file(self._session.file.path, self._game), self._invitation
                store_invitation(*new)
            if old and (not new or old[0] != new[0]):
                old[0].unlink(missing_ok=True)
            self._stored = new
        except OSError as error:
            # A secret that was withdrawn must not work after a restart.
            if old and new and not old[1].seats.items() <= new[1].seats.items():
                overwrite_invitation(old[0], new[1])
            return reason(error)
        return None

    def _unseat(self, name: str, why: Event) -> None:
        assert self._invitation
        seats = dict(self._invitation.seats)
        if secret := seats.pop(name, None):
            self._lapsed = dict([*self._lapsed.items(), (secret, why)][-_LAPSES_KEPT:])
        self._invitation = replace(self._invitation, seats=seats)

    def _playable_seat(self, name: str) -> int:
        if (seat := parse_seat(name, self._game.table.names)) not in self.playable:
            raise CamelError(f"{self._name(seat)}'s seat cannot be played from a phone")
        return seat

    def _name(self, seat: int) -> str:
        return self._game.table.names[seat]

    def _cards_down(self, seat: int) -> int:
        table = self._game.table
        return 0 if table.over else sum(card.seat == seat for card in table.cards)
