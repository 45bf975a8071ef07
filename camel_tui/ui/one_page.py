"""The app for a command that opens one screen, with no game on the table."""

from collections.abc import Callable
from typing import Any

from textual.screen import Screen

from camel_tui.ui.base_app import WorkingApp


class OnePage(WorkingApp):
    TITLE = "Camel Up"

    def __init__(self, page: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self._page = page

    def on_mount(self) -> None:
        self.push_screen(self._page(), lambda _: self.exit())
