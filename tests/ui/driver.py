"""Plays the real app without a terminal."""

import asyncio
import time
from contextlib import asynccontextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events
from textual._context import visible_screen_stack

from camel_tui.ui.app import CamelApp, try_to_open
from tests.support import read, record, saved

_CHARACTERS = {"enter": "\r", "space": " ", "minus": "-"}


class Driver:
    """Posts keys as a terminal would, and waits for the paint. Pilot only waits a set time."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app
        self._painted = False
        self.app.post_display_hook = lambda: setattr(self, "_painted", True)
        self._jobs, self._submit = 0, self.app.worker.submit
        self.app.worker.submit = self._count_job

    def _count_job(self, job):
        self._jobs += 1
        self._submit(job)

    @property
    def text(self):
        self._painted = False
        # Without this, a dialog that is due for a repaint would have nothing behind it.
        visible_screen_stack.set(self.app._background_screens)
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def state(self):
        return read(self.app.session.game.text).state

    @property
    def saved(self):
        return saved(self.app.session.file.path)

    async def press(self, *keys):
        for key in keys:
            self.app.post_message(events.Key(key, _CHARACTERS.get(key)))
        await self.settle()

    async def click(self, text, times=1, at=None):
        """Clicks the first match of this text on screen: in its middle, or `at` cells into it."""
        await self.see(text)
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        x = cell_len(row[: row.index(text)]) + (len(text) // 2 if at is None else at)
        for kind in (events.MouseDown, events.MouseUp) * times:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.settle()

    def send(self, text):
        """Sends all the keys at once, like a very quick typist. A semicolon is Enter."""
        for char in text:
            self.app.post_message(
                events.Key("enter", "\r") if char == ";" else events.Key(char, char)
            )

    async def type(self, text):
        self.send(text)
        await self.settle()

    async def settle(self):
        """Waits until the keys have acted, and that is on screen."""
        while self.app.is_running:
            self.app.call_later(self.app.catch_up)
            await self.until(lambda: not self.app.is_running or self._is_at_rest())
            await self.until(lambda: not self.app.is_running or self.app.caught_up.is_set())
            if not self.app.is_running or self._is_at_rest():
                return

    async def rest(self):
        """Like `settle`, but also waits for the workers' results."""
        while True:
            await self.settle()
            jobs = self._jobs
            await self.until(lambda: self.app.worker.idle)
            await self.until(lambda: all(it.is_finished for it in self.app.workers))
            await self.settle()
            if self._jobs == jobs:  # or a result has led to more work
                return

    def _is_at_rest(self):
        return not self.app._typed_ahead and self.app._is_at_rest()

    async def until(self, condition):
        deadline = time.monotonic() + 60  # long enough for a first compile
        while not condition():
            assert time.monotonic() < deadline, f"Still waiting, with this on screen:\n{self.text}"
            await asyncio.sleep(0.004)

    async def see(self, text):
        self._painted = True
        await self.until(lambda: self._painted and text in self.text)


@asynccontextmanager
async def running(app, size=(80, 24), motion=False):
    if isinstance(app, CamelApp) and not motion:
        app.animation_level = "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        await (driver := Driver(pilot)).settle()
        yield driver


def playing(*arguments, size=(80, 24), motion=False, **options):
    Path("game.camel").write_text(record(*arguments, **options), encoding="utf-8")
    return running(CamelApp(try_to_open(Path("game.camel"))), size, motion)
