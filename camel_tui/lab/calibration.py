"""Do players who are given a 30% chance win 30% of the time? And is the chance that a move promises
the one that its player is shown once it is made?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.engine import Floats
from camel_tui.expert.chances import win_chances
from camel_tui.expert.search import QUICK_DEPTH, rank
from camel_tui.rules.entries import Turn
from camel_tui.rules.record import Step

DRIFT_EVERY = 5  # moves, since each one measured takes two more searches


class Forecasts(NamedTuple):
    """Of one game."""

    said: Floats  # every player's chance before every move
    won: Floats  # their share of the win
    drifts: list[float]


class Tenth(NamedTuple):
    forecasts: int
    said: float
    won: float


class Drift(NamedTuple):
    """How far a player's chance after a move is from the one that the move promised."""

    median: float
    nine_in_ten: float


def forecasts(bots: Sequence[str], game: list[Step]) -> Forecasts:
    """As the first `expert` sees them, since it follows the advice, or else as an onlooker does."""
    seat = next((seat for seat, bot in enumerate(bots) if bot.lower() == "expert"), None)
    said = np.ravel([win_chances(step.before.seen_by(seat)) for step in game])
    won = np.tile(win_chances(game[-1].after.shown_to(None)), len(game))
    return Forecasts(said, won, [gap for step in game[::DRIFT_EVERY] for gap in _drift(step)])


def tenths(games: Iterable[Forecasts]) -> list[Tenth]:
    said, won = np.concatenate([(game.said, game.won) for game in games], axis=1)
    bins = np.minimum(said * 10, 9).astype(int)
    members = (bins == tenth for tenth in np.unique(bins))
    return [Tenth(int(m.sum()), float(said[m].mean()), float(won[m].mean())) for m in members]


def drift(games: Iterable[Forecasts]) -> Drift | None:
    gaps = [gap for game in games for gap in game.drifts]
    return Drift(*np.quantile(gaps, [0.5, 0.9]).tolist()) if gaps else None


def _drift(step: Step) -> list[float]:
    """Nothing for a roll, whose chance is a mean over the faces."""
    assert isinstance(step.entry, Turn)
    seat, action = step.entry.seat, step.entry.action
    return [
        abs(verdict.chance - win_chances(step.after.seen_by(seat))[seat])
        for verdict in rank(step.before.seen_by(seat), QUICK_DEPTH).verdicts
        if verdict.move == action
    ]
