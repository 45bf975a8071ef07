"""Camels in three sizes. `@` is the saddle, which shows the camel's letter."""

from typing import NamedTuple

_MIRROR = str.maketrans("▖▗▘▝▙▟▛▜▌▐▚▞", "▗▖▝▘▟▙▜▛▐▌▞▚")


class Sprite(NamedTuple):
    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def mirrored(self) -> "Sprite":
        return Sprite(tuple(row[::-1].translate(_MIRROR) for row in self.rows))


LARGE = Sprite(
    (
        " ▄█▄ ▐▛▘",
        "▟█@███▘ ",
        "▐▐  ▌▌  ",
    )
)
MEDIUM = Sprite(
    (
        "▟@▙▐▀",
        "▛▀▜▀ ",
    )
)
SMALL = Sprite(("▟@▛",))


def largest_that_fits(tile_width: int, height: int, stack: int) -> Sprite:
    fitting = (
        s for s in (LARGE, MEDIUM) if s.width <= tile_width and len(s.rows) * stack <= height
    )
    return next(fitting, SMALL)
