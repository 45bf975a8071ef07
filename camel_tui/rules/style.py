"""What we believe about how a player plays. `rivals/` predicts their moves from it."""

from typing import NamedTuple

HABITS = (
    "sharpness",  # how well they judge the odds
    "foresight",  # how often they find the expert's move
    "whim",  # how often they move without a look at the odds
    "leader",  # how much they favour the camel in front
    "rolling",
    "boosters",
    "allies",
    "cards",  # how readily they play one at all
    "patience",  # how long they wait before playing a card
)
LIKINGS = "leader", "rolling", "boosters", "allies"

UNIT = 100
"""Habits are stored in hundredths of a standard deviation among people. 0 is average."""

MOST = 4 * UNIT


class Style(NamedTuple):
    """An estimate of each habit: a mean, and how uncertain it is."""

    means: tuple[int, ...]
    doubts: tuple[int, ...]  # standard deviations; 0 means certain, so no move changes the habit

    @staticmethod
    def of(doubt: float, **habits: float) -> "Style":
        """Builds a style from values in standard deviations. Habits not named are average."""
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
