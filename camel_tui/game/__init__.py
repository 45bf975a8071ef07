"""A game in progress, with no screen and no file.

A `Game` comes from a `Setup` or from a file's bytes, and holds every secret. A front end plays
through a `Seat`, which takes lines or moves and returns only what that seat may see.
"""

from camel_tui.game.decoding import DamagedFileError, read_game
from camel_tui.game.game import BotTurn, Game
from camel_tui.game.referee import RefusedLineError, Role
from camel_tui.game.reports import Report
from camel_tui.game.seat import Seat
from camel_tui.game.setup import Opening, Setup

__all__ = [
    "BotTurn",
    "DamagedFileError",
    "Game",
    "Opening",
    "RefusedLineError",
    "Report",
    "Role",
    "Seat",
    "Setup",
    "read_game",
]
