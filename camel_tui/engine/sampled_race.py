"""Random races to the finish."""

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import RACERS, Race
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.lanes import FACE, LANES, PICK, PYRAMID, ROWS, Lanes, fill, line_up, roll
from camel_tui.engine.leg import Integers
from camel_tui.rules.editions import ROLLS_PER_LEG

ROLLS_PER_BATCH = 1024  # random numbers set aside for each lane; far more than a race lasts


@helper
def _draw(lanes: Lanes, noise: NDArray[np.uint32], counter: int, dice_left: int) -> None:
    """Choose a die and a face by hashing a counter, so the same count gives the same luck in
    every position."""
    for lane in range(LANES):
        noise[lane] = counter * LANES + lane
    for multiplier in (0x2C1B3C6D, 0x297A2D39, 0x45D9F3B5):
        for lane in range(LANES):
            noise[lane] = (noise[lane] ^ (noise[lane] >> 15)) * multiplier
    for lane in range(LANES):
        noise[lane] = (noise[lane] >> 8) * dice_left  # 24 bits are left behind the point
    for lane in range(LANES):
        lanes[PICK, lane] = noise[lane] >> 24
        lanes[FACE, lane] = ((noise[lane] & 0xFFFFFF) * 6) >> 24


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


@kernel
def _run_batches(
    race: tuple[int, ...],
    all_dice: int,
    first: int,
    count: int,
    lanes: Lanes,
    noise: NDArray[np.uint32],
    results: Integers,
) -> None:
    board, dice, rolls, plus, minus, _ = race
    for batch in range(first, first + count):
        line_up(lanes, board, dice)
        for rolled in range(ROLLS_PER_LEG - rolls, ROLLS_PER_BATCH):
            first_leg, dice_out = rolled < ROLLS_PER_LEG, rolled % ROLLS_PER_LEG
            if dice_out == 0:
                fill(lanes, PYRAMID, (1 << all_dice) - 1)
            _draw(lanes, noise, batch * ROLLS_PER_BATCH + rolled, all_dice - dice_out)
            if not roll(lanes, plus * first_leg, minus * first_leg):
                break
        _count_results(lanes, results)


def run_races(race: Race, batches: range) -> Integers:
    """How often each racer wins (row 0) and loses (row 1), in `LANES` races a batch."""
    results = np.zeros((2, RACERS), np.int64)
    lanes, noise = np.empty((ROWS, LANES), np.uint8), np.empty(LANES, np.uint32)
    all_dice = race.dice.bit_count() + ROLLS_PER_LEG - race.rolls
    _run_batches(tuple(race), all_dice, batches.start, len(batches), lanes, noise, results)
    return results
