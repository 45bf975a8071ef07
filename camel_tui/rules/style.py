"""What is believed of the way that somebody plays. `rivals/` turns that into moves."""

from typing import NamedTuple

HABITS = (
    "sharpness",  # how well they judge the odds
    "foresight",  # how often they find the expert's move
    "whim",  # how often they move without a look at the odds
    "leader",  # their love of the camel in front
    "rolling",
    "boosters",
    "allies",
    "cards",  # how readily they play one at all
    "patience",  # how long they wait with it
)
LIKINGS = "leader", "rolling", "boosters", "allies"

UNIT = 100
"""Habits are whole hundredths of their standard deviation among people, and 0 is the usual one."""

MOST = 4 * UNIT


class Style(NamedTuple):
    """A bell curve for each habit."""

    means: tuple[int, ...]
    doubts: tuple[int, ...]  # standard deviations; at 0 a habit is known, and no move changes it

    @staticmethod
    def of(doubt: float, **habits: float) -> "Style":
        """From standard deviations. A habit that is not named is the usual one."""
        means = (round(habits.get(habit, 0) * UNIT) for habit in HABITS)
        return Style(tuple(means), (round(doubt * UNIT),) * len(HABITS))


STRANGER = Style.of(1)
EXPERT = Style.of(0, sharpness=2, foresight=3, whim=-2)

NAMED = {
    "casual": Style.of(0.6, sharpness=-1.1, foresight=-1.2, whim=0.5, leader=0.5, rolling=0.3),
    "sharp": Style.of(0.7, sharpness=1.3, foresight=0.3, whim=-1.2, leader=-0.4, boosters=0.5),
    "expert": Style.of(0.4, sharpness=1.6, foresight=2.2, whim=-1.6),
    "unknown": STRANGER,
}
