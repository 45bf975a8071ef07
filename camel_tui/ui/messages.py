"""What screens ask of the app. They post these, and never call it."""

from dataclasses import dataclass

from textual.message import Message

from camel_tui.game import Game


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


class RulesWanted(Message):
    pass


class DrillWanted(Message):
    pass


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
