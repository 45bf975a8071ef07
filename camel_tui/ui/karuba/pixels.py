"""A picture of square pixels, two to a cell. A pixel is a letter that names its colour."""

from collections.abc import Mapping
from functools import cache
from itertools import groupby
from math import ceil, floor, sqrt

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

Sprite = tuple[str, ...]
"""Rows of pixels, in which a dot is transparent."""


class Pixels:
    def __init__(self, width: int, height: int, colour: str) -> None:
        self.width, self.height = width, height
        self._rows = [[colour] * width for _ in range(height)]
        self._letters: dict[tuple[int, int], tuple[str, str]] = {}

    def box(self, x: float, y: float, width: float, height: float, colour: str) -> None:
        left = max(0, _nearest(x))
        right = min(self.width, _nearest(x) + max(1, _nearest(width)))
        top, bottom = _nearest(y), _nearest(y) + max(1, _nearest(height))
        for row in self._rows[max(0, top) : max(0, bottom)] if left < right else ():
            row[left:right] = colour * (right - left)

    def oval(self, x: float, y: float, across: float, up: float, colour: str) -> None:
        """Fills an oval centred on (x, y), with radii `across` and `up`."""
        for row in range(floor(y - up), ceil(y + up)):
            if (rest := 1 - ((row + 0.5 - y) / up) ** 2) > 0:
                left, right = _nearest(x - across * sqrt(rest)), _nearest(x + across * sqrt(rest))
                self.box(left, row, right - left, 1, colour)

    def stamp(self, sprite: Sprite, x: float, bottom: float, scale: float) -> None:
        """Draws a sprite that stands on `bottom`, centred on `x`."""
        rows = _scaled(sprite, scale)
        left, top = _nearest(x - len(rows[0]) / 2), _nearest(bottom) - len(rows)
        for y, row in enumerate(rows, top):
            for column, colour in enumerate(row, left):
                if colour != "." and 0 <= y < self.height and 0 <= column < self.width:
                    self._rows[y][column] = colour

    def write(self, letter: str, x: float, y: float, colour: str) -> None:
        self._letters[_nearest(x), _nearest(y) // 2] = letter, colour

    def strips(self, palette: Mapping[str, str]) -> list[Strip]:
        strips = []
        for y, (upper, lower) in enumerate(zip(self._rows[::2], self._rows[1::2], strict=True)):
            cells = [(" " if a == b else "▀", a, b) for a, b in zip(upper, lower, strict=True)]
            for (column, row), (letter, colour) in self._letters.items():
                if row == y and 0 <= column < self.width:
                    cells[column] = letter, colour, upper[column]
            segments = [
                Segment(char * len(list(run)), _style(palette[ink], palette[paper]))
                for (char, ink, paper), run in groupby(cells)
            ]
            strips.append(Strip(segments, self.width))
        return strips


def mirrored(sprite: Sprite) -> Sprite:
    return tuple(row[::-1] for row in sprite)


def _nearest(value: float) -> int:
    return floor(value + 0.5)  # `round` goes to the even number, which makes lines wobble


@cache
def _scaled(sprite: Sprite, scale: float) -> Sprite:
    columns, rows = _samples(len(sprite[0]), scale), _samples(len(sprite), scale)
    return tuple("".join(sprite[y][x] for x in columns) for y in rows)


def _samples(count: int, scale: float) -> list[int]:
    """The source index for each scaled pixel. It is symmetrical, so that faces stay so."""
    size = _nearest(count * scale)
    half = [(4 * i + 1) * count // (4 * size) for i in range(size // 2)]
    return [*half, *[count // 2] * (size % 2), *(count - 1 - i for i in reversed(half))]


@cache
def _style(ink: str, paper: str) -> Style:
    return Style(color=ink, bgcolor=paper)
