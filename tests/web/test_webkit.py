"""The page in WebKit, which is Safari's engine.

On Debian: `apt install webkit2gtk-driver xvfb xauth`, and then `xvfb-run pytest` this file.
"""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import saved

NOT_TRIED = "the phones' page is not tried in WebKit: see tests/web/test_webkit.py"
DRIVER = shutil.which("WebKitWebDriver")
if not DRIVER or "DISPLAY" not in os.environ:
    pytest.skip(NOT_TRIED, allow_module_level=True)
webdriver = pytest.importorskip("selenium.webdriver", reason=NOT_TRIED)


class Safari:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        """Waits for a condition, retrying if a redraw removes an element before it is used."""
        from selenium.common import WebDriverException
        from selenium.webdriver.support.wait import WebDriverWait

        return WebDriverWait(self.driver, 120, 0.05, [WebDriverException]).until(condition)

    def text(self, selector):
        found = self.until(lambda it: [it.find_element("css selector", selector)])
        return found[0].get_property("textContent")

    def tap(self, selector):
        """A real click, which fails unless the element is in sight and on top."""
        self.until(lambda it: it.find_element("css selector", selector).click() or True)

    def play(self, action, choice=None):
        self.tap(f"#actions [aria-disabled=false]:has([href='#{action}'])")
        if choice:
            self.tap(f".choices [aria-label='{choice}']")
        self.tap("#sheet .primary")


@pytest.fixture
def safari(monkeypatch):
    monkeypatch.setenv("WEBKIT_DISABLE_DMABUF_RENDERER", "1")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    options.page_load_strategy = "none"  # or it would wait for the end of the page's stream
    with webdriver.WebKitGTK(options, webdriver.WebKitGTKService(DRIVER)) as driver:
        yield Safari(driver)


@pytest.fixture
def invitation():
    play = ["play", "Ann", "roller", "roller", "--seed", "9", "--save-file", "game.camel"]
    command = [
        sys.executable,
        "-m",
        "camel_tui",
        *play,
        "--host",
        "127.0.0.1:0",
        "--plain",
        "--json",
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as host:
        host.stdin.write(b"invite hints on\n")
        host.stdin.flush()
        yield json.loads(host.stdout.readline())["invite"]
        host.kill()


def test_a_whole_game(safari, invitation):
    safari.driver.set_window_size(450, 760)
    safari.driver.get(invitation)
    safari.tap("#names .primary")
    safari.until(lambda _: "%" in safari.text("#brief-odds"))
    safari.play("card", "purple")
    safari.play("bet", "red")
    safari.driver.set_window_size(640, 360)
    safari.play("booster", "tile 9")

    next_tap = (
        "#results[open] .podium, #dialog[open] > :enabled, body:not(:has(dialog[open])) "
        ":is(#sheet .primary, #actions :first-child[aria-disabled=false][aria-expanded=false])"
    )
    while not safari.driver.find_elements("css selector", "#results[open]"):
        safari.tap(next_tap)

    end = saved(Path("game.camel"))
    assert end.settled
    assert end.names[end.leaders[0]] in safari.text(".podium .place-1")
    assert "Ann" in safari.text(".pile li:has(.card.purple)")
    assert "it cost" in safari.text(".costliest li")
