"""The line in which moves are typed."""

from collections.abc import Callable

from textual.binding import Binding
from textual.suggester import Suggester

from camel_tui.ui.widgets.fields import TextField


class _Completer(Suggester):
    def __init__(self, complete: Callable[[str], str | None]) -> None:
        super().__init__(use_cache=False, case_sensitive=True)
        self._complete = complete

    async def get_suggestion(self, value: str) -> str | None:
        return self._complete(value)


class CommandBar(TextField):
    BINDINGS = [Binding("tab", "cursor_right")]

    def __init__(self, complete: Callable[[str], str | None], placeholder: str) -> None:
        super().__init__(placeholder=placeholder)
        self.suggester = _Completer(complete)
        self.cursor_blink = self.select_on_focus = False

    async def action_submit(self) -> None:
        await super().action_submit()
        self.clear()

    def hand_back(self, text: str) -> None:
        """A refused line, selected, so that it can be mended or typed over."""
        if not self.value:
            with self.prevent(self.Changed):
                self.value = text
            self.select_all()
