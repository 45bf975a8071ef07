"""Follows the worked example at the head of each players' page, as its reader would."""

import re
import shlex

import pytest

from camel_tui.cli import dashboard, main, play
from camel_tui.room import bot_clock
from tests.support import ROOT
from tests.ui.driver import running
from tests.web.party import client

PAGES = sorted((ROOT / "docs/players").glob("*.md"))


def app_for(command, monkeypatch):
    for module in (dashboard, play):
        monkeypatch.setattr(module, "require_terminal", lambda _: None)
    monkeypatch.setattr(dashboard, "run_app", (apps := []).append)
    assert main(shlex.split(command)[1:]) == 0
    return apps[0]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
async def test_the_example(page, monkeypatch):
    monkeypatch.setattr(bot_clock, "PAUSE", 0.01)
    example = page.read_text("utf-8").split("## An example")[1].split("\n## ")[0]
    (command,) = re.findall(r"```sh\n(.*)\n```", example)
    _, *steps = re.findall(r"^\| (.+) \| (.+) \|$", example, re.MULTILINE)
    assert len(steps) >= 4
    async with running(app_for(command, monkeypatch), (120, 36)) as ui, client() as phone:
        for step, shown in steps:
            for verb, text in re.findall(r"(type|press) `(.+?)`", step):
                key = text.lower().replace("esc", "escape")
                await (ui.type(f"{text};") if verb == "type" else ui.press(key))
            if name := re.match(r"let (\w+) scan", step):
                seat = await phone.take(ui.app.room.lobby.url(), name[1])
            elif move := re.match(r"let \w+ (.+)", step):
                await phone.move(seat, move[1])
            await ui.until(lambda shown=shown: shown in words_on(ui.text))


def words_on(screen):
    """The screen's words on one line, so that a sentence can be found across a dialog's rows."""
    return " ".join(screen.replace("│", " ").split())
