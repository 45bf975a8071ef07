from pathlib import Path

import pytest

from camel_tui.karuba.tracker import Tracker
from camel_tui.notation.positions import format_position
from camel_tui.storage.saves import games_folder
from camel_tui.storage.settings import settings
from camel_tui.ui.app import CamelApp
from camel_tui.ui.base_app import OnePage
from camel_tui.ui.karuba import Karuba
from tests.support import OPENING, record, state
from tests.ui.driver import playing, running


async def test_the_form_seats_a_bot_and_picks_the_edition():
    async with running(CamelApp()) as ui:
        await ui.type("2Ann, Bo")
        await ui.press(*["down"] * 4, "right", *["down"] * 3, "right")
        await ui.click("Throw a start")
        await ui.see("Ann to move (you)")
        assert (ui.saved.players[1].bot, ui.saved.position.edition.number) == ("easy", 1)


async def test_mending_a_missed_move():
    async with playing("bb;r1;bg") as ui:
        await ui.press("f3", "up", "i")
        await ui.type("by;")
        await ui.see("Cy: roll red 1  (was Bo)")
        await ui.press("y")
        assert ui.saved == state("bb;by;r1;bg")
        await ui.press("ctrl+z")
        assert ui.saved == state("bb;r1;bg")


async def test_a_move_that_became_illegal_is_shown():
    async with playing("r1;g2;change 1 g1") as ui:
        await ui.see("1 skipped")
        await ui.press("f3")
        await ui.see("skipped: the green die is already out")


async def test_the_board_editor_keeps_what_it_cannot_show():
    async with playing("me Ann;bb;wr") as ui:
        await ui.press("f4", "right", "right", "r", "right", "right", "minus", "down")
        await ui.type("pink;")
        await ui.see("'pink' is not a colour")
        await ui.press("ctrl+u", "r", "down", "right", "down", "9", "tab", "g", "5", "tab", "tab")
        await ui.type("6;")
        table = ui.saved
        assert format_position(table.position) == (
            "2:purple,blue 3:yellow,green 4:red 6:- 14:black 16:white rolled:red"
        )
        assert table.players[0][1:6] == (9, (("green", 5),), 0, None, 6)
        assert (table.mover.name, table.cards[0].racer) == ("Di", "red")


async def test_saved_games_are_exported_deleted_and_resumed():
    games_folder().mkdir(parents=True)
    for name in ("a", "b"):
        (games_folder() / f"{name}.camel").write_text(record("bb", players="Eve, Fay"))
    async with playing() as ui:
        await ui.type("games;")
        await ui.until(lambda: ui.text.count("Eve, Fay") == 2)
        await ui.press("e", "d", "y")
        await ui.until(lambda: ui.text.count("Eve, Fay") == 1)
        await ui.press("enter")
        await ui.see("Camel Up · Leg 1, Fay to move")
    assert len([*games_folder().iterdir()]) == len([*Path().glob("camel-up-*.txt")]) == 1


async def test_an_empty_list_of_games_says_so():
    async with running(CamelApp()) as ui:
        await ui.type("5")
        assert "None yet" in ui.text and "╭" not in ui.text


async def test_the_drill_shows_the_working_and_keeps_a_record():
    async with playing() as ui:
        await ui.press("f9", "b")
        await ui.see("wins the leg")
        await ui.press("g", "enter")
        await ui.see("Who will most likely win")
        await ui.type("b;g;")
        await ui.rest()
    assert settings.drill.asked == 3


@pytest.mark.parametrize(
    ("played", "edition"),
    [(None, "Second"), (OPENING, "Second"), ("edition:1 1:b,g,o 2:y,w", "First")],
)
async def test_the_drill_opens_in_the_edition_that_was_last_played(played, edition):
    if played:
        games_folder().mkdir(parents=True)
        (games_folder() / "last.camel").write_text(record(setup=played))
    async with running(CamelApp()) as ui:
        ui.app.run_next("drill")
        await ui.see(f"{edition} edition")


async def test_karuba_goes_back_to_the_front_door_and_only_q_leaves_it():
    async with running(CamelApp()) as ui:
        await ui.click("Karuba Junior")
        await ui.press("escape", "t")
        await ui.see("treasures 1 of 3")
        await ui.press("q")
        await ui.see("Follow a real table")
    assert Tracker().game.drawn == ("treasure",)


async def test_help_states_what_race_odds_assume():
    async with playing() as ui:
        await ui.press("f1", "end")
        await ui.see("no more boosters")


async def test_the_karuba_tracker():
    async with running(OnePage(lambda: Karuba(Tracker()))) as ui:
        await ui.see("50.9%")
        await ui.press("c", "c")
        await ui.see("The deck has no crossroads left")
        await ui.press("t", "t", "t")
        await ui.see("You win")
        await ui.press("n", "z", "z")
        await ui.press("n")
        await ui.see("Start again?")
    assert Tracker().game.drawn == ("crossroads", "treasure", "treasure")
