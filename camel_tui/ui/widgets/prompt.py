"""The bottom of the dashboard: a message, the command bar, and the most useful keys."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Static

from camel_tui.ui.paint import STRONG, key_hints, line
from camel_tui.ui.widgets.fields import TextField

_HINTS = {
    "↑↓": "pick",
    "^Z": "undo",
    "F2": "hide",
    "F3": "mend",
    "F4": "edit",
    "F5": "what if",
    "F6": "review",
}


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class CommandBar(TextField):
    BINDINGS = [Binding("tab", "complete")]

    @dataclass
    class Pasted(Message):
        """More than one line."""

        lines: list[str]

    def __init__(self, complete: Callable[[str], str | None], placeholder: str) -> None:
        super().__init__(placeholder=placeholder)
        self._complete, self.suggester = complete, _Completer(complete)
        self.cursor_blink = self.select_on_focus = False

    def on_paste(self, event: events.Paste) -> None:
        lines = event.text.splitlines()
        if sum(bool(text.strip()) for text in lines) > 1:
            event.prevent_default().stop()
            self.post_message(self.Pasted(lines))

    def action_complete(self) -> None:
        """Asks afresh, since the suggestion on screen may lag behind a quick typist."""
        if self.cursor_at_end and (completed := self._complete(self.value)):
            self.value, self.cursor_position = completed, len(completed)

    async def action_submit(self) -> None:
        await super().action_submit()
        self.clear()

    def hand_back(self, text: str) -> None:
        """A refused line, selected, so that it can be mended or typed over."""
        if not self.value:
            with self.prevent(self.Changed):
                self.value = text
            self.select_all()


class Prompt(VerticalGroup):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__()
        self.bar = CommandBar(complete, "r2 rolls red 2, bb bets on blue")
        self._message, self._keys = Static(id="message"), Static()
        self._said = Content()

    def compose(self) -> ComposeResult:
        yield self._message
        yield Horizontal(
            Static(line(("❯ ", STRONG))), self.bar, self._keys, id="prompt", classes="bar"
        )

    def on_resize(self) -> None:
        shown = dict(list(_HINTS.items())[: (self.size.width - 50) // 10])
        self._keys.update(line(" ", key_hints(shown | {"F1": "help"})))

    def say(self, text: str | Content) -> None:
        self._said = line(text)
        self.preview(None)

    def preview(self, text: Content | None) -> None:
        """Stands in for the last thing said, until it is None."""
        text = self._said if text is None else text
        # Only a message that wraps, or follows one that did, needs the whole screen laid out anew.
        width, height = self._message.size
        self._message.update(text, layout=height != 1 or text.cell_length > width)
