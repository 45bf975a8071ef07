"""The five things that a player can do with a turn."""

from dataclasses import dataclass
from typing import Literal

Pile = Literal["winner", "loser"]
PILES: tuple[Pile, Pile] = ("winner", "loser")


@dataclass(frozen=True, slots=True)
class Throw:
    """The decision to roll. Chance turns it into a `Roll`."""


@dataclass(frozen=True, slots=True)
class Roll:
    """What a die showed. The grey die's colour is black or white."""

    colour: str
    pips: int


@dataclass(frozen=True, slots=True)
class Bet:
    racer: str


@dataclass(frozen=True, slots=True)
class Boost:
    tile: int
    side: int  # +1 or -1


@dataclass(frozen=True, slots=True)
class Ally:
    partner: int


@dataclass(frozen=True, slots=True)
class PlayCard:
    pile: Pile
    racer: str | None  # None when we did not see the colour


Move = Throw | Bet | Boost | Ally | PlayCard
"""What a player chooses."""

Action = Roll | Bet | Boost | Ally | PlayCard
"""A move as it happened: a `Throw` has become the `Roll` that came up."""
