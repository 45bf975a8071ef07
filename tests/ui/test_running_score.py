"""A group's running score, and the podium that shows it."""

import os
import re
import time

from camel_tui.archive.evening import running_score
from camel_tui.storage.session import open_game
from tests.support import LAST_STRETCH, save_game
from tests.ui.driver import playing

FIRST_SEAT_WINS = "br;r1"  # by 8 coins to 4


def saved(name, hours_ago, players="Ann, Bo", moves=FIRST_SEAT_WINS):
    when = time.time() - hours_ago * 3600
    os.utime(path := save_game(name, moves, players), (when, when))
    return path


def test_it_counts_the_same_names_in_any_seats_as_far_back_as_a_long_break():
    first = saved("yesterday", 20)
    saved("afternoon", 9)
    second = saved("evening", 4, "bo, ANN")
    saved("with a third", 3, "Ann, Bo, Cy")
    saved("unfinished", 2, moves="br")
    assert running_score(open_game(saved("night", 0))) == (3, [2, 1], [20, 16])
    assert running_score(open_game(second)) == (2, [1, 1], [12, 12])
    assert running_score(open_game(first)) is None


async def test_a_rematch_counts_wherever_the_first_game_is_saved():
    async with playing(FIRST_SEAT_WINS, "Ann, Bo", LAST_STRETCH) as ui:
        await ui.see("rematch")
        assert "total" not in ui.text
        await ui.type("r")
        while "to move" not in ui.text or len(ui.app.screen_stack) > 2:
            await ui.press("enter")
        await ui.type(f"setup {LAST_STRETCH};turn Ann;{FIRST_SEAT_WINS};;")
        await ui.see("Ann leads after 2 games, with 2 wins and 16 coins")
        assert re.search(r"Bo .*│ +0 +8", ui.text)
