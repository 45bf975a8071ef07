"""The board of a game on the computer. With the advice off, the actions and the hand replace it."""

from textual.geometry import Region
from textual.widget import Widget

from camel_tui.ui.layout import FRAME
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.actions import ACTIONS, Actions
from camel_tui.ui.widgets.board import Board
from camel_tui.ui.widgets.hand import Hand

_HAND_HEIGHT = 7  # rows, before the actions get any spare ones


class PlayBoard(Board):
    def __init__(self, scene: Scene, bars: int = 4) -> None:
        super().__init__(scene, bars)
        self.actions, self.hand = Actions(), Hand(scene)
        self._panels.update(hand=self.hand)

    def parts(self) -> dict[str, Widget]:
        return super().parts() | {"actions": self.actions}

    def point_at(self, tile: int | None) -> None:
        self._track.cursor = tile
        self._track.redraw()

    def fill(self, regions: dict[str, Region]) -> dict[str, Region]:
        if not self.hand.scene.hidden:
            return regions
        regions = regions.copy()
        column = regions.pop("moves")
        rows = max(len(ACTIONS) + FRAME, min(regions["odds"].height, column.height - _HAND_HEIGHT))
        regions["actions"], regions["hand"] = column.split_horizontal(rows)
        if "history" in regions and regions["hand"].height > regions["history"].height > FRAME + 3:
            regions["hand"], regions["history"] = regions["history"], regions["hand"]
        return regions
