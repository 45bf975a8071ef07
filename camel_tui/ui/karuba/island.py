"""The picture on screen, and its motion."""

from textual.strip import Strip
from textual.widget import Widget

from camel_tui.karuba.game import Game
from camel_tui.ui.karuba.art import palette
from camel_tui.ui.karuba.picture import Picture
from camel_tui.ui.motion import Motion

_TILE_FRAMES, _ENDING_FRAMES = 18, 60


class Island(Widget):
    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game, self._motion = game, Motion(self, self._paint)
        self._strips: list[Strip] = []

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self._paint())

    def on_resize(self) -> None:
        self._paint()

    def show(self, game: Game, *, act_out: bool) -> None:
        self._game = game
        if act_out:
            self._motion.start(_ENDING_FRAMES if game.ending else _TILE_FRAMES)
        if not act_out or self._motion.frame is None:
            self._motion.end()

    def render_line(self, y: int) -> Strip:
        drawn = y < len(self._strips)
        return self._strips[y] if drawn else Strip.blank(self.size.width, self.rich_style)

    def _paint(self) -> None:
        game, (width, height) = self._game, self.size
        if width and height:
            colours = palette(self.app.current_theme.background or "black", game.ending)
            picture = Picture(game, self._motion.done, width, 2 * height)
            self._strips = picture.pixels.strips(colours)
            self.refresh()
