"""How each bot did in the arena."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from camel_tui.bots.arena import final_coins
from camel_tui.intervals import mean_interval, wilson_interval
from camel_tui.lab.skill import luck_of_the_dice
from camel_tui.rules.steps import Step


class Result(NamedTuple):
    """The result of one game, by seat."""

    coins: list[int]
    luck: list[float]


class Performance(NamedTuple):
    bot: str
    win_share: float
    interval: tuple[float, float]
    mean_coins: float
    skill: float  # the win share with the luck of the dice taken out
    skill_interval: tuple[float, float]


def result_of(bots: Sequence[str], game: list[Step]) -> Result:
    return Result(final_coins(game), luck_of_the_dice(bots, game).tolist())


def performances(bots: Sequence[str], results: Sequence[Result]) -> list[Performance]:
    return [_performance(bot, seat, results) for seat, bot in enumerate(bots)]


def _performance(bot: str, seat: int, results: Sequence[Result]) -> Performance:
    wins = [(coins[seat] == max(coins)) / coins.count(max(coins)) for coins, _ in results]
    earned = [won - luck[seat] for won, (_, luck) in zip(wins, results, strict=True)]
    skill, low, high = (min(1.0, max(0.0, it)) for it in (fmean(earned), *mean_interval(earned)))
    share, mean_coins = fmean(wins), fmean(coins[seat] for coins, _ in results)
    return Performance(
        bot, share, wilson_interval(share, len(wins)), mean_coins, skill, (low, high)
    )
