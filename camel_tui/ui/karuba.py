"""The Karuba Junior tracker: one key a tile, for a parent with one free hand."""

from collections.abc import Callable, Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from camel_tui.errors import CamelError
from camel_tui.karuba.game import ENDINGS, PIRATE_STEPS, TREASURES_TO_WIN, Game
from camel_tui.karuba.odds import odds
from camel_tui.karuba.tracker import Tracker
from camel_tui.ui.base import ThemedApp
from camel_tui.ui.paint import MUTED, STRONG, bar, chip, line, lines, percent, signed, spaced
from camel_tui.ui.screens.base import complaint, hint_bar, title_bar
from camel_tui.ui.screens.dialogs import Confirm

# Each tile's key, all under the left hand, and its colour.
TILES = {
    "treasure": ("t", "yellow"),
    "tiger": ("g", "orange"),
    "road": ("r", "grey"),
    "fork": ("f", "green"),
    "crossroads": ("c", "blue"),
    "pirate1": ("1", "red"),
    "pirate2": ("2", "red"),
    "pirate3": ("3", "red"),
}
_STYLES = {"win": "$success", "blocked": "$warning", "pirates": "$error", "undecided": MUTED}


class KarubaApp(ThemedApp):
    TITLE = "Karuba Junior"
    BINDINGS = [
        *(Binding(f"{key},{key.upper()}", f"draw('{tile}')") for tile, (key, _) in TILES.items()),
        Binding("z,u,backspace,ctrl+z", "undo"),
        Binding("n", "new"),
        Binding("q", "quit"),
    ]

    def __init__(self, tracker: Tracker) -> None:
        super().__init__()
        self.tracker = tracker
        self._boxes = {
            name: Static(id=f"karuba-{name}", classes="framed")
            for name in ("state", "odds", "tiles", "drawn")
        }
        self._note = Static(classes="bar")

    def compose(self) -> ComposeResult:
        state, chances, tiles, drawn = self._boxes.values()
        state.border_title, chances.border_title, drawn.border_title = "Island", "Odds", "Drawn"
        yield from (title_bar("Karuba Junior"), Horizontal(state, chances, id="karuba-top"))
        yield from (tiles, drawn, self._note)
        yield hint_bar(
            {"t g r f c 1 2 3": "the tile drawn", "z": "undo", "n": "new game", "q": "quit"}
        )

    def on_resize(self) -> None:
        self.call_after_refresh(self._show)

    def action_draw(self, tile: str) -> None:
        self._try(lambda: self.tracker.go_to(self.tracker.game.draw(tile)))

    def action_undo(self) -> None:
        self._try(self.tracker.undo)

    def action_new(self) -> None:
        def start(sure: bool | None) -> None:
            if sure:
                self._try(lambda: self.tracker.go_to(Game(game.deck)))

        game = self.tracker.game
        if game.drawn and not game.ending:
            self.push_screen(Confirm("New game", "This one is not over. Start again?"), start)
        else:
            start(True)

    def _try(self, change: Callable[[], None]) -> None:
        try:
            change()
        except CamelError as error:
            self._note.update(complaint(error))
        else:
            self._show()

    def _show(self) -> None:
        game, boxes = self.tracker.game, self._boxes
        boxes["state"].update(self._spread("state", list(_island(game))))
        boxes["odds"].update(self._spread("odds", list(_chances(game, boxes["odds"].size.width))))
        boxes["tiles"].update(self._spread("tiles", list(_next_tiles(game))))
        boxes[
            "tiles"
        ].border_title = f"{sum(game.left.values())} tiles left, and the odds after each"
        boxes["drawn"].update(spaced(map(_tile_chip, game.drawn)))
        if trouble := self.tracker.trouble:
            self._note.update(line((trouble, "bold $error")))
        elif ending := game.ending:
            verdict = {"win": "You win", "undecided": "No result"}.get(ending, "You lose")
            self._note.update(line((f"{verdict}: {ENDINGS[ending]}.", f"bold {_STYLES[ending]}")))
        else:
            self._note.update()

    def _spread(self, box: str, rows: list[Content]) -> Content:
        """With a blank row between, where there is room."""
        roomy = self._boxes[box].size.height >= 2 * len(rows) - 1
        return Content("\n\n").join(rows) if roomy else lines(rows)


def _tile_chip(tile: str) -> Content:
    key, colour = TILES[tile]
    return chip(colour, f" {key.upper()} ")


def _island(game: Game) -> Iterator[Content]:
    treasures, roads, pirates = game.progress
    pirates = min(pirates, PIRATE_STEPS)
    for label, count, limit, mark, style in [
        ("treasures", treasures, TREASURES_TO_WIN, "◆", "$warning"),
        ("open roads", roads, roads, "┃", "$success"),
        ("pirates", pirates, PIRATE_STEPS, "●", "$error"),
    ]:
        figure = f"{count}" if label == "open roads" else f"{count} of {limit}"
        marks = (f"{mark} " * count, style), ("· " * (limit - count), MUTED)
        yield line(f"{label:<11}", (f"{figure:<7}", "bold"), *marks)


def _chances(game: Game, width: int) -> Iterator[Content]:
    for ending, chance in odds(game).items():
        if chance or ending != "undecided":
            graph = (bar(float(chance), max(1, width - 17)), _STYLES[ending])
            yield line(f"{ending:<10}", (f"{float(chance):>6.1%} ", "bold"), graph)


def _next_tiles(game: Game) -> Iterator[Content]:
    now, total = odds(game)["win"], sum(game.left.values())
    heading = f"{'next':>36}{'win':>8}{'change':>8}{'blocked':>10}{'pirates':>10}"
    yield line((f"key tile       left{heading[19:]}", MUTED))
    for tile, count in game.left.items():
        pips = "■" * count if count <= 11 else "■" * 10 + "…"
        row = line(
            _tile_chip(tile), (f" {tile:<11}", "" if count else MUTED), (f"{count:>2} ", STRONG)
        )
        row = line(row, (f"{pips:<13}", MUTED))
        if count and not game.ending:
            after = odds(game.draw(tile))
            change = float(after["win"] - now) * 100
            style = "$success" if change > 0.05 else "$error" if change < -0.05 else MUTED
            row = line(
                row,
                f"{percent(count / total):>5}",
                (f"{float(after['win']):>8.1%}", "bold"),
                (f"{signed(change, 1):>8}", style),
                (f"{float(after['blocked']):>10.1%}{float(after['pirates']):>10.1%}", MUTED),
            )
        yield row
