"""The picture over the front door."""

from textual.content import Content
from textual.widget import Widget

from camel_tui.ui.paint import MUTED, STRONG, lines
from camel_tui.ui.widgets.canvas import Canvas
from camel_tui.ui.widgets.sprites import LARGE

_NAME = (
    "█▀▀ ▄▀█ █▀▄▀█ █▀▀ █     █ █ █▀█",
    "█▄▄ █▀█ █ ▀ █ ██▄ █▄▄   █▄█ █▀▀",
)
_TILE = 9  # columns
_STACKS = {0: ["purple"], 2: ["green"], 4: ["black"], 6: ["blue", "yellow", "red"]}


class Banner(Widget):
    def render(self) -> Content:
        width, height = self.size
        canvas, ground, left = Canvas(width, height), height - 1, width // 2 - 4 * _TILE
        for x in range(left % _TILE - _TILE, width, _TILE):
            sand = "$sand" if (x - left) // _TILE % 2 else "$sand-dark"
            canvas.put(x, ground, "▀" * _TILE, sand)
        for y, row in enumerate(_NAME, start=1):
            canvas.put(left + _TILE, y, row, STRONG)
        canvas.put(left + _TILE, 3, "at the table, or on this computer", MUTED)
        for tile, stack in _STACKS.items():
            for level, camel in enumerate(stack):
                sprite = LARGE.mirrored() if camel == "black" else LARGE
                feet = ground - level * len(LARGE.rows)
                canvas.camel(left + tile * _TILE + 1, feet, sprite, camel)
        return lines(canvas.rows())
