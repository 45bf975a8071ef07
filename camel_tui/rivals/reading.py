"""What a move tells of its player.

Each guess at their habits is weighed by the chance that it gave the move, and the new style is the
weighted guesses' mean and spread (assumed-density filtering).
"""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.rivals.choice import sight_chances
from camel_tui.rivals.habits import DOUBT, MEAN, Styles, guesses, spread
from camel_tui.rivals.options import STARTS, Options
from camel_tui.rules.style import HABITS, MOST, UNIT

SURPRISE = 0.08
"""People are stranger than any model, so this share of moves is taken for any sight at all. No move
is then impossible, and none can settle a reading."""

_LEAST_DOUBT = UNIT // 5


class Evidence(NamedTuple):
    """Moves as an onlooker saw them. Each array is by move first."""

    options: Options
    experts: Floats  # by sight: the chance that the expert would have done that
    sight: Integers

    @staticmethod
    def joined(parts: list["Evidence"]) -> "Evidence":
        options, *others = zip(*parts, strict=True)
        options = Options._make(map(np.concatenate, zip(*options, strict=True)))
        return Evidence(options, *map(np.concatenate, others))

    def take(self, rows: slice) -> "Evidence":
        options = Options._make(part[rows] for part in self.options)
        return Evidence(options, self.experts[rows], self.sight[rows])


def read_moves(styles: Styles, seen: Evidence) -> tuple[Styles, Floats]:
    """Each player's style after their move, and the chance that they were given to make it."""
    players, rows = guesses(styles), np.arange(len(styles))
    plain = sight_chances(seen.options, players)[seen.sight, rows]
    chances = plain + players.foresight * (seen.experts[rows, seen.sight, None] - plain)
    sights = np.logical_or.reduceat(seen.options.allowed, STARTS, axis=1).sum(axis=1)
    chances += SURPRISE * (1 / sights[:, None] - chances)

    weights = (chances / chances.sum(axis=1, keepdims=True))[:, None]
    offsets = spread()[: len(HABITS)]
    shift, square = (weights * offsets).sum(axis=2), (weights * offsets**2).sum(axis=2)
    means, doubts = styles[:, MEAN], styles[:, DOUBT]
    means = np.clip(means + doubts * shift, -MOST, MOST)
    doubts = np.clip(doubts * np.sqrt(square - shift**2), np.minimum(doubts, _LEAST_DOUBT), UNIT)
    return np.stack([means, doubts], axis=1).round().astype(np.int64), chances.mean(axis=1)
