"""The screen's keys and layout."""

from collections.abc import Callable

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, HorizontalGroup
from textual.content import Content
from textual.widgets import Static

from camel_tui.errors import CamelError, printable
from camel_tui.karuba.game import NAMES, PIRATE_STEPS, TREASURES_TO_WIN, Game
from camel_tui.karuba.odds import odds
from camel_tui.karuba.story import story
from camel_tui.karuba.tracker import Tracker
from camel_tui.notation.prose import capitalised
from camel_tui.ui import motion
from camel_tui.ui.karuba.island import Island
from camel_tui.ui.karuba.odds import STYLES, odds_bar, odds_table
from camel_tui.ui.karuba.tiles import KEYS, Tile
from camel_tui.ui.paint import MUTED, STRONG, line, lines
from camel_tui.ui.screens.page import Page
from camel_tui.ui.widgets.key_bar import KeyBar


class Karuba(Page[None], inherit_bindings=False):
    """Only q leaves this screen, since a child may press any key."""

    TITLE = "Karuba Junior"
    ALLOW_SELECT = False  # small hands drag the mouse
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (112, "wide"), (150, "widest")]
    VERTICAL_BREAKPOINTS = [(0, "low"), (34, "tall"), (46, "tallest")]
    BINDINGS = [
        *(Binding(f"{k},{k.upper()}", f"draw('{tile}')", show=False) for tile, k in KEYS.items()),
        Binding("y,Y", "start_again", "yes, start again"),
        Binding("z,Z,u,backspace,ctrl+z", "undo", "undo"),
        Binding("n,N", "new", "new game"),
        Binding("o,O", "odds", "all odds"),
        Binding("m,M", "motion", "motion"),
        Binding("ctrl+t", "app.next_theme", "theme"),
        Binding("q,Q", "close", "leave"),
    ]

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.tracker = tracker
        self.island = Island(tracker.game)
        self._asking = False  # whether we are asking to start again; a dialog could reorder keys
        self._tiles = [Tile(tile) for tile in NAMES]
        self._score, self._story = Static(id="score"), Static(id="story")
        self._table, self._bar = Static(id="all-odds"), Static(classes="bar")

    def compose(self) -> ComposeResult:
        self._table.display = False
        title = Static(line((str(self.title), STRONG)), id="title")
        yield Horizontal(title, self._score, classes="bar title")
        yield from (self.island, self._table, self._story, HorizontalGroup(*self._tiles))
        yield from (self._bar, KeyBar())

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def on_tile_chosen(self, chosen: Tile.Chosen) -> None:
        self.action_draw(chosen.tile)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self._asking or action != "start_again"

    def action_draw(self, tile: str) -> None:
        if not self.tracker.game.ending:  # a child's next key must not spoil the last picture
            self._try(lambda: self.tracker.go_to(self.tracker.game.draw(tile)), act_out=True)

    def action_undo(self) -> None:
        self._try(self.tracker.undo)

    def action_new(self) -> None:
        game = self.tracker.game
        if game.drawn and not game.ending:
            self._show(asking=not self._asking)
        else:
            self.action_start_again()

    def action_start_again(self) -> None:
        self._try(lambda: self.tracker.go_to(Game(self.tracker.game.deck)))

    def action_odds(self) -> None:
        self.island.display, self._table.display = self._table.display, self.island.display
        self._show()

    def action_motion(self) -> None:
        self._show(note=line((f"Motion is {'on' if motion.switch() else 'off'}.", MUTED)))

    def _try(self, change: Callable[[], None], *, act_out: bool = False) -> None:
        try:
            change()
        except CamelError as error:
            self._show(note=line((capitalised(printable(str(error))), "$error")))
        else:
            self.island.show(self.tracker.game, act_out=act_out)
            self._show()

    def _show(self, *, asking: bool = False, note: Content | None = None) -> None:
        if asking != self._asking:
            self._asking = asking
            self.refresh_bindings()
        game = self.tracker.game
        now, drawable = odds(game), [tile for tile, n in game.left.items() if n and not game.ending]
        after = {tile: odds(game.draw(tile)) for tile in drawable}
        for tile in self._tiles:
            tile.show(game.left[tile.tile], after[tile.tile]["win"] if tile.tile in after else None)
        self._score.update(_score(game), layout=False)
        self._story.update(note or self._words(), layout=False)
        self._bar.update(odds_bar(now, self.size.width - 2), layout=False)
        self._table.update(lines(odds_table(game, now, after)), layout=False)

    def _words(self) -> Content:
        game = self.tracker.game
        if self._asking:
            return line(("This game is not over. Start again? y or n", "bold $warning"))
        if self.tracker.trouble:
            return line((self.tracker.trouble, "bold $error"))
        return line((story(game), f"bold {STYLES.get(game.ending or '', '')}"))


def _score(game: Game) -> Content:
    treasures, roads, pirates = game.progress
    counts = {
        "treasures": f"{treasures} of {TREASURES_TO_WIN}",
        "open roads": str(roads),
        "pirate steps": f"{min(pirates, PIRATE_STEPS)} of {PIRATE_STEPS}",
    }
    return Content("   ").join(line((f"{k} ", MUTED), (v, "bold")) for k, v in counts.items())
