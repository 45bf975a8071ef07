"""The host's side of the phones, on the dashboard."""

import os
from pathlib import Path

import aiohttp
import pytest

from camel_tui.game import Setup
from camel_tui.room import KEYBOARD, bot_clock, lobby
from camel_tui.storage.saves import games_folder
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.screens.game import game_screen, invite
from camel_tui.web.address import qr_rows
from tests.support import write_settings
from tests.ui.driver import playing, running
from tests.web.party import LOOPBACK, client, refereed


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    write_settings({"guide": False})
    monkeypatch.setattr(bot_clock, "PAUSE", 0)
    monkeypatch.setattr(game_screen, "LAST_PAYOUT", 0.01)


def resuming(text=None):
    games_folder().mkdir(parents=True, exist_ok=True)
    if text:
        (games_folder() / "game.camel").write_text(text, encoding="utf-8")
    return running(CamelApp(try_to_open(games_folder() / "game.camel")))


async def invited(ui):
    await ui.type("invite;")
    await ui.see("stop inviting")
    return ui.app.room.lobby.url()


async def test_the_form_leads_to_a_code_that_fits_with_eight_seats(monkeypatch):
    monkeypatch.setattr(lobby, "PATIENCE", 0.01)
    monkeypatch.setattr(invite, "local_ips", lambda: ["127.0.0.2"])
    async with running(CamelApp(flags=Setup(tuple("ABCDEFGH")))) as ui:
        ui.app.pop_screen()
        ui.app.action_play()
        await ui.click("everyone at this keyboard")
        assert not ui.app.room
        await ui.press("enter")
        await ui.see("Nobody yet?")
        url, text = ui.app.room.lobby.url(), ui.text
        code = [row.plain for row in qr_rows(url)]
        assert all(part in text for part in (url, *code, "try 127.0.0.2", "stop inviting"))
        await ui.press("ctrl+s")
        assert not list(Path().glob("*.svg"))


async def test_phones_the_keyboard_and_bots_share_a_table():
    text = refereed(players="Ann, Bo, Cy", settings="bot Bo roller")
    async with resuming(text) as ui, client() as phone:
        ann = await phone.take(await invited(ui), "Ann")
        await ui.see("on a phone")
        await ui.press("enter")
        await ui.type("bet red;")
        assert not ui.state.players[0].tickets
        await phone.move(ann, "bet blue")
        await ui.see("Your turn, Cy")
        await ui.type("bet red;")
        assert (await phone.get(f"{ann}/view"))["history"][-1] == "Cy: bet red"

        url = await invited(ui)
        await ui.press("h", "f", "enter")
        await ui.see("Your turn, Ann")
        ann = await phone.take(url, "Ann")
        await ui.see("Ann joined from a phone")
        assert (await phone.get(f"{ann}/view"))["hints"]

        await invited(ui)
        await ui.press("b", "y")
        assert ui.state.players[0].bot and (await phone.ask(f"{ann}/view"))[0] == 404
        await ui.press("s")
        with pytest.raises(aiohttp.ClientConnectionError):
            await phone.get(f"{url}/view")


async def test_the_phones_carry_on_through_a_restart_the_finish_and_a_rematch():
    async with client() as phone:
        async with resuming(refereed(players="Ann, Bo", setup="9:k,w 16:r,b,y,p,g")) as ui:
            url = await invited(ui)
            seats = [await phone.take(url, name) for name in ("Ann", "Bo")]
        async with resuming() as ui:
            await ui.until(lambda: ui.app.room.lobby.is_open)
            while not ui.state.over:
                assert (await phone.move(seats[ui.state.turn], "roll"))[0] == 200
            await ui.see("The finish")
            await ui.press("r")
            await ui.see("Bo is thinking")
            assert (await phone.move(seats[1], "bet red"))[0] == 200
            await ui.see("Bo takes the red 5 ticket")


async def test_host_shows_the_code_until_play_begins():
    app = CamelApp(flags=Setup(("Ann", "Bo")).with_dice(), address=LOOPBACK)
    async with running(app) as ui, client() as phone:
        await ui.see(url := app.room.lobby.url())
        ann, _ = [await phone.take(url, name) for name in ("Ann", "Bo")]
        await phone.move(ann, "bet red")
        await ui.until(lambda: url not in ui.text)


async def test_a_real_table_is_watched():
    async with playing("me Ann") as ui, client() as phone:
        await ui.type("invite nowhere;")
        await ui.see("is not an address")
        url = await invited(ui)
        await ui.press("escape")
        await ui.type("wr;")
        assert (await phone.get(f"{url}/view"))["history"] == ["Ann: winner"]


PRYING = [
    *(" ", "hand;", "4", "<escape>", "hint;", "<f2>", "print;", "<escape>", "share;", "<escape>"),
    *(
        "wr;",
        "<escape>",
        "lg",
        "<escape>",
        "me Ann;",
        "<escape>",
        "<f5>",
        " ",
        "print;",
        "<escape>",
    ),
    *("<escape>", "review;", "<escape>", "<f7>", "r", "<escape>", "puzzles;", "<f3>", "<escape>"),
    *("<f4>", "<escape>", "pile winner Ann red;"),
]


@pytest.mark.parametrize("settings", ["takebacks on", "me Ann;bot Bo roller"])
async def test_no_key_shows_a_phones_cards(settings):
    async def screens(winner, loser):
        seen = []
        text = refereed(f"w{winner};bb;l{loser};bb", "Ann, Bo", settings=settings)
        write_settings({"guide": False, "advice": True})
        async with resuming(text) as ui, client() as phone:
            url = await invited(ui)
            await ui.press("f", "escape")
            await ui.type("hint;whatif;print;")
            await phone.take(url, "Ann")
            for keys in PRYING:
                os.utime(ui.app.session.file.path, (10**9, 10**9))
                await (ui.press(keys[1:-1]) if keys.startswith("<") else ui.type(keys))
                await ui.rest()
                seen.append(ui.text)
                ui.app.clear_notifications()
            ui.app.room.take(KEYBOARD, "invite stop")
        return seen

    for keys, one, other in zip(PRYING, await screens(*"rg"), await screens(*"py"), strict=True):
        assert one == other, keys


@pytest.mark.parametrize(("answer", "moves"), [("enter", 1), ("n", 0)])
async def test_the_same_command_offers_the_game_that_the_phones_wait_for(answer, moves):
    def hosting():
        return running(CamelApp(flags=Setup(("Ann", "Bo")).with_dice(), address=LOOPBACK))

    async with client() as phone:
        async with hosting() as ui:
            await phone.move(ann := await phone.take(ui.app.room.lobby.url(), "Ann"), "bet red")
        async with hosting() as ui:
            await ui.see("The phones are waiting for this game")
            await ui.press(answer)
            assert len((await phone.get(f"{ann}/view"))["history"]) == moves


async def test_the_host_hears_a_phone_leave():
    async with resuming(refereed()) as ui, client() as phone:
        ann = await phone.take(await invited(ui), "Ann")
        await ui.press("enter")
        await ui.see("On their phone")
        await phone.ask(f"{ann}/leave", {})
        await ui.see("Ann left their phone")
        assert "On their phone" not in ui.text


async def test_a_mistyped_last_die_turns_up_no_card_for_the_watchers():
    start = "9:p 10:r 11:y 12:g 14:b 3:k 5:w"
    async with playing("me Ann;lp;bb", "Ann, Bo", start) as ui, client() as phone:
        url = await invited(ui)
        await ui.press("escape")
        await ui.type("b3;")
        assert (await phone.get(f"{url}/view"))["cards"] == [[0, "loser", None]]
        await ui.press("enter")
        assert (await phone.get(f"{url}/view"))["cards"] == [[0, "loser", "purple"]]
