"""A board as one integer, and the moves on it.

Byte 0 to 4 hold the racers, byte 5 black and byte 6 white. A camel's byte is its *place*,
`slot * 8 + height`, so that a greater place is further ahead. Slots are tiles, shifted to leave
room behind the start. A *group* of camels is an integer with a 1 in the byte of each, which lets
one multiplication and one addition move them all.
"""

from collections.abc import Sequence
from typing import NamedTuple

from camel_tui.engine.jit import helper
from camel_tui.rules import editions
from camel_tui.rules.editions import TILES, Edition
from camel_tui.rules.position import Position

RACERS, CAMELS = editions.RACERS, len(Edition.SECOND.camels)
BLACK, WHITE = 5, 6
GREY_DIE = 5

SLOTS = 32
SHIFT = 2  # slot minus tile: a 3 takes a crazy camel from tile 1 to slot 0
FIRST_SLOT, LAST_SLOT = TILES[0] + SHIFT, TILES[-1] + SHIFT
TRACK = sum(1 << (tile + SHIFT) for tile in TILES)
ABSENT = (SLOTS - 1) * 8  # the place of a crazy camel that takes no part

EVERYONE = 0x01_01_01_01_01_01_01
ALL_RACERS = 0x00_00_01_01_01_01_01
_TOP_BITS = EVERYONE * 0x80


class Race(NamedTuple):
    """A position as the kernels take it."""

    board: int
    dice: int  # a bit for each die in the pyramid
    rolls: int  # left in this leg
    plus: int  # a bit for each slot with a +1 booster
    minus: int
    track: int  # a bit for each slot that is not past a finish line


def pack(position: Position) -> Race:
    edition, stacks, boosters, rolled = position
    places, dice, plus, minus = [ABSENT] * CAMELS, (1 << len(edition.dice)) - 1, 0, 0
    for tile, stack in stacks:
        for place, camel in enumerate(stack, (tile + SHIFT) * 8):
            places[edition.camels.index(camel)] = place
    for die in rolled:
        dice ^= 1 << edition.dice.index(die)
    for tile, side in boosters:
        plus |= (side > 0) << (tile + SHIFT)
        minus |= (side < 0) << (tile + SHIFT)
    return Race(int.from_bytes(places, "little"), dice, position.rolls_left, plus, minus, TRACK)


def pack_endless(tiles: Sequence[int], unrolled: Sequence[bool]) -> Race:
    """A race with no crazy camels and no finish line. `tiles` lists the racers from last to first.
    The last must be on tile 0 and the first on 15 or less, so that the whole leg fits in the
    slots."""
    places = [tile * 8 + racer - tiles.index(tile) for racer, tile in enumerate(tiles)]
    board = int.from_bytes(bytes([*places, ABSENT, ABSENT]), "little")
    dice = sum(waiting << racer for racer, waiting in enumerate(unrolled))
    return Race(board, dice, sum(unrolled), plus=0, minus=0, track=-1)


@helper
def die_of(face: int) -> int:
    """The bit of the die that has faces in a camel's colour."""
    return 1 << (GREY_DIE if face >= BLACK else face)


@helper
def count_dice(dice: int) -> int:
    count = 0
    for die in range(GREY_DIE + 1):
        count += (dice >> die) & 1
    return count


@helper
def one_in(dice: int, face: int) -> int:
    """The chance that the next roll shows a given colour and number is one in this many."""
    return count_dice(dice) * (6 if face >= BLACK else 3)


@helper
def place_of(board: int, camel: int) -> int:
    return (board >> (8 * camel)) & 255


@helper
def size(group: int) -> int:
    return ((group * EVERYONE) >> 48) & 255


@helper
def group_on(board: int, slot: int) -> int:
    differences = ((board >> 3) & (EVERYONE * 31)) ^ (EVERYONE * slot)
    # Subtracting from 128 leaves a byte's top bit standing only where the difference is 0.
    return ((_TOP_BITS - differences) >> 7) & EVERYONE


@helper
def unit_at(board: int, place: int) -> int:
    """The camel at `place` and those on top of it."""
    heights = board & (EVERYONE * 7)
    high_enough = ((heights | _TOP_BITS) - EVERYONE * (place & 7)) >> 7
    return group_on(board, place >> 3) & high_enough


@helper
def carry(board: int, unit: int, place: int, slot: int, underneath: bool) -> int:
    """Move the unit whose lowest camel is at `place` to `slot`."""
    hosts = group_on(board, slot) & ~unit
    if underneath:
        return board + unit * (slot * 8 - place) + hosts * size(unit)
    return board + unit * (slot * 8 + size(hosts) - place)


@helper
def crazy_mover(board: int, face: int) -> int:
    black, white = place_of(board, BLACK), place_of(board, WHITE)
    black_laden = unit_at(board, black) & ALL_RACERS != 0
    white_laden = unit_at(board, white) & ALL_RACERS != 0
    if black_laden != white_laden:
        return BLACK if black_laden else WHITE
    if black == white + 1 or white == black + 1:  # one stands directly on the other
        return BLACK if black > white else WHITE
    return face


@helper
def without_crazies(board: int) -> int:
    """Takes the crazy camels off the board. Any camels on top of them drop down."""
    for crazy in range(RACERS, CAMELS):
        place = place_of(board, crazy)
        itself = 1 << (8 * crazy)
        board += itself * (ABSENT - place) - (unit_at(board, place) - itself)
    return board


@helper
def rank_of(board: int, racer: int) -> int:
    """How many racers are ahead of this one."""
    ahead = 0
    for rival in range(RACERS):
        ahead += place_of(board, rival) > place_of(board, racer)
    return ahead


@helper
def racer_ranked(board: int, rank: int) -> int:
    """The racer with exactly `rank` others ahead of it."""
    found = 0
    for racer in range(RACERS):
        found += racer * (rank_of(board, racer) == rank)
    return found
