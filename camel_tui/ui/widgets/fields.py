"""One-row fields for keyboard forms."""

from collections.abc import Callable, Sequence

from rich.segment import Segment
from textual import events
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import Input, Static

from camel_tui.notation.words import MAX_LINE
from camel_tui.ui.paint import MUTED, line

MASK = "•••"


class Choice(Widget, can_focus=True):
    """Left and right go through the options."""

    BINDINGS = [Binding("left", "step(-1)"), Binding("right,space", "step(1)")]

    class Changed(Message):
        pass

    def __init__(self, options: Sequence[str], index: int = 0, id: str | None = None) -> None:
        super().__init__(id=id)
        self.options, self._wanted = options, index

    @property
    def index(self) -> int:
        """The chosen index. The choice comes back if the options shrink and grow again, as they do
        while names are being typed."""
        return min(self._wanted, len(self.options) - 1)

    @property
    def value(self) -> str:
        return self.options[self.index]

    def offer(self, options: Sequence[str]) -> None:
        self.options = options
        self.refresh()

    def action_step(self, step: int) -> None:
        self._wanted = (self.index + step) % len(self.options)
        self.refresh()
        self.post_message(self.Changed())

    def on_click(self, click: events.Click) -> None:
        self.action_step(-1 if click.x < len("‹ ") else 1)

    def render(self) -> Content:
        return line(("‹ ", MUTED), self.value, (" ›", MUTED))


class Clickable(Static):
    """Text with parts that take a click, and keep their own colours."""

    ALLOW_SELECT = False
    auto_links: Reactive[bool] = Reactive(False)


class TextField(Input):
    def __init__(self, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, compact=True, max_length=MAX_LINE)
        self.is_secret: Callable[[str], bool] = lambda _: False

    def render_line(self, y: int) -> Strip:
        """Shows a secret as a fixed mask. A dot for each letter would tell red from purple."""
        if not self.is_secret(self.value):
            return super().render_line(y)
        return Strip([Segment(MASK.ljust(self.size.width), self.rich_style)])

    def on_paste(self, event: events.Paste) -> None:
        """Joins pasted lines into one. `Input` would silently drop all but the first."""
        event.text = " ".join(filter(None, map(str.strip, event.text.splitlines())))


def row(label: str, *fields: Widget, id: str | None = None) -> Horizontal:
    return Horizontal(Static(Content(label), classes="label"), *fields, id=id, classes="row")
