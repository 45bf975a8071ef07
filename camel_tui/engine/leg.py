"""Every way that a leg can go, with equal states merged after each roll.

A state is a board, with the dice still in the pyramid in its top byte. Once the grey die is out,
the crazy camels are mere passengers, so they are taken off the board. That merges the die's six
faces wherever they carry no racer, and leaves a few thousand states of 320,760 sequences.
"""

import threading
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import (
    BLACK,
    CAMELS,
    GREY_DIE,
    RACERS,
    SLOTS,
    Race,
    carry,
    crazy_mover,
    place_of,
    rank_of,
    unit_at,
    without_crazies,
)
from camel_tui.engine.jit import helper, kernel

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

SEQUENCES = 320_760
DICE_SHIFT = 56
BOARD_BITS = (1 << DICE_SHIFT) - 1
ORDERS = 1 << 10  # five racers make ten pairs
SCRAMBLE = 0x1E3779B97F4A7C15  # spreads states over the hash table


class Endings(NamedTuple):
    boards: Integers  # valid until this thread plays out its next leg
    chances: Floats
    landings: Floats  # by slot
    race_ends: float


class _Workspace(threading.local):
    """Fresh memory for each leg would cost more than the leg."""

    def __init__(self) -> None:
        self.states = np.empty((2, SEQUENCES), np.int64)
        self.chances = np.empty((2, SEQUENCES))
        self.orders = np.empty(SEQUENCES, np.uint16)
        self.table = np.empty(1 << 18, np.uint16)  # at most 48,600 states precede the last roll


_workspace = _Workspace()


def play_out(race: Race) -> Endings:
    """All the boards that the leg can end on, with their chances."""
    (states, children), (chances, weights) = _workspace.states, _workspace.chances
    states[0], chances[0], count = race.board | race.dice << DICE_SHIFT, 1.0, 1
    landings, ends = np.zeros(SLOTS), 0.0
    for rolled in range(race.rolls):
        last = rolled == race.rolls - 1
        count, ended = _roll_once(
            states[:count], chances, children, weights, landings,
            race.dice.bit_count() - rolled, last, race.plus, race.minus, race.track,
        )  # fmt: skip
        if not last:
            count = _merge(children[:count], weights, _workspace.table, count.bit_length() + 1)
        states, chances, children, weights = children, weights, states, chances
        ends += ended
    return Endings(states[:count], chances[:count], landings, ends)


def tally(endings: Endings) -> tuple[Floats, Floats]:
    """The chances by [racer, place], and by [first, second]."""
    places, podiums = np.zeros((2, RACERS, RACERS))
    totals, examples = np.zeros(ORDERS), np.empty(ORDERS, np.int64)
    _tally(endings.boards, endings.chances, _workspace.orders, totals, examples, places, podiums)
    return places, podiums


@kernel
def _roll_once(
    states: Integers,
    chances: Floats,
    children: Integers,
    weights: Floats,
    landings: Floats,
    in_pyramid: int,
    last: bool,
    plus: int,
    minus: int,
    track: int,
) -> tuple[int, float]:
    """Write what one more roll makes of each state. Returns how many children there are, and the
    chance that this roll ends the race."""
    born, ends = 0, 0.0
    for i in range(len(states)):
        board, dice = states[i] & BOARD_BITS, states[i] >> DICE_SHIFT
        if dice == 0:  # the race has ended
            children[born], weights[born] = board, chances[i]
            born += 1
        for face in range(CAMELS):
            crazy = face >= BLACK
            die = 1 << (GREY_DIE if crazy else face)
            if not dice & die:
                continue
            heading = -1 if crazy else 1
            chance = chances[i] / (in_pyramid * (6 if crazy else 3))
            place = place_of(board, crazy_mover(board, face) if crazy else face)
            unit = unit_at(board, place)
            for pips in range(1, 4):
                slot = landing = (place >> 3) + heading * pips
                if (minus >> landing) & 1:
                    slot -= heading
                    child = carry(board, unit, place, slot, True)
                else:
                    slot += heading * ((plus >> landing) & 1)
                    child = carry(board, unit, place, slot, False)
                if not (track >> slot) & 1:
                    ends += chance
                elif not last:
                    child = without_crazies(child) if crazy else child
                    child |= (dice ^ die) << DICE_SHIFT
                landings[landing] += chance
                children[born], weights[born] = child, chance
                born += 1
    return born, ends


@kernel
def _merge(states: Integers, chances: Floats, table: NDArray[np.uint16], bits: int) -> int:
    """Fold equal states together at the front, and count them. The hash table has `2**bits`
    cells, each 0 or one more than a state's index."""
    kept, mask = 0, (1 << bits) - 1
    for cell in range(mask + 1):
        table[cell] = 0
    for i in range(len(states)):
        state = states[i]
        cell = ((state * SCRAMBLE) >> (64 - bits)) & mask
        while table[cell] and states[table[cell] - 1] != state:
            cell = (cell + 1) & mask
        if table[cell]:
            chances[table[cell] - 1] += chances[i]
        else:
            states[kept], chances[kept] = state, chances[i]
            kept += 1
            table[cell] = kept
    return kept


@helper
def _order_of(board: int) -> int:
    """A number for the order of the racers: one bit for each pair, to say which is ahead."""
    order = 0
    for racer in range(RACERS):
        place = place_of(board, racer)
        order = 2 * order + (place > place_of(board, (racer + 1) % RACERS))
        order = 2 * order + (place > place_of(board, (racer + 2) % RACERS))
    return order


@kernel
def _tally(
    boards: Integers,
    chances: Floats,
    orders: NDArray[np.uint16],
    totals: Floats,
    examples: Integers,
    places: Floats,
    podiums: Floats,
) -> None:
    """Sum the boards by their order first, since only 120 orders need ranking."""
    for i in range(len(boards)):  # on its own, this loop is vectorised
        orders[i] = _order_of(boards[i])
    for i in range(len(boards)):
        totals[orders[i]] += chances[i]
        examples[orders[i]] = boards[i]
    for order in range(ORDERS):
        if totals[order]:
            first = second = 0
            for racer in range(RACERS):
                rank = rank_of(examples[order], racer)
                places[racer, rank] += totals[order]
                first += racer * (rank == 0)
                second += racer * (rank == 1)
            podiums[first, second] += totals[order]
