"""The track: stacks of camels, boosters and landings."""

from dataclasses import dataclass
from functools import lru_cache

from rich.cells import cell_len
from textual.content import Content
from textual.message import Message

from camel_tui.notation.words import SIGNS
from camel_tui.rules.editions import TILES
from camel_tui.rules.moves import Bet, Roll
from camel_tui.rules.state import View
from camel_tui.ui.motion import Motion
from camel_tui.ui.paint import MUTED, STRONG, coat, letter, short_names
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.canvas import Canvas
from camel_tui.ui.widgets.hops import Die, Frame, frames
from camel_tui.ui.widgets.panel import MoveClicked, Panel
from camel_tui.ui.widgets.sprites import SMALL, largest_that_fits

_BEYOND = 3  # columns past the finish line
_BARS = "▁▂▃▄▅▆▇█"
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("   ● ", "     ", " ●   "),
    3: ("   ● ", "  ●  ", " ●   "),
}
_SMALL_PIPS = {1: " • ", 2: "• •", 3: "•••"}
_SKYLINE = ((0.50, 0.62), (0.66, 0.42), (0.37, 0.30))  # pyramids: (where, how tall)
_STARS = (
    (0.04, 0.10, "·"), (0.13, 0.27, "✦"), (0.22, 0.05, "·"), (0.31, 0.20, "·"), (0.42, 0.09, "✦"),
    (0.58, 0.19, "·"), (0.69, 0.02, "·"), (0.77, 0.35, "·"), (0.85, 0.12, "✦"), (0.95, 0.30, "·"),
)  # fmt: skip


@lru_cache(4)
def _skyline(width: int, height: int) -> Canvas:
    canvas, ground = Canvas(width, height), height - 2
    for across, down, star in _STARS if ground > 8 else ():
        canvas.put(int(width * across), int(ground * down), star, "$frame")
    for across, size in _SKYLINE:
        peak, tall = int(width * across), round(ground * size)
        for row in range(tall):
            y, half = ground - tall + row, 2 * row
            for x in (peak - half - 2, peak + half + 1):
                canvas.put(x, y, "▄", "$dune")
            canvas.put(peak - half - 1, y, " " * (2 * half + 2), "on $dune")
    return canvas


class Track(Panel):
    BORDER_TITLE = "Track"
    cursor: int | None = None  # a tile to mark

    @dataclass
    class Clicked(Message):
        """A click on or above a tile, except on a racer."""

        tile: int

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self._rolling, self._before = Motion(self, self.redraw), scene.view
        self._frames: list[Frame] = []

    def depends_on(self, scene: Scene) -> object:
        return scene.thumb or (scene.advice and scene.advice.leg)

    def show(self, scene: Scene) -> None:
        if scene.view != self.scene.view:
            self._rolling.stop()
        super().show(scene)

    def act_out(self, before: View, roll: Roll) -> None:
        """Animates the roll that led to this scene."""
        self._before, self._frames = before, list(frames(before.position, roll))
        self._rolling.start(len(self._frames))

    def clicked(self, x: int, y: int) -> Message | None:
        position, tile = self.scene.view.position, (x - self._left) // self._tile_width + 1
        level = (self._ground - 1 - y) // len(self._sprite.rows)
        stack = dict(position.stacks).get(tile, ())
        if 0 <= level < len(stack) and stack[level] in position.edition.racers:
            return MoveClicked(Bet(stack[level]))
        return self.Clicked(tile) if tile in TILES else None

    def rows(self, width: int, height: int) -> list[Content]:
        view = self.scene.view
        frame = None if self._rolling.frame is None else self._frames[self._rolling.frame]
        self._canvas, self._ground = _skyline(width, height).copy(), height - 2
        self._tile_width = max(1, (width - _BEYOND) // len(TILES))
        spare = width - _BEYOND - self._tile_width * len(TILES)
        self._left = spare // 2 + (_BEYOND if view.position.stacks[0][0] < TILES[0] else 0)
        stacks = view.position.stacks + (self._before.position.stacks if frame else ())
        tallest = max(len(stack) for _, stack in stacks)
        self._sprite = largest_that_fits(self._tile_width, self._ground, tallest)

        self._draw_tiles()
        for tile, stack in (frame.standing if frame else view.position).stacks:
            self._draw_stack(tile, stack)
        self._draw_boosters(self._before if frame else view, frame.kick if frame else None)
        if frame:
            self._draw_die(frame.die)
            self._draw_stack(frame.tile, frame.unit, frame.height)
        if self.scene.thumb and not frame:
            self._draw_scores(len(self._sprite.rows))
        elif self.scene.advice:
            self._draw_landings(self.scene.advice.leg.landings.tolist())
        return self._canvas.rows()

    def _span(self, tile: int) -> tuple[int, int]:
        """A tile's first column and its width."""
        if tile < TILES[0]:
            return self._left - _BEYOND, _BEYOND
        x = self._left + (min(tile, TILES.stop) - 1) * self._tile_width
        return x, self._tile_width if tile in TILES else _BEYOND

    def _draw_tiles(self) -> None:
        for tile in TILES:
            x, width = self._span(tile)
            style = f"$sand-ink on ${'sand' if tile % 2 else 'sand-dark'}"
            self._canvas.put(x, self._ground, f"{tile:^{width}}", style)
        if self._span(TILES.stop)[0] < self._canvas.width:
            self._canvas.put(self._span(TILES.stop)[0], self._ground, "▀▄▀", "$foreground")
        if self.cursor:
            self._canvas.centre(*self._span(self.cursor), self._ground + 1, "▲", STRONG)

    def _draw_stack(self, tile: float, stack: tuple[str, ...], lift: float = 0) -> None:
        """Draws a stack. During a hop, `tile` is fractional and `lift` is its height in camels."""
        sprite = self._sprite if TILES[0] - 1 < tile < TILES.stop else SMALL
        x, width = self._span(int(tile // 1))
        x += (width - sprite.width + 1) // 2 + round(tile % 1 * width)
        base = max(self._ground - round(lift * len(sprite.rows)), len(stack) * len(sprite.rows))
        for level, camel in enumerate(stack):
            crazy = camel in self.scene.view.position.edition.crazies
            facing = sprite.mirrored() if crazy else sprite
            self._canvas.camel(x, base - level * len(sprite.rows), facing, camel)

    def _draw_boosters(self, view: View, kicking: int | None) -> None:
        for tile, side in view.position.boosters:
            x, width = self._span(tile)
            style = f"bold {'$success' if side > 0 else '$error'}{' reverse' * (tile == kicking)}"
            text = f"{SIGNS[side]}1" if width < 5 else "+1 ▶" if side > 0 else "◀ −1"
            self._canvas.centre(x, width, self._ground - 1, text, style)
        names = short_names(view.names, 12)
        for tile, _ in view.position.boosters:
            if (owner := view.booster_owner(tile)) is not None:
                self._draw_label(tile, names[owner], "bold $warning" if tile == kicking else MUTED)

    def _draw_label(self, tile: int, text: str, style: str) -> None:
        """Draws a label on a pole above a booster, in the lowest row where it fits."""
        (x, width), length = self._span(tile), cell_len(text)
        left = max(0, min(x + (width - length) // 2, self._canvas.width - length))
        for y in range(self._ground - 2, -1, -1):
            if self._canvas.is_clear(left - 1, y, length + 2):
                self._canvas.put(left, y, text, style)
                for below in range(y + 1, self._ground - 1):
                    if self._canvas.is_clear(x + (width - 1) // 2, below, 1):
                        self._canvas.centre(x, width, below, "│", "$frame")
                return

    def _draw_die(self, die: Die) -> None:
        colour, pips, (x, width) = die.face.colour, die.face.pips, self._span(die.tile)
        rows = _PIPS[pips] if width >= 5 and self._ground >= 8 else (_SMALL_PIPS[pips],)
        spout = 2 if rows[1:] else 1
        top = spout + round(die.fallen * (self._ground - len(rows) - spout))
        for y, row in enumerate(rows, top):
            self._canvas.centre(x, width, y, row, f"bold $ink-{colour} on {coat(colour)}")
        if die.fallen < 1:  # the pyramid, upside down
            for y, tier in enumerate(("▀█████▀", "▀█▀") if rows[1:] else ("▀▀█▀▀",)):
                self._canvas.centre(x, width, y, tier, "$sand-dark")

    def _draw_landings(self, landings: list[float]) -> None:
        for tile, landing in zip(TILES, landings, strict=True):
            x, width = self._span(tile)
            if landing >= 0.005:
                bar = _BARS[min(len(_BARS) - 1, int(landing * 6))]
                text = bar * min(3, width - 1)
                if self.scene.detailed and width >= 6:
                    text = f"{bar}{landing:.2f}".replace("0.", ".")
                self._canvas.centre(x, width, self._ground + 1, text, MUTED)

    def _draw_scores(self, camel_height: int) -> None:
        """The rule of thumb's score on each saddle, and its pick under the track."""
        assert self.scene.thumb
        position, thumb = self.scene.view.position, self.scene.thumb
        for racer, total, _ in thumb.scores:
            tile = position.tile_of(racer)
            top = self._ground - (dict(position.stacks)[tile].index(racer) + 1) * camel_height
            text = f"{letter(racer)}{'–' if total is None else total:>{2 + (self._tile_width > 3)}}"
            style = f"bold $ink-{racer} on {coat(racer)}"
            x, width = self._span(tile)
            self._canvas.centre(
                x - (camel_height > 1), width + 1, top + camel_height // 3, text, style
            )
        x, _ = self._span(position.tile_of(thumb.pick))
        text = f"The rule of thumb picks {thumb.pick}"
        self._canvas.put(min(x, self._canvas.width - len(text)), self._ground + 1, text, STRONG)
