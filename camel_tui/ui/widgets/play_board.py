"""The board of a game on the computer. With the advice off, its panels give way to a player's."""

from collections.abc import Iterator

from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.widget import Widget

from camel_tui.rules.moves import Bet
from camel_tui.ui.layout import FRAME
from camel_tui.ui.paint import MUTED, PLACES, line, top_ticket
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.actions import ACTIONS, Actions
from camel_tui.ui.widgets.board import Board
from camel_tui.ui.widgets.hand import Hand
from camel_tui.ui.widgets.panel import MoveClicked, Panel

_HAND_HEIGHT = 6


class Tickets(Panel):
    BORDER_TITLE = "Tickets on offer"

    def clicked(self, x: int, y: int) -> Message | None:
        ranking = self.scene.view.position.ranking
        return MoveClicked(Bet(ranking[y])) if y < len(ranking) else None

    def rows(self, width: int, height: int) -> Iterator[Content]:
        view = self.scene.view
        for place, racer in zip(PLACES, view.position.ranking, strict=True):
            faces = view.tickets_left()[racer]
            top = top_ticket(racer, faces[0]) if faces else ("none", MUTED)
            under = "".join(f" {face}" for face in faces[1:])
            yield line((f" {place} ", MUTED), f"{racer:<8}", top, (under, MUTED))
        counts = len(view.pile("winner")), len(view.pile("loser"))
        yield line((" cards: {} winner, {} loser".format(*counts), MUTED))


class PlayBoard(Board):
    def __init__(self, scene: Scene, bars: int = 4) -> None:
        super().__init__(scene, bars)
        self.actions, self.hand = Actions(), Hand(scene)
        self._panels.update(tickets=Tickets(scene), hand=self.hand)

    def parts(self) -> dict[str, Widget]:
        return super().parts() | {"actions": self.actions}

    def show(self, scene: Scene) -> None:
        switched = scene.hidden != self.hand.scene.hidden
        super().show(scene)
        if switched:
            self._arrange_panels()

    def point_at(self, tile: int | None) -> None:
        self._track.cursor = tile
        self._track.redraw()

    def fill(self, regions: dict[str, Region]) -> dict[str, Region]:
        if not self.hand.scene.hidden:
            return regions
        regions = regions.copy()
        column = regions.pop("moves")
        regions["actions"], below = column.split_horizontal(len(ACTIONS) + FRAME)
        if "piles" not in regions:
            regions["tickets"], regions["hand"] = regions.pop("odds"), below
            return regions
        # The piles show the tickets already, so there is room for more of the history.
        middle = regions.pop("odds").union(regions["piles"])
        regions["piles"], regions["hand"] = middle.split_horizontal(-_HAND_HEIGHT)
        regions["players"] = regions["players"].union(regions.get("history", regions["players"]))
        regions["history"] = below
        return regions
