"""Exact race odds without crazy camels, by dynamic programming.

Colours don't matter, only where the first to the fifth racer stand. That leaves 15,504 *shapes*,
each with 31 sets of dice. Without boosters every roll leads to a later shape, so one sweep from
the finish back to the start solves them all.
"""

import functools

import numpy as np

from camel_tui.engine.board import (
    ABSENT,
    BLACK,
    FIRST_SLOT,
    LAST_SLOT,
    RACERS,
    WHITE,
    carry,
    group_on,
    place_of,
    rank_of,
    size,
    unit_at,
)
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Endings, Floats, Integers
from camel_tui.engine.table import LOSER, WINNER

SHAPES = 15_504  # ways to choose 5 of 16 tiles, with repeats
FINISHED = SHAPES  # stands for every shape with a racer over the line
ALL_DICE = (1 << RACERS) - 1


@helper
def _shape_of(board: int, ranks: Integers) -> int:
    """The shape's index in the combinatorial number system. Also fills in each racer's rank."""
    index = 0
    for racer in range(RACERS):
        ranks[racer] = rank_of(board, racer)
    for racer in range(RACERS):
        slot, behind = place_of(board, racer) >> 3, RACERS - 1 - ranks[racer]
        if slot > LAST_SLOT:
            return FINISHED
        ways = 1
        for k in range(behind + 1):
            ways = ways * (slot - FIRST_SLOT + behind - k) // (k + 1)
        index += ways
    return index


@helper
def _board_of(slots: Integers) -> int:
    """The board on which racer 0 leads from `slots[0]`, racer 1 is second, and so on."""
    board = ABSENT << (8 * BLACK) | ABSENT << (8 * WHITE)
    for racer in range(RACERS - 1, -1, -1):
        board |= (slots[racer] * 8 + size(group_on(board, slots[racer]))) << (8 * racer)
    return board


@helper
def _step_back(slots: Integers) -> None:
    """Change `slots` to the shape whose index is one lower."""
    racer = RACERS - 1
    while racer > 0 and slots[racer] == FIRST_SLOT:
        racer -= 1
    slots[racer] -= 1
    for behind in range(racer + 1, RACERS):
        slots[behind] = slots[racer]


@kernel
def _solve(odds: Floats, slots: Integers, ranks: Integers) -> None:
    """Fill in `odds` by [shape, dice, WINNER or LOSER, rank]. `slots` start as the last shape."""
    for shape in range(SHAPES - 1, -1, -1):
        board = _board_of(slots)
        for mover in range(RACERS):
            place = place_of(board, mover)
            for pips in range(1, 4):
                child = carry(board, unit_at(board, place), place, (place >> 3) + pips, False)
                later = _shape_of(child, ranks)
                for dice in range(1, ALL_DICE + 1):
                    if not (dice >> mover) & 1:
                        continue
                    left, faces = 0, 3
                    for racer in range(RACERS):
                        if racer != mover and (dice >> racer) & 1:
                            left |= 1 << ranks[racer]
                            faces += 3
                    left, chance = left or ALL_DICE, 1 / faces
                    for pile in range(2):
                        for racer in range(RACERS):
                            then = odds[later, left, pile, ranks[racer]]
                            odds[shape, dice, pile, racer] += chance * then
        _step_back(slots)


@kernel
def _look_up(
    boards: Integers, chances: Floats, shapes: Floats, ranks: Integers, odds: Floats
) -> None:
    for i in range(len(boards)):
        shape = _shape_of(boards[i], ranks)
        for pile in range(2):
            for racer in range(RACERS):
                odds[pile, racer] += chances[i] * shapes[shape, pile, ranks[racer]]


@functools.cache
def _solved_shapes() -> Floats:
    """The chances at the start of a leg, by [shape, WINNER or LOSER, rank]."""
    odds = np.zeros((SHAPES + 1, ALL_DICE + 1, 2, RACERS))
    odds[FINISHED, :, WINNER, 0] = odds[FINISHED, :, LOSER, -1] = 1.0
    _solve(odds, np.full(RACERS, LAST_SLOT, np.int64), np.empty(RACERS, np.int64))
    return odds[:, ALL_DICE].copy()


def solve_race(endings: Endings) -> Floats:
    """The chances by [WINNER or LOSER, racer], given the boards that this leg can end on."""
    odds, ranks = np.zeros((2, RACERS)), np.empty(RACERS, np.int64)
    _look_up(endings.boards, endings.chances, _solved_shapes(), ranks, odds)
    return odds
