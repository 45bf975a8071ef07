"""Hosting from the plain prompt."""

import asyncio
import socket
import struct
import subprocess
import sys
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from tests.support import record
from tests.web.party import client

PLAY = "play", "Ann", "Bo", "roller", "--save-file", "game.camel"


def test_the_invitation_comes_first_and_holds_for_the_same_game(cli):
    first, again = (cli(*PLAY, "--json", "--host", "127.0.0.1:0", stdin="bb\n") for _ in range(2))
    assert list(first.objects[0]) == ["invite"] and first.objects[0] == again.objects[0]
    assert (first.code, first.err, first.objects[1]["played"]) == (0, "", ["Ann: bet blue"])


def test_the_words_of_invite(cli):
    lines = "invite;invite hints on;invite free Di;invite more;invite stop;invite;roll"
    out = cli(*PLAY, "--plain", stdin=lines.replace(";", "\n")).out
    for words in ("Hints are on", "nobody is called 'di'", "'invite' takes", "no phone can join"):
        assert words.lower() in out.lower()
    assert len({line for line in out.splitlines() if "join at http://127.0.0.1:" in line}) == 2
    assert "Ann rolls" in out


def test_a_real_table_with_a_player_called_invite(cli):
    out = cli("plain", stdin=record("Invite Me: bb;invite", "Invite Me, Bo")).out
    assert "Invite Me takes" in out and "Friends can watch at" in out


def test_a_bad_address_is_refused_before_a_game_begins(cli, tmp_path):
    assert cli("play", "--host", "Ann", "Bo", "--plain").refused("'Ann' is not an address")
    assert not list(tmp_path.rglob("*.camel"))


@asynccontextmanager
async def hosting(*arguments):
    """The prompt as a program of its own, and the invitation that it prints."""
    command = [sys.executable, "-m", "camel_tui", *arguments, "--plain", "--host", "127.0.0.1:0"]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    host = await asyncio.create_subprocess_exec(*command, **pipes)
    try:
        async with asyncio.timeout(120):
            await host.stdout.readuntil(b"can join at ")
            yield host, (await host.stdout.readline()).decode().strip()
    finally:
        if host.returncode is None:
            host.kill()
        await host.communicate()


async def test_a_phones_move_is_told_and_the_bots_reply():
    async with hosting("play", "Ann", "roller", "Cy") as (host, url), client() as phone:
        stream = await phone.events(ann := await phone.take(url, "Ann"))
        await phone.move(ann, "winner red")
        told = await host.stdout.readuntil(b"Cy to move")
        assert b"Ann joined from a phone" in told
        assert b"Ann plays a card on the winner pile" in told and b"Roller rolls" in told
        _, errors = await host.communicate(b"bet red\n")  # it ends though a stream is open
        assert (host.returncode, errors) == (0, b"")
        stream.response.close()


async def test_phones_that_drop_their_connections_print_nothing_and_keep_nobody_out():
    at_once = struct.pack("HH" if sys.platform == "win32" else "ii", 1, 0)  # closing sends a reset
    async with hosting("play", "Ann", "Bo") as (host, url), client() as phone:
        ann = urlsplit(await phone.take(url, "Ann"))
        request = f"GET {ann.path}/events HTTP/1.1\r\nHost: {ann.netloc}\r\n\r\n".encode()
        for sent in (b"", request[:9], request) * 3:
            with socket.create_connection((ann.hostname, ann.port)) as connection:
                connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
                connection.sendall(sent)
                assert sent != request or connection.recv(12) == b"HTTP/1.1 200"
        async with client() as another:
            await another.take(url, "Bo")
        assert (await host.communicate(b"\n"))[1] == b""


async def test_the_host_is_not_told_that_a_phones_card_is_theirs_and_hears_it_leave():
    async with hosting("play", "Ann", "roller") as (host, url), client() as phone:
        await phone.move(ann := await phone.take(url, "Ann"), "winner red")
        await phone.ask(f"{ann}/leave", {})
        assert b"yours" not in await host.stdout.readuntil(b"Ann left their phone")


async def test_after_a_crash_the_same_command_goes_on_and_a_new_game_keeps_the_phones():
    async with client() as phone:
        async with hosting("play", "Ann", "Bo") as (_, url):
            await phone.move(ann := await phone.take(url, "Ann"), "bet red")
        async with hosting("play", "Ann", "Bo") as (host, again):
            assert again == url
            assert (await phone.get(f"{ann}/view"))["history"] == ["Ann: bet red"]
            host.stdin.write(b"new\nBo, Cy, Ann\n")
            await host.stdout.readuntil(b"A new game: Bo starts")
            view = await phone.get(f"{ann}/view")
            assert (view["seat"], view["history"]) == (2, [])


async def test_the_game_is_reviewed_between_the_phones_moves(home):
    async with hosting("play", "Ann", "Bo") as (_, url), client() as phone:
        await phone.move(await phone.take(url, "Ann"), "bet red")
        while not list(home.glob("cache/reviews/*")):
            await asyncio.sleep(0.05)
