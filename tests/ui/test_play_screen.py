"""From the front door to the podium, in a game on the computer."""

import re
from pathlib import Path

import pytest

from camel_tui.game.dice import Dice
from camel_tui.notation.positions import format_position, parse_position
from camel_tui.room import bot_clock
from camel_tui.rules.entries import SetPosition
from camel_tui.storage.settings import last_players, settings
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.widgets import hand
from tests.support import coins, record, write_settings
from tests.test_secrets import ALONE, FRIENDS, on_the_computer, twins
from tests.ui.driver import playing, running

ONE_ROLL_TO_GO = "16:r,b,y,g,p 9:k 10:w rolled:grey"


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(bot_clock, "PAUSE", 0.01)
    settings.motion = False


async def keys(ui, *names):
    await ui.press(*names)
    await ui.rest()


async def click(ui, text):
    """Clicks near the end of the text, and waits for the result."""
    await ui.click(text, at=len(text) - 2)
    await ui.rest()


async def test_a_first_timer_rolls_in_three_keys_and_is_guided_on():
    async with running(CamelApp()) as ui:
        await keys(ui, "enter", "enter", "enter")
        await ui.see("Press 2.")
        assert ui.app.screen.seat.steps[0].after.players[0].pyramid_tickets == 1
        assert "\nallies off\n" in ui.app.session.game.text


async def test_friends_play_to_the_podium_by_mouse_and_are_remembered(monkeypatch):
    start = SetPosition(parse_position(ONE_ROLL_TO_GO))
    monkeypatch.setattr(Dice, "throw_start", lambda *_: start)
    seats = [["Ann", "none"], ["Bo", "none"], ["Leader", "leader"]]
    kept = {"seats": seats, "me": None, "edition": 2, "allies": True}
    write_settings({"last players on the computer": kept})
    async with running(CamelApp()) as ui:
        for text in ("against bots", "Start", "4 Card", "yellow    purple", "3 Booster", "11  12 "):
            await click(ui, text)
        await ui.see("Your turn, Ann")
        for text in ("2 Bet", "green   on", "5 Ally", "1 Ann", "Your turn, Ann", "1 Roll"):
            await click(ui, text)
        await click(ui, "turn the cards up")
        await ui.see("rematch")
        ann, bo, _ = ui.saved.last_leg.players
        assert (ann.tickets, bo.booster, bo.ally) == ((("green", 5),), 12, 0)
        assert ui.saved.cards[0][:3] == (0, "winner", "purple")


async def test_a_name_typed_over_a_bot_seats_a_person():
    async with running(CamelApp()) as ui:
        await keys(ui, "1", *"Al", "down", *"Bo", "enter")
        seats = [(player.name, player.bot) for player in ui.saved.players]
        assert seats == [("Al", None), ("Bo", None), ("Dusty", "easy"), ("Sultan", "medium")]


async def screens(text, tour):
    Path("game.camel").write_text(text)
    async with running(CamelApp(try_to_open(Path("game.camel")))) as ui:
        seen = []
        for step in tour:
            await keys(ui, *step.split())
            seen.append(ui.text)
        return seen


@pytest.mark.parametrize("company", [ALONE, FRIENDS])
async def test_the_twins_look_the_same(company, monkeypatch):
    monkeypatch.setattr(bot_clock, "PAUSE", 600)
    settings.advice = company is FRIENDS  # friends still get none unasked
    tour = ["space", "2 b", "4", "escape", "l r", "escape f6", "ctrl+z"][
        : 4 if company is ALONE else 7
    ]
    one, other = [await screens(on_the_computer(text), tour) for text in twins(company)]
    assert one == other
    assert ("Play a card" in one[2]) == (company is FRIENDS)


async def test_a_card_is_chosen_or_typed_without_its_colour_showing():
    text = on_the_computer(record("", "Ann, Bo"))
    red, green = [
        await screens(text, [f"4 down {it}", f"w {it}", "enter", f"4 w {it}"]) for it in "rg"
    ]
    assert red == green
    assert "Ann has already played that card" in red[-1]


@pytest.mark.parametrize("typed", ["{} winner", "bet winner {}", "Ann plays loser {}", "winer {}"])
async def test_a_card_in_any_spelling_shows_not_even_the_length_of_its_colour(typed):
    text = on_the_computer(record("", "Ann, Bo"))
    red, purple = [
        await screens(text, [" ".join(typed.format(it)).replace("   ", " space "), "enter"])
        for it in ("red", "purple")
    ]
    assert red == purple


async def test_a_card_whose_colour_has_been_on_screen_is_not_played():
    Path("game.camel").write_text(on_the_computer(record("", "Ann, Bo")))
    async with running(CamelApp(try_to_open(Path("game.camel")))) as ui:
        await ui.type("bet red")
        await ui.see("Ann takes the red 5 ticket")
        await ui.type(" to win the race;")
        await ui.see("its colour showed")
        await ui.type("4lp")
        assert [card[:3] for card in ui.saved.cards] == [(0, "loser", "purple")]


async def test_a_hand_shows_only_while_its_owner_looks(monkeypatch):
    monkeypatch.setattr(hand, "GLANCE", 600)
    text = on_the_computer(record("wr;lg", "Ann, Bo"))
    before, looking, passed = await screens(text, ["", "space", "1"])
    assert ["winner R" in it for it in (before, looking, passed)] == [False, True, False]
    assert "loser G" not in passed


async def test_a_real_tables_start_is_placed_on_the_track_and_its_players_are_remembered():
    async with running(CamelApp()) as ui:
        await click(ui, "Follow a real table")
        await ui.type("Ann, Bo, Cy, Di, Ed")
        await keys(ui, "f4", *"bgr", "right", *"yp", "left", "left", *"kw", "enter", "enter")
        assert format_position(ui.saved.position) == (
            "1:blue,green,red 2:yellow,purple 16:black,white"
        )
        assert not ui.saved.allies
    assert last_players(on_computer=False).names == ("Ann", "Bo", "Cy", "Di", "Ed")


async def test_the_drill_opens_in_the_games_edition():
    async with playing() as ui:
        await keys(ui, "f9")
        assert "Second edition" in ui.text


async def test_nothing_tells_the_result_before_the_podium_which_leads_to_the_front_door():
    Path("game.camel").write_text(on_the_computer(record("wp;lp", "Ann, Bo", ONE_ROLL_TO_GO)))
    async with running(CamelApp(try_to_open(Path("game.camel"))), (120, 36)) as ui:
        await ui.type("1")
        await ui.press("escape")
        assert coins(ui.saved) == [12, 2]
        assert re.search(r"Ann +4 ", ui.text) and "winner ?" in ui.text
        assert "Ann wins" not in ui.text
        await ui.press("enter", "escape")
        assert re.search(r"Ann +12 ", ui.text) and "Ann wins with 12 coins" in ui.text
        await ui.press("enter", "m")
        assert "Follow a real table" in ui.text
