"""A framed panel that draws a scene as rows of text."""

from collections.abc import Iterable

from textual.content import Content
from textual.widget import Widget

from camel_tui.ui.paint import lines
from camel_tui.ui.scene import Scene


class Panel(Widget):
    def __init__(self, scene: Scene, id: str | None = None) -> None:
        super().__init__(id=id)
        self.scene = scene

    def show(self, scene: Scene) -> None:
        """Repaints only if something that this panel draws has changed."""
        old, self.scene = self.scene, scene
        basics = (scene.view, scene.hidden, scene.viewer) == (old.view, old.hidden, old.viewer)
        if not basics or self.follows(scene) is not self.follows(old):
            self.refresh()
        self.label()

    def on_resize(self) -> None:
        self.label()

    def label(self) -> None:
        """Write on the frame, which is drawn apart from the rows."""

    def follows(self, scene: Scene) -> object:
        """The part of a scene, beyond its state, that this panel draws."""
        return None

    def rows(self, width: int, height: int) -> Iterable[Content | str]:
        raise NotImplementedError

    def render(self) -> Content:
        return lines(self.rows(*self.size))
