"""What screens hand to the app. For all else they run one of its actions."""

from dataclasses import dataclass

from textual.message import Message

from camel_tui.game import Game, Seat


@dataclass
class ReviewWanted(Message):
    seat: Seat


@dataclass
class GameWanted(Message):
    """To be saved among the others, and played."""

    game: Game


@dataclass
class StudyWanted(Message):
    game: Game | None  # None begins in the board editor
