"""Reads each player's style from a view's history, and seats them at the expert's table."""

import functools
from collections.abc import Sequence

import numpy as np

from camel_tui.engine.packing import pack_move, pack_table, unpack_move
from camel_tui.engine.table import THROW, Records
from camel_tui.expert.lookahead import branch
from camel_tui.expert.rivals import likely_moves, witness
from camel_tui.expert.weights import evaluator_for
from camel_tui.rivals.cast import prior
from camel_tui.rivals.habits import seat_styles
from camel_tui.rivals.options import SIGHT_OF
from camel_tui.rivals.reading import Evidence, read_moves
from camel_tui.rules.moves import Move, Roll
from camel_tui.rules.state import Past, Table, View
from camel_tui.rules.style import EXPERT, Style

MOST_MOVES = 500  # that are read: several times a real game's
_CACHED_MOVES = 4096

_evidence: dict[Past, Evidence] = {}


def readings(table: Table) -> list[Style]:
    """By seat: what was expected of the player, refined by their moves so far."""
    return readings_from(table, [prior(player) for player in table.players])


def readings_from(table: Table, priors: Sequence[Style]) -> list[Style]:
    styles = list(priors)
    moves = [past for past in table.moves[:MOST_MOVES] if any(priors[past.before.turn].doubts)]
    _witness(moves)
    for past in moves:
        styles[past.before.turn], _ = _read(styles[past.before.turn], past)
    return styles


def expected(before: Table, move: Past) -> float:
    """The chance that the model gave, beforehand, to what an onlooker saw of a move."""
    return _read(readings(before)[move.before.turn], move)[1]


def with_readings(view: View) -> View:
    """The same table with no history, but with all that the history told."""
    players = zip(view.players, readings(view), strict=True)
    return view._replace(players=tuple(it._replace(style=read) for it, read in players), past=None)


def table_of(view: View) -> Records:
    """An array of one `TABLE`, at which the viewer follows the advice and the others play as they
    have been playing."""
    priors = [EXPERT if seat == view.seat else prior(it) for seat, it in enumerate(view.players)]
    table = pack_table(view)
    seat_styles(table, np.array([readings_from(view, priors)]))
    return table


def likeliest_reply(view: View, move: Move) -> Move:
    """To a move other than a throw."""
    evaluator, edition = evaluator_for(), view.position.edition
    made = branch(evaluator, table_of(view), np.array([0]), np.array([pack_move(move, edition)]))
    return unpack_move(int(likely_moves(evaluator, made.outcomes.tables).argmax()), edition)


@functools.lru_cache(_CACHED_MOVES)
def _read(style: Style, move: Past) -> tuple[Style, float]:
    (after,), (chance,) = read_moves(np.array([style]), _witness([move])[move])
    return Style._make(map(tuple, after.tolist())), float(chance)


def _witness(moves: list[Past]) -> dict[Past, Evidence]:
    """Those that have not been seen before are worked out together, which is quicker."""
    known = {past: seen for past in moves if (seen := _evidence.get(past))}
    if new := [past for past in moves if past not in known]:
        tables = np.concatenate([pack_table(past.before) for past in new])
        seen = witness(evaluator_for(), tables, np.ones(len(new), bool))
        seen = seen._replace(sight=SIGHT_OF[[_chosen(past) for past in new]])
        known |= {past: seen.take(slice(row, row + 1)) for row, past in enumerate(new)}
        if len(_evidence) > _CACHED_MOVES:
            _evidence.clear()
        _evidence.update(known)
    return known


def _chosen(past: Past) -> int:
    action = past.action
    return THROW if isinstance(action, Roll) else pack_move(action, past.before.position.edition)
