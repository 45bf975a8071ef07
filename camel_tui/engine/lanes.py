"""Many races side by side, for sampling.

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
    place_of,
)
from camel_tui.engine.jit import helper

Lanes = NDArray[np.uint8]

LANES = 512
GREY_BIT = 1 << GREY_DIE

# Rows 0 to 6 hold the camels' places, as in `board`. The others:
ROWS = CAMELS + 11
RUNNING, PYRAMID, PICK, FACE, DIE, START, LANDING, SLOT, UNDERNEATH, LEAP, LIFT = range(
    CAMELS, ROWS
)
YES, NO = byte(255), byte(0)  # in RUNNING and UNDERNEATH, which serve as masks


@helper
def fill(lanes: Lanes, row: int, value: int) -> None:
    for lane in range(LANES):
        lanes[row, lane] = value


@helper
def line_up(lanes: Lanes, board: int, dice: int) -> None:
    for camel in range(CAMELS):
        fill(lanes, camel, place_of(board, camel))
    fill(lanes, RUNNING, 255)
    fill(lanes, PYRAMID, dice)


@helper
def roll(lanes: Lanes, plus: int, minus: int) -> bool:
    """Play the roll that PICK and FACE name: a die, counted among those in the pyramid, and one of
    six faces. Returns whether any race is still on."""
    _take_die(lanes)
    _find_start(lanes)
    _find_slot(lanes, plus, minus)
    _measure_leap(lanes)
    _carry(lanes)
    return _stop_finished(lanes)


@helper
def _take_die(lanes: Lanes) -> None:
    """Takes a die out of the pyramid. PICK says which, counting only the dice that are in it."""
    for lane in range(LANES):
        pyramid = rest = lanes[PYRAMID, lane]
        pick = lanes[PICK, lane]
        for skipped in range(GREY_DIE):
            rest = byte(rest & byte(rest - 1)) if pick > byte(skipped) else rest
        die = byte(rest & byte(-rest))  # the lowest bit
        lanes[DIE, lane], lanes[PYRAMID, lane] = die, pyramid ^ die


@helper
def in_unit(place: byte, lowest: byte) -> bool:
    return bool((place >= lowest) & (place <= byte(lowest | 7)))


@helper
def crazy_start(lanes: Lanes, lane: int, shows_white: bool) -> byte:
    """The place of the camel that the grey die moves."""
    black, white = lanes[BLACK, lane], lanes[WHITE, lane]
    black_laden = white_laden = False
    for racer in range(RACERS):
        black_laden |= in_unit(lanes[racer, lane], black)
        white_laden |= in_unit(lanes[racer, lane], white)
    start: byte = white if shows_white else black
    if (byte(black - white) == 1) | (byte(white - black) == 1):
        start = black if black > white else white
    if black_laden != white_laden:
        start = black if black_laden else white
    return start


@helper
def _find_start(lanes: Lanes) -> None:
    """The place of the camel that moves."""
    for lane in range(LANES):
        start = crazy_start(lanes, lane, lanes[FACE, lane] & 1 != 0)
        for racer in range(RACERS):
            place = lanes[racer, lane]
            start = place if lanes[DIE, lane] == byte(1 << racer) else start
        lanes[START, lane] = start


@helper
def _find_slot(lanes: Lanes, plus: int, minus: int) -> None:
    """Where the unit lands, and where a booster then sends it."""
    for lane in range(LANES):
        slot, pips = byte(lanes[START, lane] >> 3), byte((lanes[FACE, lane] >> 1) + 1)
        landing = byte(slot - pips if lanes[DIE, lane] == GREY_BIT else slot + pips)
        lanes[SLOT, lane], lanes[LANDING, lane] = landing, landing & lanes[RUNNING, lane]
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
            riders = byte(riders + in_unit(lanes[camel, lane], start))
            hosts = byte(hosts + in_unit(lanes[camel, lane], ground))
        underneath, running = lanes[UNDERNEATH, lane], lanes[RUNNING, lane]
        lanes[LEAP, lane] = (ground + (hosts & ~underneath) - start) & running
        lanes[LIFT, lane] = riders & underneath & running


@helper
def _carry(lanes: Lanes) -> None:
    for camel in range(CAMELS):
        for lane in range(LANES):
            place, leap, lift = lanes[camel, lane], lanes[LEAP, lane], lanes[LIFT, lane]
            change = lift if in_unit(place, byte(lanes[SLOT, lane] << 3)) else byte(0)
            lanes[camel, lane] = place + (leap if in_unit(place, lanes[START, lane]) else change)


@helper
def _stop_finished(lanes: Lanes) -> bool:
    """Returns whether any race is still on."""
    anyone = NO
    for lane in range(LANES):
        on_track = byte(lanes[SLOT, lane] - FIRST_SLOT) <= LAST_SLOT - FIRST_SLOT
        lanes[RUNNING, lane] &= YES if on_track else NO
        anyone = byte(anyone | lanes[RUNNING, lane])
    return bool(anyone)
