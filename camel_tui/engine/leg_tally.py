"""From the boards of a leg's `TREE` to its odds.

The last roll of a leg makes by far the most boards, but after it only the racers' *order* matters.
So those boards are never built. The order is worked out directly, as ten bits: one for each pair of
racers, to say which is ahead. Many boards are done at once, as in `lanes`.
"""

import itertools

import numpy as np
from numpy import uint8 as byte
from numpy import uint32 as index

from camel_tui.engine.board import (
    BLACK,
    CAMELS,
    FIRST_SLOT,
    RACERS,
    SLOTS,
    WHITE,
    count_dice,
    die_of,
    one_in,
    place_of,
)
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.lanes import Lanes, crazy_start, in_unit
from camel_tui.engine.table import Struct, Structs

CERTAIN = 720 * 6 * 3**4
"""A chance of 1. On this scale every sequence's chance is a whole number, so sums are exact."""

LEG = np.dtype(
    [
        ("places", "f8", (RACERS, RACERS)),  # by [racer, place]
        ("podiums", "f8", (RACERS, RACERS)),  # by [first, second]
        ("landings", "f8", SLOTS),
        ("ends", "f8"),
    ]
)

WIDTH = 64  # lanes
START, LANDING, PERCH = range(CAMELS, CAMELS + 3)  # the rows after the camels' places
TALLY = np.dtype(
    [
        ("lanes", "u1", (PERCH + 1, WIDTH)),
        ("orders", "u2", (3, WIDTH)),  # by [pips - 1, lane]
        ("by_order", "i4", 1 << 10),  # chances, all 0 between legs
    ]
)


@kernel
def count_last_roll(
    tallies: Structs, trees: Structs, dice: int, rolled: int, plus: int, minus: int
) -> None:
    """Add up the chance of each order, over the boards that are `rolled` rolls on from `dice`."""
    tally: Struct = tallies[0]
    tree: Struct = trees[0]
    lanes = tally.lanes
    for pyramid in range(dice + 1):
        if pyramid & ~dice or count_dice(dice ^ pyramid) != rolled:
            continue
        stop = tree.stop[pyramid]
        for block in range(tree.first[pyramid], stop, WIDTH):
            first = index(block)
            for lane in range(WIDTH):
                for camel in range(CAMELS):
                    lanes[camel, lane] = place_of(tree.boards[first + lane], camel)
            for face in range(CAMELS):
                if not pyramid & die_of(face):
                    continue
                crazy = face >= BLACK
                _find_start(lanes, face)
                for step in range(3):
                    _find_perch(lanes, step + 1, -1 if crazy else 1, plus, minus)
                    for lane in range(WIDTH):
                        order = _pairs(lanes, lane, 1) << 5 | _pairs(lanes, lane, 2)
                        tally.orders[step, lane] = order
                each = tree.each[pyramid] // one_in(pyramid, face)
                for lane in range(WIDTH if block + WIDTH < stop else stop - block):
                    chance = tree.ways[first + lane] * each
                    tree.starts[crazy * SLOTS + (lanes[START, lane] >> 3)] += chance
                    for step in range(3):
                        tally.by_order[tally.orders[step, lane]] += chance


@helper
def _find_start(lanes: Lanes, face: int) -> None:
    """The place of the camel that a die of this colour moves."""
    if face >= BLACK:
        for lane in range(WIDTH):
            lanes[START, lane] = crazy_start(lanes, lane, face == WHITE)
    else:
        for lane in range(WIDTH):
            lanes[START, lane] = lanes[face, lane]


@helper
def _find_perch(lanes: Lanes, pips: int, heading: int, plus: int, minus: int) -> None:
    """Finds the *perch*: a place above every camel that the moving unit ends up ahead of, and below
    all the others. It is at height 7, where no camel ever stands."""
    for lane in range(WIDTH):
        lanes[LANDING, lane] = lanes[PERCH, lane] = (lanes[START, lane] | 7) + 8 * heading * pips
    slot = FIRST_SLOT
    while (plus | minus) >> slot:
        slot += 1
        if ((plus | minus) >> slot) & 1:
            below = slot + heading if (plus >> slot) & 1 else slot - heading - 1
            for lane in range(WIDTH):
                usual, hit = lanes[PERCH, lane], lanes[LANDING, lane] == byte(8 * slot + 7)
                lanes[PERCH, lane] = byte(8 * below + 7) if hit else usual


@helper
def _pairs(lanes: Lanes, lane: int, apart: int) -> byte:
    """Five bits of the order after the move: whether each racer is ahead of the one whose number is
    higher by `apart`."""
    start, perch, bits = lanes[START, lane], lanes[PERCH, lane], byte(0)
    for racer in range(RACERS):
        mine, theirs = lanes[racer, lane], lanes[(racer + apart) % RACERS, lane]
        i_move, they_move = in_unit(mine, start), in_unit(theirs, start)
        ahead = (perch if i_move else mine) > (perch if they_move else theirs)
        bits = byte(2 * bits + (ahead | i_move & they_move & (mine > theirs)))
    return bits


@helper
def _order_of(board: int) -> int:
    order = 0
    for apart in range(1, 3):
        for racer in range(RACERS):
            ahead = place_of(board, racer) > place_of(board, (racer + apart) % RACERS)
            order = 2 * order + ahead
    return order


_RANKS = np.array(list(itertools.permutations(range(RACERS))))  # by [ranking, racer]
_RANKINGS = _RANKS.argsort()  # by [ranking, place]
_ORDERS = np.array([_order_of(int.from_bytes(bytes(it), "little")) for it in (4 - _RANKS).tolist()])


@kernel
def sum_up(
    tallies: Structs, trees: Structs, plus: int, minus: int, track: int, legs: Structs
) -> None:
    """Fill in a `LEG`, in parts of `CERTAIN`."""
    tally: Struct = tallies[0]
    tree: Struct = trees[0]
    leg: Struct = legs[0]
    for i in range(tree.final_count):
        tally.by_order[_order_of(tree.finals[i])] += tree.final_chances[i]
    for i in range(len(_ORDERS)):
        chance = tally.by_order[_ORDERS[i]]
        if chance:
            tally.by_order[_ORDERS[i]] = 0
            leg.podiums[_RANKINGS[i, 0], _RANKINGS[i, 1]] += chance
            for place in range(RACERS):
                leg.places[_RANKINGS[i, place], place] += chance
    for start in range(2 * SLOTS):
        chance, heading = tree.starts[start], 1 if start < SLOTS else -1
        for pips in range(1, 4 if chance else 0):
            landing = start % SLOTS + heading * pips
            slot = landing + heading * (((plus >> landing) & 1) - ((minus >> landing) & 1))
            leg.landings[landing] += chance
            leg.ends += chance * ((~track >> slot) & 1)
