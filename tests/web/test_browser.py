"""The page in Chromium, at a phone's size."""

import asyncio
import json
import shutil
import subprocess
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from aiohttp import web

from tests.support import record, saved
from tests.web.party import refereed, serving

playwright = pytest.importorskip(
    "playwright.async_api", reason="the phones' page is not tried: pip install '.[browser]'"
)
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the phones' page is not tried: no Chromium")

expect = playwright.expect
expect.set_options(timeout=30_000)

MARKUP = "<img src=x>&amp;"  # a player's name


class Phone:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def join(self, invitation, name):
        await self.page.goto(invitation)
        await self.button(name).tap()
        await expect(self.page.locator("#dock")).to_be_visible()

    async def see(self, text):
        await expect(self.page.locator("body")).to_contain_text(text, use_inner_text=True)

    async def play(self, action, *rest):
        await self.button(action).tap()
        for choice in rest[:-1]:
            await self.page.get_by_role("radio", name=choice, exact=True).tap()
        await self.button(rest[-1]).tap()


@asynccontextmanager
async def phones(count):
    """Fails on any error of a script, and on anything that the content policy blocks."""
    errors, opened = [], []
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu"])
        for _ in range(count):
            page = await browser.new_page(
                viewport={"width": 360, "height": 640}, has_touch=True, reduced_motion="reduce"
            )
            page.on("pageerror", errors.append)
            page.on("console", lambda it: "Policy" in it.text and errors.append(it.text))
            opened.append(Phone(page))
        yield opened
        await browser.close()
    assert not errors


@asynccontextmanager
async def hosting():
    """The real program, until it is killed. Its dice make a short race with a long last leg."""
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "camel_tui", "play", "Ann", MARKUP, "roller", "--seed", "9"),
        *("--host", "127.0.0.1:0", "--save-file", "game.camel", "--plain", "--json"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
    )
    try:
        yield json.loads(await process.stdout.readline())["invite"]
    finally:
        process.kill()
        await process.communicate()


async def test_a_whole_game_with_a_reload_and_a_restart_of_the_host():
    async with phones(2) as (ann, bo):
        async with hosting() as invitation:
            await ann.join(invitation, "Ann")
            await bo.join(invitation, MARKUP)
            await ann.play("card", "purple", "Play purple to win")
            await bo.see("Ann plays a card on the winner pile")
            await bo.play("booster", "tile 9", "Lay −1 on tile 9")
            await ann.page.reload()
            await expect(ann.page.locator(".down").get_by_label("purple card")).to_be_visible()
            await ann.play("bet", "red", "Take the red 5 ticket")
            await bo.see(f"Your turn, {MARKUP}")
        await expect(bo.page.locator("#cut-off")).to_be_visible()
        await expect(bo.button("roll")).to_be_disabled()

        async with hosting():
            await expect(bo.page.locator("#cut-off")).to_be_hidden()
            payouts = await asyncio.gather(roll_to_the_finish(ann), roll_to_the_finish(bo))
            end = saved(Path("game.camel"))
            assert payouts == [end.leg - 1] * 2
            for phone in (ann, bo):
                podium = phone.page.locator(".podium .place-1").first
                await expect(podium).to_contain_text(end.names[end.leaders[0]])
                await expect(phone.page.get_by_role("img", name="purple card")).to_be_visible()
                await expect(phone.page.locator(".costliest li")).to_have_count(3, timeout=120_000)
                assert await phone.page.locator("img").count() == 0
                assert await phone.page.evaluate("document.documentElement.scrollWidth") == 360


async def roll_to_the_finish(phone):
    """Returns how many payouts came up. One may come up between any two taps."""
    page, payouts = phone.page, 0
    next_tap = page.locator(
        "dialog[open] > button, body:not(:has(dialog[open])) :is(#finish:not([hidden]), "
        "#sheet .primary, #actions :first-child[aria-disabled=false][aria-expanded=false])"
    )
    while True:
        text = await next_tap.first.text_content()
        if "pile" in text:
            return payouts
        payouts += text == "Back to the race"
        await phone.button(text).tap()


async def test_stray_taps_the_keyboard_and_a_freed_seat():
    async with phones(1) as (ann,), serving(refereed(settings="allies on;takebacks on")) as party:
        await ann.join(party.url, "Ann")
        for x in range(36, 360, 72):
            for y in (500, 545, 605):
                await ann.page.touchscreen.tap(x, y)
                await ann.page.touchscreen.tap(x, y)
                await ann.page.keyboard.press("Escape")
        assert party.game.table.turn == 0

        await ann.button("roll").tap()
        party.enter("coins Bo 7")  # a move is begun on one table, and cannot be ended on another
        await expect(ann.button("Roll a die")).to_be_hidden()

        for key in ("5", "Tab", "ArrowRight", "Tab", "Enter"):
            await ann.page.keyboard.press(key)
        await expect(ann.page.get_by_role("status")).to_have_text("Ann allies with Cy. Bo to move")

        await ann.button("Rules and your seat").tap()
        await ann.see("The aim")
        party.lobby.free("Ann")
        await ann.page.get_by_role("link", name="Choose a seat").tap()
        await ann.button("Ann").tap()
        await ann.see("Ann allies with Cy")


async def test_an_onlooker_whose_stream_goes_silent_catches_up(monkeypatch):
    """As when a phone has slept: nothing more comes, and no error either."""
    write, dead, asleep = web.StreamResponse.write, [], False

    async def write_unless_dead(response, data):
        dead.extend([response] * asleep)
        if not any(it is response for it in dead):
            await write(response, data)

    monkeypatch.setattr(web.StreamResponse, "write", write_unless_dead)
    async with phones(1) as (phone,), serving(record("me Ann;wr")) as party:
        await phone.page.goto(party.url)
        await expect(phone.page.locator("#odds")).to_contain_text("36%")
        await expect(phone.page.locator("#dock")).to_be_hidden()
        asleep = True
        party.enter("r3")
        await expect(phone.page.locator("#cut-off")).to_be_visible()
        asleep = False
        await phone.see("Bo rolls red 3")
        await expect(phone.page.locator("#cut-off")).to_be_hidden()
