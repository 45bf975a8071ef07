"""The eight kinds of tile, each a picture to click."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.geometry import Size
from textual.message import Message
from textual.reactive import reactive
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Static

from camel_tui.karuba.game import NAMES
from camel_tui.ui.karuba import art
from camel_tui.ui.karuba.pixels import Pixels
from camel_tui.ui.paint import MUTED, line, lines, percent

KEYS = dict(zip(NAMES, "tgrfc123", strict=True))
"""The key for each tile. All are within reach of the left hand."""

_SIDE = 8  # pixels


class Face(Widget):
    faded = reactive(False)

    def __init__(self, tile: str) -> None:
        super().__init__()
        self._tile = tile

    def render_line(self, y: int) -> Strip:
        background = self.app.current_theme.background or "black"
        return _drawn(self._tile, self.size, background, self.faded)[y]


@lru_cache(32)
def _drawn(tile: str, size: Size, background: str, faded: bool) -> list[Strip]:
    pixels = Pixels(size.width, 2 * size.height, " ")
    pixels.stamp(art.TILES[tile], size.width / 2, 2 * size.height, 2 * size.height / _SIDE)
    return pixels.strips(art.palette(background, faded=faded))


class Tile(VerticalGroup):
    @dataclass
    class Chosen(Message):
        tile: str

    def __init__(self, tile: str) -> None:
        super().__init__(id=tile)
        self.tile, self._face, self._label = tile, Face(tile), Static()

    def compose(self) -> ComposeResult:
        yield from (self._face, self._label)

    def on_click(self) -> None:
        self.post_message(self.Chosen(self.tile))

    def show(self, left: int, win_after: Fraction | None) -> None:
        self._face.faded = not left
        key = line((f" {KEYS[self.tile]} ", "bold $background on $primary" if left else MUTED))
        rows = [
            line((NAMES[self.tile], "bold" if left else MUTED)),
            line(key, (f" ×{left}", "" if left else MUTED)),
            line(("" if win_after is None else f"win {_share(win_after)}", MUTED)),
        ]
        self._label.update(lines(rows), layout=False)


def _share(chance: Fraction) -> str:
    return percent(float(chance)) if chance else "0%"
