"""All the panels of one scene, laid out for the window, and the summary of a leg over them."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Static

from camel_tui.rules.state import LegResult
from camel_tui.ui.layout import BARS, dashboard_regions, summary_region
from camel_tui.ui.paint import key_hints, line, lines
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.log import Log
from camel_tui.ui.widgets.moves import Moves
from camel_tui.ui.widgets.odds import Odds
from camel_tui.ui.widgets.piles import Piles
from camel_tui.ui.widgets.players import Players
from camel_tui.ui.widgets.pyramid import Pyramid
from camel_tui.ui.widgets.results import finishing_order, leg_table
from camel_tui.ui.widgets.track import Track


class Board(Widget):
    def __init__(self, scene: Scene, bars: int = BARS) -> None:
        """`bars` is how many of the window's rows the screen keeps for itself."""
        super().__init__(id="board")
        self._bars = bars
        self.moves, self.summary = Moves(scene), Static(id="summary")
        self._panels = {
            "track": Track(scene),
            "pyramid": Pyramid(scene),
            "moves": self.moves,
            "odds": Odds(scene),
            "piles": Piles(scene),
            "players": Players(scene),
            "log": Log(scene),
        }

    def compose(self) -> ComposeResult:
        self._arrange_panels()
        yield from (*self._panels.values(), self.summary)

    def on_resize(self) -> None:
        self._arrange_panels()

    def show(self, scene: Scene) -> None:
        for panel in self._panels.values():
            panel.show(scene)

    def show_summary(self, result: LegResult, last: bool) -> None:
        self.summary.border_title = line(f"Leg {result.leg}   ", finishing_order(result))
        self.summary.border_subtitle = key_hints(
            {"Enter": "on to the cards" if last else "go on, or just type the next move"}
        )
        self.summary.update(lines(leg_table(result)))
        self.summary.display = True

    def hide_summary(self) -> bool:
        """Returns whether it was showing."""
        if showing := self.summary.display:
            self.summary.display = False
        return showing

    def _arrange_panels(self) -> None:
        players = len(self.moves.scene.view.players)
        regions = dashboard_regions(self.app.size, players, self._bars)
        self.set_class("piles" in regions, "roomy")
        for name, panel in self._panels.items():
            panel.display = name in regions
            _place(panel, regions.get(name, Region()))
        _place(self.summary, summary_region(regions, players))


def _place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = region.size
