"""Each player's chance to win, and what one roll did to it."""

import numpy as np

from camel_tui.engine.packing import pack_move, pack_table
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.engine.table import THROW
from camel_tui.expert.lookahead import branch
from camel_tui.expert.model import CHANCE, final_forecasts
from camel_tui.expert.search import evaluator_for, rank
from camel_tui.rules.moves import Roll
from camel_tui.rules.state import View


def win_chances(view: View, depth: int = 1) -> list[float]:
    """By seat, if everyone plays well from here: the chances after the mover's best move."""
    if not view.over:
        return rank(view, depth).verdicts[0].chances
    if view.settled:
        return [(seat in view.leaders) / len(view.leaders) for seat in range(len(view.players))]
    (forecast,) = final_forecasts(pack_table(view), np.array([EVERY_SEAT]))
    chances: list[float] = forecast[CHANCE].tolist()
    return chances


def luck(view: View, roll: Roll) -> list[float]:
    """By seat: the chance to win after a roll, less the mean over all that could have come."""
    evaluator, table = evaluator_for(), pack_table(view)
    table["detail"] = MOST_BATCHES
    faces = branch(evaluator, table, np.array([0]), np.array([THROW])).outcomes
    surprise = (faces.actions == pack_move(roll, view.position.edition)) - faces.chances
    after = evaluator(faces.tables, np.full(len(surprise), EVERY_SEAT))[:, CHANCE]
    changes: list[float] = (surprise[:, None] * after).sum(axis=0).tolist()
    return changes
