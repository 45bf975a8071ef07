"""Many games of the expert against itself at depth 1, all in step."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.packing import pack_table
from camel_tui.engine.table import Records
from camel_tui.expert.lookahead import branch, movers_merits
from camel_tui.expert.model import Evaluator
from camel_tui.expert.shortlist import shortlist
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state

WILD_STRAYS = 0.3  # the share of strays that may be any legal move, and not just a promising one


class Turn(NamedTuple):
    """One move of each game that is still on."""

    games: Integers
    tables: Records
    best: Integers  # the move, which is not always the one played
    after: Records


def new_tables(seats: int, games: int, rng: Random) -> Records:
    tables = []
    for _ in range(games):
        edition = Edition.FIRST if rng.random() < 0.25 else Edition.SECOND
        state = new_state([str(seat) for seat in range(seats)], throw_start(edition, rng))
        if edition.has_allies and rng.random() < (0.5 if seats == 5 else 0.08):
            state = state._replace(allies=not state.allies)
        tables.append(pack_table(state.view()))
    return np.concatenate(tables)


def play_in_step(
    evaluator: Evaluator, tables: Records, straying: Floats, rng: np.random.Generator
) -> Iterator[Turn]:
    """`straying` is by [game, seat]: how often that player makes another move than the best."""
    games = np.arange(len(tables))
    while len(games):
        best, played = _choose(evaluator, tables, straying[games, tables["turn"]], rng)
        after = let_chance_decide(evaluator, tables, played, rng)
        yield Turn(games, tables, best, after)
        racing = np.flatnonzero(after["rolls"])
        tables, games = after.take(racing), games[racing]


def let_chance_decide(
    evaluator: Evaluator, tables: Records, moves: Integers, rng: np.random.Generator
) -> Records:
    """One outcome of each table's move. The chances of each sum to 1, so they lie end to end."""
    rows = np.arange(len(tables))
    outcomes = branch(evaluator, tables, rows, moves).outcomes
    luck = rows + rng.uniform(1e-9, 1 - 1e-9, len(rows))
    return outcomes.tables.take(np.searchsorted(outcomes.chances.cumsum(), luck))


def _choose(
    evaluator: Evaluator, tables: Records, straying: Floats, rng: np.random.Generator
) -> tuple[Integers, Integers]:
    """Each mover's best move, and the one that is played."""
    promising, allowed = shortlist(tables, evaluator.odds(tables), np.zeros(len(tables), bool))
    best = movers_merits(evaluator, tables, promising).argmax(axis=1)
    whims = np.where(rng.random((len(tables), 1)) < WILD_STRAYS, allowed, promising)
    other = (rng.random(whims.shape) * whims).argmax(axis=1)
    return best, np.where(rng.random(len(tables)) < straying, other, best)
