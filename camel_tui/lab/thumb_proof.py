"""Checks the rule of thumb against the engine, on all first-edition layouts with no finish line."""

import itertools
from typing import NamedTuple

import numpy as np

from camel_tui.coach.thumb import WEIGHTS, Flags, Terms, terms
from camel_tui.engine import open_leg_odds
from camel_tui.rules.editions import RACERS

WIDEST = 14  # tiles from the last camel to the first
FRESH = [(True,) * RACERS]
PART_ROLLED = [
    dice for dice in itertools.product((True, False), repeat=RACERS) if 0 < sum(dice) < 5
]


class Layouts(NamedTuple):
    """Every way to place the camels, for one set of unrolled dice."""

    terms: Terms
    favourites: Flags  # by [layout, racer]: no camel is likelier to win the leg

    def right(self, weights: tuple[int, ...] = WEIGHTS) -> int:
        picks = self.terms.picks(self.terms.totals(weights))
        return int(self.favourites[np.arange(len(picks)), picks].sum())


def solve(unrolled: tuple[bool, ...]) -> Layouts:
    ahead = itertools.combinations_with_replacement(range(WIDEST + 1), RACERS - 1)
    tiles = [(0, *others) for others in ahead]
    chances = np.array([open_leg_odds(layout, unrolled) for layout in tiles])
    favourites = chances >= chances.max(axis=1, keepdims=True) - 1e-12
    return Layouts(terms(np.array(tiles), np.tile(unrolled, (len(tiles), 1))), favourites)


def candidate_weights() -> list[tuple[int, ...]]:
    """Every set of weights from 1 to 10, the smallest first."""
    return sorted(itertools.product(range(1, 11), repeat=len(WEIGHTS)), key=sum)
