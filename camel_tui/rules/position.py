"""Camels, boosters and dice: all that the odds depend on."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from camel_tui.errors import IllegalError
from camel_tui.rules.editions import PIPS, ROLLS_PER_LEG, TILES, Edition

Stack = tuple[str, ...]
"""Camels on one tile, bottom to top."""


class Position(NamedTuple):
    edition: Edition
    stacks: tuple[tuple[int, Stack], ...]  # (tile, camels), by tile
    boosters: tuple[tuple[int, int], ...] = ()  # (tile, side), by tile
    rolled: frozenset[str] = frozenset()

    @property
    def finished(self) -> bool:
        return self.stacks[0][0] < TILES.start or self.stacks[-1][0] >= TILES.stop

    @property
    def rolls_left(self) -> int:
        return 0 if self.finished else ROLLS_PER_LEG - len(self.rolled)

    @property
    def pyramid(self) -> list[str]:
        return [die for die in self.edition.dice if die not in self.rolled]

    @property
    def ranking(self) -> list[str]:
        """The racers, from first to last."""
        racers = self.edition.racers
        return [camel for _, stack in self.stacks for camel in stack if camel in racers][::-1]

    @property
    def tiles_to_go(self) -> int:
        """How many tiles the leading racer must move to cross the finish line."""
        return TILES.stop - self.tile_of(self.ranking[0])

    def locate(self, camel: str) -> tuple[int, Stack]:
        """A camel's tile, and the stack that moves with it: itself and the camels on top."""
        for tile, stack in self.stacks:
            if camel in stack:
                return tile, stack[stack.index(camel) :]
        raise IllegalError(f"there is no {camel} camel in the {self.edition}")

    def tile_of(self, camel: str) -> int:
        return self.locate(camel)[0]

    def with_booster(self, tile: int, side: int, lifted: int | None = None) -> "Position":
        """The position with a booster laid on `tile`, and the one on `lifted` taken away."""
        kept = [booster for booster in self.boosters if booster[0] != lifted]
        return self._replace(boosters=tuple(sorted([*kept, (tile, side)])))


def arrange(
    edition: Edition,
    stacks: Mapping[int, Sequence[str]],
    boosters: Mapping[int, int] | None = None,
    rolled: Iterable[str] = (),
    *,
    or_finished: bool = False,
) -> Position:
    """Builds a position, or raises an error that says which rule it breaks."""
    position = Position(
        edition,
        tuple((tile, tuple(stack)) for tile, stack in sorted(stacks.items()) if stack),
        tuple(sorted((boosters or {}).items())),
        frozenset(rolled),
    )
    finish = _finishing_tile(position)
    if finish is not None and not or_finished:
        raise IllegalError(f"the race is over in this position: tile {finish} is past the line")
    for tile, _ in position.stacks:
        if tile != finish:
            check_tile(tile)
    for tile, _ in position.boosters:
        check_tile(tile)
    _check_camels(position)
    _check_boosters(position)
    _check_dice(position)
    return position


def _finishing_tile(position: Position) -> int | None:
    """The tile of a stack that is past a finish line by no more than one roll, if any."""
    for tile, (bottom, *_) in position.stacks:
        beyond = TILES[0] - tile if bottom in position.edition.crazies else tile - TILES[-1]
        if beyond in PIPS:
            return tile
    return None


def check_tile(tile: int) -> None:
    if tile not in TILES:
        raise IllegalError(f"there is no tile {tile}: the track runs from 1 to {TILES[-1]}")


def _check_camels(position: Position) -> None:
    camels = [camel for _, stack in position.stacks for camel in stack]
    if sorted(camels) == sorted(position.edition.camels):
        return
    seen = Counter(camels)
    for camel, times in seen.items():
        if camel not in position.edition.camels:
            hint = "; add edition:1" if camel in Edition.FIRST.camels else ""
            raise IllegalError(f"there is no {camel} camel in the {position.edition}{hint}")
        if times > 1:
            raise IllegalError(f"{camel} is on the track more than once")
    if missing := [camel for camel in position.edition.camels if camel not in seen]:
        raise IllegalError(f"the position leaves out {', '.join(missing)}")


def booster_obstacles(position: Position, lifted: int | None = None) -> dict[int, int | None]:
    """The tiles where no booster may be laid, ignoring the booster on `lifted`.

    Each maps to the tile of the booster that blocks it, or to None if it is blocked by camels or is
    tile 1.
    """
    obstacles: dict[int, int | None] = dict.fromkeys([TILES.start, *dict(position.stacks)])
    for tile, _ in reversed(position.boosters):
        if tile != lifted:
            obstacles |= dict.fromkeys((tile - 1, tile, tile + 1), tile)
    return obstacles


def _check_boosters(position: Position) -> None:
    for tile, _ in position.boosters:
        if tile not in (obstacles := booster_obstacles(position, lifted=tile)):
            continue
        if other := obstacles[tile]:
            raise IllegalError(f"the boosters on {tile} and {other} are next to each other")
        if tile == TILES.start:
            raise IllegalError("a booster cannot lie on tile 1")
        raise IllegalError(f"tile {tile} has both camels and a booster")


def _check_dice(position: Position) -> None:
    edition = position.edition
    for die in sorted(position.rolled):
        if die in edition.crazies:
            raise IllegalError(f"there is no {die} die: the crazy camels share the grey one")
        if die not in edition.dice:
            raise IllegalError(f"there is no {die} die in the {edition}")
    if len(position.rolled) >= ROLLS_PER_LEG:
        raise IllegalError("at most four dice can be out, since the fifth roll ends the leg")
