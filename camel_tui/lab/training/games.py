"""Plays many training games at once, one move of each at a time. The expert plays at depth 1."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.packing import pack_table
from camel_tui.engine.table import CARD, Structs
from camel_tui.expert.acting import draw, play_by_habit
from camel_tui.expert.lookahead import branch, movers_merits
from camel_tui.expert.model import Evaluator
from camel_tui.expert.rivals import among_experts, as_experts, witness
from camel_tui.expert.shortlist import Choices, shortlist
from camel_tui.lab.training.people import People
from camel_tui.rivals.habits import (
    DOUBT,
    LEAST_FORESIGHT,
    mean_foresight,
    seat_styles,
    traits,
)
from camel_tui.rivals.inference import pooled_with_others, read_moves
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw, throw_start
from camel_tui.rules.play import play
from camel_tui.rules.state import State, new_state

# How often the advised player strays from the best move. The model must also learn to judge the
# moves that it would not make.
STRAYING = 0.04
WILD_STRAYS = 0.3  # the share of strays that may be any legal move, and not just a promising one

JOINED_LATE, MOST_COINS = 0.25, 25


class Turn(NamedTuple):
    """One move of each game that is still on."""

    games: Integers
    tables: Structs
    read: Structs  # the same tables, with the styles updated by this move
    meant: Integers  # the move, or the one that was advised if its player strayed


def new_tables(seats: int, games: int, rng: Random) -> Structs:
    tables = []
    for _ in range(games):
        edition = Edition.FIRST if rng.random() < 0.25 else Edition.SECOND
        state = new_state([str(seat) for seat in range(seats)], throw_start(edition, rng))
        if edition.has_allies and rng.random() < (0.4 if seats == 5 else 0.08):
            state = state._replace(allies=not state.allies)
        if rng.random() < JOINED_LATE:
            state = _some_way_in(state, rng)
        tables.append(pack_table(state.seen_by(None)))
    return np.concatenate(tables)


def _some_way_in(state: State, rng: Random) -> State:
    """A table from partway through a race, with random coins and no history, as if typed in."""
    tables = [state]
    while not (state := play(state, throw(state.position, rng))).over:
        tables.append(state)
    state = tables[int(len(tables) * rng.random() ** 0.5)]  # favours late tables: they end soon
    for seat in range(len(state.players)):
        state = state.with_player(seat, coins=rng.randrange(MOST_COINS))
    return state


def play_in_step(
    evaluator: Evaluator, tables: Structs, people: People, rng: np.random.Generator
) -> Iterator[Turn]:
    games, styles = np.arange(len(tables)), people.priors.copy()
    seat_styles(tables, pooled_with_others(styles))
    while len(games):
        movers = games, tables["turn"]
        beliefs = _unaware_of(people.advised[games], tables)
        meant, played = _choose(evaluator, beliefs, People._make(it[movers] for it in people), rng)
        if (unsure := styles[movers][:, DOUBT].any(axis=1)).any():
            watched = games[unsure], tables["turn"][unsure]
            asked = mean_foresight(styles[watched]) >= LEAST_FORESIGHT
            seen = witness(evaluator, tables[unsure], played[unsure], asked)
            styles[watched], _ = read_moves(styles[watched], seen)
        seat_styles(read := tables.copy(), pooled_with_others(styles[games]))
        yield Turn(games, tables, read, meant)
        after = let_chance_decide(evaluator, read, played, rng)
        racing = np.flatnonzero(after["rolls"])
        tables, games = after.take(racing), games[racing]


def let_chance_decide(
    evaluator: Evaluator, tables: Structs, moves: Integers, rng: np.random.Generator
) -> Structs:
    """Draws one outcome of each table's move. Each move's chances sum to 1, so one running total
    serves for all the tables."""
    rows = np.arange(len(tables))
    outcomes = branch(evaluator, tables, rows, moves).outcomes
    luck = rows + rng.uniform(1e-9, 1 - 1e-9, len(rows))
    return outcomes.tables.take(np.searchsorted(outcomes.chances.cumsum(), luck))


def _unaware_of(advised: NDArray[np.bool_], tables: Structs) -> Structs:
    """The tables as each mover believes them. Nobody knows who has the advice, so the mover assumes
    that this seat plays like themselves."""
    tables, (rows, seats) = tables.copy(), np.nonzero(advised)
    tables["style"][rows, seats] = tables["style"][rows, tables["turn"][rows]]
    return tables


def _choose(
    evaluator: Evaluator, tables: Structs, movers: People, rng: np.random.Generator
) -> tuple[Integers, Integers]:
    """The move that each mover means to make, and the one that is played."""
    meant, played = np.zeros((2, len(tables)), np.int64)
    thinks = rng.random(len(tables)) < traits(movers.habits.T).foresight
    if not thinks.all():
        plain = ~thinks
        meant[plain] = played[plain] = play_by_habit(
            evaluator, tables[plain], movers.habits[plain], rng
        )
    if thinks.any():
        beliefs = as_experts(tables[thinks])
        beliefs[movers.wary[thinks]] = among_experts(tables[thinks & movers.wary])
        straying = np.where(movers.advised[thinks], STRAYING, 0)
        meant[thinks], played[thinks] = _think(
            evaluator, beliefs, straying, movers.dawdling[thinks], rng
        )
    return meant, played


def _think(
    evaluator: Evaluator,
    tables: Structs,
    straying: Floats,
    dawdling: Floats,
    rng: np.random.Generator,
) -> tuple[Integers, Integers]:
    odds = evaluator.odds(tables)
    promising, allowed = shortlist(tables, odds, np.zeros(len(tables), bool))
    merit = movers_merits(evaluator, tables, promising, 1 << tables["turn"])
    best = merit.argmax(axis=1)
    merit[:, CARD:] -= (dawdling * np.minimum(1, odds["to_go"][:, 0] / 6))[:, None]
    whims: Choices = np.where(rng.random((len(tables), 1)) < WILD_STRAYS, allowed, promising)
    strays = rng.random(len(tables)) < straying
    return best, np.where(strays, draw(whims.astype(float), rng), merit.argmax(axis=1))
