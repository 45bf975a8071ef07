"""How each player has done over many games. Importing this loads no engine."""

from collections.abc import Iterable
from statistics import fmean, variance
from typing import NamedTuple

from camel_tui.analysis.ideas import IDEAS
from camel_tui.coach.puzzles import KINDS

_GAMES_FOR_A_TREND = 4
_LEAST_CHANGE = 0.2  # coins a game


class Scorecard(NamedTuple):
    """One player's finished game."""

    name: str
    bot: str | None
    won: bool  # alone or shared
    moves: int
    lost: dict[str, float]  # coins, by the kind of move that was played
    luck: float  # the coins that the dice gave
    taken_back: bool = False  # whether a die of the app's was undone, or the table was changed
    by_idea: dict[str, float] | None = None  # coins, by the idea that was missed

    @property
    def wasted(self) -> float:
        return sum(self.lost.values())


class IdeaCost(NamedTuple):
    """The coins that missing one idea costs a player, on average in a game."""

    name: str
    coins: float
    earlier: float | None  # the mean over the older half of their games, if there are enough
    lately: float | None
    history: list[float]  # the oldest first

    @staticmethod
    def of(name: str, history: list[float]) -> "IdeaCost":
        if len(history) < _GAMES_FOR_A_TREND:
            return IdeaCost(name, fmean(history), None, None, history)
        earlier, lately = map(fmean, _halves(history))
        return IdeaCost(name, fmean(history), earlier, lately, history)

    @property
    def trend(self) -> str | None:
        """Whether the cost is shrinking or growing. It is steady if the change may be chance."""
        if self.earlier is None or self.lately is None:
            return None
        error = sum(variance(half) / len(half) for half in _halves(self.history)) ** 0.5
        if abs(self.lately - self.earlier) < max(_LEAST_CHANGE, 1.5 * error):
            return "steady"
        return "shrinking" if self.lately < self.earlier else "growing"


def _halves(history: list[float]) -> tuple[list[float], list[float]]:
    return history[: len(history) // 2], history[len(history) // 2 :]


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
        """Coins lost a move. This is fair across table sizes, unlike coins lost a game."""
        return sum(self.wasted) / max(1, sum(game.moves for game in self.games))

    @property
    def by_kind(self) -> dict[str, float]:
        """Coins lost a game by kind of move. They add up to `wasted_per_game`."""
        return {kind: fmean(game.lost[kind] for game in self.games) for kind in KINDS.values()}

    @property
    def by_idea(self) -> list[IdeaCost]:
        """What each missed idea has cost, the costliest first."""
        games = [game.by_idea for game in self.games if game.by_idea is not None]
        names = sorted({name for game in games for name in game} & IDEAS.keys())
        costs = (IdeaCost.of(name, [game.get(name, 0.0) for game in games]) for name in names)
        return sorted(costs, key=lambda it: -it.coins)

    @property
    def luck_per_game(self) -> float:
        return fmean(game.luck for game in self.games)


def careers(scorecards: Iterable[Scorecard]) -> list[Career]:
    """Each player's career: people and then bots, the best first.

    `scorecards` must come oldest first. Names match in any letter case, but a bot is kept apart
    from a person, or another kind of bot, with the same name.
    """
    games: dict[tuple[str, str | None], list[Scorecard]] = {}
    for card in scorecards:
        games.setdefault((card.name.casefold(), card.bot), []).append(card)
    found = (Career(cards[-1].name, bot, cards) for (_, bot), cards in games.items())
    return sorted(found, key=_standing)


def _standing(career: Career) -> tuple[bool, bool, float]:
    has_moved = any(game.moves for game in career.games)
    return bool(career.bot), not has_moved, career.wasted_per_move
