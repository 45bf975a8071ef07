"""How each player has done over many games. Importing this loads no engine."""

from collections.abc import Iterable
from statistics import fmean
from typing import NamedTuple

from camel_tui.coach.puzzles import KINDS


class Scorecard(NamedTuple):
    """One player's finished game."""

    name: str
    bot: str | None
    won: bool  # alone or shared
    moves: int
    lost: dict[str, float]  # coins, by the kind of move that was played
    luck: float  # the chance to win that the dice gave
    taken_back: bool = False  # whether a die of the app's was undone, or the table was changed

    @property
    def wasted(self) -> float:
        return sum(self.lost.values())


class Career(NamedTuple):
    name: str
    bot: str | None
    games: list[Scorecard]  # the oldest first

    @property
    def wins(self) -> int:
        return sum(game.won for game in self.games)

    @property
    def taken_back(self) -> int:
        return sum(game.taken_back for game in self.games)

    @property
    def wasted(self) -> list[float]:
        return [game.wasted for game in self.games]

    @property
    def wasted_per_game(self) -> float:
        return fmean(self.wasted)

    @property
    def wasted_per_move(self) -> float:
        """The fair measure, since a game of two has far more moves for each than one of eight."""
        return sum(self.wasted) / max(1, sum(game.moves for game in self.games))

    @property
    def by_kind(self) -> dict[str, float]:
        """Adds up to `wasted_per_game`."""
        return {kind: fmean(game.lost[kind] for game in self.games) for kind in KINDS.values()}

    @property
    def luck_per_game(self) -> float:
        return fmean(game.luck for game in self.games)


def careers(scorecards: Iterable[Scorecard]) -> list[Career]:
    """People and then bots, the best first. `scorecards` come oldest first. A name is the same in
    any letter case, and a bot is never taken for the person or the other bot of its name."""
    games: dict[tuple[str, str | None], list[Scorecard]] = {}
    for card in scorecards:
        games.setdefault((card.name.casefold(), card.bot), []).append(card)
    found = (Career(cards[-1].name, bot, cards) for (_, bot), cards in games.items())
    return sorted(found, key=_standing)


def _standing(career: Career) -> tuple[bool, bool, float]:
    has_moved = any(game.moves for game in career.games)
    return bool(career.bot), not has_moved, career.wasted_per_move
