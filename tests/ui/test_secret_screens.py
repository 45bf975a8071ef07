"""The twins of `test_secrets`, on every screen that shows a game."""

import os

import pytest
from textual import events

from camel_tui.analysis import adviser
from camel_tui.storage import settings
from camel_tui.storage.saves import games_folder
from camel_tui.ui import jobs
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.screens import game_screen
from tests.test_secrets import FRIENDS, TWO_AND_A_BOT, twins
from tests.ui.driver import running

NEAR_THE_END = "1:r 3:b,y,p 9:k,w 16:g"
TOUR = [
    *("", "insert 1 Bo: lr", "<escape>", "pile loser Bo red", "<enter>", "<ctrl+z>"),
    *("turn Bo;", "print;", "<escape>", "<f7>", "r", "<escape>", "<escape>"),
    *("<f3>", "i", "Bo: lr", "<escape>", "<escape>", "delete 6;", "y"),
    *("<f4>", "<up>", "Bo red;", "<paste>", "<enter>", "<f5>", "g1;;"),
]


async def screens(text, hidden):
    games_folder().mkdir(parents=True, exist_ok=True)
    (save := games_folder() / "game.camel").write_text(text)
    settings.remember({"hidden": hidden})
    seen = []
    async with running(CamelApp(try_to_open(save))) as ui:
        for keys in TOUR:
            os.utime(save, (10**9, 10**9))
            if keys == "<paste>":
                ui.app.post_message(events.Paste("Bo: lr\nBo: lg"))
            elif keys.startswith("<"):
                ui.app.post_message(events.Key(keys[1:-1], None))
            else:
                ui.send(keys)
            await ui.rest()
            seen.append(ui.text)
    return seen


@pytest.mark.parametrize("company", [TWO_AND_A_BOT, FRIENDS])
async def test_the_screens(company, monkeypatch):
    analysed, analyse = [], jobs.analyse
    monkeypatch.setattr(game_screen, "BOT_PAUSE", 600)
    monkeypatch.setattr(adviser, "advise_live", lambda view: [adviser.advise(view, 0)])
    monkeypatch.setattr(jobs, "analyse", lambda view: analysed.append(view) or analyse(view))
    one, other = [await screens(text, company.hidden) for text in twins(company, NEAR_THE_END)]
    for keys, *pair in zip(TOUR, one, other, strict=True):
        assert pair[0] == pair[1], keys
    assert analysed[: len(analysed) // 2] == analysed[len(analysed) // 2 :]
    for title in ("The table", "Review", "Mend a move", "Deal again", "Play these", "Turn up"):
        assert any(title in text for text in one), title
