"""What the room answers to a line. A line that it refuses raises `CamelError` instead."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from camel_tui.errors import CamelError
from camel_tui.game import Setup
from camel_tui.rules.moves import Pile
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.coach.tutor import Objection

Topic = Literal[
    "advice",
    "crib",
    "finish",
    "hand",
    "help",
    "invitation",
    "odds",
    "print",
    "rules",
    "share",
    "story",
]


@dataclass(frozen=True)
class Done:
    """The line is carried out. Any change to the table was already sent as an event."""

    words: str = ""


@dataclass(frozen=True)
class Show:
    topic: Topic
    view: View  # with the colours that this answer may use
    brief: bool = False  # of the advice, only the best few moves are wanted


@dataclass(frozen=True)
class AskColour:
    """The mover played a card without giving its colour. Ask for it where nobody can see."""

    pile: Pile


@dataclass(frozen=True)
class AskForGame:
    """Ask for what the next game still needs, and hand it to `Room.begin`."""

    draft: Setup  # with the players of this one
    same_players: bool


@dataclass(frozen=True)
class HeldBack:
    """The tutor objects to a move. Making it again, or `anyway`, plays it."""

    objection: Objection
    hints: tuple[str, ...] = ()  # those asked for so far


@dataclass(frozen=True)
class Thinking:
    """The answer needs slow work. Call `think` on any thread, then `answer` on the room's."""

    think: Callable[[], None]
    answer: Callable[[], Answer]


@dataclass(frozen=True)
class Quit:
    pass


Answer = Done | Show | AskColour | AskForGame | HeldBack | Thinking | Quit


class TooLateError(CamelError):
    """The seat is taken, the table has changed, or the turn has passed."""


class NotAllowedError(CamelError):
    """This screen is not allowed to do that."""
