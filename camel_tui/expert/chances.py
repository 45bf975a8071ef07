"""Each player's chance to win, and what one roll did to it."""

import numpy as np

from camel_tui.engine.packing import pack_move
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.engine.table import THROW
from camel_tui.expert.lines import Follower, finish
from camel_tui.expert.lookahead import branch
from camel_tui.expert.model import CHANCE, unproven
from camel_tui.expert.observing import table_of
from camel_tui.expert.search import Ranking, rank
from camel_tui.expert.weights import evaluator_for
from camel_tui.rules.moves import Roll
from camel_tui.rules.state import View

_NEAR_THE_FINISH = 0.3  # a chance that the race ends this leg, from which the next move is followed


def standings(view: View, ranking: Ranking | None = None) -> list[float]:
    """The chances to show beside the players. Without `me` the viewer changes with the turn, so
    they are an onlooker's. `ranking` is the view's, if it has been searched."""
    if view.over or view.seat is None:
        return win_chances(view)
    if view.me is None:
        return win_chances(view.seen_by(None))
    verdicts = (ranking or rank(view, 1)).verdicts
    sure_to_win = all(it.proof and it.proof.seat == view.seat for it in verdicts)
    return verdicts[0].chances if view.seat == view.turn or sure_to_win else win_chances(view)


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
    """By seat: the chance to win after a roll, less the mean over all that could have come."""
    evaluator, table = evaluator_for(), table_of(view)
    table["detail"] = MOST_BATCHES
    faces = branch(evaluator, table, np.array([0]), np.array([THROW])).outcomes
    surprise = (faces.actions == pack_move(roll, view.position.edition)) - faces.chances
    after = evaluator(faces.tables, np.full(len(surprise), EVERY_SEAT))[:, CHANCE]
    changes: list[float] = (surprise[:, None] * after).sum(axis=0).tolist()
    return changes
