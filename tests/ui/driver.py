"""Plays the real app without a terminal."""

import asyncio
from contextlib import asynccontextmanager
from pathlib import Path

from textual import events

from camel_tui.storage.gamefile import load_game
from camel_tui.ui.app import CamelApp, try_to_open
from tests.support import record


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def state(self):
        return self.app.session.state

    @property
    def saved(self):
        return load_game(self.app.session.file.path).state

    async def press(self, *keys):
        await self.pilot.press(*keys)
        await self.pilot.pause()

    async def type(self, text):
        """All at once, as the quickest typist would. A line ends with a semicolon."""
        for char in text:
            self.app.post_message(
                events.Key("enter", "\r") if char == ";" else events.Key(char, char)
            )
        await self.pilot.pause(0.05)
        await self.pilot.pause()

    async def until(self, condition):
        for _ in range(300):  # long enough for a first compile
            if condition():
                return
            await asyncio.sleep(0.05)
        raise AssertionError(f"Still waiting, with this on screen:\n{self.text}")

    async def see(self, text):
        await self.until(lambda: text in self.text)


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size, notifications=True) as pilot:
        await pilot.pause()
        yield Driver(pilot)


def playing(*arguments, size=(80, 24), **options):
    Path("game.camel").write_text(record(*arguments, **options), encoding="utf-8")
    return running(CamelApp(try_to_open(Path("game.camel"))), size)
