"""A framed panel that draws a scene as rows of text."""

import operator
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property

from textual import events
from textual.content import Content
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.style import Style
from textual.widget import Widget

from camel_tui.rules.moves import Move
from camel_tui.ui.paint import strip
from camel_tui.ui.scene import Scene

Label = Content | str


@dataclass
class MoveClicked(Message):
    """A ticket, the pyramid, or anything else that stands for a move."""

    move: Move


class Panel(Widget):
    """Repaints only the rows that change: painting all of them takes longer than the advice."""

    ALLOW_SELECT = False

    def __init__(self, scene: Scene) -> None:
        super().__init__()
        self.scene = scene
        self._rows: list[Content] = []

    def follows(self, scene: Scene) -> object:
        """The part of a scene, beyond its state, that the rows are drawn from, or a tuple of
        such parts."""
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
        basics = (scene.view, scene.hidden) == (old.view, old.hidden)
        if not basics or not _same(self.follows(scene), self.follows(old)):
            self.redraw()
        else:
            self._relabel()

    def on_resize(self) -> None:
        self.redraw()

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def redraw(self) -> None:
        width, height = self.size
        if not width or not height:
            return
        old, rows = self._rows, list(map(_content, self.rows(width, height)))
        self._rows = [*rows, *[Content()] * height][:height]
        changed = [
            y for y, row in enumerate(self._rows) if y >= len(old) or not row.is_same(old[y])
        ]
        if changed:
            self.refresh(*(Region(0, y, width, 1) for y in changed))
        self._relabel()

    def render_lines(self, crop: Region) -> list[Strip]:
        self.__dict__.pop("_page", None)
        return super().render_lines(crop)

    @cached_property
    def _page(self) -> tuple[int, Style, Callable[[str | Style], Style]]:
        """Slow to look up, so it is done once for all the rows of a paint."""
        return self.size.width, self.visual_style, self.app.stylesheet.parse_style

    def render_line(self, y: int) -> Strip:
        return strip(self._rows[y] if y < len(self._rows) else Content(), *self._page)

    def _relabel(self) -> None:
        if labels := self.labels():
            relabel(self, *labels)


def relabel(widget: Widget, title: Label, subtitle: Label) -> None:
    """Repaints only that edge of the frame. Setting `border_title` would repaint all inside it."""
    for name, label, edge in ("_border_title", title, 0), ("_border_subtitle", subtitle, 1):
        if getattr(widget, name) != (text := _content(label)):
            setattr(widget, name, text)
            width, height = widget.outer_size
            widget.refresh(Region(0, edge * (height - 1), width, 1) - widget.content_offset)


def _content(text: Label) -> Content:
    return Content(text) if isinstance(text, str) else text


def _same(new: object, old: object) -> bool:
    """By identity, since results hold arrays."""
    if type(new) is type(old) is tuple:
        return all(map(operator.is_, new, old))
    return new is old
