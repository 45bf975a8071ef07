import os
import re
import threading
from pathlib import Path

from textual import events

from camel_tui.analysis import adviser
from camel_tui.game import Setup
from camel_tui.notation.positions import parse_position
from camel_tui.room import bot_clock, saving
from camel_tui.rules.moves import Bet
from camel_tui.storage.saves import game_to_resume
from camel_tui.ui.app import CamelApp, try_to_open
from tests.support import LAST_STRETCH, OPENING, coins, read, record, state
from tests.test_saves import disk_full
from tests.ui.driver import playing, running


async def test_a_game_from_the_form_to_the_podium_with_a_typo_and_a_restart():
    async with running(CamelApp()) as ui:
        await ui.type("2Ann, Ann;")
        await ui.see("Two players are called")
        await ui.type("a;;")
        await ui.type(f"{LAST_STRETCH};")
        await ui.see("Ann to move")
        await ui.type("br;w;bg;")
        await ui.press("ctrl+z")
    async with running(CamelApp(try_to_open(game_to_resume()))) as ui:
        assert ui.state == state("br;w", "Ann, Anna", LAST_STRETCH)
        await ui.type("r1;")
        await ui.see("bets rolls")
        await ui.press("enter")
        await ui.see("Turn up the winner pile")
        await ui.press("b", "backspace", "r", "enter")
        await ui.see("Anna wins with 11 coins")
        assert coins(ui.saved) == [9, 11]
        await ui.press("r")
        await ui.type(";random;")
        await ui.see("Leg 1, Anna to move")


async def test_flags_start_a_game_and_arrows_play_a_ranked_move():
    async with running(
        CamelApp(flags=Setup(tuple("ABCD"), me=0, position=parse_position(OPENING)))
    ) as ui:
        await ui.rest()
        moves = ui.app.screen._board.moves.moves
        await ui.press(*["down"] * moves.index(Bet("green")), "down")
        assert re.search(r"bet green +\+1.\d\d", ui.text)
        await ui.press("enter")
        assert ui.saved.players[0].tickets == (("green", 5),)


async def test_preview_completion_and_a_refused_line():
    async with playing("bb;+7") as ui:
        await ui.type("r2")
        await ui.see("Cy rolls red 2: red and blue go to 4")
        await ui.press("escape")
        await ui.type("bet pu")
        await ui.press("tab", "enter")
        await ui.type("+8;")
        await ui.see("Tile 8 is next to Bo's booster on 7")
        await ui.type("g1;")
        assert ui.saved == state("bb;+7;bp;g1")


async def test_picking_roll_asks_what_the_die_showed():
    async with playing("r1") as ui:
        await ui.press("f2", "down", "up", "enter")
        await ui.see("What does the die show?")
        await ui.press("r", "2", "k", "2", "enter")
        assert ui.saved == state("r1;k2")


async def test_hiding_removes_the_advice_and_my_colours():
    async with playing("me Ann;wr;wb", size=(120, 36)) as ui:
        await ui.see("cost")
        assert ("winner R" in ui.text, "winner B" in ui.text) == (True, False)
        await ui.press("f2")
        assert not any(secret in ui.text for secret in ("wR", "win R", "winner R", "cost", "%"))
        await ui.press("f6")
        await ui.see("A review would show")
        await ui.press("f12")
        await ui.see("cost")
        assert "Your plan" in ui.text
        await ui.type("r1;")
        assert "cost" not in ui.text


async def test_a_late_result_of_an_old_position_is_dropped(monkeypatch):
    started, release, real = threading.Event(), threading.Event(), adviser.advise_live

    def slow(view):
        if not view.position.rolled:
            *_, advice = real(view)
            started.set()
            release.wait(60)
            yield advice

    monkeypatch.setattr(adviser, "advise_live", slow)
    async with playing() as ui:
        await ui.until(started.is_set)
        await ui.type("r1;")  # the screen is alive while the worker is stuck
        await ui.see("Bo to move")
        release.set()
        await ui.until(lambda: ui.app.worker.idle)
        await ui.press()
        assert not getattr(ui.app.screen.scene.advice, "depth", 0)


async def test_an_error_in_the_worker_is_shown_and_play_goes_on(monkeypatch):
    monkeypatch.setattr(adviser, "advise_live", lambda view: 1 / 0)
    async with playing() as ui:
        await ui.see("ZeroDivisionError")
        monkeypatch.setattr(adviser, "advise_live", lambda view: [adviser.advise(view)])
        await ui.type("r1;")
        await ui.see("cost")


async def test_the_screen_says_when_the_game_is_not_saved(monkeypatch):
    monkeypatch.setattr(saving, "RETRY", 0.05)
    async with playing() as ui:
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", disk_full)
            await ui.type("r1;")
            await ui.see("NOT SAVED: no space left")
            await ui.press("ctrl+q")
            await ui.see("Leave it anyway?")
            await ui.press("n")
        await ui.see("saved ✓")
        assert ui.saved == state("r1")


async def test_a_damaged_save_is_offered_up_to_its_line():
    async with playing("bb;oops;bg") as ui:
        await ui.see("line 4")
        await ui.press("y")
        await ui.type("r1;")
        assert ui.saved == state("bb;r1")
    assert Path("game.camel").read_text() == record("bb;oops;bg")


async def test_what_if_leaves_the_save_alone():
    async with playing("bb") as ui:
        await ui.press("f5")
        await ui.type("r1;g2;")
        await ui.see("WHAT IF")
        await ui.see("Di to move")
        await ui.press("escape")
        await ui.see("Bo to move")
    assert Path("game.camel").read_text() == record("bb")


async def test_a_half_written_save_file_fills_the_form_and_keeps_its_comments():
    Path("half.camel").write_text("# Friday\nplayers Eve, Fay\nme Fay\n")
    async with running(CamelApp(try_to_open(Path("half.camel")))) as ui:
        await ui.press("escape")  # to the front door, and back
        await ui.type(f"2{OPENING};")
        await ui.see("Eve to move")
    assert Path("half.camel").read_text() == (
        f"version 3\n# Friday\nplayers Eve, Fay\nme Fay\nsetup {OPENING}\n"
    )


async def test_practice_bots_move_and_undo_returns_to_my_move(monkeypatch):
    monkeypatch.setattr(bot_clock, "PAUSE", 0.01)
    Path("game.camel").write_text(
        f"players Me, R, L\nme Me\nbot R roller\nbot L leader\nsetup {OPENING}\n"
    )
    async with running(CamelApp(try_to_open(Path("game.camel")))) as ui:
        await ui.type("bb;")
        await ui.until(lambda: len(ui.app.screen.seat.steps) == 3)
        played = ui.state
        assert len(played.position.rolled) == 1
        await ui.press("ctrl+z")
        assert ui.state == read(ui.app.session.game.text).start
        await ui.press("ctrl+y")
        assert ui.state == played


async def test_a_move_typed_on_a_bots_turn_is_refused(monkeypatch):
    monkeypatch.setattr(bot_clock, "PAUSE", 60)
    async with playing("bot Ann roller") as ui:
        await ui.type("bb;")
        await ui.see("Wait for Ann to move")


async def test_the_rule_of_thumb_over_the_track():
    async with playing() as ui:
        await ui.press("f8")
        await ui.see("The rule of thumb picks blue")
        assert "B 9" in ui.text


async def test_a_paste_says_what_it_will_do_or_names_the_bad_line():
    async with playing() as ui:
        ui.app.post_message(events.Paste("r2\nbb\nr1\n"))
        await ui.see("Line 3: the red die is already out")
        await ui.press("enter")
        ui.app.post_message(events.Paste("r2\nbb\n"))
        await ui.see("Bo takes the blue 5 ticket")
        assert ui.saved == state()
        await ui.press("enter")
        assert ui.saved == state("r2;bb")


async def test_a_move_typed_into_the_die_dialog_is_answered():
    async with playing() as ui:
        await ui.press("f2", "down", "enter")
        await ui.type("bb;")
        await ui.see("That is not a roll")
        dialog = ui.app.screen
        dialog.dismiss()
        dialog.dismiss()
        await ui.see("Ann to move")


async def test_keys_that_are_still_waiting_do_not_spoil_the_end():
    async with playing() as ui:
        ui.send("bb;" * 40)
    assert not ui.app.return_code


async def test_enter_takes_a_completion_that_is_the_only_one():
    async with playing("allies on", "Ann, Maya, Cy") as ui:
        await ui.type("ally m;bet pur;und;bet gre;")
        assert ui.saved == state("allies on;ally Maya;bg", "Ann, Maya, Cy")


async def test_a_finished_game_shows_the_final_order_and_asks_for_no_move():
    async with playing("r2", setup=LAST_STRETCH) as ui:
        await ui.press("escape")
        await ui.see("Final order")
        assert re.search(r"1st red .*2nd blue ", ui.text, re.DOTALL)
        assert "Type each move" not in ui.text
