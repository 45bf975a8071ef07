"""Has the bots move, each after a pause."""

from collections.abc import Callable

from textual.timer import Timer

from camel_tui.game import BotTurn
from camel_tui.ui.jobs.game import think
from camel_tui.ui.screens.page import Page

PAUSE = 1.1  # seconds: long enough to read what the last bot did
_LONG_WAIT = 5.0  # which no bot needs once the engine is compiled


class BotTurns:
    def __init__(
        self, page: Page[None], play: Callable[[BotTurn], None], on_long_wait: Callable[[], None]
    ) -> None:
        self._page, self._play, self._on_long_wait = page, play, on_long_wait
        self._timers: list[Timer] = []

    def schedule(self, turn: BotTurn | None) -> None:
        """In place of any turn that is still to come."""
        self._page.stop_work("bot")
        while self._timers:
            self._timers.pop().stop()
        if turn:
            self._timers = [
                self._page.set_timer(PAUSE, lambda: self.hurry(turn)),
                self._page.set_timer(PAUSE + _LONG_WAIT, self._on_long_wait),
            ]

    def hurry(self, turn: BotTurn) -> None:
        self._page.work(think(turn), self._play, "bot")
