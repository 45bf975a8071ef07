"""What the table's screen says, and what it leaves out."""

import re
from pathlib import Path

import pytest

from camel_tui.analysis import adviser
from camel_tui.room import bot_clock
from camel_tui.rules.style import NAMED
from camel_tui.storage.settings import settings
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.widgets import advice_card
from tests.support import ANN_ERRS, OPENING, record, save_game, state
from tests.test_recommendation import NECK_AND_NECK, RED_IS_AWAY
from tests.test_secrets import on_the_computer
from tests.ui.driver import playing, running

NAMES = ["Ann", "Bo", "Cy", "Diana", "Edward", "Flo", "Gus", "Hal"]
SIZES = [(80, 24), (120, 36)]
NO_CARDS = ";".join(f"Ann: {card}" for card in ("wr", "lb", "lg", "ly", "lp"))


def on_computer(*arguments, size=(80, 24), **options):
    settings.guide = False
    Path("game.camel").write_text(on_the_computer(record(*arguments, **options)))
    return running(CamelApp(try_to_open(Path("game.camel"))), size)


@pytest.mark.parametrize("size", SIZES)
async def test_one_recommendation_and_one_measure_until_details_are_asked_for(size):
    async with playing(f"me Ann;{NO_CARDS};turn Ann", setup=RED_IS_AWAY, size=size) as ui:
        await ui.rest()
        assert re.search("Take the red 5 +clear", ui.text) and "ev  cost" in ui.text
        assert "extra" not in ui.text
        assert 5 <= len(re.findall(r"(F\d+|\^\w) [a-z]", ui.text.splitlines()[-1])) <= 6
        folded = len(ui.app.screen._board.moves.moves)
        await ui.type("details;")
        await ui.rest()
        assert "ev  wins  cost" in ui.text and "extra" in ui.text and settings.details
        assert len(ui.app.screen._board.moves.moves) > folded


@pytest.mark.parametrize("size", SIZES)
async def test_on_a_rivals_turn_my_plan_shows_and_their_list_is_a_key_away(size):
    async with playing(f"me Ann;{NO_CARDS}", setup=RED_IS_AWAY, size=size) as ui:
        await ui.rest()
        assert "The red 5" in ui.text and "ake the red 5" not in ui.text
        await ui.press("down")
        assert "will probably" not in ui.text and "Bo's moves ─" in ui.text
        await ui.press("escape")
        assert "will probably" in ui.text
        await ui.type("br;br;")
        await ui.rest()
        assert "red 5" not in ui.text and "on your turn" in ui.text


@pytest.mark.parametrize("move", ["lay a +1 booster on 15", f"ally with {'W' * 24}"])
async def test_a_long_plan_keeps_its_mark_in_the_smallest_window(move, monkeypatch):
    monkeypatch.setattr(advice_card, "instruction", lambda *_: move)
    async with playing(f"me Ann;{NO_CARDS}", setup=RED_IS_AWAY) as ui:
        await ui.rest()
        assert re.search(rf"{re.escape(move[1:22])}\S* +clear  ─", ui.text)


@pytest.mark.parametrize("seats", [4, 5, 6, 7, 8])
@pytest.mark.parametrize("screen", [playing, on_computer])
async def test_the_smallest_window_shows_every_move_since_my_last_turn(seats, screen):
    moves = ["bb", "bg", "by", "bp", "br", "bb", "bg", "by"][:seats]
    async with screen(";".join(moves), ", ".join(NAMES[:seats])) as ui:
        for name, (_, colour) in zip(NAMES[1:], moves[1:], strict=False):
            assert re.search(rf"{name} +(bet )?{colour.upper()}[53]", ui.text), name


async def test_a_roll_that_wrecks_my_ticket_is_told():
    async with playing("me Ann;bb", setup=NECK_AND_NECK) as ui:
        await ui.type("r3;")
        await ui.see("The roll of red 3 wrecked your blue 5.")


async def test_a_refusal_leads_to_the_conflicting_move_and_fix_to_the_editor():
    async with playing("bb;r2;bg") as ui:
        await ui.type("r1;")
        await ui.see("(move 2, Bo: roll red 2)")
        await ui.press("f3", "c")
        await ui.type("g2;;")
        assert ui.saved == state("bb;g2;bg;r1")
        for words in ("fix;e", "edit;", "mend;e"):
            await ui.type(words)
            await ui.see("Make the screen match the table")
            await ui.press("escape")


async def test_my_own_card_is_asked_for_and_a_rivals_is_not():
    async with playing("me Ann", "Ann, Bo") as ui:
        await ui.type("l;")
        await ui.see("Which card did you play?")
        await ui.type("pw;w;?")
        played = [card[:3] for card in ui.saved.cards]
        assert played == [(0, "loser", "purple"), (1, "winner", None), (0, "winner", None)]


@pytest.mark.parametrize(
    ("setup", "keys", "played"),
    [
        (OPENING, "4Lp", [("loser", "purple")]),
        (OPENING, "4p", []),
        (OPENING, "4wxp", []),
        ("1:b,g,o,y,w edition:1", "4wg", [("winner", "green")]),
        ("1:b,g,o,y,w edition:1", "4lw", [("loser", "white")]),
    ],
)
async def test_among_friends_a_card_goes_on_no_pile_but_the_one_that_was_named(setup, keys, played):
    async with on_computer("", "Ann, Bo", setup) as ui:
        await ui.type(keys)
        assert [card[1:3] for card in ui.saved.cards] == played


async def test_a_legs_payout_adds_up_with_a_booster():
    async with playing("+5;b3;g1;y1;p1") as ui:
        assert "+5" not in ui.text
        await ui.type("r1;")
        assert re.search(r"had booster +bets rolls +now\s+.*\n.*Ann +3 +\+1 +· +\+1 +5", ui.text)


async def test_an_action_that_this_game_lacks_is_not_offered(monkeypatch):
    monkeypatch.setattr(bot_clock, "PAUSE", 600)
    async with on_computer("bot Ann roller") as ui:
        assert "4 Card" in ui.text and "Ally" not in ui.text


async def test_no_panel_is_drawn_empty():
    async with playing(size=(120, 36)) as ui:
        await ui.press("f2")
        assert "Tickets on offer" in ui.text and not re.search("Odds|History", ui.text)


@pytest.mark.parametrize(("seats", "size"), [(4, SIZES[0]), (8, SIZES[0]), (8, SIZES[1])])
async def test_what_is_read_of_a_rival_shows_at_every_size(seats, size, monkeypatch):
    monkeypatch.setattr(adviser, "tags", lambda styles: [["always backs the leader"]] * len(styles))
    async with playing("me Ann;bb;bg;turn Bo", ", ".join(NAMES[:seats]), size=size) as ui:
        await ui.rest()
        assert re.search(r"Bo .*(\n.{40}│  )?always backs the leader", ui.text)


async def test_the_real_tables_form_asks_who_i_am_and_for_the_start():
    async with running(CamelApp()) as ui:
        await ui.type("2Ann, Bo, Cy;c;;")
        await ui.see("Place the camels as they stand on your table")
        assert ui.app.session is None
        await ui.press("enter", *["down"] * 5, "right")
        await ui.see("style: casual")
        await ui.press("enter", "enter")
        assert (ui.saved.me, ui.saved.players[0].style) == (2, NAMED["casual"])


async def test_the_play_form_takes_a_friends_style():
    async with running(CamelApp()) as ui:
        await ui.press("1", *"Al", "down", *"Bo", "tab", "tab", "right", "right", "enter")
        assert ui.saved.players[1].style == NAMED["sharp"]


async def test_the_play_form_offers_the_level_that_fits():
    save_game("last week", ANN_ERRS)
    async with running(CamelApp()) as ui:
        await ui.press("1", "ctrl+u", *"Ann")
        await ui.see("suits Ann")
        level = re.search(r"(\w+) +suits Ann", ui.text)[1]
        await ui.press("f2", "enter")
        assert [it.bot for it in ui.saved.players] == [None, level, level, level]


async def test_a_bots_style_shows_in_play_without_the_advice():
    async with on_computer("me Ann;bot Bo leader", "Ann, Bo") as ui:
        await ui.see("always backs the leader")
        assert "wins" not in ui.text
