"""Taking a seat, playing from it, and keeping it."""

import asyncio
import os
from pathlib import Path
from random import Random

import pytest

import camel_tui
from camel_tui.game import Seat, read_game
from camel_tui.storage import invitations
from tests.support import LAST_STRETCH, record
from tests.web.party import refereed, serving


async def test_a_seat_is_taken_once():
    async with serving(refereed(settings="bot Cy roller")) as party:
        seats = f"{party.url}/seats"
        bo = await party.seat("Bo")
        assert await party.get(seats) == {
            "seats": [{"name": "Ann", "free": True}, {"name": "Bo", "free": False}]
        }
        assert party.lobby.on_phones == {1}
        for name, status in [("Bo", 409), ("bo", 409), ("Cy", 422), ("Di", 422)]:
            assert (await party.ask(seats, {"name": name}))[0] == status
        assert (await party.ask(f"{bo}/seats", {"name": "Ann"}))[0] == 404


async def test_a_view_has_the_fields_of_a_view_in_python():
    async with serving(refereed("wr;lb;bg")) as party:
        ann, bo = await party.seat("Ann"), await party.seat("Bo")
        sent, known = await party.get(f"{ann}/view"), camel_tui.Game.load("game.camel").view
        assert {name for name in dir(known) if name[0] != "_"} <= set(sent)
        assert (sent["position"], sent["legal_moves"]) == (known.position, known.legal_moves)
        assert sent["cards"] == [[0, "winner", "red"], [1, "loser", None]]
        assert (sent["seat"], sent["hand"]) == (0, ["blue", "green", "yellow", "purple"])
        assert sent["history"] == ["Ann: winner red", "Bo: loser", "Cy: bet green"]
        waiting = await party.get(f"{bo}/view")
        assert waiting["legal_moves"] == waiting["actions"] == []


async def test_a_whole_game_offers_just_the_legal_moves_and_tells_each_change():
    chance, names = Random(1), ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
    async with serving(refereed(players=", ".join(names), settings="allies on")) as party:
        seats = [await party.seat(name) for name in names]
        streams = [await party.events(seat) for seat in seats]
        while not (views := [await it.next() for it in streams])[0]["over"]:
            view = views[turn := views[0]["turn"]]
            offered = [
                [it["move"] for choice in action["choices"] for it in choice["moves"]]
                for action in view["actions"]
            ]
            assert sorted(it for moves in offered for it in moves) == sorted(view["legal_moves"])
            body = {"move": chance.choice(chance.choice([*offered, ["roll"]]))}
            status, after = await party.ask(
                f"{seats[turn]}/moves", body | {"number": view["number"]}
            )
            assert status == 200 and after["number"] > view["number"]
            assert Path("game.camel").read_text("utf-8") == party.game.text
        finish, coins = views[0]["finish"], [it["coins"] for it in views[0]["players"]]
        assert finish["places"][0]["coins"] == max(coins)
        assert all(card["colour"] for pile in finish["piles"] for card in pile["cards"])


async def test_a_move_is_never_played_twice_or_on_an_unseen_table():
    async with serving(refereed(players="Ann, Bo")) as party:
        ann = await party.seat("Ann")
        body = {"move": "bet red", "number": (await party.get(f"{ann}/view"))["number"]}
        answers = await asyncio.gather(*(party.ask(f"{ann}/moves", body) for _ in range(4)))
        assert sorted(status for status, _ in answers) == [200, 409, 409, 409]
        party.enter("undo")
        assert (await party.ask(f"{ann}/moves", body))[0] == 409


NOT_FOR_A_SEAT = [
    *("undo", "redo", "redeal", "delete 1", "change 1 bet blue", "coins Ann 99", "turn Bo"),
    *("me Bo", "bot Bo easy", "allies on", "style Bo casual", "pile winner Bo red", "print"),
    *("Bo: bet red", "roll red 3", "winner", "bet red\nbet blue", "", "\ud800"),
]


async def test_a_seat_makes_only_its_own_moves():
    async with serving(refereed("bb;bb;bb")) as party:
        ann, bo, before = await party.seat("Ann"), await party.seat("Bo"), party.game.text
        tries = [(ann, line) for line in NOT_FOR_A_SEAT]
        tries += [(bo, "roll"), (bo, "Ann: roll"), (bo, "Bo: roll"), (party.url, "roll")]
        for seat, line in tries:
            status, answer = await party.move(seat, line)
            assert status in (403, 422) and answer["error"], line
        assert party.game.text == before
        await party.move(ann, "bet red # a note")
        assert "note" not in party.game.text


@pytest.mark.parametrize("how", ["freed", "left", "handed to a bot"])
async def test_a_seat_that_is_given_up_loses_its_secret(how):
    async with serving(refereed()) as party:
        stream = await party.events(bo := await party.seat("Bo"))
        await stream.next()
        if how == "freed":
            party.type("invite free Bo")
        elif how == "left":
            await party.ask(f"{bo}/leave", {})
        else:
            party.type("bot Bo roller")
        assert await stream.raw() == b""
        assert (await party.ask(f"{bo}/view"))[0] == 404
        assert not party.lobby.on_phones
        assert how == "handed to a bot" or await party.seat("Bo") != bo


async def test_seats_outlast_a_restart_but_not_the_night():
    async with serving(refereed()) as party:
        _, before = await party.move(ann := await party.seat("Ann"), "winner red")
    async with serving() as party:
        assert party.lobby.on_phones == {0}
        assert await party.get(f"{ann}/view") == before
        kept = invitations.invitation_file(Path("game.camel"), party.game)
    assert os.name == "nt" or kept.stat().st_mode & 0o077 == 0
    os.utime(kept, (0, kept.stat().st_mtime - invitations.LIFE - 1))
    async with serving() as party:
        assert not party.lobby.on_phones


async def test_another_game_in_the_same_file_has_other_secrets():
    async with serving(refereed()) as party:
        first = party.url.rpartition("/")[2]
    async with serving(refereed(setup=LAST_STRETCH)) as party:
        assert party.url.rpartition("/")[2] != first


async def test_a_rematch_keeps_everyone_seated():
    async with serving(refereed("bb")) as party:
        stream = await party.events(bo := await party.seat("Bo"))
        old = await stream.next()
        game = read_game(refereed("bb", players="Bo, Di").encode(), "rematch")
        party.room.begin(game)
        new = await stream.next()
        assert (new["seat"], party.lobby.on_phones) == (0, {0}) and new["number"] > old["number"]
        assert await party.get(f"{bo}/view") == new


async def test_hints_wait_for_the_host():
    async with serving(refereed()) as party:
        ann, bo = await party.seat("Ann"), await party.seat("Bo")
        for url in (f"{ann}/hint", f"{ann}/odds", f"{party.url}/odds"):
            assert (await party.ask(url))[0] == 403
        party.lobby.allow_hints(True)
        view = await party.get(f"{ann}/view")
        hint = await party.get(f"{ann}/hint")
        assert view["hints"] and repr(hint["best"]) in str(view["actions"])
        assert (await party.ask(f"{bo}/hint"))[0] == 409
        assert (await party.ask(f"{ann}/review"))[0] == 409


async def test_a_real_table_can_only_be_watched():
    async with serving(record("me Ann;wr;bb;bg;by")) as party:
        assert await party.get(f"{party.url}/seats") == {"seats": []}
        assert (await party.ask(f"{party.url}/seats", {"name": "Ann"}))[0] == 422
        assert (await party.ask(f"{party.url}/hint"))[0] == 403
        view = await party.get(f"{party.url}/view")
        assert (view["cards"], view["hand"], view["legal_moves"]) == ([[0, "winner", None]], [], [])
        odds = await party.get(f"{party.url}/odds")
        assert odds["racers"]["blue"]["wins_leg"]["text"] == "36%"


async def test_no_secret_is_in_what_people_pass_around():
    async with serving(refereed()) as party:
        await party.move(ann := await party.seat("Ann"), "roll")
        passed = party.game.text + party.game.export() + Seat(party.game, 0).share()
        passed += repr(vars(party.lobby)) + repr(party.heard) + str(await party.get(f"{ann}/view"))
        assert not any(url.rpartition("/")[2] in passed for url in (ann, party.url))


async def all_that_is_sent(text, name, watching):
    """Every byte that one prying phone is sent, while the others play on."""
    sent = []
    async with serving(text, name) as party:
        url = party.url if watching else await party.seat("Ann")
        stream = await party.events(url)

        async def fetch(path, body=None):
            async with party.http.request("POST" if body else "GET", url + path, json=body) as it:
                headers = [header for header in it.raw_headers if header[0] != b"Date"]
                sent.append((path, body, it.status, headers, await it.read()))

        sent.append(await stream.raw())
        party.lobby.allow_hints(True)
        for line in ["bet red", "loser yellow", "roll", "undo", "loser yellow"]:
            sent.append(await stream.raw())
            for path in ("", "/view", "/seats", "/rules", "/odds", "/hint", "/review"):
                await fetch(path)
            for path in ("/table", "/standings", "/story"):
                await fetch(path)
            for prying in ("Bo: winner red", "Bo: loser green", "pile winner Bo red", "winner"):
                await fetch("/moves", {"move": prying, "number": party.lobby.number})
            party.enter(line)
    return sent


@pytest.mark.parametrize("watching", [False, True])
async def test_twin_games_send_the_same_bytes(watching):
    games = (
        refereed(f"bb;w{a};l{b};bg;l{b};w{a}", settings="takebacks on") for a, b in ("rg", "pb")
    )
    one, other = [await all_that_is_sent(it, f"{n}.camel", watching) for n, it in enumerate(games)]
    assert one == other
