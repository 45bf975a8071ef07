"""Measures the rule of thumb in second-edition games, and looks for a better rule as simple."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.coach.thumb import Integers, terms_of
from camel_tui.engine import leg_odds
from camel_tui.rules.editions import GREY, TILES
from camel_tui.rules.position import Position

Rule = dict[str, int]

ORIGINAL: Rule = {"tile": 2, "under": 2, "draft": 1, "rolled leader": -4}
MOST_EXTRA_TERMS = 2
_WEIGHTS = range(-8, 9)


def _ahead(position: Position, racer: str, tile: int) -> bool:
    return 1 <= tile - position.tile_of(racer) <= 3


def _booster_ahead(side: int) -> Callable[[Position, str], bool]:
    return lambda p, racer: any(s == side and _ahead(p, racer, tile) for tile, s in p.boosters)


def _live_crazies(position: Position) -> tuple[str, ...]:
    return () if GREY in position.rolled else position.edition.crazies


EXTRA_TERMS: dict[str, Callable[[Position, str], bool]] = {
    "rides a crazy camel": lambda p, r: any(r in p.locate(c)[1] for c in _live_crazies(p)),
    "crazy camel ahead": lambda p, r: any(_ahead(p, r, p.tile_of(c)) for c in _live_crazies(p)),
    "+1 booster ahead": _booster_ahead(1),
    "-1 booster ahead": _booster_ahead(-1),
    "in front": lambda p, racer: racer == p.ranking[0],
    "can finish": lambda p, racer: _ahead(p, racer, TILES.stop),
}
_ONLY_IF_MOVABLE = ("crazy camel ahead", "+1 booster ahead", "-1 booster ahead", "can finish")


class Result(NamedTuple):
    right: float  # the share of positions in which it picks the favourite
    cost_of_a_miss: float  # coins lost on a 5 ticket by not backing the favourite


class Sample:
    def __init__(self, positions: Sequence[Position]) -> None:
        self.size, self._terms = len(positions), terms_of(positions)
        terms, orders = self._terms, [position.ranking[::-1] for position in positions]
        self._columns = dict(zip(ORIGINAL, (*terms[:3], terms.parked_leader), strict=True))
        for name, holds in EXTRA_TERMS.items():
            rows = [
                [holds(p, r) for r in order] for p, order in zip(positions, orders, strict=True)
            ]
            self._columns[name] = np.array(rows) & (terms.movable | (name not in _ONLY_IF_MOVABLE))
        places = np.array(
            [
                leg_odds(p).places[[p.edition.racers.index(racer) for racer in order]]
                for p, order in zip(positions, orders, strict=True)
            ]
        )
        self._first, self._ticket = places[..., 0], places @ np.array([5, 1, -1, -1, -1])

    def judge(self, rule: Rule) -> Result:
        totals: Integers = np.sum([self._columns[term] * w for term, w in rule.items()], axis=0)
        rows, picks = np.arange(self.size), self._terms.picks(totals)
        favourites = self._first.argmax(axis=1)
        missed = self._first[rows, picks] < self._first[rows, favourites] - 1e-12
        costs = (self._ticket[rows, favourites] - self._ticket[rows, picks])[missed]
        return Result(1 - float(missed.mean()), float(costs.mean()) if missed.any() else 0.0)


def extensions() -> list[tuple[str, ...]]:
    """The sets of extra terms to try, the smallest first."""
    sizes = range(MOST_EXTRA_TERMS + 1)
    return [extras for size in sizes for extras in itertools.combinations(EXTRA_TERMS, size)]


def improve(sample: Sample, extras: tuple[str, ...]) -> Rule:
    """Change one weight at a time, for as long as that helps. A tile stays worth 2."""
    rule = ORIGINAL | dict.fromkeys(extras, 0)
    while True:
        before = rule
        for term in list(rule)[1:]:
            trials = [rule, *(rule | {term: weight} for weight in sorted(_WEIGHTS, key=abs))]
            rule = max(trials, key=lambda trial: sample.judge(trial).right)
        if rule == before:
            return {term: weight for term, weight in rule.items() if weight}
