"""A grid of styled cells, for drawing one thing over another."""

from collections.abc import Sequence
from itertools import groupby

from rich.cells import cell_len, split_graphemes
from textual.content import Content

from camel_tui.ui.paint import line


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self._cells = [[(" ", "")] * width for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: str) -> None:
        """Without a background of its own, text keeps that of the cells it covers."""
        if not 0 <= y < self.height:
            return
        row = self._cells[y]
        for column, char in enumerate(_cells(text), x):
            if 0 <= column < self.width:
                _, on, behind = row[column][1].partition("on $")
                row[column] = char, style if "on $" in style else f"{style} {on}{behind}".strip()

    def centre(self, x: int, width: int, y: int, text: str, style: str) -> None:
        self.put(x + (width - cell_len(text)) // 2, y, text, style)

    def is_clear(self, x: int, y: int, width: int) -> bool:
        """Whether nothing but scenery is there."""
        cells = self._cells[y][max(0, x) : x + width]
        return all(char == " " or style.startswith(("$dune", "$frame")) for char, style in cells)

    def rows(self) -> list[Content]:
        runs = (groupby(row, key=lambda cell: cell[1]) for row in self._cells)
        return [
            line(*(("".join(char for char, _ in cells), style) for style, cells in row))
            for row in runs
        ]


def _cells(text: str) -> Sequence[str]:
    """A wide character is followed by an empty cell."""
    if cell_len(text) == len(text):
        return text
    cells: list[str] = []
    for start, end, width in split_graphemes(text)[0]:
        cells += [text[start:end], ""][:width]
    return cells
