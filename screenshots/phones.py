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

UPRIGHT, SIDEWAYS, TELEVISION = (360, 640), (640, 340), (1280, 720)
MOVES = "winner blue, roll, roll, +6, bet blue, bet green, roll, loser purple"
SHEET = "display: flex; flex-wrap: wrap; align-items: center; width: 1552px"
FRAME = "margin: 6px; border: 8px solid #2b221a; border-radius: 26px"


async def main():
    game = Setup(("Maria", "Sam", "Ines", "Tom"), seed="5").start()
    room = Room(Session(game, SaveFile(fresh_path())), Hosting)
    room.lobby.invite("127.0.0.1:0")
    room.lobby.allow_hints(True)
    phones = []

    def play(move):
        Seat(game, game.table.turn).enter(move)

    def play_on():
        """Every third move is a bet on the leader, and the others are rolls."""
        leader = game.table.position.ranking[0]
        bets = len(game.table.moves) % 3 == 1 and game.table.tickets_left()[leader]
        play(f"bet {leader}" if bets else "roll")

    async def snap(page, size, scheme, shown_width=None):
        await page.set_viewport_size({"width": size[0], "height": size[1]})
        await page.emulate_media(color_scheme=scheme)
        await asyncio.sleep(1)
        data = base64.b64encode(await page.screenshot()).decode()
        style = f"{FRAME}; width: {shown_width or size[0]}px"
        return f'<img style="{style}" src="data:image/png;base64,{data}">'

    async with async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"))
        context = await browser.new_context(device_scale_factor=2, reduced_motion="reduce")
        context.set_default_timeout(300_000)
        phone, board = await context.new_page(), await context.new_page()
        await phone.goto(room.lobby.url())
        phones.append(await snap(phone, UPRIGHT, "dark"))
        await phone.get_by_role("button", name="Maria").click()
        await phone.wait_for_selector("#mine .card")
        for move in MOVES.split(", "):
            play(move)

        await board.goto(f"{room.lobby.url()}#watch")
        await board.wait_for_selector(".standing:has-text('%')")
        television = await snap(board, TELEVISION, "dark", 856)
        await board.close()
        await phone.get_by_role("button", name="bet").click()
        await phone.get_by_role("radio", name="green").click()
        phones.append(await snap(phone, UPRIGHT, "light"))
        await phone.get_by_role("button", name="card").click()
        await phone.get_by_role("radio", name="purple").click()
        sideways = await snap(phone, SIDEWAYS, "light")

        while game.table.leg == 1:
            play("roll")
        phones.append(await snap(phone, UPRIGHT, "dark"))
        while not game.table.over:
            play_on()
        await phone.wait_for_selector(".race")
        await phone.eval_on_selector(".race", "it => it.scrollIntoView(false)")
        phones.append(await snap(phone, UPRIGHT, "light"))

        sheet = await browser.new_page(device_scale_factor=1.25)
        frames = "".join([*phones, sideways, television])
        await sheet.set_content(f'<main style="{SHEET}">{frames}</main>')
        target = Path(__file__).with_suffix(".png")
        await sheet.locator("main").screenshot(path=target, omit_background=True)
    room.close()
    await stopped_serving()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["CAMEL_TUI_HOME"] = home
        asyncio.run(main())
