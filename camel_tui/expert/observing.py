"""Works out each player's style from the moves so far, and packs it into the expert's table."""

import functools
from collections.abc import Callable, Iterator
from typing import Any, TypeVar

import numpy as np

from camel_tui.engine.packing import pack_move, pack_table
from camel_tui.engine.table import THROW, Structs
from camel_tui.expert.rivals import witness
from camel_tui.expert.weights import evaluator_for
from camel_tui.rivals.cast import prior
from camel_tui.rivals.habits import as_style, seat_styles
from camel_tui.rivals.inference import (
    Evidence,
    pooled_with_others,
    read_moves,
    rounded_up_to_expert,
)
from camel_tui.rules.moves import Roll
from camel_tui.rules.state import Past, Table, View
from camel_tui.rules.style import EXPERT, Style

MOST_MOVES = 500  # later ones are not read. A real game has far fewer
_CACHED_MOVES = 4096

Key = TypeVar("Key")
Value = TypeVar("Value")
Clue = tuple[Style, Past]
"""A move, and what was believed of its player before it."""

_evidence: dict[Past, Evidence] = {}
_readings: dict[Clue, tuple[Style, float]] = {}


def readings(table: Table) -> list[Style]:
    """By seat: what was expected of the player, refined by their moves so far."""
    return [*readings_from(table.past, tuple(map(prior, table.players)))]


@functools.lru_cache(16)
def readings_from(latest: Past | None, priors: tuple[Style, ...]) -> tuple[Style, ...]:
    styles, history = list(priors), [*latest.before.moves, latest] if latest else []
    moves = [past for past in history[:MOST_MOVES] if _is_telling(past, priors[past.before.turn])]
    evidence = _witness(moves)
    for round_ in _rounds(moves):
        clues = [(styles[past.before.turn], past) for past in round_]
        for past, (style, _) in zip(round_, _read(clues, evidence), strict=True):
            styles[past.before.turn] = style
    return tuple(styles)


def expected(before: Table, move: Past) -> float:
    """The chance that the model gave to this kind of move, before it was played."""
    style = pooled_with_others(np.array(readings(before)))[move.before.turn]
    ((_, chance),) = _read([(as_style(style), move)], _witness([move]))
    return chance


def with_readings(view: View) -> View:
    """The same table without its history. Each player's style holds what the history showed."""
    players = zip(view.players, readings(view), strict=True)
    return view._replace(players=tuple(it._replace(style=read) for it, read in players), past=None)


def table_of(view: View) -> Structs:
    """An array of one `TABLE`, at which the viewer follows the advice and the others play as they
    have been playing."""
    return _table_of(view).copy()


@functools.lru_cache(16)
def _table_of(view: View) -> Structs:
    priors = [EXPERT if seat == view.seat else prior(it) for seat, it in enumerate(view.players)]
    table = pack_table(view)
    styles = pooled_with_others(np.array(readings_from(view.past, tuple(priors))))
    seat_styles(table, rounded_up_to_expert(styles)[None])
    return table


def _is_telling(move: Past, expected: Style) -> bool:
    """A move tells nothing of a style that is certain, or of a person for whom a bot made it."""
    mover = move.before.mover
    return any(expected.doubts) and (not mover.bot or prior(mover) == expected)


def _rounds(moves: list[Past]) -> Iterator[list[Past]]:
    """Runs of moves by different players, which can be read together."""
    round_: dict[int, Past] = {}
    for past in moves:
        if past.before.turn in round_:
            yield [*round_.values()]
            round_ = {}
        round_[past.before.turn] = past
    yield [*round_.values()]


def _read(clues: list[Clue], evidence: dict[Past, Evidence]) -> list[tuple[Style, float]]:
    def work_out(new: list[Clue]) -> Iterator[tuple[Style, float]]:
        seen = Evidence.joined([evidence[past] for _, past in new])
        after, chances = read_moves(np.array([style for style, _ in new]), seen)
        return zip(map(as_style, after), chances.tolist(), strict=True)

    return [*_cached(_readings, clues, work_out).values()]


def _witness(moves: list[Past]) -> dict[Past, Evidence]:
    def work_out(new: list[Past]) -> Iterator[Evidence]:
        tables = np.concatenate([pack_table(past.before) for past in new])
        chosen = np.array([_chosen(past) for past in new])
        seen = witness(evaluator_for(), tables, chosen, np.ones(len(new), bool))
        return (seen.take(slice(row, row + 1)) for row in range(len(new)))

    return _cached(_evidence, moves, work_out)


def _cached(
    cache: dict[Key, Value], keys: list[Key], work_out: Callable[[list[Key]], Iterator[Value]]
) -> dict[Key, Value]:
    """Looks up each key. The missing ones are worked out in one batch, which is far quicker than
    one by one."""
    found: dict[Key, Any] = {key: cache.get(key) for key in keys}
    if new := [key for key, value in found.items() if value is None]:
        found.update(zip(new, work_out(new), strict=True))
        if len(cache) > _CACHED_MOVES:
            cache.clear()
        cache.update(found)
    return found


def _chosen(past: Past) -> int:
    action = past.action
    return THROW if isinstance(action, Roll) else pack_move(action, past.before.position.edition)
