"""Do players who are given a 30% chance win 30% of the time?"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from camel_tui.analysis.expert import final_shares, forecast
from camel_tui.analysis.styles import inferred_styles
from camel_tui.engine import Floats
from camel_tui.rules.record import Step


class Tenth(NamedTuple):
    forecasts: int
    said: float
    won: float


def forecasts(game: list[Step]) -> Floats:
    """Two rows: every player's chance before every move, and their share of the win."""
    views = [step.before.view() for step in game]
    said = forecast(views, np.array([inferred_styles(view) for view in views])).wins
    return np.array([said.ravel(), np.tile(final_shares(game[-1].after), len(game))])


def tenths(games: Iterable[Floats]) -> list[Tenth]:
    said, won = np.concatenate(list(games), axis=1)
    bins = np.minimum(said * 10, 9).astype(int)
    members = (bins == tenth for tenth in np.unique(bins))
    return [Tenth(int(m.sum()), float(said[m].mean()), float(won[m].mean())) for m in members]
