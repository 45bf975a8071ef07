"""What screens ask of the app. They post these, and never call it."""

from dataclasses import dataclass

from textual.message import Message

from camel_tui.game import Game
from camel_tui.rules.editions import Edition


class FrontDoorWanted(Message):
    pass


class NewGameWanted(Message):
    """Of the same kind as the one on the table."""


class TableWanted(Message):
    pass


class PlayWanted(Message):
    pass


class GuideWanted(Message):
    pass


@dataclass
class RulesWanted(Message):
    edition: Edition | None = None  # or else that of the game on the table


@dataclass
class DrillWanted(Message):
    edition: Edition | None = None


class PuzzlesWanted(Message):
    pass


class ProgressWanted(Message):
    pass


class PositionWanted(Message):
    """To study."""


class KarubaWanted(Message):
    pass


class SavedGamesWanted(Message):
    pass


class QuitWanted(Message):
    pass


@dataclass
class ReviewWanted(Message):
    game: Game


@dataclass
class GameWanted(Message):
    """To be saved among the others, and played."""

    game: Game


@dataclass
class StudyWanted(Message):
    game: Game | None  # None begins in the board editor


@dataclass
class ThemeWanted(Message):
    name: str
