"""What to expect of a player in a new game, given their earlier ones."""

import re
from collections.abc import Sequence

from camel_tui.rules.style import HABITS, MOST, STRANGER, UNIT, Style

GAMES_RECALLED = 8
FADING = 0.8  # what a game counts for, against the one after it
MOODS = 0.2  # how much a habit differs from one day to another, in standard deviations

_PLACEHOLDER = re.compile(r"(player|seat|guest|p) ?[0-9]*|.", re.IGNORECASE)


def is_placeholder(name: str) -> bool:
    """Such as `Player 2` or `B`, which may be somebody else in every game."""
    return name.isascii() and bool(_PLACEHOLDER.fullmatch(name))


def remembered(games: Sequence[Style]) -> Style:
    """Combines the styles that were read in earlier games, the latest first. Each was read as if
    the player were a stranger, so their evidence can be added up."""
    if not games:
        return STRANGER
    means, doubts = [], []
    for habit in range(len(HABITS)):
        precision, pull = 1.0, 0.0
        for age, game in enumerate(games[:GAMES_RECALLED]):
            own_precision = (UNIT / game.doubts[habit]) ** 2
            precision += FADING**age * (own_precision - 1)
            pull += FADING**age * own_precision * game.means[habit]
        means.append(max(-MOST, min(MOST, round(pull / precision))))
        doubts.append(min(UNIT, round(UNIT * (1 / precision + MOODS**2) ** 0.5)))
    return Style(tuple(means), tuple(doubts))
