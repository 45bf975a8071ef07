"""How dice come out of the pyramid, and how they move the camels."""

from random import Random
from typing import NamedTuple

from camel_tui.errors import IllegalError
from camel_tui.rules.editions import GREY, PIPS, ROLLS_PER_LEG, TILES, Edition
from camel_tui.rules.moves import Roll
from camel_tui.rules.position import Position, Stack, arrange


class Journey(NamedTuple):
    """What one roll does."""

    position: Position
    unit: Stack
    tile: int
    booster: int | None  # the tile of the booster that the camels landed on, if any


def possible_rolls(position: Position) -> list[tuple[Roll, float]]:
    """Every face that can come up next, with its chance."""
    pyramid, rolls = position.pyramid, []
    for die in pyramid:
        colours = position.edition.crazies if die == GREY else (die,)
        chance = 1 / (len(pyramid) * len(colours) * len(PIPS))
        rolls += [(Roll(colour, pips), chance) for colour in colours for pips in PIPS]
    return rolls


def throw(position: Position, dice: Random) -> Roll:
    rolls, chances = zip(*possible_rolls(position), strict=True)
    roll: Roll = dice.choices(rolls, chances)[0]
    return roll


def throw_start(edition: Edition, dice: Random) -> Position:
    stacks: dict[int, list[str]] = {}
    for camel in dice.sample(edition.camels, len(edition.camels)):
        pips = dice.choice(PIPS)
        stacks.setdefault(TILES.stop - pips if camel in edition.crazies else pips, []).append(camel)
    return arrange(edition, stacks)


def throw_position(edition: Edition, dice: Random) -> Position:
    """A random position for a race in progress, well short of the finish."""
    while True:
        position = throw_start(edition, dice)
        for _ in range(dice.randrange(3 * ROLLS_PER_LEG)):
            position = move_camels(position, throw(position, dice)).position
            if position.finished:
                break
            if not position.rolls_left:
                position = position._replace(rolled=frozenset())
        if position.rolls_left > 2 and position.tiles_to_go > 2 * position.rolls_left:
            return position


def move_camels(position: Position, roll: Roll) -> Journey:
    edition = position.edition
    die = edition.die_of(roll.colour)
    if die in position.rolled:
        raise IllegalError(f"the {die} die is already out of the pyramid")
    if roll.pips not in PIPS:
        raise IllegalError(f"a die shows 1, 2 or 3, not {roll.pips}")

    heading = -1 if die == GREY else 1
    start, unit = position.locate(_crazy_mover(position, roll.colour) if die == GREY else die)
    landing = start + heading * roll.pips
    side = dict(position.boosters).get(landing, 0)
    end = landing + heading * side

    stacks = dict(position.stacks)
    stacks[start] = stacks[start][: -len(unit)]
    hosts = stacks.get(end, ())
    stacks[end] = unit + hosts if side < 0 else hosts + unit
    occupied = tuple(sorted(item for item in stacks.items() if item[1]))
    after = Position(edition, occupied, position.boosters, position.rolled | {die})
    return Journey(after, unit, end, landing if side else None)


def _crazy_mover(position: Position, face: str) -> str:
    """Which crazy camel the grey die moves.

    If only one carries a racer, that one moves. If one stands directly on the other, the upper one
    moves. Otherwise the die's face decides.
    """
    crazies = position.edition.crazies
    riders = {crazy: position.locate(crazy)[1][1:] for crazy in crazies}
    laden = [crazy for crazy in crazies if any(rider not in crazies for rider in riders[crazy])]
    if len(laden) == 1:
        return laden[0]
    for above in riders.values():
        if above and above[0] in crazies:
            return above[0]
    return face
