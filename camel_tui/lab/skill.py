"""A share of the win with the luck of the dice taken out.

A roll's luck is a player's chance to win after it, less the mean over all that the die could have
shown. That is 0 on average, however wrong the chances are. So a result less its luck has the same
mean as the result itself, and varies less.
"""

from collections.abc import Sequence

import numpy as np

from camel_tui.engine.leg import Floats
from camel_tui.engine.packing import pack_move, pack_table
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.table import THROW
from camel_tui.expert.lookahead import branch
from camel_tui.expert.model import CHANCE
from camel_tui.expert.weights import evaluator_for
from camel_tui.notation.words import BOT_NAMES
from camel_tui.rivals.cast import bot_style
from camel_tui.rivals.habits import seat_styles
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Roll
from camel_tui.rules.state import View
from camel_tui.rules.steps import Step
from camel_tui.rules.style import EXPERT, STRANGER, Style


def luck_of_the_dice(bots: Sequence[str], game: list[Step]) -> Floats:
    """By seat: what the rolls added to the chance to win, judged with every card face up."""
    luck: Floats = luck_by_move(bots, game).sum(axis=0)
    return luck


def luck_by_move(bots: Sequence[str], game: list[Step]) -> Floats:
    """The luck of each roll, by [move, seat]. It is 0 for any other move."""
    rolls = {
        number: (View._make(step.before), step.entry.action)
        for number, step in enumerate(game)
        if isinstance(step.entry, Turn) and isinstance(step.entry.action, Roll)
    }
    tables = np.concatenate([pack_table(view) for view, _ in rolls.values()])
    seat_styles(tables, np.array([[*map(_style, bots)]]))
    evaluator, rows = evaluator_for(), np.arange(len(tables))
    faces = branch(evaluator, tables, rows, np.full(len(rows), THROW)).outcomes
    shown = np.array([pack_move(roll, view.position.edition) for view, roll in rolls.values()])
    surprise = (faces.actions == shown[faces.sources]) - faces.chances
    chances = evaluator(faces.tables, np.full(len(surprise), EVERY_SEAT))[:, CHANCE]
    luck = np.zeros((len(game), len(bots)))
    luck[list(rolls)] = np.add.reduceat(surprise[:, None] * chances, faces.starts)
    return luck


def _style(bot: str) -> Style:
    name = bot.lower().partition("@")[0]
    return EXPERT if name == "advice" else bot_style(name) if name in BOT_NAMES else STRANGER
