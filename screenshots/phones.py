"""Makes phones.png from the real page: `python screenshots/phones.py`. It needs Chromium."""

import asyncio
import base64
import os
import shutil
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from camel_tui.game import Seat, Setup
from camel_tui.room import Room
from camel_tui.storage.saves import fresh_path
from camel_tui.storage.session import SaveFile, Session
from camel_tui.web.hosting import Hosting, stopped_serving

SIZE = {"width": 360, "height": 640}
MOVES = "winner blue, roll, roll, +6, bet blue, bet green, roll, loser purple"
FRAME = "margin: 6px; border: 8px solid #2b221a; border-radius: 26px; width: 360px"


async def main():
    game = Setup(("Maria", "Sam", "Ines", "Tom"), seed="5").start()
    room = Room(Session(game, SaveFile(fresh_path())), Hosting)
    room.lobby.invite("127.0.0.1:0")
    shots = []

    def play(move):
        Seat(game, game.table.turn).enter(move)

    async def snap(scheme):
        await page.emulate_media(color_scheme=scheme)
        await asyncio.sleep(0.5)
        shots.append(base64.b64encode(await page.screenshot()).decode())

    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = await browser.new_page(viewport=SIZE, device_scale_factor=2, reduced_motion="reduce")
        await page.goto(room.lobby.url())
        await snap("dark")
        for move in MOVES.split(", "):
            play(move)
        room.lobby.free(0)
        await page.get_by_role("button", name="Maria").click()
        await snap("light")
        await page.get_by_role("button", name="card").click()
        await page.get_by_role("radio", name="purple").click()
        await snap("dark")
        while game.table.leg == 1:
            play("roll")
        await snap("light")

        sheet = await browser.new_page(device_scale_factor=1.25)
        frames = "".join(f'<img style="{FRAME}" src="data:image/png;base64,{it}">' for it in shots)
        await sheet.set_content(f'<main style="display: flex; width: max-content">{frames}</main>')
        target = Path(__file__).with_suffix(".png")
        await sheet.locator("main").screenshot(path=target, omit_background=True)
    room.close()
    await stopped_serving()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CAMEL_TUI_HOME"] = home
        asyncio.run(main())
