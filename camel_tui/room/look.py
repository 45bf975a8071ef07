"""Where people are, and what each screen may show."""

from enum import Enum
from typing import NamedTuple

from camel_tui.game import Seat


class Place(Enum):
    """Where a seat is played from."""

    KEYBOARD = "keyboard"
    PHONE = "phone"
    BOT = "bot"


class Who(NamedTuple):
    """One screen in the room. The host's keyboard serves every seat that is not elsewhere."""

    place: Place
    seat: int | None = None  # the seat that a phone plays; None for a watcher


KEYBOARD = Who(Place.KEYBOARD)
WATCHER = Who(Place.PHONE)


class Look(NamedTuple):
    """All that one screen may show just now. Ask the room for a new one after each event."""

    seat: Seat  # the table, with only the colours that this screen may know
    places: tuple[Place, ...]  # by seat
    advice: bool  # whether odds and advice may show
    waiting: bool  # the next move is a bot's, or is made on another screen
    refereed: bool  # the app runs the game on screen, which is never so in a what-if
    throws_dice: bool  # there is no real pyramid to ask
    among_friends: bool  # several people play, and may all be looking at the keyboard's screen
    what_if: bool  # moves go to a scratch copy
    unsaved: str | None  # why the latest save failed

    @property
    def on_phones(self) -> frozenset[int]:
        return frozenset(seat for seat, place in enumerate(self.places) if place is Place.PHONE)
