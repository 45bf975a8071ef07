"""Plays the real app without a terminal."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from rich.cells import cell_len
from textual import events

from camel_tui.ui.app import CamelApp, try_to_open
from tests.support import read, record, saved


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def state(self):
        return read(self.app.session.game.text).state

    @property
    def saved(self):
        return saved(self.app.session.file.path)

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def click(self, text, times=1):
        """On the middle of the first place where the screen says this."""
        await self.see(text)
        y, row = next((y, row) for y, row in enumerate(self.text.splitlines()) if text in row)
        x = cell_len(row[: row.index(text)]) + len(text) // 2
        for kind in (events.MouseDown, events.MouseUp) * times:
            self.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
        await self.until(self._took_all_keys)
        await self.pilot.pause()

    def send(self, text):
        """All at once, as the quickest typist would. A line ends with a semicolon."""
        for char in text:
            self.app.post_message(
                events.Key("enter", "\r") if char == ";" else events.Key(char, char)
            )

    async def type(self, text):
        self.send(text)
        await self.until(self._took_all_keys)
        await self.pilot.pause()

    async def rest(self):
        """Until the keys have acted, and the worker's results are on screen."""
        for _ in range(2):
            await self.until(lambda: self._took_all_keys() and self.app.worker.idle)
            await self.pilot.pause(0.02)

    def _took_all_keys(self):
        return not self.app._typed_ahead and self.app._is_at_rest()

    async def until(self, condition):
        for _ in range(3000):  # long enough for a first compile
            if condition():
                return
            await asyncio.sleep(0.01)
        raise AssertionError(f"Still waiting, with this on screen:\n{self.text}")

    async def see(self, text):
        await self.until(lambda: text in self.text)


@asynccontextmanager
async def running(app, size=(80, 24), motion=False):
    if isinstance(app, CamelApp) and not motion:
        app.animation_level = "none"
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Driver(pilot)


def playing(*arguments, size=(80, 24), motion=False, **options):
    Path("game.camel").write_text(record(*arguments, **options), encoding="utf-8")
    return running(CamelApp(try_to_open(Path("game.camel"))), size, motion)
