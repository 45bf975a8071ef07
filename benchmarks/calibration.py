"""Do players who are given a 30% chance win 30% of the time?

    python benchmarks/calibration.py GAMES

It takes thousands of games to tell a point or two, so these are played as in training, which is
some fifty times quicker than `camel-tui arena --calibration`.
"""

import sys
from random import Random

import numpy as np

from camel_tui.bots.calibration import Forecasts, tenths
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.expert.lookahead import branch, look_ahead
from camel_tui.expert.model import CHANCE
from camel_tui.expert.search import evaluator_for
from camel_tui.expert.training.games import new_tables, play_in_step

SEATS, IN_STEP = 4, 100


def forecasts(seed):
    """Everyone's chance before each move, as its mover sees it, and their share of the win."""
    evaluator, tables = evaluator_for(), new_tables(SEATS, IN_STEP, Random(seed))
    never_straying, said, games = np.zeros((IN_STEP, SEATS)), [], []
    ends = tables.copy()
    for turn in play_in_step(evaluator, tables, never_straying, np.random.default_rng(seed)):
        best = branch(evaluator, turn.tables, np.arange(len(turn.games)), turn.best)
        said.append(look_ahead(evaluator, best, 1 << turn.tables["turn"])[:, CHANCE])
        games.append(turn.games)
        ends[turn.games] = turn.after
    won = evaluator(ends, np.full(IN_STEP, EVERY_SEAT))[np.concatenate(games), CHANCE]
    return Forecasts(np.concatenate(said).ravel(), won.ravel(), drifts=[])


if __name__ == "__main__":
    print("forecasts   said    won")
    for count, said, won in tenths(map(forecasts, range(int(sys.argv[1]) // IN_STEP))):
        print(f"{count:9,} {said:6.1%} {won:6.1%}")
