"""How much one way of choosing moves gains over another in a game.

The new way plays games among simulated ordinary people. Wherever the old way would have chosen
otherwise, both moves are played out. A game's gain is the sum of those differences.
"""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from camel_tui.bots.loading import load_bot
from camel_tui.coach.puzzles import KINDS
from camel_tui.intervals import mean_interval
from camel_tui.lab.ordinary_games import ordinary_game
from camel_tui.lab.playouts import play_out
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View

STAGES = {"early": 11, "middle": 6, "late": 0}  # the least tiles that the leader has to go


class Comparison(NamedTuple):
    new: str  # both are bots, as the arena names them
    old: str
    playouts: int  # of each move
    horizon: int | None  # moves after which a playout stops; None for the whole game
    seed: int
    edition: Edition = Edition.SECOND


class Difference(NamedTuple):
    """A turn on which the two disagree, and what the new move gains over the old."""

    kind: str  # of the old move
    stage: str
    chance: float
    coins: float  # of the final lead over the rivals' mean


class Compared(NamedTuple):
    """One game."""

    turns: int
    differences: list[Difference]


class Estimate(NamedTuple):
    mean: float
    interval: tuple[float, float]


class Gain(NamedTuple):
    """What the new bot gains over the old, on average in a game."""

    differ: float  # the share of turns on which they differ
    chance: Estimate
    coins: Estimate


def compare(comparison: Comparison, number: int) -> Compared:
    new, old = load_bot(comparison.new), load_bot(comparison.old)
    rng, differences = np.random.default_rng([abs(comparison.seed), number]), []

    def guest(view: View) -> Move:
        move, other = new(view), old(view)
        if move != other:
            results = play_out(view, [move, other], comparison.playouts, rng, comparison.horizon)
            gains = (results[0] - results[1]).mean(axis=0).tolist()
            differences.append(Difference(KINDS[type(other)], _stage(view), *gains))
        return move

    random.seed(seed := f"rollouts {comparison.seed} {number}")  # for bots that use chance
    game = ordinary_game(seed, comparison.edition, guest)
    return Compared(sum(step.before.turn == 0 for step in game), differences)


def gain(games: Sequence[Compared], part: str | None = None) -> Gain:
    """The mean gain in a game. With a `part`, only from the turns of that kind or stage."""
    by_game = [
        [it for it in game.differences if part in (None, it.kind, it.stage)] for game in games
    ]
    return Gain(
        sum(map(len, by_game)) / sum(game.turns for game in games),
        _estimate([sum(it.chance for it in turns) for turns in by_game]),
        _estimate([sum(it.coins for it in turns) for turns in by_game]),
    )


def _estimate(samples: list[float]) -> Estimate:
    return Estimate(fmean(samples), mean_interval(samples))


def _stage(view: View) -> str:
    return next(stage for stage, least in STAGES.items() if view.position.tiles_to_go >= least)
