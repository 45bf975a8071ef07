"""What the two editions share, and the data in which they differ."""

from enum import Enum

TILES = range(1, 17)
RACERS = 5
PIPS = (1, 2, 3)
ROLLS_PER_LEG = 5
PLAYER_COUNTS = range(2, 9)
STARTING_COINS = 3
ALLIES_FROM_PLAYERS = 6
GREY = "grey"


class Edition(Enum):
    """`Edition(1)` is the 2014 box, and `Edition(2)` the one of 2018."""

    FIRST = 1, ("blue", "green", "orange", "yellow", "white"), (), (5, 3, 2), False
    SECOND = 2, ("blue", "green", "red", "yellow", "purple"), ("black", "white"), (5, 3, 2, 2), True

    number: int
    racers: tuple[str, ...]
    crazies: tuple[str, ...]
    camels: tuple[str, ...]
    dice: tuple[str, ...]
    tickets: tuple[int, ...]
    has_allies: bool

    def __new__(
        cls,
        number: int,
        racers: tuple[str, ...] = (),
        crazies: tuple[str, ...] = (),
        tickets: tuple[int, ...] = (),
        has_allies: bool = False,
    ) -> "Edition":
        edition = object.__new__(cls)
        edition._value_ = edition.number = number
        edition.racers, edition.crazies, edition.camels = racers, crazies, racers + crazies
        edition.dice = (*racers, GREY) if crazies else racers
        edition.tickets, edition.has_allies = tickets, has_allies
        return edition

    __hash__ = object.__hash__  # Enum's own hash is slow, and positions are hashed all the time

    def __str__(self) -> str:
        return f"{self.name.lower()} edition"

    def allies_at(self, players: int) -> bool:
        """Whether the rulebook has allies for this many players."""
        return self.has_allies and players >= ALLIES_FROM_PLAYERS

    def die_of(self, camel: str) -> str:
        return GREY if camel in self.crazies else camel
