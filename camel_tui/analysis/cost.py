"""The cost of a move, in coins. A move costs 2 if it is as bad as making the best move and then
giving 2 coins away.

The search scores each move by its *merit*: the chance to win, plus a little for each coin. A cost
is a gap in merit, counted in coins. So the ranking and the costs cannot disagree.
"""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.expert.lookahead import CHANCE_PER_COIN
from camel_tui.expert.model import CHANCE, unproven
from camel_tui.expert.observing import table_of
from camel_tui.expert.search import Verdict
from camel_tui.expert.weights import evaluator_for
from camel_tui.rules.state import View

MOST_CHANCE_PER_COIN = 0.05
"""Caps a coin's worth, so that throwing a game away by one coin still counts as a blunder."""

MOST_COST = 20  # coins: a whole game, at `MOST_CHANCE_PER_COIN`


class ExchangeRate(NamedTuple):
    """What a coin is worth to the player to move."""

    chance: float  # their chance to win, as the table stands
    odds_per_coin: float  # one more coin multiplies the odds of winning by this

    @staticmethod
    def at(view: View) -> "ExchangeRate":
        tables = table_of(view).repeat(2)
        tables["detail"] = MOST_BATCHES
        tables["coins"][1, view.turn] += 1
        forecasts = evaluator_for()(tables, np.full(2, EVERY_SEAT))
        now, richer = unproven(forecasts[:, CHANCE])[:, view.turn].tolist()
        return ExchangeRate(now, max(1.0, richer / (1 - richer) * (1 - now) / now))

    def cost(self, move: Verdict, best: Verdict) -> float:
        """How many coins the mover must lose for the best move to be no better than `move`."""
        if move.proof and move.chance == 1:  # no number of coins is better than a sure win
            return 0.0
        chance = self.chance if best.proof else best.chance  # coins don't move a proven chance
        gap = max(0.0, best.merit - move.merit)
        for coins in range(MOST_COST):
            poorer = chance / (chance + (1 - chance) * self.odds_per_coin)
            drop = min(chance - poorer, MOST_CHANCE_PER_COIN)
            if gap < (worth := drop + CHANCE_PER_COIN):
                return coins + gap / worth
            gap, chance = gap - worth, chance - drop
        return float(MOST_COST)
