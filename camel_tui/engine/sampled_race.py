"""Random races with crazy camels, run side by side.

Each race is a *lane*, and each fact about it one byte in a row of bytes. Every step of a roll is
a plain loop along the lanes, which the compiler turns into vector instructions that serve 16 to
64 races at once. `byte(...)` tells it that a value stays that narrow.
"""

import numpy as np
from numpy import uint8 as byte
from numpy.typing import NDArray

from camel_tui.engine.board import (
    BLACK,
    CAMELS,
    FIRST_SLOT,
    GREY_DIE,
    LAST_SLOT,
    RACERS,
    WHITE,
    Race,
    place_of,
)
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Integers
from camel_tui.rules.editions import ROLLS_PER_LEG

Lanes = NDArray[np.uint8]

LANES = 512
DICE = GREY_DIE + 1
ALL_DICE, GREY_BIT = (1 << DICE) - 1, 1 << GREY_DIE
ROLLS_PER_BATCH = 1024  # random numbers set aside for each lane; far more than a race lasts

# Rows 0 to 6 hold the camels' places, as in `board`. The others:
ROWS = CAMELS + 10
RUNNING, PYRAMID, PICK, FACE, DIE, START, SLOT, UNDERNEATH, LEAP, LIFT = range(CAMELS, ROWS)
YES, NO = byte(255), byte(0)  # in RUNNING and UNDERNEATH, which serve as masks


@helper
def _draw(lanes: Lanes, noise: NDArray[np.uint32], ticket: int, dice_left: int) -> None:
    """Choose a die and a face by hashing a counter, so the same ticket gives the same luck in
    every position."""
    for lane in range(LANES):
        noise[lane] = ticket * LANES + lane
    for multiplier in (0x2C1B3C6D, 0x297A2D39, 0x45D9F3B5):
        for lane in range(LANES):
            noise[lane] = (noise[lane] ^ (noise[lane] >> 15)) * multiplier
    for lane in range(LANES):
        noise[lane] = (noise[lane] >> 8) * dice_left  # 24 bits are left behind the point
    for lane in range(LANES):
        lanes[PICK, lane] = noise[lane] >> 24
        lanes[FACE, lane] = ((noise[lane] & 0xFFFFFF) * 6) >> 24


@helper
def _take_die(lanes: Lanes) -> None:
    """Take the picked die out of the pyramid, counting only those that are in it."""
    for lane in range(LANES):
        pyramid = rest = lanes[PYRAMID, lane]
        pick = lanes[PICK, lane]
        for skipped in range(DICE - 1):
            rest = byte(rest & byte(rest - 1)) if pick > byte(skipped) else rest
        die = byte(rest & byte(-rest))  # the lowest bit
        lanes[DIE, lane], lanes[PYRAMID, lane] = die, pyramid ^ die


@helper
def _in_unit(place: byte, lowest: byte) -> bool:
    return bool((place >= lowest) & (place <= byte(lowest | 7)))


@helper
def _find_start(lanes: Lanes) -> None:
    """The place of the camel that moves."""
    for lane in range(LANES):
        black, white = lanes[BLACK, lane], lanes[WHITE, lane]
        black_laden = white_laden = False
        for racer in range(RACERS):
            black_laden |= _in_unit(lanes[racer, lane], black)
            white_laden |= _in_unit(lanes[racer, lane], white)
        start = white if lanes[FACE, lane] & 1 else black
        if (byte(black - white) == 1) | (byte(white - black) == 1):
            start = black if black > white else white
        if black_laden != white_laden:
            start = black if black_laden else white
        for racer in range(RACERS):
            place = lanes[racer, lane]
            start = place if lanes[DIE, lane] == byte(1 << racer) else start
        lanes[START, lane] = start


@helper
def _find_slot(lanes: Lanes, plus: int, minus: int) -> None:
    """Where the unit ends up."""
    for lane in range(LANES):
        slot, pips = byte(lanes[START, lane] >> 3), byte((lanes[FACE, lane] >> 1) + 1)
        lanes[SLOT, lane] = byte(slot - pips if lanes[DIE, lane] == GREY_BIT else slot + pips)
        lanes[UNDERNEATH, lane] = NO
    for booster in range(FIRST_SLOT, LAST_SLOT + 1):
        side = ((plus >> booster) & 1) - ((minus >> booster) & 1)
        if side:  # boosters are never neighbours, so no unit is sent on twice
            for lane in range(LANES):
                hit = lanes[SLOT, lane] == byte(booster)
                push = byte(-side) if lanes[DIE, lane] == GREY_BIT else byte(side)
                lanes[SLOT, lane] += push if hit else byte(0)
                lanes[UNDERNEATH, lane] |= YES if hit & (side < 0) else NO


@helper
def _measure_leap(lanes: Lanes) -> None:
    """What the move adds to the places of the unit, and to those of the stack that it joins."""
    for lane in range(LANES):
        start, ground = lanes[START, lane], byte(lanes[SLOT, lane] << 3)
        riders = hosts = byte(0)
        for camel in range(CAMELS):
            riders = byte(riders + _in_unit(lanes[camel, lane], start))
            hosts = byte(hosts + _in_unit(lanes[camel, lane], ground))
        underneath, running = lanes[UNDERNEATH, lane], lanes[RUNNING, lane]
        lanes[LEAP, lane] = (ground + (hosts & ~underneath) - start) & running
        lanes[LIFT, lane] = riders & underneath & running


@helper
def _carry(lanes: Lanes) -> None:
    for camel in range(CAMELS):
        for lane in range(LANES):
            place, leap, lift = lanes[camel, lane], lanes[LEAP, lane], lanes[LIFT, lane]
            change = lift if _in_unit(place, byte(lanes[SLOT, lane] << 3)) else byte(0)
            lanes[camel, lane] = place + (leap if _in_unit(place, lanes[START, lane]) else change)


@helper
def _stop_finished(lanes: Lanes) -> bool:
    """Returns whether any race is still on."""
    anyone = NO
    for lane in range(LANES):
        on_track = byte(lanes[SLOT, lane] - FIRST_SLOT) <= LAST_SLOT - FIRST_SLOT
        lanes[RUNNING, lane] &= YES if on_track else NO
        anyone = byte(anyone | lanes[RUNNING, lane])
    return bool(anyone)


@helper
def _count_results(lanes: Lanes, results: Integers) -> None:
    for lane in range(LANES):
        winner = loser = 0
        front = back = lanes[0, lane]
        for racer in range(1, RACERS):
            place = lanes[racer, lane]
            winner, front = (racer, place) if place > front else (winner, front)
            loser, back = (racer, place) if place < back else (loser, back)
        results[0, winner] += 1
        results[1, loser] += 1


@helper
def _fill(lanes: Lanes, row: int, value: int) -> None:
    for lane in range(LANES):
        lanes[row, lane] = value


@kernel
def _run_batches(
    race: tuple[int, ...],
    first: int,
    count: int,
    lanes: Lanes,
    noise: NDArray[np.uint32],
    results: Integers,
) -> None:
    board, dice, rolls, plus, minus, _ = race
    for batch in range(first, first + count):
        for camel in range(CAMELS):
            _fill(lanes, camel, place_of(board, camel))
        _fill(lanes, RUNNING, 255)
        _fill(lanes, PYRAMID, dice)
        for roll in range(ROLLS_PER_LEG - rolls, ROLLS_PER_BATCH):
            first_leg, dice_out = roll < ROLLS_PER_LEG, roll % ROLLS_PER_LEG
            if dice_out == 0:
                _fill(lanes, PYRAMID, ALL_DICE)
            _draw(lanes, noise, batch * ROLLS_PER_BATCH + roll, DICE - dice_out)
            _take_die(lanes)
            _find_start(lanes)
            _find_slot(lanes, plus * first_leg, minus * first_leg)
            _measure_leap(lanes)
            _carry(lanes)
            if not _stop_finished(lanes):
                break
        _count_results(lanes, results)


def run_races(race: Race, batches: range) -> Integers:
    """How often each racer wins (row 0) and loses (row 1), in `LANES` races a batch."""
    results = np.zeros((2, RACERS), np.int64)
    lanes, noise = np.empty((ROWS, LANES), np.uint8), np.empty(LANES, np.uint32)
    _run_batches(tuple(race), batches.start, len(batches), lanes, noise, results)
    return results
