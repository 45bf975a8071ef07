"""How bad a move is beside the best one. This loads no engine, so a screen may import it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from camel_tui.analysis.values import Valued

CHANCE_FOR_A_COIN = 0.04
"""About what a coin is worth in a close game. It is held to when the game is decided."""

GRADES = {"blunder": 0.08, "mistake": 0.04, "inaccuracy": 0.015, "good": 0.0005, "best": 0.0}
"""Each with its least severity."""


class Loss(NamedTuple):
    """What a move gives away against the best move, which itself loses nothing."""

    chance: float  # to win
    coins: float  # of the final lead over the rivals' mean

    @staticmethod
    def of(played: Valued, best: Valued) -> Loss:
        if played.proof and played.win_chance == 1:  # no number of coins is better than a sure win
            return Loss(0.0, 0.0)
        chance = (best.win_chance or 0) - (played.win_chance or 0)
        coins = (played.coins_lost or 0) - (best.coins_lost or 0)
        return Loss(max(0.0, chance), max(0.0, coins))

    @property
    def severity(self) -> float:
        return max(self.chance, self.coins * CHANCE_FOR_A_COIN)

    @property
    def grade(self) -> str:
        return next(grade for grade, least in GRADES.items() if self.severity >= least)

    @property
    def slight(self) -> bool:
        """Whether the move is about as good as the best."""
        return self.severity < GRADES["inaccuracy"]

    @property
    def costly(self) -> bool:
        """Whether it is a mistake or a blunder."""
        return self.severity >= GRADES["mistake"]

    def __str__(self) -> str:
        coins = f"{self.coins:.1f} coins" if self.coins >= 0.05 else ""
        points = f"{self.chance * 100:.1f} points of chance" if self.chance >= 0.0005 else ""
        return " and ".join(filter(None, (coins, points))) or "next to nothing"


def falls_short(valued: Valued, best: Valued) -> bool:
    """Whether a move is more than slightly worse. Without a search, only `ev` can tell."""
    if best.win_chance is None:
        return not Loss(0, best.ev - valued.ev).slight
    return not Loss.of(valued, best).slight
