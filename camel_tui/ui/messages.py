"""Messages from the screens to the app. For anything else, a screen runs an app action."""

from dataclasses import dataclass

from textual.message import Message

from camel_tui.game import Game, Seat


@dataclass
class ReviewWanted(Message):
    seat: Seat


@dataclass
class GameWanted(Message):
    """Asks the app to save this game as a new one, and play it."""

    game: Game


@dataclass
class StudyWanted(Message):
    game: Game | None  # None opens the board editor
