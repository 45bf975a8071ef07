"""A framed panel that draws a scene as rows of text."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass

from textual import events
from textual.content import Content
from textual.geometry import Region, Size
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from camel_tui.rules.moves import Move
from camel_tui.ui.paint import strip
from camel_tui.ui.scene import Scene

Label = Content | str


@dataclass
class MoveClicked(Message):
    """A click on a ticket, the pyramid, or anything else that stands for a move."""

    move: Move


class Panel(Widget):
    """Repaints only the rows that change, since a full repaint is slower than the advice."""

    ALLOW_SELECT = False

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._rows: list[Content] = []
        self._drawn_for, self._sitting_out = Size(), False
        self._frame_labels = FrameLabels(self)

    def depends_on(self, scene: Scene) -> object:
        """What the rows depend on besides `scene.setting`: one value, or a tuple of them."""
        return None

    def rows(self, width: int, height: int) -> Iterable[Content | str]:
        raise NotImplementedError

    def labels(self) -> tuple[Label, Label] | None:
        """The frame's title and subtitle, if they follow the scene."""
        return None

    def clicked(self, x: int, y: int) -> Message | None:
        """What a click on this cell of the rows means."""
        return None

    def on_click(self, event: events.Click) -> None:
        cell = event.get_content_offset(self)
        if cell is not None and (message := self.clicked(*cell)):
            self.post_message(message)

    def show(self, scene: Scene) -> None:
        old, self.scene = self.scene, scene
        same_table = scene.setting == old.setting
        if not same_table or not _same(self.depends_on(scene), self.depends_on(old)):
            self.redraw()
        elif not self._sitting_out:
            self._relabel()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())
        self._relabel()

    def sit_out_a_frame(self) -> None:
        """Delays this panel's redraw until the other panels have been painted."""
        if not self._sitting_out:
            self._sitting_out = self.call_after_refresh(self._rejoin)

    def _rejoin(self) -> None:
        self._sitting_out = False
        self.redraw()

    def redraw(self) -> None:
        if self._sitting_out:
            return
        old, size = self._rows, self.size
        if size and size == self._drawn_for:
            self._draw(size)
            changed = (y for y, row in enumerate(self._rows) if not row.is_same(old[y]))
            if regions := [Region(0, y, size.width, 1) for y in changed]:
                self.refresh(*regions)
        else:
            self._drawn_for = Size()  # draw it at the next paint

    def _draw(self, size: Size) -> None:
        rows = map(_content, self.rows(*size))
        self._rows, self._drawn_for = [*rows, *[Content()] * size.height][: size.height], size
        self._relabel()

    def render_lines(self, crop: Region) -> list[Strip]:
        if (size := self.size) and size != self._drawn_for:
            self._draw(size)
        return super().render_lines(crop)

    def render_line(self, y: int) -> Strip:
        row = self._rows[y] if y < len(self._rows) else Content()
        return strip(row, self.size.width, self.visual_style, self.app.stylesheet.parse_style)

    def _relabel(self) -> None:
        if labels := self.labels():
            self._frame_labels.show(*labels)


class FrameLabels:
    """Sets a frame's title and subtitle only if they change, since that repaints all inside it."""

    def __init__(self, widget: Widget) -> None:
        self._widget, self._title, self._subtitle = widget, Content(), Content()

    def show(self, title: Label, subtitle: Label) -> None:
        if not self._title.is_same(title := _content(title)):
            self._widget.border_title = self._title = title
        if not self._subtitle.is_same(subtitle := _content(subtitle)):
            self._widget.border_subtitle = self._subtitle = subtitle


def _content(text: Label) -> Content:
    return Content(text) if isinstance(text, str) else text


def _same(new: object, old: object) -> bool:
    """Compares by identity, since the engine's results hold arrays."""
    if type(new) is type(old) is tuple:
        return all(map(operator.is_, new, old))
    return new is old
