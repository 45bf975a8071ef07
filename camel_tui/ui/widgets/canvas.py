"""A grid of styled cells, for drawing one thing over another."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from rich.cells import cell_len, split_graphemes
from textual.content import Content

from camel_tui.ui.paint import coat, letter, line
from camel_tui.ui.widgets.sprites import Sprite


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str) -> None:
        """Writes text. If its style has no background, it keeps that of the cells it covers."""
        if not 0 <= y < self.height:
            return
        row = self._cells[y]
        for column, char in enumerate(_cells(text), x):
            if 0 <= column < self.width:
                _, on, behind = row[column][1].partition("on $")
                row[column] = char, style if "on $" in style else f"{style} {on}{behind}".strip()

    def copy(self) -> "Canvas":
        twin = Canvas(self.width, self.height)
        twin._cells = [row.copy() for row in self._cells]
        return twin

    def centre(self, x: int, width: int, y: int, text: str, style: str) -> None:
        self.put(x + (width - cell_len(text)) // 2, y, text, style)

    def camel(self, x: int, ground: int, sprite: Sprite, colour: str) -> None:
        for y, row in enumerate(sprite.rows, ground - len(sprite.rows)):
            self.put(x, y, row, coat(colour))
            if "@" in row:
                saddle = f"bold $ink-{colour} on {coat(colour)}"
                self.put(x + row.index("@"), y, letter(colour), saddle)

    def column(self, x: int, width: int, ground: int, height: float, style: str) -> int:
        """Draws a vertical bar, to the nearest eighth of a row. Returns its top row."""
        whole, eighths = divmod(round(8 * height), 8)
        blocks = "█" * whole + " ▁▂▃▄▅▆▇"[eighths].strip()
        for row, block in enumerate(blocks, start=1):
            self.put(x, ground - row, block * width, style)
        return ground - len(blocks)

    def is_clear(self, x: int, y: int, width: int) -> bool:
        """Whether nothing but scenery is there."""
        cells = self._cells[y][max(0, x) : x + width]
        return all(char == " " or style.startswith(("$dune", "$frame")) for char, style in cells)

    def rows(self) -> list[Content]:
        return [_joined(tuple(row)) for row in self._cells]


@lru_cache(512)
def _joined(cells: tuple[tuple[str, str], ...]) -> Content:
    """Joins a row's cells. Cached, since most rows do not change from frame to frame."""
    runs = groupby(cells, key=itemgetter(1))
    return line(*(("".join(map(itemgetter(0), run)), style) for style, run in runs))


def _cells(text: str) -> Sequence[str]:
    """Splits text into cells. A wide character is followed by an empty cell."""
    if cell_len(text) == len(text):
        return text
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], ""][:width]
    return cells
