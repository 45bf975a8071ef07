"""What a move is really worth: the rest of the game is played out after it, many times.

The viewer plays on by the advice at depth 1, and the rivals by their styles. The rivals' cards stay
face down to the end, where every likely way for them to turn up is counted.

Luck is taken out at each step. A playout scores the model's forecast after the move, plus the
change in the forecast that was to be expected on every later turn, over the mover's likely moves
and all faces of the dice. On average that equals the final result, however wrong the model is. A
better model only makes it vary less.
"""

from collections.abc import Sequence
from itertools import count

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.packing import pack_move
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import MOST_BATCHES
from camel_tui.engine.table import MOVES, Structs
from camel_tui.expert.lookahead import Branches, branch, movers_merits
from camel_tui.expert.model import Evaluator, Forecasts
from camel_tui.expert.observing import table_of
from camel_tui.expert.rivals import likely_moves
from camel_tui.expert.shortlist import shortlist
from camel_tui.expert.weights import evaluator_for
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View

LIKELY = 0.1  # a move with a smaller chance is judged only when it is drawn


def play_out(
    view: View,
    moves: Sequence[Move],
    playouts: int,
    rng: np.random.Generator,
    horizon: int | None = None,
) -> Floats:
    """The mover's results, by [move, playout, CHANCE or LEAD]. With a `horizon`, a playout stops
    after so many more moves, and the model is trusted for the rest."""
    evaluator, table = evaluator_for(), table_of(view)
    table["detail"] = MOST_BATCHES
    first = np.repeat([pack_move(move, view.position.edition) for move in moves], playouts)
    tables, running = table.repeat(len(first)), np.arange(len(first))
    chances: Floats = np.eye(MOVES)[first]
    results, forecasts = np.zeros((2, len(first), 2, len(view.players)))
    for played in count():
        # Every move gets the same random numbers, spread evenly over its playouts.
        spread = rng.permuted(np.tile(np.arange(playouts), (2, 1)), axis=1) + rng.random((2, 1))
        luck = spread[:, running % playouts] / playouts
        tables, forecasts, expected_change = _step(evaluator, tables, forecasts, chances, luck)
        results[running] += expected_change
        racing = np.flatnonzero(tables["rolls"])
        if not len(racing) or played == horizon:
            break
        tables, forecasts, running = tables.take(racing), forecasts[racing], running[racing]
        choose = _advised_moves if tables["turn"][0] == view.turn else likely_moves
        chances = choose(evaluator, tables)
    return results[:, :, view.turn].reshape(len(moves), playouts, 2)


def _step(
    evaluator: Evaluator, tables: Structs, before: Forecasts, chances: Floats, luck: Floats
) -> tuple[Structs, Forecasts, Forecasts]:
    """Plays one move on each table. `chances` are by [table, move], and `luck` holds two numbers
    from 0 to 1 for each table: one draws the move, and one the die."""
    everyone, sums = np.arange(len(tables)), chances.cumsum(axis=1)
    drawn = (sums <= luck[0][:, None] * sums[:, -1:]).sum(axis=1)
    # An unlikely move has weight 1 when it is drawn and 0 otherwise, which is right on average.
    weights = np.where(chances >= LIKELY, chances, 0)
    weights[everyone, drawn] += chances[everyone, drawn] < LIKELY
    rows, moves = np.nonzero(weights)
    branches = branch(evaluator, tables, rows, moves)
    after = evaluator(branches.outcomes.tables, np.full(len(branches.outcomes.tables), EVERY_SEAT))
    changes = (branches.means(after) - before[rows]) * weights[rows, moves][:, None, None]
    picked = _outcomes_of(branches, np.flatnonzero(moves == drawn[rows]), luck[1])
    expected = np.add.reduceat(changes, np.searchsorted(rows, everyone))
    return branches.outcomes.tables.take(picked), after[picked], expected


def _outcomes_of(branches: Branches, played: Integers, luck: Floats) -> Integers:
    """Draws an outcome for each move. Each move's chances sum to 1, so in the running total those
    of move n lie between n and n + 1."""
    ends = branches.outcomes.chances.cumsum()
    picked: Integers = np.searchsorted(ends, played + luck.clip(1e-9, 1 - 1e-9))
    return picked


def _advised_moves(evaluator: Evaluator, tables: Structs) -> Floats:
    promising, _ = shortlist(tables, evaluator.odds(tables), np.zeros(len(tables), bool))
    merit = movers_merits(evaluator, tables, promising, 1 << tables["turn"])
    certain: Floats = np.eye(MOVES)[merit.argmax(axis=1)]
    return certain
