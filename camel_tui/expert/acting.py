"""The moves of a simulated player, whose habits are known."""

import zlib

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.packing import pack_table, unpack_move
from camel_tui.engine.piles import read_piles
from camel_tui.engine.table import CARD, UNKNOWN, Structs
from camel_tui.expert.lookahead import branch
from camel_tui.expert.model import Evaluator
from camel_tui.expert.rivals import look_over
from camel_tui.expert.search import rank
from camel_tui.expert.weights import evaluator_for
from camel_tui.rivals.choice import move_chances
from camel_tui.rivals.habits import as_players, seat_styles, traits
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View
from camel_tui.rules.style import UNIT, Style

_DETAIL = 4  # batches of samples for the odds


def play_as(style: Style, view: View) -> Move:
    """A move by a player with this style. Its random choices are seeded by the table, so the same
    table always gets the same move."""
    table, habits = pack_table(view), np.array([style.means]) / UNIT
    table["detail"], whims = _DETAIL, np.random.default_rng(zlib.crc32(table.tobytes()))
    if whims.random() < traits(habits[0]).foresight:
        return rank(view, depth=1).verdicts[0].move
    (move,) = play_by_habit(evaluator_for(), table, habits, whims).tolist()
    return unpack_move(move, view.position.edition)


def play_by_habit(
    evaluator: Evaluator, tables: Structs, habits: Floats, rng: np.random.Generator
) -> Integers:
    """A move for each mover, who has these `habits`, on a turn without foresight."""
    tables, own = tables.copy(), 1 << tables["turn"]
    players = as_players(traits(habits.T[..., None]))
    players["foresight"] = 0
    known = np.stack([habits * UNIT, 0 * habits], axis=1).astype(np.int64)
    seat_styles(tables, known[:, None].repeat(tables["seats"][0], axis=1))  # as if all played alike
    options = look_over(evaluator, tables, own)
    moves = draw(move_chances(options, players, 0), rng)
    if len(rows := np.flatnonzero(moves >= CARD)):
        laid = branch(evaluator, tables, rows, moves[rows]).outcomes.tables
        piles, which = read_piles(laid, own[rows])
        moves[rows] += draw(piles["colours"][which, laid["cards"] - 1], rng) - UNKNOWN
    return moves


def draw(weights: Floats, rng: np.random.Generator) -> Integers:
    """Draws one column from each row, in proportion to its weight."""
    sums = weights.cumsum(axis=1)
    drawn: Integers = (sums <= rng.random((len(sums), 1)) * sums[:, -1:]).sum(axis=1)
    return drawn
