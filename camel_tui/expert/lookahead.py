"""One move ahead: play some moves on some tables, and ask the model about all that can follow."""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.board import RACERS
from camel_tui.engine.game import Outcomes, play_moves
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.table import ALLY, BOOST, CARD, MOVES, ROLL, Structs
from camel_tui.expert.model import CHANCE, LEAD, Evaluator, Forecasts

CHANCE_PER_COIN = 0.004
"""What a coin adds to a move's merit: a tenth of what it is worth in a close game. When a game is
nearly decided, the model judges coins far better than chances, and this stops it from taking
gambles that only seem to help."""

DETAIL_KEPT = 4  # each change to the board divides the samples spent on its odds by this


class Branches(NamedTuple):
    """Moves, each on the table in its row, and their outcomes."""

    rows: Integers
    moves: Integers
    outcomes: Outcomes

    def means(self, forecasts: Forecasts) -> Forecasts:
        """From a forecast for each outcome to one for each move."""
        weighted = forecasts * self.outcomes.chances[:, None, None]
        means: Forecasts = np.add.reduceat(weighted, self.outcomes.starts)
        return means

    def by_table(self, values: Floats) -> Floats:
        """From a value for each move to [table, move], with -inf for a move that is not here."""
        grid = np.full((self.rows[-1] + 1, MOVES), -np.inf)
        grid[self.rows, self.moves] = values
        return grid


def branch(evaluator: Evaluator, tables: Structs, rows: Integers, moves: Integers) -> Branches:
    rows, moves = np.ascontiguousarray(rows), np.ascontiguousarray(moves)
    clues = np.zeros((len(tables), 2, RACERS))
    if moves.max() >= CARD:
        clues[:] = evaluator.odds(tables)["race"]
    outcomes = play_moves(tables, clues, rows, moves)
    actions, detail = outcomes.actions, outcomes.tables["detail"]
    new_board = (actions >= ROLL) | ((actions >= BOOST) & (actions < ALLY))
    detail[new_board] = np.maximum(1, detail[new_board] // DETAIL_KEPT)
    return Branches(rows, moves, outcomes)


def look_ahead(evaluator: Evaluator, branches: Branches, shown: Integers) -> Forecasts:
    """A forecast for each move. `shown` is by table."""
    seen = shown[branches.rows[branches.outcomes.sources]]
    return branches.means(evaluator(branches.outcomes.tables, seen))


def merits(forecasts: Forecasts, seats: Integers | int) -> Floats:
    """What a player tries to maximise: their chance to win, plus a little for each coin. `seats`
    says whose merit to take from each forecast."""
    own = forecasts[np.arange(len(forecasts)), :, seats]
    merit: Floats = own[:, CHANCE] + CHANCE_PER_COIN * own[:, LEAD]
    return merit


def movers_merits(
    evaluator: Evaluator, tables: Structs, choices: np.ndarray, shown: Integers
) -> Floats:
    """By [table, move]: the merit of each choice for its mover."""
    branches = branch(evaluator, tables, *np.nonzero(choices))
    forecasts = look_ahead(evaluator, branches, shown)
    return branches.by_table(merits(forecasts, tables["turn"][branches.rows]))


def model_error(merit: Floats, ends: Floats | float) -> Floats:
    """About how far the model misjudges one move against another. `ends` is the chance that the
    race ends this leg, when one coin can decide the game."""
    chance = np.clip(merit, 0, 1)
    return (0.02 + 0.05 * ends) * chance * (1 - chance) + 0.1 * CHANCE_PER_COIN
