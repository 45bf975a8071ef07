"""Finding a move, the review, and the tutor on screen."""

import re
from pathlib import Path

import pytest

from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.screens.learn.find_the_move import FindTheMove
from tests.support import LAST_STRETCH, game
from tests.test_tutor import BLUE_IS_SURE, NO_CARDS, ONE_GOOD_MOVE
from tests.ui.driver import playing, running


async def test_the_answer_is_hidden_until_it_is_found():
    results = []
    async with playing() as ui:
        screen = FindTheMove(game(NO_CARDS, setup=BLUE_IS_SURE).view, "Puzzle")
        screen.record = results.append
        await ui.app.push_screen(screen)
        await ui.type("+1;")
        await ui.see("A booster cannot lie on tile 1")
        await ui.type("br;")
        await ui.see("✗ bet red costs")
        assert "+5.00" not in ui.text and "extra" not in ui.text
        await ui.type("bb;")
        await ui.see("✓ bet blue is the best move")
        assert "+5.00" in ui.text
    assert results == [False]


async def test_a_mistake_is_retried_summed_up_and_played_on_from():
    async with playing(f"me Ann;{NO_CARDS};br;bg", setup=BLUE_IS_SURE) as ui:
        await ui.type("review;")
        await ui.see("Ann: bet red. Blunder")
        await ui.rest()
        assert "against" not in ui.text
        assert "+5.00" not in ui.text
        await ui.type("rbb;")
        await ui.see("✓ bet blue")
        await ui.type(";")
        await ui.see("+5.00")
        await ui.press("e", "right")
        await ui.see("Bo: bet green")
        await ui.press("right", "up")
        await ui.see("Skill and luck")
        first = ui.app.session.file.path
        await ui.type(";p")
        await ui.until(lambda: ui.app.session.file.path != first)
        await ui.see("Ann to move")
        assert [player.bot for player in ui.saved.players] == [None, *["expert"] * 3]
        assert len(ui.app.screen_stack) == 2


@pytest.mark.parametrize("players", range(2, 9))
async def test_each_players_chance_has_a_named_lane_with_a_baseline(players, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    names = "Ann Bo Cy Di Ed Flo Gus Hal".split()[:players]
    async with playing("br;by;r1", ", ".join(names), LAST_STRETCH) as ui:
        await ui.type("vs")
        await ui.rest()
        lanes = re.findall(r"^│ *▸?(\w+)▕([▁-█]{25,}) │", ui.text, re.MULTILINE)
        assert [name for name, _ in lanes] == names
        assert [name for name, ground in lanes if ground.endswith("█")] == ["Ann"]


async def test_a_player_with_no_mistake_gets_no_empty_panel():
    async with playing("br;r1", "Ann, Bo, Cy", LAST_STRETCH) as ui:
        await ui.type("vs")
        await ui.rest()
        await ui.press("end")
        assert "Not one" in ui.text and "weak spots" not in ui.text


async def test_a_review_of_no_moves_draws_no_board():
    async with playing() as ui:
        await ui.type("review;")
        assert "No moves have been made" in ui.text and "╭" not in ui.text


async def test_the_best_moves_reason_is_given_once():
    async with playing(f"me Ann;{NO_CARDS};bb", setup=BLUE_IS_SURE) as ui:
        await ui.type("review;")
        await ui.press("end")
        await ui.see("Ann: bet blue. The best move.")
        await ui.rest()
        assert ui.text.count("is sure to win the leg") == 1


async def test_a_card_that_was_never_seen_is_given_no_colour():
    async with playing("me Ann;br;winner", "Ann, Bo", LAST_STRETCH) as ui:
        await ui.type("review;e")
        await ui.press("right")
        await ui.rest()
        assert "Bo: a face-down card on the winner pile." in ui.text
        assert "winner, face down" in ui.text


async def test_a_position_says_who_the_rivals_are_and_has_no_empty_panel():
    view = game("me Ann;style Ann casual;style Bo expert;wr;w;l;lb;l;l", "Ann, Bo, Cy").view
    async with playing() as ui:
        await ui.app.push_screen(FindTheMove(view, "Puzzle"))
        await ui.see("Bo plays like the expert.")
        assert "History" not in ui.text and "Odds" not in ui.text
        assert re.search(r"Bo +3 win \? lose \?", ui.text) and "loser pile: Cy, Ann" in ui.text
        await ui.type("+1;")
        assert ui.text.count("plays like the expert") == 1


async def test_the_next_mistake_is_a_persons():
    async with playing("bot Bo roller;bb;by;by", "Ann, Bo, Cy", BLUE_IS_SURE) as ui:
        await ui.type("review;")
        await ui.rest()
        await ui.type("n")
        assert "Cy: bet yellow" in ui.text


async def test_the_tutor_holds_a_move_back_until_it_is_insisted_on():
    Path("game.camel").write_text(ONE_GOOD_MOVE)
    async with running(CamelApp(try_to_open(Path("game.camel")))) as ui:
        await ui.type("tutor;roll;")
        await ui.see("That would be a blunder")
        await ui.type("h")
        await ui.see("Look at the tickets")
        await ui.type(";")
        await ui.rest()
        assert ui.saved.position.rolls_left == 2
        await ui.type("br;a")
        assert ui.saved.players[0].tickets == (("red", 5),)
