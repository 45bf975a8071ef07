"""Each player's chance to win, and what one roll gave them."""

import numpy as np

from camel_tui.engine.packing import pack_move
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.engine.table import THROW
from camel_tui.expert.lines import Follower, finish
from camel_tui.expert.lookahead import branch
from camel_tui.expert.model import CHANCE, LEAD, unproven
from camel_tui.expert.observing import table_of
from camel_tui.expert.weights import evaluator_for
from camel_tui.rules.moves import Roll
from camel_tui.rules.state import View

_NEAR_THE_FINISH = 0.3  # a chance that the race ends this leg, from which the next move is followed


def win_chances(view: View) -> list[float]:
    """By seat, if the viewer follows the advice and the others play as they have been playing."""
    if view.settled:
        return [(seat in view.leaders) / len(view.leaders) for seat in range(len(view.players))]
    evaluator, table = evaluator_for(), table_of(view)
    table["detail"] = MOST_BATCHES
    if view.over or evaluator.odds(table)["ends"][0] < _NEAR_THE_FINISH:
        (forecast,) = evaluator(table, np.array([EVERY_SEAT]))
    else:
        follower = Follower(evaluator, view.seat, least_chance=1)
        (forecast,) = finish(follower.onward(table, np.ones(1), steps=1)).forecasts
    chances: list[float] = unproven(forecast[CHANCE]).tolist()
    return chances


def luck(view: View, roll: Roll) -> list[float]:
    """By seat: the coins of final lead to expect after a roll, less the mean over all rolls."""
    evaluator, table = evaluator_for(), table_of(view)
    table["detail"] = MOST_BATCHES
    faces = branch(evaluator, table, np.array([0]), np.array([THROW])).outcomes
    surprise = (faces.actions == pack_move(roll, view.position.edition)) - faces.chances
    after = evaluator(faces.tables, np.full(len(surprise), EVERY_SEAT))[:, LEAD]
    changes: list[float] = (surprise[:, None] * after).sum(axis=0).tolist()
    return changes
