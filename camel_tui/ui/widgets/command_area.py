"""The bottom of the dashboard: a message, the command bar, and the most useful keys."""

from collections.abc import Callable
from dataclasses import dataclass

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, VerticalGroup
from textual.content import Content
from textual.message import Message
from textual.suggester import Suggester
from textual.widgets import Static

from camel_tui.notation.sharing import is_share
from camel_tui.ui.key_order import OrderlyApp
from camel_tui.ui.paint import MUTED, STRONG, key_hints, line, lines
from camel_tui.ui.widgets.fields import Clickable, TextField


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class CommandBar(TextField):
    """The field for typing lines. It does not clear itself on Enter: the screen does, so that one
    paint shows both the empty field and the line's effect."""

    app = getters.app(OrderlyApp)
    BINDINGS = [Binding("tab", "complete")]

    @dataclass
    class Pasted(Message):
        """More than one line, or a shared table."""

        lines: list[str]

    def __init__(self, complete: Callable[[str], str | None], placeholder: str) -> None:
        super().__init__(placeholder=placeholder)
        self._complete, self.suggester = complete, _Completer(self._suggest)
        self.cursor_blink = self.select_on_focus = False

    def on_paste(self, event: events.Paste) -> None:
        lines = event.text.splitlines()
        if sum(bool(text.strip()) for text in lines) > 1 or is_share(event.text):
            event.prevent_default().stop()
            self.post_message(self.Pasted(lines))

    def _suggest(self, text: str) -> str | None:
        return None if self.app.typing_goes_on else self._complete(text)

    def action_complete(self) -> None:
        """Completes the text as it is now, since the suggestion on screen may lag behind."""
        if self.cursor_at_end and (completed := self._complete(self.value)):
            self.value, self.cursor_position = completed, len(completed)

    def hand_back(self, text: str) -> None:
        """Puts a refused line back, selected, so that it can be corrected or typed over."""
        if not self.value:
            with self.prevent(self.Changed):
                self.value = text
            self.select_all()


class CommandArea(VerticalGroup):
    """Its height is fixed, so that a long message covers nothing and moves nothing."""

    def __init__(self, complete: Callable[[str], str | None], greeting: str) -> None:
        super().__init__()
        self.bar = CommandBar(complete, "a move, or a word")
        self._said = self._shown = line((greeting, MUTED))
        self._previewed: Content | None = None
        self._news = Content()
        self._message, self._keys = Clickable(self._said, id="message"), Clickable(id="keys")
        self._hints: dict[str, str] = {}

    def compose(self) -> ComposeResult:
        yield self._message
        yield Horizontal(Static(line((" ❯ ", STRONG))), self.bar, self._keys, id="prompt")

    def offer_keys(self, hints: dict[str, str]) -> None:
        if hints != self._hints:
            self._hints = hints
            self._keys.update(key_hints(hints))

    def say(self, text: str | Content) -> None:
        self._said, self._news = line(text), Content()
        self.preview(None)

    def add_news(self, news: Content) -> None:
        """Shows news under the last message, or after it if either is too long."""
        self._news = news
        self.preview(self._previewed)

    def preview(self, text: Content | None) -> None:
        """Shows a preview under the last message, or instead of it. None clears the preview."""
        self._previewed, width = text, self._message.size.width
        shown, under = text or self._said, text or self._news
        if under and max(under.cell_length, self._said.cell_length) <= width:
            shown = lines([line((self._said.plain, MUTED)) if text else self._said, under])
        elif under and not text:
            shown = line(self._said, ". ", under)
        if not shown.is_same(self._shown):
            self._shown = shown
            self._message.update(shown, layout=False)
