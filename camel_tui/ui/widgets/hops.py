"""A roll, frame by frame: the die drops, and the stack hops from tile to tile."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from camel_tui.rules.editions import TILES
from camel_tui.rules.movement import move_camels
from camel_tui.rules.moves import Roll
from camel_tui.rules.position import Position, Stack

_FALL = (0, 0.1, 0.35, 0.7, 1, 0.85, 1)  # with a bounce
_HOP = ((0.3, 0.7), (0.7, 0.7), (1, 0))  # how far, and how high
_KICK_FRAMES = 3


class Die(NamedTuple):
    face: Roll
    tile: int  # the tile that it falls on
    fallen: float  # from 0 to 1


class Frame(NamedTuple):
    standing: Position  # the position without the moving stack
    unit: Stack
    tile: float
    height: float  # in camels
    die: Die
    kick: int | None = None  # the tile of a booster that is going off


def frames(position: Position, roll: Roll) -> Iterator[Frame]:
    _, unit, end, booster = move_camels(position, roll)
    start, landing = position.tile_of(unit[0]), booster or end
    stacks = dict(position.stacks)
    stacks[start] = stacks[start][: -len(unit)]
    standing = position._replace(stacks=tuple(stacks.items()))
    heading = 1 if landing > start else -1
    path = [*range(start, landing + heading, heading), *([end] if booster else [])]

    taken = {*path, *stacks, *dict(position.boosters)}
    clear = min(TILES[1:], key=lambda tile: (tile in taken, abs(tile - start + heading)))
    for number, fallen in enumerate(_FALL):
        face = roll if number > 3 else Roll(roll.colour, (roll.pips + number) % 3 + 1)
        die = Die(face, clear, fallen)
        yield Frame(standing, unit, start, len(stacks[start]), die)

    for here, there in pairwise(path):
        low, high = len(stacks.get(here, ())), len(stacks.get(there, ()))
        kick = here if here == booster else None
        yield from [Frame(standing, unit, here, 1, die, kick)] * (_KICK_FRAMES if kick else 0)
        for far, lift in _HOP:
            tile, height = here + (there - here) * far, low + (high - low) * far + lift
            yield Frame(standing, unit, tile, height, die, kick)
