"""Rohan Rao's rule of thumb: which camel will most likely win the leg, by mental arithmetic.

It works on many layouts at once. Arrays are indexed by [layout, racer from last to first].
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.rules.position import Position

Integers = NDArray[np.int64]
Flags = NDArray[np.bool_]

WEIGHTS = (2, 2, 1)  # the weights of tile, under and draft
LEADER_HANDICAP = 2  # tiles


class Terms(NamedTuple):
    tile: Integers
    under: Integers  # unrolled camels beneath it; a rider takes its carrier's count
    draft: Integers  # how many of the next three tiles hold an unrolled camel
    movable: Flags  # unrolled, or riding on an unrolled camel
    parked_leader: Flags  # in front, and not movable
    precedence: Integers  # the higher one takes a tie

    def totals(self, weights: Sequence[int] = WEIGHTS) -> Integers:
        tile = self.tile - LEADER_HANDICAP * self.parked_leader
        totals: Integers = weights[0] * tile + weights[1] * self.under + weights[2] * self.draft
        return totals

    def picks(self, totals: Integers) -> Integers:
        in_the_running = self.movable | self.parked_leader
        ranks = np.where(in_the_running, totals + self.precedence / 1000, -np.inf)
        best: Integers = ranks.argmax(axis=1)
        return best


class Score(NamedTuple):
    racer: str
    total: int | None  # None for a camel that cannot win
    working: str


def terms(tiles: Integers, unrolled: Flags) -> Terms:
    order = np.arange(tiles.shape[1])
    gaps = tiles[:, None, :] - tiles[:, :, None]  # [layout, racer, other]: how far the other leads
    live = unrolled[:, None, :]
    beneath = (live & (gaps == 0) & (order < order[:, None])).sum(axis=2)
    movable = unrolled | (beneath > 0)
    draft = np.sum([(live & (gaps == step)).any(axis=2) for step in (1, 2, 3)], axis=0)
    parked_leader = ~movable & (order == order[-1])

    # A tie goes to the tile farthest back, and on that tile to the highest camel. A parked leader
    # loses a tie, unless the other four are unrolled and three of them form a stack within reach of
    # the last.
    precedence = order - len(order) * (tiles - tiles[:, :1])
    pack = unrolled[:, :4].all(axis=1) & (tiles[:, 1] == tiles[:, 3]) & (gaps[:, 0, 1] <= 3)
    precedence = np.where(parked_leader, np.where(pack, 200, -200)[:, None], precedence)
    under = np.where(unrolled, beneath, beneath - 1) * movable
    return Terms(tiles, under, draft * movable, movable, parked_leader, precedence)


def terms_of(positions: Sequence[Position]) -> Terms:
    """The rule's terms for these positions. It ignores crazy camels and boosters."""
    tiles = [[p.tile_of(racer) for racer in reversed(p.ranking)] for p in positions]
    unrolled = [[racer not in p.rolled for racer in reversed(p.ranking)] for p in positions]
    return terms(np.array(tiles), np.array(unrolled))


def pick(position: Position) -> str:
    layout = terms_of([position])
    return position.ranking[::-1][int(layout.picks(layout.totals())[0])]


def scores(position: Position) -> list[Score]:
    """Each racer's score and its working, from the leader back."""
    layout, result, carrier = terms_of([position]), [], ""
    totals = layout.totals()[0].tolist()
    for i, racer in enumerate(reversed(position.ranking)):
        tile, under, draft, movable, parked_leader, _ = (term[0, i] for term in layout)
        working = f"2·{tile} + 2·{under} + {draft}"
        if racer not in position.rolled:
            carrier = racer
        elif movable:
            working += f", on {carrier}"
        elif parked_leader:
            working = f"2·({tile} - 2), rolled leader"
        else:
            working = "rolled, so out"
        result.append(Score(racer, totals[i] if movable or parked_leader else None, working))
    return result[::-1]
