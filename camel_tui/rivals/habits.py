"""What each habit does.

With every habit at 0, a player is an ordinary one. Extreme values give the oddest players that one
might meet, such as someone who only rolls, or who plays all five cards at once.
"""

import functools
from random import Random
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.portable import near_exp
from camel_tui.engine.table import STYLE_UNIT, Structs
from camel_tui.rules.style import HABITS, UNIT, Style

Styles = Integers
"""By [..., MEAN or DOUBT, habit], in the units of a `Style`."""

MEAN, DOUBT = 0, 1
FORESIGHT = HABITS.index("foresight")
LEAST_FORESIGHT = 0.03  # below this, a reading does not ask what the expert would do

_LEVELS = 13  # a prime


class Traits(NamedTuple):
    """Habits in the game's own terms. A liking is the coins that it adds to a move's appeal."""

    insight: Floats  # 0 if they see only who is in front, 1 if they see the true odds
    care: Floats  # a move that seems one coin better is e ** care times as likely
    foresight: Floats  # the share of turns on which they find the expert's move
    whim: Floats  # the share of their other turns on which they hardly look at the odds
    leader: Floats  # likings
    rolling: Floats
    boosters: Floats
    allies: Floats
    late_cards: Floats  # at the finish
    early_cards: Floats  # at the start


PLAYER = np.dtype([(name, "f8") for name in (*Traits._fields, "hand")])
"""`Traits` for the kernels, with a guess at the player's hidden cards: they hold each one whose
chance to be in their hand is above `hand`."""


def traits(habits: Floats) -> Traits:
    """`habits` are by [habit, ...], in standard deviations."""
    sharpness, foresight, whim, leader, rolling, boosters, allies, cards, patience = habits
    return Traits(
        insight=np.clip(0.65 + 0.3 * sharpness, 0, 1),
        care=3 * near_exp(0.7 * sharpness),
        foresight=np.clip((foresight - 0.2) / 1.3, 0, 1),
        whim=1 / (1 + near_exp(2 - 1.5 * whim)),
        leader=0.2 + 0.5 * _stretched(leader),
        rolling=0.4 * _stretched(rolling) - 0.1,
        boosters=0.5 * _stretched(boosters) - 0.3,
        allies=0.5 * _stretched(allies) - 0.2,
        late_cards=1.8 - 2.2 * near_exp(-1.0 * cards),
        early_cards=1.8 - 3.8 * near_exp(0.7 * patience),
    )


def as_players(known: Traits, hands: Floats | float = 0.5) -> Structs:
    """An array of `PLAYER`, in the shape of each trait."""
    players = np.empty(known.care.shape, PLAYER)
    for name, values in zip(PLAYER.names or (), (*known, hands), strict=True):
        players[name] = values
    return players


def guesses(styles: Styles) -> Structs:
    """By [style, guess]: the `PLAYER`s that each style may stand for, all equally likely."""
    means, doubts = styles.transpose(1, 2, 0)[..., None] / UNIT
    return as_players(traits(means + doubts * spread()[: len(HABITS), None]), _hands())


def mean_foresight(styles: Styles) -> Floats:
    shares: Floats = guesses(styles)["foresight"].mean(axis=1)
    return shares


@functools.cache
def _hands() -> Floats:
    """By guess: numbers from 0 to 1, evenly spaced, in the order of the spare row of `spread`."""
    ranks = spread()[-1].argsort(kind="stable").argsort()
    hands: Floats = (ranks + 0.5) / len(ranks)
    return hands


@functools.cache
def spread() -> Floats:
    """By [row, guess]: standard normal numbers, with a row for each habit and one to spare. In any
    two rows, every pair of values appears exactly once. So evidence about one habit does not shift
    the estimate of another by accident."""
    levels = np.array([NormalDist().inv_cdf((k + 0.5) / _LEVELS) for k in range(_LEVELS)])
    levels = (levels / levels.std()).round(4)
    first, step = np.divmod(np.arange(_LEVELS**2), _LEVELS)
    chance, rows = Random(0), []
    for row in range(len(HABITS) + 1):
        shuffled = np.array(sorted(levels, key=lambda _: chance.random()))
        rows.append(shuffled[(first + row * step) % _LEVELS])
    return np.array(rows)


def seat_styles(tables: Structs, styles: Styles) -> None:
    """Tell the kernels who is playing. `styles` are by [table, seat]."""
    tables["style"][:, : styles.shape[1]] = coarse(styles)
    tables["eye"][:, : styles.shape[1]] = eyes(styles)


def eyes(styles: Styles) -> Floats:
    """By [..., LURE, FOCUS or WHIM]: how each player picks a card's colour."""
    usual = traits(np.moveaxis(styles[..., MEAN, :], -1, 0) / UNIT)
    unsure, plain = styles[..., DOUBT, :].mean(axis=-1) / UNIT, 1 - usual.foresight
    lure = plain * np.maximum(0, 0.4 * (1 - usual.insight) + 0.15 * usual.leader)
    focus = np.minimum(1 + usual.care + 11 * usual.foresight, 12).round()
    return np.stack([lure, focus, 0.01 + plain * usual.whim * (1 + unsure / 2)], axis=-1)


def as_style(numbers: Styles) -> Style:
    return Style._make(map(tuple, numbers.tolist()))


def coarse(styles: Styles) -> Integers:
    """Rounds styles to the units that a `TABLE` keeps them in."""
    return (styles * STYLE_UNIT + UNIT // 2) // UNIT


def seated_styles(tables: Structs, seats: Integers | int) -> Styles:
    """The style of one seat at each table."""
    styles: Styles = tables["style"][np.arange(len(tables)), seats].astype(np.int64)
    return styles * (UNIT // STYLE_UNIT)


def _stretched(habit: Floats) -> Floats:
    """Leaves a small value as it is, and makes a large one much larger."""
    return habit * (1 + habit * habit / 4)
