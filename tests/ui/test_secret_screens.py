"""The twin games of `test_secrets`, on every screen that shows a game."""

import os

import pytest
from textual import events

from camel_tui.analysis import adviser
from camel_tui.room import bot_clock
from camel_tui.storage.saves import games_folder
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.jobs import game as jobs
from tests.support import write_settings
from tests.test_secrets import ALONE, FRIENDS, TWO_AND_A_BOT, on_the_computer, twins
from tests.ui.driver import running

NEAR_THE_END = "1:r 3:b,y,p 9:k,w 16:g"
TOUR = [
    *("", "insert 1 Bo: lr", "<escape>", "pile loser Bo red", "<enter>", "<ctrl+z>"),
    *("turn Bo;", "print;", "<escape>", "<f7>", "r", "<escape>", "<escape>"),
    *("<f3>", "i", "Bo: lr", "<escape>", "<escape>", "delete 6;", "y"),
    *("<f4>", "<up>", "Bo red;", "<paste>", "<enter>", "<f5>", "g1;;"),
]


@pytest.fixture
def look_the_same(monkeypatch):
    """Takes both twin games through the same screens, and returns all that was shown."""
    monkeypatch.setattr(bot_clock, "PAUSE", 600)

    async def screens(text, tour, remembered):
        games_folder().mkdir(parents=True, exist_ok=True)
        (save := games_folder() / "game.camel").write_text(text)
        write_settings(remembered)
        seen = []
        async with running(CamelApp(try_to_open(save))) as ui:
            for keys in tour:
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

    async def check(texts, tour, **remembered):
        one, other = [await screens(text, tour, remembered) for text in texts]
        for keys, *pair in zip(tour, one, other, strict=True):
            assert pair[0] == pair[1], keys
        return "\n".join(one)

    return check


@pytest.mark.parametrize("company", [TWO_AND_A_BOT, FRIENDS])
async def test_the_screens(company, look_the_same, monkeypatch):
    analysed, analyse = [], jobs.analyse
    monkeypatch.setattr(adviser, "advise_live", lambda view: [adviser.advise(view, 0)])
    monkeypatch.setattr(jobs, "analyse", lambda view: analysed.append(view) or analyse(view))
    seen = await look_the_same(twins(company, NEAR_THE_END), TOUR, hidden=company.hidden)
    assert analysed[: len(analysed) // 2] == analysed[len(analysed) // 2 :]
    for title in ("The table", "Review", "Fix a move", "Deal again", "Play these", "Turn up"):
        assert title in seen


async def test_the_tutor_a_review_and_my_own_puzzles(look_the_same):
    tour = "br;", "h", "h", "<escape>", "review;", "e;", "r", "answer;", ";s", "<escape>"
    tour += "<escape>", "puzzles;", "mine;", "odds;"
    games = map(on_the_computer, twins(ALONE, NEAR_THE_END))
    seen = await look_the_same(games, tour, tutor=True, guide=False)
    for words in ("Think again", "of everyone", "The best move is", "Skill and", "own mistake"):
        assert words in seen
