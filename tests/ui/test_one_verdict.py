"""The dashboard, the prompt, a phone, the tutor, the review and a retry all judge a move alike."""

import re
from pathlib import Path

import pytest

from camel_tui.analysis import judge
from camel_tui.analysis.grades import Loss
from camel_tui.coach.guide import next_tip
from camel_tui.coach.tutor import allowed_moves, object_to
from camel_tui.rules.moves import Bet, Throw
from camel_tui.storage.settings import settings
from camel_tui.ui.app import CamelApp, try_to_open
from tests.support import OPENING, game
from tests.test_tutor import BLUE_IS_SURE
from tests.ui.driver import playing, running
from tests.web.party import refereed, serving

SAVE = Path("game.camel")
LAST_DIE_DECIDES = "16:r,b,y,g,p 9:k 10:w rolled:grey"


@pytest.fixture(autouse=True)
def deeper_than_a_quick_look(monkeypatch, shallow_advice):
    monkeypatch.setattr(judge, "SETTLED_DEPTH", 4)


def words(ui):
    return " ".join(re.sub("[│╭╮╰╯]", " ", ui.text).split())


async def test_every_door_gives_the_same_verdict(cli):
    save = refereed(players="Ann, Bo", setup=OPENING)
    SAVE.write_text(save, encoding="utf-8")
    (advice,) = cli("advise", SAVE, "--json").objects
    best, costs = advice["moves"][0], {it["move"]: it["coins_lost"] for it in advice["moves"]}
    cost = costs["loser blue"]
    assert Loss(cost).costly

    lines = "optimal\nloser blue\nhint\nhint\n"
    ranked, held, _, answer = cli(
        "play", "--json", "--tutor", "--save-file", SAVE, stdin=lines
    ).objects
    assert {it["move"]: it["coins_lost"] for it in ranked["moves"]} == costs
    assert held["tutor"]["coins_lost"] == cost
    assert answer["tutor"]["hint"].startswith(f"The best move is {best['move']}.")

    async with serving(save, "phones.camel") as party:
        ann = await party.seat("Ann")
        party.lobby.allow_hints(True)
        hint = await party.get(f"{ann}/hint")
        assert hint["best"]["move"] == best["move"]

    async with playing("", "Ann, Bo", size=(120, 60)) as ui:
        await ui.type("details;")
        await ui.rest()
        shown = ui.app.screen.scene.advice.moves
        assert [it.coins_lost for it in shown] == list(costs.values())
        await ui.type("lb;me Ann;review;")
        await ui.see(f"it costs {cost:.1f} coins")
        await ui.press("r")
        await ui.type("lb;")
        await ui.see(f"loser blue costs {cost:.1f} coins")
        await ui.type(f"{best['move']};")
        await ui.see("is the best move")


async def test_a_retry_at_a_table_of_five_refuses_an_alliance_from_before_allies_were_on():
    async with playing("me Ann;lb", "Ann, Bo, Cy, Di, Ed") as ui:
        await ui.type("review;")
        await ui.see("it costs")
        await ui.press("r")
        await ui.type("ally Bo;")
        await ui.see("llies are off")


async def test_a_phones_review_has_the_advices_cost_and_none_of_a_stand_ins_moves(cli):
    opening = refereed(players="Ann, Bo", setup=LAST_DIE_DECIDES)
    SAVE.write_text(opening, encoding="utf-8")
    costs = {
        it["move"]: it["coins_lost"] for it in cli("advise", SAVE, "--json").objects[0]["moves"]
    }
    moves = "bet red;bot Bo random;Bo: bet blue;bot Bo none;bet green"
    async with serving(opening + moves.replace(";", "\n") + "\n") as party:
        ann, bo = await party.seat("Ann"), await party.seat("Bo")
        await party.move(bo, "roll")
        hers, his = [(await party.get(f"{seat}/review"))["moves"] for seat in (ann, bo)]
    (red,) = (it for it in hers if "red" in it["played"])
    assert red["cost"].startswith(f"{costs['bet red']:.1f} coins")
    assert not any("blue" in it["played"] for it in his)


def test_the_guide_asks_only_for_what_the_tutor_allows():
    played = game(setup=BLUE_IS_SURE)
    view, steps = played.view, played.steps
    assert object_to(view, Throw()) and "Roll a die" in next_tip(view, steps).text
    tip = next_tip(view, steps, allowed_moves(view))
    assert "Bet on blue" in tip.text and (tip.action, tip.move) == (1, Bet("blue"))
    assert not object_to(view, tip.move)
    assert next_tip(view, steps, allowed=()).action is None


async def test_on_screen_the_guide_does_not_say_to_roll_when_the_tutor_would_stop_it():
    settings.tutor = True
    save = refereed(players="Ann, Bo", setup=BLUE_IS_SURE, settings="me Ann;bot Bo roller")
    SAVE.write_text(save, encoding="utf-8")
    async with running(CamelApp(try_to_open(SAVE))) as ui:
        assert "Press 1." not in words(ui)
        await ui.rest()
        assert "after five rolls. Press 2." in words(ui)
        await ui.type("tutor;")
        await ui.rest()
        assert "Roll a die. Press 1." in words(ui)


@pytest.mark.parametrize("edition", ["", "1:blue,green 2:orange 3:yellow,white edition:1"])
async def test_a_beginner_who_presses_what_the_guide_says_and_enter_is_never_stopped(edition):
    settings.tutor = True
    save = refereed(players="Ann, Bo", setup=edition or OPENING, settings="me Ann;bot Bo leader")
    SAVE.write_text(save, encoding="utf-8")
    async with running(CamelApp(try_to_open(SAVE))) as ui:
        pressed = set()
        for _ in range(6):
            await ui.rest()
            if not (key := re.search(r"Press (\d)\.", words(ui))):
                await ui.press("enter")
                continue
            pressed.add(key[1])
            await ui.press(*([key[1]] if key[1] == "1" else [key[1], "enter"]))
            await ui.rest()
            assert "That would be" not in words(ui)
        assert pressed >= {"2", "3"}


async def test_a_plan_shows_no_chance_to_win_that_could_contradict_the_real_one():
    async with playing("me Bo", size=(120, 36)) as ui:
        await ui.type("details;")
        await ui.rest()
        assert re.search(r"on your turn ─+ +ev +cost", ui.text)


async def test_one_key_puts_abbreviated_holdings_in_words():
    async with playing(
        "me Ann;br;br;r1;w;l;ally Bo;Bo: w;Bo: l;Bo: bb", "Ann, Bo, Cy, Di, Ed, Flo"
    ) as ui:
        await ui.click("^l in words")
        await ui.see("Bo: 3 coins, red 3, blue 5, allied with Flo")
