"""Chromium in place of a phone."""

import shutil
from contextlib import asynccontextmanager

import pytest

playwright = pytest.importorskip(
    "playwright.async_api", reason="the phones' page is not tried: pip install '.[browser]'"
)
CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "chrome"])), None)
needs_chromium = pytest.mark.skipif(
    not CHROMIUM, reason="the phones' page is not tried: no Chromium"
)

# Chromium would spend a second on the address bar of each window, and look for televisions.
UNUSED = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,MediaRouter,OptimizationHints"
FLAGS = ["--disable-gpu", f"--disable-features={UNUSED}"]

expect = playwright.expect
expect.set_options(timeout=30_000)


class Phone:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def join(self, invitation, name):
        await self.page.goto(invitation)
        await self.button(name).tap()
        await expect(self["#mine .card"].first).to_be_visible()

    async def see(self, text, within="body"):
        await expect(self[within]).to_contain_text(text, use_inner_text=True)

    async def play(self, action, *rest):
        await self.button(action).tap()
        for choice in rest[:-1]:
            await self.page.get_by_role("radio", name=choice, exact=True).tap()
        await self.button(rest[-1]).tap()

    async def resize(self, width, height):
        await self.page.set_viewport_size({"width": width, "height": height})

    async def drop(self, path):
        """Fails every request for this path, until `mend` is called."""
        await self.page.route(f"**/{path}", lambda route: route.abort())

    async def mend(self):
        await self.page.unroute_all()


@asynccontextmanager
async def phones(count):
    """Opens the phones. Fails on any script error, or anything that the content policy blocks."""
    errors, opened = [], []
    async with playwright.async_playwright() as driver:
        browser = await driver.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        for _ in range(count):
            context = await browser.new_context(
                viewport={"width": 360, "height": 640}, has_touch=True, reduced_motion="reduce"
            )
            context.on("weberror", lambda it: errors.append(it.error))
            context.on("console", lambda it: "Policy" in it.text and errors.append(it.text))
            opened.append(Phone(await context.new_page()))
        yield opened
        await browser.close()
    assert not errors
