"""A card's colour reaches only its owner, whichever way the app is asked."""

import json
import os
from pathlib import Path

import pytest

from camel_tui.errors import CamelError
from camel_tui.game import Setup
from camel_tui.room import Happening, Place, Room, saving
from camel_tui.storage.invitations import invitation_file
from camel_tui.storage.saves import (
    games_folder,
    games_that_phones_wait_for,
    load_game,
    seat_in_save,
)
from camel_tui.storage.session import open_game, recover
from camel_tui.web.hosting import Hosting
from tests.support import read, record
from tests.test_saves import disk_full
from tests.web.party import refereed, serving

ALONE = {"players": "Ann, Bo", "settings": "me Ann;bot Bo leader"}
A_SLIP_FROM_THE_FINISH = "9:p 10:r 11:y 12:g 14:b 3:k 5:w"


async def left_with_ann_on_a_phone(text):
    games_folder().mkdir(parents=True, exist_ok=True)
    async with serving(text, save := games_folder() / "game.camel") as party:
        await party.seat("Ann")
    return save


@pytest.mark.parametrize("company", [{"players": "Ann, Bo"}, ALONE])
async def test_no_command_that_reads_a_save_shows_a_phones_cards(cli, company):
    async def printed(winner, loser):
        save = await left_with_ann_on_a_phone(refereed(f"w{winner};bb;l{loser};bb", **company))
        os.utime(save, (10**9, 10**9))
        lines = "hand\nhint\nprint\nshare\nwhatif\nhand\nhint\nprint\nshare\nwr\nprint"
        return [
            cli("advise", save, "--depth", 1, "--json"),
            cli("review", save, "--json"),
            cli("study", save, "--json"),
            cli("games", "--json"),
            cli("games", "--review", 1),
            cli("games", "--export", 1),
            cli("puzzles", "--json", "--only", "mine"),
            cli("progress", "--json"),
            cli("plain", "--json", "--depth", 1, "--save-file", save, stdin=lines),
            cli("play", "--json", "--depth", 1, "--save-file", save, stdin=lines),
        ]

    one, other = await printed(*"rg"), await printed(*"py")
    assert one == other
    assert [run.code for run in one] == [0] * len(one)


def test_advise_shows_no_hand_of_friends_at_one_keyboard(cli):
    def printed(colour):
        Path("game.camel").write_text(refereed(f"w{colour};bb;bb"))
        return cli("advise", "game.camel", "--depth", 0, "--json")

    assert printed("r") == printed("g")


@pytest.mark.parametrize("company", [{}, ALONE])
async def test_a_second_copy_does_not_open_a_game_with_hidden_hands(company):
    async with serving(refereed("wr", **company)) as party:
        await party.seat("Ann")
        with pytest.raises(CamelError, match="a copy would show its cards"):
            open_game(Path("game.camel"))


async def test_a_second_copy_of_a_real_table_leaves_the_watchers_alone():
    async with serving(record("bb")) as party:
        Room(open_game(Path("game.camel")), Hosting).close()
        assert invitation_file(Path("game.camel"), party.game).exists()


async def test_a_damaged_save_keeps_its_phones():
    save = await left_with_ann_on_a_phone(refereed("wr"))
    save.write_text(save.read_text() + "nonsense\n")
    with pytest.raises(CamelError) as damage:
        open_game(save)
    assert Room(recover(damage.value), Hosting).places[0] is Place.PHONE


@pytest.mark.parametrize("company", [{}, ALONE])
async def test_a_full_disk_prints_no_colour_and_no_seed(company, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    async with serving(refereed(**company)) as party:
        ann = await party.seat("Ann")
        monkeypatch.setattr(os, "fsync", disk_full)
        await party.move(ann, "winner red")
        printed = party.room.rescue()
    assert "seed" not in printed and read(printed).state.cards[0][:3] == (0, "winner", None)
    (spare,) = tmp_path.glob("camel-tui-*.camel")
    assert str(spare) in printed and spare.read_text() == party.game.text


async def test_a_seat_with_a_card_down_is_given_away_only_by_the_host():
    async with serving(refereed("wr", "Ann, Bo")) as party:

        async def free():
            return [seat["free"] for seat in (await party.get(f"{party.url}/seats"))["seats"]]

        assert await free() == [False, True]
        assert (await party.ask(f"{party.url}/seats", {"name": "Ann"}))[0] == 409
        party.type("invite free Ann")
        assert await free() == [True, True]
        party.type("bb"), party.type("lg")
        assert await free() == [False, True]
        await party.ask(f"{await party.seat('Ann')}/leave", {})
        assert await free() == [False, True]
        assert party.heard[-1][:2] == ("left", "Ann left their phone, and is at the keyboard")


@pytest.mark.parametrize("rivals_card", ["bb", "wg"])
async def test_watchers_see_no_card_until_the_host_turns_the_piles_up(rivals_card):
    async def sent(colour):
        text = record(f"me Ann;l{colour};{rivals_card}", "Ann, Bo", A_SLIP_FROM_THE_FINISH)
        async with serving(text, f"{colour}.camel") as party:
            views = []
            for line in ("b3", "undo", "b3", "coins Bo 9", "change 3 lg", "reveal", "undo"):
                party.type(line)
                views.append(await party.get(f"{party.url}/view"))
        return views

    right, wrong = await sent("p"), await sent("r")
    assert right[:5] == wrong[:5]
    assert (right[4]["over"], right[4]["finish"], right[4]["cards"][0][2]) == (True, None, None)
    assert right[5]["number"] > right[4]["number"]
    assert (right[5]["cards"][0][2], wrong[5]["cards"][0][2]) == ("purple", "red")
    assert right[5]["players"][0]["coins"] > wrong[5]["players"][0]["coins"]


async def test_typing_the_unknown_colours_turns_the_piles_up():
    async with serving(record("me Ann;lp;w;b3", "Ann, Bo", A_SLIP_FROM_THE_FINISH)) as party:
        party.type("reveal")
        assert not (await party.get(f"{party.url}/view"))["finish"]
        party.type("reveal winner blue")
        assert (await party.get(f"{party.url}/view"))["finish"]


@pytest.mark.parametrize(
    "damage",
    [
        *({field: None} for field in ("ip", "port", "secret", "seats", "hints", "first_number")),
        *({"port": 78287}, {"ip": "0.0.0.0"}, {"secret": ""}, {"seats": {"Ann": 3}}),
        *({"freed": {"Ann": []}}, {"unknown": 1}),
    ],
    ids=str,
)
async def test_a_damaged_invitation_is_said_once_and_replaced(damage):
    save = await left_with_ann_on_a_phone(refereed())
    file = invitation_file(save, load_game(save))
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    for times in (1, 0):
        async with serving(name=save) as party:
            assert sum("was damaged" in it.words for it in party.heard) == times
            assert (await party.get(f"{party.url}/view"))["seat"] is None


async def test_an_invitation_from_an_earlier_release_holds():
    save = await left_with_ann_on_a_phone(refereed())
    file = invitation_file(save, load_game(save))
    kept = json.loads(file.read_text())
    fields = "ip", "port", "secret", "seats", "hints", "first_number"
    file.write_text(json.dumps({field: kept[field] for field in fields}))
    async with serving(name=save) as party:
        assert (await party.get(f"http://{party.netloc}/{kept['seats']['Ann']}/view"))["seat"] == 0


@pytest.mark.parametrize("line", ["invite free Bo", "bot Bo easy", "invite stop"])
async def test_an_address_that_is_withdrawn_on_a_full_disk_stays_withdrawn(line, monkeypatch):
    async with serving(refereed()) as party:
        secret = (await party.seat("Bo")).rpartition("/")[2]
        monkeypatch.setattr(os, "fsync", disk_full)
        party.type(line)
    async with serving() as party:
        assert (await party.ask(f"http://{party.netloc}/{secret}/view"))[0] == 404


async def test_the_invitation_is_stored_once_the_disk_has_room(monkeypatch):
    monkeypatch.setattr(saving, "RETRY", 0.01)
    async with serving(refereed()) as party:
        party.room.open()
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", disk_full)
            stream = await party.events(await party.seat("Bo"))
            assert not (await stream.next())["saved"]
        assert (await stream.next())["saved"]
        kinds = [it.kind for it in party.heard]
        assert kinds[-3:] == [Happening.JOINED, Happening.NOT_SAVED, Happening.SAVED]


@pytest.mark.parametrize("how", ["leaves", "is freed"])
async def test_a_hint_does_not_show_a_hand_that_comes_back_from_its_phone(how):
    async with serving(refereed("wr;bb", "Ann, Bo")) as party:
        ann = await party.seat("Ann")
        party.type("hint")
        await party.ask(f"{ann}/leave", {}) if how == "leaves" else party.type("invite free Ann")
        assert party.type("print").view.cards[0].racer is None


async def test_among_friends_hide_never_shows_more():
    async with serving(refereed("wr;bb", "Ann, Bo")) as party:
        party.type("hide")
        assert party.type("print").view.cards[0].racer is None


async def test_a_game_that_is_left_for_a_new_one_keeps_its_hands_hidden():
    save = await left_with_ann_on_a_phone(refereed("wr", **ALONE))
    async with serving(name=save) as party:
        party.room.begin(Setup.after(party.game).with_dice().start())
        assert [path for path, _ in games_that_phones_wait_for()] == [party.room.session.file.path]
    assert seat_in_save(save, load_game(save)).view.cards[0].racer is None


async def test_freeing_one_seat_on_a_full_disk_leaves_the_others_on_their_phones(monkeypatch):
    async with serving(refereed()) as party:
        await party.seat("Ann"), await party.seat("Bo")
        monkeypatch.setattr(os, "fsync", disk_full)
        party.type("invite free Bo")
    async with serving() as party:
        assert party.lobby.on_phones == {0}
