"""Makes training examples from self-play.

A forecast ought to equal the mean forecast after the next move, over every face of the dice. The
gap between the two has no luck in it. A table's target is that mean, plus the gaps later in the
game, each weighted by `hindsight` times the one before: TD(λ).

Players choose from what they can see, but the model is trained with every card face up. From one
seat's view, rivals would seem to play badly, since they hold other cards than that seat thinks. The
model would then learn to reward whatever marks a seat as the viewer's.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from camel_tui.engine.lanes import LANES
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.piles import EVERY_SEAT
from camel_tui.engine.sampled_leg import survey
from camel_tui.engine.sampled_race import run_races
from camel_tui.engine.table import Structs, race_of
from camel_tui.expert.boards import race_inputs, settled_odds
from camel_tui.expert.features import Features
from camel_tui.expert.lookahead import branch, look_ahead
from camel_tui.expert.model import Evaluator, Forecasts, Model
from camel_tui.expert.network import Inputs
from camel_tui.lab.training.games import new_tables, play_in_step
from camel_tui.lab.training.people import invite

BOARDS_A_GAME = 20
BATCHES_A_BOARD = 2


class ValueExamples(NamedTuple):
    features: Features
    targets: Forecasts


class RaceExamples(NamedTuple):
    inputs: Inputs
    later: Floats  # by [board, pile, racer]: the sampled chance to win or lose in a later leg


class _Judged(NamedTuple):
    """A turn of each game that is still on, as the model sees it with every card face up."""

    games: Integers
    features: Features
    forecasts: Forecasts
    after: Forecasts


def play_games(
    model: Model, seats: int, games: int, seed: int, hindsight: float, boards: int = BOARDS_A_GAME
) -> tuple[ValueExamples, RaceExamples]:
    evaluator, rng = Evaluator(model), np.random.default_rng(seed)
    tables, turns, seen = new_tables(seats, games, Random(seed)), [], []
    for turn in play_in_step(evaluator, tables, invite(games, seats, rng), rng):
        rows, face_up = np.arange(len(turn.games)), np.full(len(turn.games), EVERY_SEAT)
        features = evaluator.describe(turn.tables, face_up)
        after = look_ahead(evaluator, branch(evaluator, turn.read, rows, turn.meant), face_up)
        turns.append(_Judged(turn.games, features, evaluator.judge(features), after))
        seen.append(turn.tables)
    races = _race_examples(np.concatenate(seen), max(1, games * boards), rng)
    return _value_examples(turns, hindsight), races


def _value_examples(turns: list[_Judged], hindsight: float) -> ValueExamples:
    gaps, targets = np.zeros_like(turns[0].forecasts), []
    for turn in reversed(turns):
        targets.append(turn.after + hindsight * gaps[turn.games])
        gaps[turn.games] = targets[-1] - turn.forecasts
    inputs, worth, spread = zip(*(turn.features for turn in turns), strict=True)
    joined = Inputs(*map(np.concatenate, zip(*inputs, strict=True)))
    features = Features(joined, np.concatenate(worth), np.concatenate(spread))
    return ValueExamples(features, np.concatenate(targets[::-1]))


def _race_examples(tables: Structs, count: int, rng: np.random.Generator) -> RaceExamples:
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
