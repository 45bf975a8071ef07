"""Games of the expert against itself, many in step, and what they teach the model.

A forecast ought to equal the mean forecast after the best move, over every face of the dice. The
gap between the two has no luck in it. A table's target is that mean, plus the gaps further on in
the game, each counting `hindsight` times as much as the one before: TD(λ) with the luck taken out.

Players choose on what they may know, but the model is taught with every card face up. From one
seat's view, rivals would seem to play badly, for other cards than they are thought to hold, and the
model would learn to reward whatever marks a seat as the viewer's.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from camel_tui.engine.lanes import LANES
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.packing import pack_table
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import survey
from camel_tui.engine.sampled_race import run_races
from camel_tui.engine.table import Records, race_of
from camel_tui.expert.boards import race_inputs, settled_odds
from camel_tui.expert.features import Features
from camel_tui.expert.lookahead import Branches, branch, look_ahead, movers_merits
from camel_tui.expert.model import Evaluator, Forecasts, Model
from camel_tui.expert.network import Inputs
from camel_tui.expert.shortlist import shortlist
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state

# The model must also judge tables that people reach, so its players stray from the best move.
STRAYING, CARELESS_STRAYING, CARELESS_SEATS = 0.06, 0.5, 0.05
WILD_STRAYS = 0.3  # the share that may be any legal move, and not just a promising one

BOARDS_A_GAME = 20
BATCHES_A_BOARD = 2


class ValueExamples(NamedTuple):
    features: Features
    targets: Forecasts


class RaceExamples(NamedTuple):
    inputs: Inputs
    later: Floats  # [board, winner or loser, racer]: the sampled chance to be so in a later leg


class _Turn(NamedTuple):
    """One move of each game that is still on, with every card face up."""

    games: Integers
    features: Features
    forecasts: Forecasts
    after_best: Forecasts


def play_games(
    model: Model, seats: int, games: int, seed: int, hindsight: float
) -> tuple[ValueExamples, RaceExamples]:
    evaluator, rng = Evaluator(model), np.random.default_rng(seed)
    tables, live = _new_tables(seats, games, Random(seed)), np.arange(games)
    straying = np.where(rng.random((games, seats)) < CARELESS_SEATS, CARELESS_STRAYING, STRAYING)
    turns, boards = [], []
    while len(live):
        rows, face_up = np.arange(len(live)), np.full(len(live), EVERY_SEAT)
        best, played = _choose(evaluator, tables, straying[live, tables["turn"]], rng)
        features = evaluator.describe(tables, face_up)
        after_best = look_ahead(evaluator, branch(evaluator, tables, rows, best), face_up)
        turns.append(_Turn(live, features, evaluator.judge(features), after_best))
        boards.append(tables)
        tables = _let_chance_decide(branch(evaluator, tables, rows, played), rng)
        racing = np.flatnonzero(tables["rolls"])
        tables, live = tables.take(racing), live[racing]
    seen = np.concatenate(boards)
    return _value_examples(turns, hindsight), _race_examples(seen, games * BOARDS_A_GAME, rng)


def join_features(parts: list[Features]) -> Features:
    inputs, worth, spread = zip(*parts, strict=True)
    return Features(join_inputs(inputs), np.concatenate(worth), np.concatenate(spread))


def join_inputs(parts: tuple[Inputs, ...]) -> Inputs:
    return Inputs(*map(np.concatenate, zip(*parts, strict=True)))


def _new_tables(seats: int, games: int, rng: Random) -> Records:
    tables = []
    for _ in range(games):
        edition = Edition.FIRST if rng.random() < 0.25 else Edition.SECOND
        state = new_state([str(seat) for seat in range(seats)], throw_start(edition, rng))
        if edition.has_allies and rng.random() < (0.5 if seats == 5 else 0.08):
            state = state._replace(allies=not state.allies)
        tables.append(pack_table(state.view()))
    return np.concatenate(tables)


def _choose(
    evaluator: Evaluator, tables: Records, straying: Floats, rng: np.random.Generator
) -> tuple[Integers, Integers]:
    """Each mover's best move, and the one that is played."""
    promising, allowed = shortlist(tables, evaluator.odds(tables), np.zeros(len(tables), bool))
    best = movers_merits(evaluator, tables, promising).argmax(axis=1)
    whims = np.where(rng.random((len(tables), 1)) < WILD_STRAYS, allowed, promising)
    other = (rng.random(whims.shape) * whims).argmax(axis=1)
    return best, np.where(rng.random(len(tables)) < straying, other, best)


def _let_chance_decide(branches: Branches, rng: np.random.Generator) -> Records:
    """One outcome of each move. The chances of each sum to 1, so they lie end to end."""
    outcomes, moves = branches.outcomes, len(branches.moves)
    luck = np.arange(moves) + rng.uniform(1e-9, 1 - 1e-9, moves)
    return outcomes.tables.take(np.searchsorted(outcomes.chances.cumsum(), luck))


def _value_examples(turns: list[_Turn], hindsight: float) -> ValueExamples:
    gaps, targets = np.zeros_like(turns[0].forecasts), []
    for turn in reversed(turns):
        targets.append(turn.after_best + hindsight * gaps[turn.games])
        gaps[turn.games] = targets[-1] - turn.forecasts
    features = join_features([turn.features for turn in turns])
    return ValueExamples(features, np.concatenate(targets[::-1]))


def _race_examples(tables: Records, count: int, rng: np.random.Generator) -> RaceExamples:
    _, distinct = np.unique(
        tables["board"] + tables["plus"] + 2 * tables["minus"], return_index=True
    )
    tables = tables.take(rng.permutation(distinct)[:count])
    tables["detail"] = BATCHES_A_BOARD
    sums, firsts = survey(tables), rng.integers(8000, size=len(tables)).tolist()
    results = [
        run_races(race_of(table), range(first, first + BATCHES_A_BOARD))
        for table, first in zip(tables, firsts, strict=True)
    ]
    later = np.array(results) / (BATCHES_A_BOARD * LANES) - settled_odds(sums)
    return RaceExamples(race_inputs(tables, sums), later)
