"""A game that is served on loopback, and plain HTTP clients in place of phones."""

import asyncio
import json
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp

from camel_tui.game import Role, Seat
from camel_tui.room import KEYBOARD, Happening, Room
from camel_tui.storage.session import open_game
from camel_tui.web.hosting import Hosting, stopped_serving
from tests.support import OPENING

LOOPBACK = "127.0.0.1:0"


def refereed(moves="", players="Ann, Bo, Cy", setup=OPENING, settings=""):
    """The file of a game that the app runs. Lines are separated by semicolons."""
    opening = [f"players {players}", "seed s", *settings.split(";"), f"setup {setup}"]
    return "\n".join([*opening, *moves.split(";"), ""])


class Client:
    def __init__(self, http):
        self.http = http

    async def ask(self, url, body=None, **options):
        """Makes a request, and returns its status and its JSON."""
        method = "GET" if body is None and "data" not in options else "POST"
        async with self.http.request(method, url, json=body, **options) as response:
            return response.status, await response.json()

    async def get(self, url):
        status, answer = await self.ask(url)
        assert status == 200, answer
        return answer

    async def take(self, invitation, name):
        status, answer = await self.ask(f"{invitation}/seats", {"name": name})
        assert status == 200, answer
        return answer["url"]

    async def move(self, seat, move):
        number = (await self.get(f"{seat}/view"))["number"]
        return await self.ask(f"{seat}/moves", {"move": move, "number": number})

    async def events(self, url):
        response = await self.http.get(f"{url}/events")
        assert response.content_type == "text/event-stream"
        return Events(response)


class Events:
    def __init__(self, response):
        self.response = response

    async def raw(self):
        """The next event's bytes. Empty once the stream has ended."""
        async with asyncio.timeout(30):
            return await self.response.content.readuntil(b"\n\n")

    async def next(self):
        while (event := await self.raw()).startswith(b":"):
            pass
        return json.loads(event.removeprefix(b"data: "))


class Party(Client):
    def __init__(self, http, path):
        super().__init__(http)
        self.room, self.heard = Room(open_game(path), Hosting), []
        self.room.listen(KEYBOARD, self.heard.append)
        self.lobby = self.room.lobby
        self.lobby.invite(LOOPBACK)
        self.url = self.lobby.url()
        self.netloc = self.url.split("/")[2]

    @property
    def game(self):
        return self.room.game

    def type(self, line):
        """Types a line at the host's keyboard."""
        return self.room.take(KEYBOARD, line)

    async def seat(self, name):
        """Takes a seat from a phone. The host frees it first, if it has played a card."""
        if not self.lobby.is_free(self.game.table.names.index(name)):
            self.type(f"invite free {name}")
        return await self.take(self.url, name)

    def enter(self, line):
        """Enters a line as the host, from the seat of whoever is to move."""
        Seat(self.game, self.game.table.turn, Role.HOST).enter(line)


@asynccontextmanager
async def client():
    async with aiohttp.ClientSession() as http:
        yield Client(http)


@asynccontextmanager
async def serving(text=None, name="game.camel"):
    """Serves a game. With no text, it resumes the file as it is."""
    if text:
        Path(name).write_text(text, encoding="utf-8")
    async with aiohttp.ClientSession() as http:
        party = Party(http, Path(name))
        try:
            yield party
        finally:
            party.room.close()
            await stopped_serving()
    assert not [it for it in party.heard if it.kind is Happening.NOTICE and "failed" in it.words]
