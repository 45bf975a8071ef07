"""How bad a move is compared with the best. This loads no engine, so a screen may import it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from camel_tui.notation.prose import percent

if TYPE_CHECKING:
    from camel_tui.analysis.values import Valued

GRADES = {"blunder": 2.0, "mistake": 1.0, "inaccuracy": 0.375, "good": 0.05, "best": 0.0}
"""Each grade, with the least that a move of that grade costs, in coins."""

CHANCE_FOR_A_COIN = 0.04  # about what a coin is worth in a close game
_DECISIVE = 0.1  # a smaller change in the chance to win never decides a game


class Loss(NamedTuple):
    """What a move gives away against a better one."""

    coins: float  # its cost, which alone sets the grade
    chance: float = 0.0  # the chance to win that it gives away
    wins: tuple[float, float] | None = None  # both moves' chances, if the choice decides the game

    @staticmethod
    def of(played: Valued, best: Valued) -> Loss:
        """The loss from playing `played` instead of `best`. The choice decides the game if it
        changes the chance to win far more than the difference in coins explains."""
        coins = max(0.0, (played.coins_lost or 0) - (best.coins_lost or 0))
        wins = played.win_chance or 0.0, best.win_chance or 0.0
        chance, poorer = max(0.0, wins[1] - wins[0]), (best.lead or 0) - (played.lead or 0)
        decides = chance > max(_DECISIVE, 2 * poorer * CHANCE_FOR_A_COIN)
        return Loss(coins, chance if coins else 0.0, wins if coins and decides else None)

    @property
    def grade(self) -> str:
        return next(grade for grade, least in GRADES.items() if self.coins >= least)

    @property
    def slight(self) -> bool:
        """Whether the move is about as good as the best."""
        return self.coins < GRADES["inaccuracy"]

    @property
    def costly(self) -> bool:
        """Whether it is a mistake or a blunder."""
        return self.coins >= GRADES["mistake"]

    @property
    def figure(self) -> str:
        """The cost to one decimal. It is never rounded up into a worse grade."""
        rounded = round(self.coins, 1)
        return f"{rounded if Loss(rounded).grade == self.grade else rounded - 0.1:.1f}"

    def __str__(self) -> str:
        """The words that follow 'it costs'."""
        coins = "next to nothing" if self.grade == "best" else f"{self.figure} coins"
        if not self.wins:
            return coins
        return f"{coins} (wins {percent(self.wins[0])}, against {percent(self.wins[1])})"


def falls_short(valued: Valued, best: Valued) -> bool:
    """Whether a move is more than slightly worse. Without a search, only `ev` can tell."""
    if best.win_chance is None:
        return not Loss(best.ev - valued.ev).slight
    return not Loss.of(valued, best).slight
