"""A terminal's cells as an SVG picture. Block characters become rectangles, as in a good terminal,
so that the camels have no seams in any font."""

from collections.abc import Iterable, Iterator
from html import escape

from rich.cells import cell_len
from rich.segment import Segment
from rich.style import Style

WIDTH, HEIGHT, MARGIN = 10, 20, 16
FONT = "'DejaVu Sans Mono', Menlo, Consolas, monospace"

Box = tuple[float, float, float, float]  # left, top, width and height, as shares of a cell

_QUARTERS = [(0, 0, 0.5, 0.5), (0.5, 0, 0.5, 0.5), (0, 0.5, 0.5, 0.5), (0.5, 0.5, 0.5, 0.5)]
BLOCKS: dict[str, list[Box]] = {
    **{
        char: [box for bit, box in enumerate(_QUARTERS) if index >> bit & 1]
        for index, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")
    },
    **{char: [(0, 1 - n / 8, 1, n / 8)] for n, char in enumerate("▁▂▃▄▅▆▇█", start=1)},
    **{char: [(0, 0, n / 8, 1)] for n, char in enumerate("▏▎▍▌▋▊▉", start=1)},
    "▔": [(0, 0, 1, 1 / 8)],
    "▕": [(7 / 8, 0, 1 / 8, 1)],
    "─": [(0, 0.5, 1, 0.05)],
    "│": [(0.5, 0, 0.1, 1)],
    "╭": [(0.5, 0.5, 0.5, 0.05), (0.5, 0.5, 0.1, 0.5)],
    "╮": [(0, 0.5, 0.6, 0.05), (0.5, 0.5, 0.1, 0.5)],
    "╰": [(0.5, 0.5, 0.5, 0.05), (0.5, 0, 0.1, 0.5)],
    "╯": [(0, 0.5, 0.6, 0.05), (0.5, 0, 0.1, 0.5)],
}


def picture(rows: list[list[Segment]], background: str) -> str:
    width = max(Segment.get_line_length(row) for row in rows) * WIDTH + 2 * MARGIN
    height = len(rows) * HEIGHT + 2 * MARGIN
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'font-family="{FONT}" font-size="16.6" text-anchor="middle">',
            f'<rect width="{width}" height="{height}" rx="12" fill="{background}"/>',
            *("".join(_row(row, y, background)) for y, row in enumerate(rows)),
            "</svg>\n",
        ]
    )


def _row(segments: Iterable[Segment], y: int, background: str) -> Iterator[str]:
    x = 0
    for text, style, _ in segments:
        style = style or Style()
        ink = style.color.get_truecolor().hex if style.color else "#cccccc"
        paper = style.bgcolor.get_truecolor().hex if style.bgcolor else background
        if paper != background:
            yield _path([(x, y, cell_len(text), 1)], paper)
        boxes, glyphs = [], ""
        for char in text:
            boxes += [(x + left, y + top, w, h) for left, top, w, h in BLOCKS.get(char, [])]
            if char not in BLOCKS:
                centre = MARGIN + (x + cell_len(char) / 2) * WIDTH
                glyphs += f'<tspan x="{centre:g}">{escape(char)}</tspan>'
            x += cell_len(char)
        if boxes:
            yield _path(boxes, ink)
        if glyphs:
            weight = ' font-weight="bold"' if style.bold else ""
            yield f'<text y="{MARGIN + y * HEIGHT + 16}" fill="{ink}"{weight}>{glyphs}</text>'


def _path(boxes: list[Box], colour: str) -> str:
    outline = "".join(
        f"M{MARGIN + x * WIDTH:g} {MARGIN + y * HEIGHT:g}"
        f"h{w * WIDTH:g}v{h * HEIGHT:g}h{-w * WIDTH:g}z"
        for x, y, w, h in boxes
    )
    overlap = 1.2 if any(min(w, h) >= 0.5 for _, _, w, h in boxes) else 0.4  # hides the seams
    return f'<path d="{outline}" fill="{colour}" stroke="{colour}" stroke-width="{overlap}"/>'
