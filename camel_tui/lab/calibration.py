"""Checks the chances to win. Do players who are given 30% win 30% of the time? And after a move, is
its player shown the chance that the move promised?"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.engine import Floats
from camel_tui.expert.chances import win_chances
from camel_tui.expert.search import QUICK_DEPTH, rank
from camel_tui.rules.entries import Turn
from camel_tui.rules.steps import Step

DRIFT_EVERY = 5  # measure drift on one move in this many, since it is slow


class Forecasts(NamedTuple):
    """The chances that were shown in one game, and how it ended."""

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
    """A game's forecasts, from the first `expert` bot's seat, or else from an onlooker's. That bot
    is used since it follows the advice."""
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
    """A move's drift, as a list. Empty for a roll, whose chance is a mean over the faces."""
    assert isinstance(step.entry, Turn)
    seat, action = step.entry.seat, step.entry.action
    return [
        abs(verdict.chance - win_chances(step.after.seen_by(seat))[seat])
        for verdict in rank(step.before.seen_by(seat), QUICK_DEPTH).verdicts
        if verdict.move == action
    ]
