"""All the panels of one scene, laid out for the window, and the summary of a leg over them."""

from textual.app import ComposeResult
from textual.geometry import Region
from textual.widget import Widget
from textual.widgets import Static

from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Roll
from camel_tui.rules.scoring import booster_takings
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep
from camel_tui.ui.layout import board_regions, has_frame, summary_region
from camel_tui.ui.motion import Motion
from camel_tui.ui.paint import key_hints, line, lines
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.history import HistoryPanel
from camel_tui.ui.widgets.moves import Moves
from camel_tui.ui.widgets.odds import Odds
from camel_tui.ui.widgets.panel import MoveClicked, Panel
from camel_tui.ui.widgets.players import Players
from camel_tui.ui.widgets.pyramid import Pyramid
from camel_tui.ui.widgets.results import finishing_order, leg_payouts
from camel_tui.ui.widgets.track import Track

_COUNTING_FRAMES = 20


class Board(Widget):
    def __init__(self, scene: Scene, bars: int = 4) -> None:
        """`bars` is how many rows the rest of the screen uses, to size the first paint."""
        super().__init__(id="board")
        self._bars = bars
        self.moves, self.summary = Moves(scene), Static(id="summary")
        self._track, self._players = Track(scene), Players(scene)
        self._counting = Motion(self, self._draw_summary)
        self._panels: dict[str, Panel | Moves] = {
            "track": self._track,
            "pyramid": Pyramid(scene),
            "moves": self.moves,
            "odds": Odds(scene),
            "players": self._players,
            "history": HistoryPanel(scene),
        }

    def compose(self) -> ComposeResult:
        self._arrange_panels()
        yield from (*self.parts().values(), self.summary)

    def parts(self) -> dict[str, Widget]:
        """The board's widgets, by the names of their regions."""
        return {**self._panels}

    def fill(self, regions: dict[str, Region]) -> dict[str, Region]:
        """A hook for subclasses, to give one panel's region to another."""
        return regions

    def on_resize(self) -> None:
        self._arrange_panels()

    def show(self, scene: Scene) -> None:
        # Paint the advice first and the other panels a frame later. A key waits less for two short
        # frames than for one long one.
        advice_first = scene.advice and scene.view != self.moves.scene.view
        rearranged = self._arrangement(scene) != self._arrangement(self.moves.scene)
        for panel in self._panels.values():
            if advice_first and isinstance(panel, Panel):
                panel.sit_out_a_frame()
            panel.show(scene)
        if rearranged:
            self._arrange_panels()

    def act_out(self, step: SeenStep) -> None:
        """Animates the step that led to the current scene."""
        match step.entry:
            case Turn(_, Roll() as roll) if not step.fault:
                self._track.act_out(step.before, roll)
        self._players.count_up(step.before)

    def on_move_clicked(self, clicked: MoveClicked) -> None:
        if self.moves.display:
            self.moves.click(clicked.move)

    def show_summary(self, view: View) -> None:
        """Shows what the leg that has just ended paid."""
        result, last = view.last_leg, view.over
        assert result
        self._takings = booster_takings(view, result.leg)
        self.summary.border_title = line(f"Leg {result.leg}   ", finishing_order(result))
        self.summary.border_subtitle = key_hints(
            {"Enter": "turn the cards up" if last else "go on, or just type the next move"}
        )
        self._result, self.summary.display = result, True
        self._draw_summary()
        self._counting.start(_COUNTING_FRAMES)

    def hide_summary(self) -> bool:
        """Hides the leg's summary. Returns whether it was showing."""
        if showing := self.summary.display:
            self.summary.display = False
            self._counting.stop()
        return showing

    def _draw_summary(self) -> None:
        result = self._result
        counts = zip(result.players, result.coins, strict=True)
        coins = tuple(self._counting.counted(player.coins, goal) for player, goal in counts)
        table = leg_payouts(result._replace(coins=coins), self._takings)
        self.summary.update(lines(table), layout=False)

    @staticmethod
    def _arrangement(scene: Scene) -> tuple[int, bool, bool]:
        """All that the panels' places depend on, besides the window."""
        return len(scene.view.players), bool(scene.steps), scene.hidden

    def _arrange_panels(self) -> None:
        players, history, _ = self._arrangement(self.moves.scene)
        guess = self.app.size - (0, self._bars)
        regions = board_regions(self.size if self.size else guess, players, history)
        self.set_class(regions["odds"].y >= regions["moves"].y, "roomy")
        filled = self.fill(regions)
        for name, panel in self.parts().items():
            panel.display = name in filled
            _place(panel, region := filled.get(name, Region()))
            panel.set_class(not has_frame(name, region), "bare")
        _place(self.summary, summary_region(regions, players))


def _place(widget: Widget, region: Region) -> None:
    widget.styles.offset = region.offset
    widget.styles.width, widget.styles.height = region.size
