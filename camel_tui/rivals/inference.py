"""What a move reveals about the habits of its player.

Each guess at their habits is weighed by the chance that it gave the move, and the new style is the
weighted guesses' mean and spread (assumed-density filtering).
"""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.portable import total
from camel_tui.engine.table import Structs
from camel_tui.rivals.choice import kind_chances
from camel_tui.rivals.habits import DOUBT, MEAN, Styles, guesses, mean_foresight, spread
from camel_tui.rules.style import HABITS, LIKINGS, MOST, NAMED, UNIT

SURPRISE = 0.08
"""The share of moves that are assumed to be random, since people do things that no model expects.
So no move is impossible, and no single move can decide a reading."""

ALIKE = np.array([0.2 if habit in LIKINGS else 0.5 for habit in HABITS])
"""The share of each habit's variance that a group of players has in common: friends learn the game
from each other, and one card on a pile prompts the next."""

SURE_FOOTED = 0.9  # a rival with this much foresight is counted on to play as an expert would

_NEAR_EXPERT = 0.6  # from this foresight up, a rival is partly treated as an expert
_LEAST_DOUBT = UNIT // 5
_FARTHEST_HINT = 2.5  # standard deviations


class Evidence(NamedTuple):
    """Moves as an onlooker saw them. Each array is by move first."""

    options: Structs  # the `OPTIONS` that the player had
    experts: Floats  # by kind: the chance that the expert would have done that
    kind: Integers

    @staticmethod
    def joined(parts: list["Evidence"]) -> "Evidence":
        return Evidence._make(map(np.concatenate, zip(*parts, strict=True)))

    def take(self, rows: slice) -> "Evidence":
        return Evidence(self.options[rows], self.experts[rows], self.kind[rows])


def read_moves(styles: Styles, seen: Evidence) -> tuple[Styles, Floats]:
    """Each player's style after their move, and how likely that move had seemed."""
    players, rows = guesses(styles), np.arange(len(styles))
    plain = kind_chances(seen.options, players)[rows, seen.kind]
    chances = plain + players["foresight"] * (seen.experts[rows, seen.kind, None] - plain)
    kinds = seen.options["open"].sum(axis=1)
    chances += SURPRISE * (1 / kinds[:, None] - chances)

    weights = (chances / chances.sum(axis=1, keepdims=True))[:, None]
    offsets = spread()[: len(HABITS)]
    shift, square = (weights * offsets).sum(axis=2), (weights * offsets**2).sum(axis=2)
    means, doubts = styles[:, MEAN], styles[:, DOUBT]
    means = np.clip(means + doubts * shift, -MOST, MOST)
    doubts = np.clip(doubts * np.sqrt(square - shift**2), np.minimum(doubts, _LEAST_DOUBT), UNIT)
    return np.stack([means, doubts], axis=1).round().astype(np.int64), chances.mean(axis=1)


def pooled_with_others(styles: Styles) -> Styles:
    """Adjusts each style by what the other players' styles show, since friends tend to play alike.
    `styles` are by [..., seat]. A style that is known for certain, like a bot's, says nothing about
    the others."""
    means, doubts = np.moveaxis(styles / UNIT, -2, 0)
    unsure = doubts > 0
    variance = np.where(unsure, doubts * doubts, 1)
    # Treat all that has been learned about a player as one noisy measurement.
    precision, pull = 1 / variance - 1, unsure * means / variance
    hint = np.maximum(precision, abs(pull) / _FARTHEST_HINT)
    of_group = np.stack([hint, pull]) / (1 + (1 - ALIKE) * hint)
    others_hint, others_pull = total(of_group.swapaxes(-1, -2)).swapaxes(-1, -2) - of_group
    group_variance = 1 / (1 / ALIKE + others_hint)
    prior_variance = group_variance + 1 - ALIKE
    variance = 1 / (1 / prior_variance + precision)
    means = variance * (others_pull * group_variance / prior_variance + pull)
    pooled = UNIT * np.stack([means, np.sqrt(variance)], axis=-2)
    return np.where(unsure[..., None, :], pooled.clip(-MOST, MOST).round().astype(np.int64), styles)


def rounded_up_to_expert(styles: Styles) -> Styles:
    """Moves each style that is close to the expert's the rest of the way, gradually. A player who
    is just as good as the expert still disagrees with it at times, and the search should not count
    on those moves as mistakes. `styles` are by seat."""
    nearness = (mean_foresight(styles) - _NEAR_EXPERT) / (SURE_FOOTED - _NEAR_EXPERT)
    share = nearness.clip(0, 1) * styles[:, DOUBT].any(axis=1)
    change = share[:, None, None] * (np.array(NAMED["expert"]) - styles)
    respected: Styles = styles + change.round().astype(np.int64)
    return respected
