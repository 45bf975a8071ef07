"""The track: stacks of camels, boosters and landings."""

from textual.content import Content

from camel_tui.notation.words import SIGNS
from camel_tui.rules.editions import TILES
from camel_tui.ui.paint import MUTED, STRONG, coat, letter
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.canvas import Canvas
from camel_tui.ui.widgets.panel import Panel
from camel_tui.ui.widgets.sprites import SMALL, Sprite, largest_that_fits

_BEYOND = 3  # columns past the finish line
_BARS = "▁▂▃▄▅▆▇█"
_SKYLINE = ((0.50, 0.62), (0.66, 0.42), (0.37, 0.30))  # pyramids: (where, how tall)
_STARS = (
    (0.04, 0.10, "·"), (0.13, 0.27, "✦"), (0.22, 0.05, "·"), (0.31, 0.20, "·"), (0.42, 0.09, "✦"),
    (0.58, 0.19, "·"), (0.69, 0.02, "·"), (0.77, 0.35, "·"), (0.85, 0.12, "✦"), (0.95, 0.30, "·"),
)  # fmt: skip


class Track(Panel):
    BORDER_TITLE = "Track"
    cursor: int | None = None  # a tile to mark

    def follows(self, scene: Scene) -> object:
        return scene.thumb or (scene.advice and scene.advice.leg)

    def rows(self, width: int, height: int) -> list[Content]:
        position = self.scene.view.position
        self._canvas, self._ground = Canvas(width, height), height - 2
        self._tile_width = (width - _BEYOND) // len(TILES)
        spare = width - _BEYOND - self._tile_width * len(TILES)
        self._left = spare // 2 + (_BEYOND if position.stacks[0][0] < TILES[0] else 0)

        self._draw_skyline()
        self._draw_tiles()
        tallest = max(len(stack) for _, stack in position.stacks)
        sprite = largest_that_fits(self._tile_width, self._ground, tallest)
        for tile, stack in position.stacks:
            self._draw_stack(tile, stack, sprite if tile in TILES else SMALL)
        for tile, side in position.boosters:
            self._draw_booster(tile, side)
        if self.scene.thumb:
            self._draw_scores(len(sprite.rows))
        elif self.scene.advice:
            self._draw_landings(self.scene.advice.leg.landings.tolist())
        return self._canvas.rows()

    def _span(self, tile: int) -> tuple[int, int]:
        """A tile's first column and its width."""
        if tile < TILES[0]:
            return self._left - _BEYOND, _BEYOND
        x = self._left + (min(tile, TILES.stop) - 1) * self._tile_width
        return x, self._tile_width if tile in TILES else _BEYOND

    def _draw_skyline(self) -> None:
        for where, height, star in _STARS if self._ground > 8 else ():
            self._canvas.put(
                int(self._canvas.width * where), int(self._ground * height), star, "$frame"
            )
        for where, size in _SKYLINE:
            peak, tall = int(self._canvas.width * where), round(self._ground * size)
            for row in range(tall):
                y, half = self._ground - tall + row, 2 * row
                for x in (peak - half - 2, peak + half + 1):
                    self._canvas.put(x, y, "▄", "$dune")
                self._canvas.put(peak - half - 1, y, " " * (2 * half + 2), "on $dune")

    def _draw_tiles(self) -> None:
        for tile in TILES:
            x, width = self._span(tile)
            style = f"$sand-ink on ${'sand' if tile % 2 else 'sand-dark'}"
            self._canvas.put(x, self._ground, f"{tile:^{width}}", style)
        if self._span(TILES.stop)[0] < self._canvas.width:
            self._canvas.put(self._span(TILES.stop)[0], self._ground, "▀▄▀", "$foreground")
        if self.cursor:
            self._canvas.centre(*self._span(self.cursor), self._ground + 1, "▲", STRONG)

    def _draw_stack(self, tile: int, stack: tuple[str, ...], sprite: Sprite) -> None:
        x, width = self._span(tile)
        x += (width - sprite.width + 1) // 2
        for height, camel in enumerate(stack, start=1):
            crazy = camel in self.scene.view.position.edition.crazies
            rows = (sprite.mirrored() if crazy else sprite).rows
            for y, row in enumerate(rows, self._ground - height * len(rows)):
                self._canvas.put(x, y, row, coat(camel))
                if "@" in row:
                    saddle = f"bold $ink-{camel} on {coat(camel)}"
                    self._canvas.put(x + row.index("@"), y, letter(camel), saddle)

    def _draw_booster(self, tile: int, side: int) -> None:
        view, (x, width) = self.scene.view, self._span(tile)
        style = "bold $success" if side > 0 else "bold $error"
        text = f"{SIGNS[side]}1" if width < 5 else "+1 ▶" if side > 0 else "◀ −1"
        self._canvas.centre(x, width, self._ground - 1, text, style)
        if (owner := view.booster_owner(tile)) is not None:
            name = view.names[owner]
            label = name if len(name) <= width else name[: width - 1] + name[-1]
            if label.isascii():  # other scripts may not take one cell a character
                self._canvas.centre(x, width, self._ground - 2, label, MUTED)

    def _draw_landings(self, landings: list[float]) -> None:
        for tile, landing in zip(TILES, landings, strict=True):
            x, width = self._span(tile)
            if landing >= 0.005:
                bar = _BARS[min(len(_BARS) - 1, int(landing * 6))]
                text = f"{bar}{landing:.2f}".replace("0.", ".") if width >= 6 else bar * (width - 1)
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
