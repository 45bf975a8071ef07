"""The picture on screen, and its motion."""

from time import monotonic

from textual.strip import Strip
from textual.widget import Widget

from camel_tui.karuba.game import Game
from camel_tui.ui.karuba.art import palette
from camel_tui.ui.karuba.picture import Picture

_FRAME, _TILE, _ENDING = 1 / 20, 0.9, 3.0  # seconds


class Island(Widget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._began: float | None = None  # the motion
        self._strips: list[Strip] = []

    @property
    def moving(self) -> bool:
        return self._began is not None

    def on_mount(self) -> None:
        self._clock = self.set_interval(_FRAME, self._paint, pause=True)
        self.app.theme_changed_signal.subscribe(self, lambda _: self._paint())

    def on_resize(self) -> None:
        self._paint()

    def show(self, game: Game, *, motion: bool) -> None:
        self._game, self._began = game, monotonic() if motion else None
        self._paint()

    def rest(self) -> None:
        if self.moving:
            self.show(self._game, motion=False)

    def render_line(self, y: int) -> Strip:
        drawn = y < len(self._strips)
        return self._strips[y] if drawn else Strip.blank(self.size.width, self.rich_style)

    def _paint(self) -> None:
        game, (width, height), moment = self._game, self.size, 1.0
        if self._began is not None:
            moment = min(1, (monotonic() - self._began) / (_ENDING if game.ending else _TILE))
        if moment < 1:
            self._clock.resume()
        else:
            self._began = None
            self._clock.pause()
        if width and height:
            colours = palette(self.app.current_theme.background or "black", game.ending)
            self._strips = Picture(game, moment, width, 2 * height).pixels.strips(colours)
            self.refresh()
