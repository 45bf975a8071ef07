"""A leg's odds from an even spread of its dice sequences, for boards that a search passes through.

One batch is 30 times quicker than the exact odds of a full leg, and about a point off.
"""

import functools

import numpy as np
from numpy import uint8 as byte
from numpy import uint16 as word
from numpy.typing import NDArray

from camel_tui.engine.board import CAMELS, FIRST_SLOT, GREY_DIE, LAST_SLOT, RACERS
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.lanes import (
    FACE,
    LANDING,
    LANES,
    NO,
    PICK,
    ROWS,
    RUNNING,
    Lanes,
    fill,
    line_up,
    roll,
)
from camel_tui.engine.table import Struct, Structs
from camel_tui.rules.editions import ROLLS_PER_LEG

MOST_BATCHES = 32

SURVEY = np.dtype(
    [
        # Sums over the sampled legs. All but the landings are taken where the leg ends.
        ("landings", "i4", LAST_SLOT + 1),  # by slot
        ("podiums", "i4", (RACERS, RACERS)),  # by [first, second]
        ("last", "i4", RACERS),
        ("won", "i4", RACERS),  # the race is over, and the racer first
        ("lost", "i4", RACERS),
        ("slot", "i4", CAMELS),
        ("above", "i4", (RACERS, 2)),  # how many racers, and crazy camels, it stands on
        ("behind", "i4", (RACERS, 2)),  # how many of each are on the next three tiles
        ("legs", "i4"),
    ]
)

RANK, PODIUM = ROWS, ROWS + 1  # two more rows of lanes


def survey(tables: Structs) -> Structs:
    """A `SURVEY` of each table's leg, from as many batches as its `detail` says."""
    surveys = np.zeros(len(tables), SURVEY)
    _survey(tables, _sequences(), np.empty((ROWS + 2, LANES), np.uint8), surveys)
    return surveys


@functools.cache
def _sequences() -> NDArray[np.uint8]:
    """By [has a grey die, rolls left - 1, batch, roll, pick or face, lane]. Each leg's rolls are
    read from the digits of a multiple of the golden ratio. However many of those are taken, they
    are evenly spread."""
    shape = 2, ROLLS_PER_LEG, MOST_BATCHES, ROLLS_PER_LEG, 2, LANES
    sequences = np.zeros(shape, np.uint8)
    counter = np.arange(1, MOST_BATCHES * LANES + 1, dtype=np.uint64).reshape(-1, LANES)
    for grey, last in np.ndindex(2, ROLLS_PER_LEG):
        rest = counter * 0x9E3779B9 & 0xFFFFFFFF
        crazy = counter * 0x6A09E667 >> 31 & 1  # which camel the grey die names
        for step in range(last + 1):
            pick, rest = np.divmod(rest * (last + 1 + grey - step), 1 << 32)
            pips, rest = np.divmod(rest * 3, 1 << 32)
            sequences[grey, last, :, step] = np.stack([pick, 2 * pips + crazy], axis=1)
    return sequences


@kernel
def _survey(tables: Structs, sequences: NDArray[np.uint8], lanes: Lanes, surveys: Structs) -> None:
    for i in range(len(tables)):
        table: Struct = tables[i]
        sums: Struct = surveys[i]
        grey = table.all_dice >> GREY_DIE
        for batch in range(table.detail):
            line_up(lanes, table.board, table.dice)
            for step in range(table.rolls):
                for lane in range(LANES):
                    lanes[PICK, lane] = sequences[grey, table.rolls - 1, batch, step, 0, lane]
                    lanes[FACE, lane] = sequences[grey, table.rolls - 1, batch, step, 1, lane]
                roll(lanes, table.plus, table.minus)
                for slot in range(FIRST_SLOT, LAST_SLOT + 1):
                    sums.landings[slot] += _count(lanes, LANDING, slot)
            _sum_up(lanes, sums)
            for camel in range(CAMELS):
                _look_around(lanes, camel, sums)


@helper
def _sum_up(lanes: Lanes, sums: Struct) -> None:
    sums.legs += LANES
    fill(lanes, PODIUM, 0)
    for racer in range(RACERS):
        fill(lanes, RANK, 0)
        for rival in range(RACERS):
            for lane in range(LANES):
                lanes[RANK, lane] += lanes[rival, lane] > lanes[racer, lane]
        sums.last[racer] += _count(lanes, RANK, RACERS - 1)
        for lane in range(LANES):
            rank = lanes[RANK, lane]
            digit = byte(racer * RACERS) if rank == 0 else byte(racer) if rank == 1 else NO
            lanes[PODIUM, lane] += digit
            lanes[RANK, lane] = rank | lanes[RUNNING, lane]  # leaves only the final ranks
        sums.won[racer] += _count(lanes, RANK, 0)
        sums.lost[racer] += _count(lanes, RANK, RACERS - 1)
    for podium in range(RACERS * RACERS):
        sums.podiums[podium // RACERS, podium % RACERS] += _count(lanes, PODIUM, podium)


@helper
def _look_around(lanes: Lanes, camel: int, sums: Struct) -> None:
    slots = word(0)
    for lane in range(LANES):
        slots = word(slots + (lanes[camel, lane] >> 3))
    sums.slot[camel] += slots
    for other in range(CAMELS if camel < RACERS else 0):
        above = behind = word(0)
        for lane in range(LANES):
            place, there = lanes[camel, lane], lanes[other, lane]
            above = word(above + ((there < place) & (place <= byte(there | 7))))
            behind = word(behind + (byte(there - (place | 7) - 1) < byte(3 * 8)))
        crazy = other // RACERS
        sums.above[camel, crazy] += above
        sums.behind[camel, crazy] += behind


@helper
def _count(lanes: Lanes, row: int, value: int) -> word:
    count = word(0)
    for lane in range(LANES):
        count = word(count + (lanes[row, lane] == byte(value)))
    return count
