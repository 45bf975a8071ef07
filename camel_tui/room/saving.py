"""Keeps the game and its invitation on disk, and keeps trying when that fails."""

import asyncio
from collections.abc import Callable

from camel_tui.room.events import Event, Happening

RETRY = 2.0  # seconds


class Saver:
    def __init__(self, write: Callable[[], str | None], tell: Callable[[Event], None]) -> None:
        """`write` returns why it failed, if it did."""
        self._write, self._tell = write, tell
        self.unsaved: str | None = None
        self._told: str | None = None
        self._loop: asyncio.AbstractEventLoop | None = None
        self._retry: asyncio.TimerHandle | None = None

    def start(self) -> None:
        """From now on, the running loop tries again after a failure."""
        self._loop = asyncio.get_running_loop()

    def stop(self) -> None:
        self._loop = None

    def save(self) -> None:
        self.unsaved = self._write()
        if self._retry:
            self._retry.cancel()
        if self.unsaved and self._loop:
            self._retry = self._loop.call_later(RETRY, self.save_and_tell)

    def tell(self) -> None:
        """Sends an event if saving has failed or recovered since the last one."""
        if self.unsaved != self._told:
            self._told = self.unsaved
            if self.unsaved:
                self._tell(Event(Happening.NOT_SAVED, f"The game is not saved: {self.unsaved}"))
            else:
                self._tell(Event(Happening.SAVED, "The game is saved again"))

    def save_and_tell(self) -> None:
        self.save()
        self.tell()
