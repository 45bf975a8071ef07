"""Follows the likely lines of play from some tables, and forecasts how they turn out.

Rivals play by their styles, and cannot see the viewer's cards. Each of their likelier moves is
followed, and weighted by its chance. The viewer plays whichever move turns out best. A line ends
once it is too long or too unlikely.
"""

from collections.abc import Generator
from typing import NamedTuple, TypeVar

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.memo import Memo, table_keys
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.portable import near_exp
from camel_tui.engine.table import MOVES, THROW, Structs
from camel_tui.expert.lookahead import Branches, branch, merits, model_error, movers_merits
from camel_tui.expert.model import Evaluator, Forecasts
from camel_tui.expert.rivals import likely_moves
from camel_tui.expert.shortlist import shortlist

Result = TypeVar("Result")
Work = Generator[None, None, Result]
"""A generator that yields every few milliseconds, so that its caller can abandon it."""

END = -1  # of a line
LEAST_WEIGHT = 0.2  # of a move that is followed, against the likeliest move's
TABLES_AT_ONCE = 32  # more would be a little quicker, but make longer waits between pauses
_REMEMBERED = 1 << 13  # tables


def finish(work: Work[Result]) -> Result:
    while True:
        try:
            next(work)
        except StopIteration as done:
            result: Result = done.value
            return result


class Lines(NamedTuple):
    forecasts: Forecasts
    moves: Integers  # [line, step]: the likeliest moves to come, up to a throw


class Follower:
    """Follows lines for one viewer. It remembers which moves it followed from each table, since a
    deeper search passes through the same tables again."""

    def __init__(self, evaluator: Evaluator, viewer: int | None, least_chance: float) -> None:
        self.evaluator, self.viewer = evaluator, viewer
        self.least_chance = least_chance  # a line that is less likely than this ends
        self._weights = Memo(_REMEMBERED, (float, MOVES))

    def after(self, branches: Branches, chances: Floats, steps: int) -> Work[Lines]:
        """Where each move leads within `steps` more moves. `chances` are those of reaching it."""
        tables = branches.outcomes.tables
        forecasts = np.empty((len(tables), 2, tables["seats"][0]))
        moves = np.full((len(tables), steps), END)
        chances = chances[branches.outcomes.sources] * branches.outcomes.chances
        goes_on = (chances >= self.least_chance) & (tables["rolls"] > 0) & (steps > 0)
        (ending,), (going_on,) = (~goes_on).nonzero(), goes_on.nonzero()
        if len(ending):
            forecasts[ending] = self.evaluator(
                tables.take(ending), np.full(len(ending), EVERY_SEAT)
            )
        for start in range(0, len(going_on), TABLES_AT_ONCE):
            yield
            rows = going_on[start : start + TABLES_AT_ONCE]
            forecasts[rows], moves[rows] = yield from self.onward(
                tables.take(rows), chances[rows], steps
            )
        moves = np.where(branches.moves[:, None] == THROW, END, moves[branches.outcomes.starts])
        return Lines(branches.means(forecasts), moves)

    def onward(self, tables: Structs, chances: Floats, steps: int) -> Work[Lines]:
        """Where each table leads within `steps` moves. It is the same player's turn on all."""
        mover = int(tables["turn"][0])
        advised = mover == self.viewer
        weigh = _may_be_best if advised else likely_moves
        weights = self._weights(
            table_keys(tables), lambda new: _likelier(weigh(self.evaluator, tables.take(new)))
        )
        rows, moves = np.nonzero(weights)
        branches = branch(self.evaluator, tables, rows, moves)
        lines = yield from self.after(branches, chances[rows] * weights[rows, moves], steps - 1)

        liking = branches.by_table(merits(lines.forecasts, mover)) if advised else weights
        likeliest = moves == liking.argmax(axis=1)[rows]
        shares = likeliest if advised else weights[rows, moves]
        firsts = np.searchsorted(rows, np.arange(len(tables)))
        return Lines(
            np.add.reduceat(lines.forecasts * shares[:, None, None], firsts),
            np.column_stack([moves, lines.moves])[likeliest],
        )


def _may_be_best(evaluator: Evaluator, tables: Structs) -> Floats:
    """By [table, move], for the viewer: a weight that falls as the model likes it less."""
    odds = evaluator.odds(tables)
    promising, _ = shortlist(tables, odds, np.zeros(len(tables), bool))
    merit = movers_merits(evaluator, tables, promising, np.full(len(tables), EVERY_SEAT))
    best = merit.max(axis=1, keepdims=True)
    errors_behind: Floats = (best - merit) / model_error(best, odds["ends"][:, None])
    return 1 / near_exp(errors_behind.clip(max=10))


def _likelier(weights: Floats) -> Floats:
    """The moves that are worth following, with chances that sum to 1."""
    weights = weights / weights.max(axis=1, keepdims=True)
    weights = np.where(weights < LEAST_WEIGHT, 0, np.round(weights * 64))  # sums that are exact
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares
