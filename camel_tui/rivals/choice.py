"""The chance of each move, for a player with given habits.

On some turns the player finds the expert's move. On the others, each kind has an appeal: what it
seems to bring, plus their liking for it. They mostly take what appeals most, and now and then act
on a whim, which follows their likings and hardly the odds.
"""

import numpy as np

from camel_tui.engine.leg import Floats
from camel_tui.engine.portable import near_exp
from camel_tui.rivals.habits import Traits, spread
from camel_tui.rivals.options import (
    ALLIES,
    BOOSTERS,
    CARDS,
    KIND_OF,
    KIND_STARTS,
    ROLLS,
    TICKETS,
    Options,
    best_by_kind,
)

_WHIM_CARE, _WHIM_LIKING = 0.5, 1.2  # a whim's `care`, for coins and for likings
_WHIM_BASE = np.array([0.6, *[0] * 5, -0.6, -0.6, 0.3, 0.3])[:, None, None]  # in logarithms
_NO_CARD = -9.0


def kind_chances(options: Options, players: Traits) -> Floats:
    """By [kind, table, guess], for a turn without foresight. `players` are by [table, guess]."""
    allowed = np.logical_or.reduceat(options.allowed, KIND_STARTS, axis=1).T[..., None]
    true, glance = best_by_kind(options.evs, options.allowed), options.at_a_glance
    seems = glance.T[..., None] + players.insight * (true - glance).T[..., None]
    seems[CARDS] = _best_cards(options, players.insight.shape[1])

    liking, to_run = np.empty_like(seems), options.to_run[:, None]
    liking[ROLLS], liking[BOOSTERS] = players.rolling, players.boosters
    liking[TICKETS], liking[ALLIES] = options.leader.T[..., None] * players.leader, players.allies
    liking[CARDS] = players.late_cards + to_run * (players.early_cards - players.late_cards)

    careful = _shares(players.care * (seems + liking), allowed)
    careless = _shares(_WHIM_CARE * seems + _WHIM_LIKING * liking + _WHIM_BASE, allowed)
    return careful + players.whim * (careless - careful)


def move_chances(options: Options, players: Traits, experts: Floats | float) -> Floats:
    """By [table, move], with the cards face down. `experts` are the same for the expert."""
    by_kind = (kind_chances(options, players) * (1 - players.foresight)).mean(axis=2).T
    # One who has settled on a booster or an ally looks harder at which.
    behind = options.evs - best_by_kind(options.evs, options.allowed)[:, KIND_OF]
    care = 2 + 2 * players.care.mean(axis=1, keepdims=True)
    weights = near_exp(care * np.minimum(behind, 0)) * options.allowed
    per_weight = by_kind / np.maximum(np.add.reduceat(weights, KIND_STARTS, axis=1), 1)
    chances = weights * per_weight[:, KIND_OF] + players.foresight.mean(axis=1)[:, None] * experts
    shares: Floats = chances / chances.sum(axis=1, keepdims=True)
    return shares


def _best_cards(options: Options, count: int) -> Floats:
    """By [pile, table, guess]. An onlooker has to guess the hand too."""
    luck = (spread()[-1, :count].argsort(kind="stable").argsort() + 0.5) / count
    held = options.in_hand.T[:, None, :, None] > luck
    best: Floats = np.where(held, options.card_evs.T[..., None], _NO_CARD).max(axis=0)
    return best


def _shares(logarithms: Floats, allowed: np.ndarray) -> Floats:
    logarithms = np.where(allowed, logarithms, -1000)
    weights = near_exp(logarithms - logarithms.max(axis=0)) * allowed
    shares: Floats = weights / weights.sum(axis=0)
    return shares
