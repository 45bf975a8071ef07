"""A game in progress, with no screen and no file. Only this package holds the whole table.

A front end makes a `Game` from a `Setup` or from a file's bytes, hands it lines or moves, and
gets back views, previews and reports that are already safe to show.
"""

from camel_tui.game.bot_turn import BotTurn
from camel_tui.game.game import Game
from camel_tui.game.reading import DamagedFileError, read_game
from camel_tui.game.referee import RefusedLineError
from camel_tui.game.reports import Report
from camel_tui.game.setup import Opening, Setup
from camel_tui.game.studying import read_shared

__all__ = [
    "BotTurn",
    "DamagedFileError",
    "Game",
    "Opening",
    "RefusedLineError",
    "Report",
    "Setup",
    "read_game",
    "read_shared",
]
