"""A grid of styled cells, for drawing one thing over another."""

from itertools import groupby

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
        for column, char in enumerate(text, x):
            if 0 <= column < self.width:
                _, on, behind = row[column][1].partition("on $")
                row[column] = char, style if "on $" in style else f"{style} {on}{behind}".strip()

    def centre(self, x: int, width: int, y: int, text: str, style: str) -> None:
        self.put(x + (width - len(text)) // 2, y, text, style)

    def rows(self) -> list[Content]:
        runs = (groupby(row, key=lambda cell: cell[1]) for row in self._cells)
        return [
            line(*(("".join(char for char, _ in cells), style) for style, cells in row))
            for row in runs
        ]
