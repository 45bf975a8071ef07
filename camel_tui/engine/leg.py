"""Every way that a leg can go.

Boards are grouped by their *pyramid*, the set of dice still to be rolled. All sequences of rolls
that lead to one pyramid are equally likely, so equal boards are merged, and each counts the *ways*
to reach it. Once the grey die is out, the crazy camels cannot affect the result, so they are taken
off the board. A full leg has 320,760 sequences, but only a few thousand boards before its last
roll.
"""

import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy import uint64 as index  # numba checks every signed index for counting from the end
from numpy.typing import NDArray

from camel_tui.engine.board import (
    ALL_RACERS,
    BLACK,
    CAMELS,
    FIRST_SLOT,
    GREY_DIE,
    SLOTS,
    Race,
    carry,
    count_dice,
    crazy_mover,
    die_of,
    one_in,
    place_of,
    unit_at,
    without_crazies,
)
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg_tally import CERTAIN, LEG, TALLY, count_last_roll, sum_up
from camel_tui.engine.table import Struct, Structs

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

SCRAMBLE = 0x1E3779B97F4A7C15  # a multiplier that mixes the bits of a hash
HASH_BITS = 13
PYRAMIDS = 1 << (GREY_DIE + 1)
ROOM = 54_000  # there are 53,842 sequences of up to four rolls, and fewer of five racers' dice

TREE = np.dtype(
    [
        ("boards", "i8", ROOM),  # grouped by pyramid
        ("ways", "u2", ROOM),
        ("first", "u4", PYRAMIDS),  # where a pyramid's boards begin
        ("stop", "u4", PYRAMIDS),
        ("each", "i8", PYRAMIDS),  # the chance of one way. All are in parts of `CERTAIN`
        ("finals", "i8", ROOM),  # the boards on which the race is over
        ("final_chances", "i4", ROOM),
        ("final_count", "u4"),
        ("starts", "i8", 2 * SLOTS),  # the chance of a racer's move by slot, then a crazy camel's
        ("seen", "u2", 1 << HASH_BITS),  # by a board's hash: its index within its pyramid
    ],
    align=True,
)


class Endings(NamedTuple):
    boards: Integers
    chances: Floats


class _Workspace(threading.local):
    """Memory that each thread reuses, since allocating it takes longer than working out a leg."""

    def __init__(self) -> None:
        self.tree, self.tally = np.zeros(1, TREE), np.zeros(1, TALLY)


_workspace = _Workspace()


def play_legs(race: Race, boosters: Sequence[tuple[int, int]] = ()) -> Structs:
    """The `LEG` of a race as it is, and then with each of some boosters added, as (slot, side)."""
    legs = np.zeros(1 + len(boosters), LEG)
    _play_leg(race, legs[:1])
    landings = legs["landings"][0]
    for i, (slot, side) in enumerate(boosters, 1):
        if landings[slot]:
            plus, minus = race.plus | (side > 0) << slot, race.minus | (side < 0) << slot
            _play_leg(race._replace(plus=plus, minus=minus), legs[i : i + 1])
        else:  # no camel can reach it
            legs[i] = legs[0]
    parts = np.frombuffer(legs)
    parts /= CERTAIN
    return legs


def _play_leg(race: Race, legs: Structs) -> None:
    board, dice, rolls, plus, minus, track = race
    trees, tallies = _workspace.tree, _workspace.tally
    _grow(trees, board, dice, rolls - 1, plus, minus, track)
    count_last_roll(tallies, trees, dice, rolls - 1, plus, minus)
    sum_up(tallies, trees, plus, minus, track, legs)


def compile_the_tally() -> None:
    """Tallies an empty tree. One process can compile that half of a leg while another compiles the
    first half, which brings the first odds sooner."""
    trees, tallies = np.zeros(1, TREE), np.zeros(1, TALLY)
    count_last_roll(tallies, trees, 0, 0, 0, 0)
    sum_up(tallies, trees, 0, 0, 0, np.zeros(1, LEG))


def list_endings(race: Race) -> Endings:
    """All the boards that a leg without a grey die can end on."""
    _grow(_workspace.tree, *race)
    tree = _workspace.tree[0]
    emptied, over = slice(tree["first"][0], tree["stop"][0]), slice(tree["final_count"])
    boards = tree["boards"][emptied], tree["finals"][over]
    chances = tree["ways"][emptied] * tree["each"][0], tree["final_chances"][over]
    return Endings(np.concatenate(boards), np.concatenate(chances) / CERTAIN)


@kernel
def _grow(
    trees: Structs, board: int, dice: int, rolls: int, plus: int, minus: int, track: int
) -> None:
    """Lists the boards that up to `rolls` rolls can lead to. -1 means that the race is over."""
    tree: Struct = trees[0]
    tree.boards[0], tree.ways[0] = board, 1
    tree.first[dice], tree.stop[dice], tree.each[dice] = 0, 1, CERTAIN
    tree.finals[0], tree.final_chances[0], tree.final_count = board, CERTAIN, rolls < 0
    for start in range(2 * SLOTS):
        tree.starts[start] = 0
    latest = dice
    for pyramid in range(dice - 1, -1, -1):  # each comes after those that lead to it
        out = dice ^ pyramid
        if pyramid & ~dice or count_dice(out) > rolls:
            continue
        tree.first[pyramid] = tree.stop[pyramid] = tree.stop[latest]
        for face in range(CAMELS):
            if out & die_of(face):
                _roll(tree, pyramid, face, plus, minus, track)
        _merge(tree, pyramid)
        latest = pyramid


@helper
def _roll(tree: Struct, pyramid: int, face: int, plus: int, minus: int, track: int) -> None:
    """Adds the boards that reach this pyramid by a roll of one colour."""
    before, crazy = pyramid | die_of(face), face >= BLACK
    heading = -1 if crazy else 1
    each = tree.each[pyramid] = tree.each[before] // one_in(before, face)
    born = stop = index(tree.stop[pyramid])
    for i in range(tree.first[before], tree.stop[before]):
        board, ways = tree.boards[i], tree.ways[i]
        start = place_of(board, crazy_mover(board, face) if crazy else face)
        unit = unit_at(board, start)
        tree.starts[crazy * SLOTS + (start >> 3)] += ways * each
        if crazy and not unit & ALL_RACERS and start >> 3 > FIRST_SLOT + 3:
            tree.boards[stop], tree.ways[stop] = board, 3 * ways  # it cannot affect a racer
            stop += index(1)
            continue
        for pips in range(1, 4):
            slot = landing = (start >> 3) + heading * pips
            if (minus >> landing) & 1:
                slot -= heading
                child = carry(board, unit, start, slot, True)
            else:
                slot += heading * ((plus >> landing) & 1)
                child = carry(board, unit, start, slot, False)
            if (track >> slot) & 1:
                tree.boards[stop], tree.ways[stop] = child, ways
                stop += index(1)
            else:
                final = tree.final_count
                tree.finals[final], tree.final_chances[final] = child, ways * each
                tree.final_count += 1
    if crazy:
        for j in range(born, stop):
            tree.boards[j] = without_crazies(tree.boards[j])
    tree.stop[pyramid] = stop


@helper
def _merge(tree: Struct, pyramid: int) -> None:
    """Merges a pyramid's equal boards. What `seen` says is always checked, so it need not be
    cleared. If it misses a duplicate, that only costs time."""
    first, kept = tree.first[pyramid], index(0)
    for i in range(first, tree.stop[pyramid]):
        board, ways = tree.boards[i], tree.ways[i]
        cell = index(board * SCRAMBLE) >> index(64 - HASH_BITS)
        twin = index(tree.seen[cell])
        if twin < kept and tree.boards[first + twin] == board:
            tree.ways[first + twin] += ways
        else:
            tree.boards[first + kept], tree.ways[first + kept], tree.seen[cell] = board, ways, kept
            kept += index(1)
    tree.stop[pyramid] = first + kept
