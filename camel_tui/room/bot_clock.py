"""Moves the bots at a pace that people can follow."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from camel_tui.errors import CamelError
from camel_tui.game import BotTurn

PAUSE = 1.1  # seconds: long enough to read what the last bot did

Thinker = Callable[[BotTurn, Callable[[BotTurn], None]], None]
"""Runs a bot's thinking on another thread, then calls back with its turn on the room's loop."""


def think_on_a_thread(turn: BotTurn, then: Callable[[BotTurn], None]) -> None:
    """A `Thinker` on a daemon thread, so that quitting never waits for the engine to compile."""
    loop = asyncio.get_running_loop()

    def think() -> None:
        turn.think()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(then, turn)

    threading.Thread(target=think, name="bot", daemon=True).start()


class BotClock:
    def __init__(
        self,
        due: Callable[[], BotTurn | None],
        play: Callable[[BotTurn], None],
        complain: Callable[[str], None],
    ) -> None:
        """`due` gives the turn of a bot that may move now."""
        self._due, self._play, self._complain = due, play, complain
        self._thinker: Thinker | None = None
        self._pause = PAUSE
        self._timer: asyncio.TimerHandle | None = None

    def start(self, thinker: Thinker, pause: float | None = None) -> None:
        self._thinker, self._pause = thinker, PAUSE if pause is None else pause
        self.wind()

    def stop(self) -> None:
        self._thinker = None
        self.wind()

    def wind(self, pause: float | None = None) -> None:
        """Schedules the move that is due now, in place of any earlier one."""
        if self._timer:
            self._timer.cancel()
        if self._thinker and (turn := self._due()):
            self._timer = asyncio.get_running_loop().call_later(
                self._pause if pause is None else pause, self._thinker, turn, self._thought
            )

    def _thought(self, turn: BotTurn) -> None:
        try:
            if self._thinker and self._due():
                self._play(turn)
        except CamelError as error:  # the game's file is full
            self._complain(str(error))
