"""From a table to a forecast: each seat's chance to win, and its final lead in coins.

What a player holds has a known mean and variance. The network adds the coins that each has yet to
gain, and how uncertain those are. A player's chance is then about that of ending ahead of each
rival in turn, times a correction that the network also gives.
"""

import functools
from typing import NamedTuple

import numpy as np

from camel_tui.engine.jit import kernel
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.memo import Memo, table_keys
from camel_tui.engine.piles import read_piles, showdown
from camel_tui.engine.portable import near_exp, total
from camel_tui.engine.table import Structs
from camel_tui.expert.boards import RACER_INPUTS, TRACK_INPUTS, BoardOdds
from camel_tui.expert.features import Features, describe
from camel_tui.expert.features.inputs import SEAT_INPUTS, TABLE_INPUTS
from camel_tui.expert.network import Network

Forecasts = Floats
"""By [table, CHANCE or LEAD, seat]. A lead is over the rivals' mean."""

CHANCE, LEAD = 0, 1
GAIN, UNCERTAINTY, CORRECTION = range(3)  # the network's outputs

LEAST_CHANCE = 1e-5
COINS_PER_UNIT = 2.0
USUAL_VARIANCE = 12.0
SLOPE = 1.7  # makes the logistic curve close to the normal distribution's

_REMEMBERED = 1 << 16  # tables


class Model(NamedTuple):
    race: Network
    value: Network


INPUTS = {"race": (TRACK_INPUTS, RACER_INPUTS), "value": (TABLE_INPUTS, SEAT_INPUTS)}
LAYERS = {"race": (48, 32), "value": (128, 64)}


class Duels(NamedTuple):
    """How each seat stands against each rival, by [table, seat, rival], and what comes of that."""

    uncertainty: Floats  # [table, seat]: the variance of what is yet to be gained
    variance: Floats
    margin: Floats  # the lead in standard deviations, times `SLOPE`
    ahead: Floats  # the chance to end ahead
    forecasts: Forecasts


def duels(features: Features, outputs: Floats) -> Duels:
    tables, seats = features.worth.shape
    variance, margin, ahead = np.empty((3, tables, seats, seats))
    found = Duels(np.empty((tables, seats)), variance, margin, ahead, np.empty((tables, 2, seats)))
    _duels(features.worth, features.spread, outputs, *found)
    return found


@kernel
def _duels(
    worth: Floats,
    spread: Floats,
    outputs: Floats,
    uncertainty: Floats,
    variance: Floats,
    margin: Floats,
    ahead: Floats,
    forecasts: Forecasts,
) -> None:
    tables, seats = worth.shape
    for i in range(tables):
        chances, coins = forecasts[i, CHANCE], forecasts[i, LEAD]
        all_chances = all_coins = 0.0
        for seat in range(seats):
            coins[seat] = worth[i, seat] + COINS_PER_UNIT * outputs[i, seat, GAIN]
            uncertainty[i, seat] = USUAL_VARIANCE * near_exp(outputs[i, seat, UNCERTAINTY])
        for seat in range(seats):
            chances[seat] = near_exp(outputs[i, seat, CORRECTION])
            for rival in range(seats):
                duel = i, seat, rival
                variance[duel] = spread[duel] + uncertainty[i, seat] + uncertainty[i, rival]
                margin[duel] = SLOPE * (coins[seat] - coins[rival]) / np.sqrt(variance[duel])
                ahead[duel] = 1 / (1 + near_exp(-margin[duel]))
                chances[seat] *= ahead[duel]
            all_chances, all_coins = all_chances + chances[seat], all_coins + coins[seat]
        for seat in range(seats):
            chances[seat] /= all_chances
            coins[seat] = (seats * coins[seat] - all_coins) / (seats - 1)


def unproven(chances: Floats) -> Floats:
    """Moves chances, by [..., seat], just away from 0 and 1. Only a proof may give those."""
    kept: Floats = chances + LEAST_CHANCE * (1 - chances.shape[-1] * chances)
    return kept


def leads(coins: Floats) -> Floats:
    seats = coins.shape[-1]
    over_rivals: Floats = (seats * coins - total(coins)) / (seats - 1)
    return over_rivals


class Evaluator:
    """Forecasts tables with a model, and remembers the recent ones. Each thread needs its own."""

    def __init__(self, model: Model) -> None:
        self.model, self.odds = model, BoardOdds(model.race)
        self._memo_for = functools.cache(lambda seats: Memo(_REMEMBERED, (float, (2, seats))))

    def __call__(self, tables: Structs, shown: Integers) -> Forecasts:
        """The tables must have the same number of seats. For each, `shown` has a bit for every
        seat whose cards' colours may be used."""
        memo, keys = self._memo_for(int(tables["seats"][0])), table_keys(tables) + shown
        return memo(keys, lambda new: self._forecast(tables.take(new), shown[new]))

    def _forecast(self, tables: Structs, shown: Integers) -> Forecasts:
        over = tables["rolls"] == 0
        if not over.any():
            return self.judge(self.describe(tables, shown))
        if over.all():
            return final_forecasts(tables, shown)
        forecasts = np.empty((len(tables), 2, tables["seats"][0]))
        for rows in (np.flatnonzero(over), np.flatnonzero(~over)):
            forecasts[rows] = self._forecast(tables.take(rows), shown[rows])
        return forecasts

    def describe(self, tables: Structs, shown: Integers) -> Features:
        return describe(tables, self.odds(tables), *read_piles(tables, shown))

    def judge(self, features: Features) -> Forecasts:
        outputs = self.model.value(features.inputs)[:, :, :3].astype(float)
        return duels(features, outputs).forecasts


def final_forecasts(tables: Structs, shown: Integers) -> Forecasts:
    """After the finish no model is needed, since only the cards are left to turn over."""
    wins, coins = showdown(tables, *read_piles(tables, shown))
    return np.stack([wins, leads(coins)], axis=1)
