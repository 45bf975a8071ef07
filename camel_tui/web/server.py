"""A room over HTTP: server-sent events go down to the phones, and moves come up as POSTs."""

import asyncio
import logging
import socket
from contextlib import suppress
from http import HTTPStatus
from importlib import resources
from pathlib import PurePath

from aiohttp import web

from camel_tui.room import WATCHER, Event, Happening, Room, Who
from camel_tui.room.answers import Show
from camel_tui.rules.state import View
from camel_tui.web import guards, messages, protocol
from camel_tui.web.afterword import Afterword, afterword
from camel_tui.web.bulletin import Bulletin, why_lapsed
from camel_tui.web.coaching import Coach, hint, odds, standings
from camel_tui.web.guards import RefusedError, read_fields
from camel_tui.web.streams import Stream

_GOODBYE_WAIT = 0.5  # seconds, for the streams to send their last event

STATIC = {it.name: it.read_bytes() for it in (resources.files(__package__) / "static").iterdir()}
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

# aiohttp would quote a malformed request, secret and all, on the host's screen.
_NO_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


class Server:
    """It runs on the loop that its room is used from."""

    def __init__(self, room: Room, netloc: str) -> None:
        self.room, self.lobby = room, room.lobby
        self._bulletin = Bulletin(room)
        self._streams: set[Stream] = set()
        self._coach, self._reviewer = Coach(), Coach()  # so that a review holds up no rematch
        self._claims: dict[str, tuple[object, str]] = {}  # by name: a claim, and the secret it got
        self._parting = "The game has moved to another address", True  # unless it is closed
        app = web.Application(
            middlewares=[guards.guard(room, netloc)], client_max_size=guards.MAX_BODY
        )
        app.on_response_prepare.append(_add_headers)
        app.add_routes(
            [
                web.get("/static/{name}", _static),
                web.get("/{secret}", self._page),
                web.get("/{secret}/", self._page),
                web.get("/{secret}/seats", self._seats),
                web.post("/{secret}/seats", self._take_seat),
                web.get("/{secret}/view", self._view),
                web.get("/{secret}/events", self._events, allow_head=False),
                web.post("/{secret}/moves", self._move),
                web.post("/{secret}/leave", self._leave),
                web.get("/{secret}/table", self._table),
                web.get("/{secret}/rules", self._rules),
                web.get("/{secret}/odds", self._odds),
                web.get("/{secret}/standings", self._standings),
                web.get("/{secret}/hint", self._hint),
                web.get("/{secret}/story", self._story),
                web.get("/{secret}/review", self._review),
            ]
        )
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_NO_LOG,
            auto_decompress=False,
            handler_cancellation=True,
            keepalive_timeout=75,
            shutdown_timeout=0.1,
        )

    async def serve(self, listening: socket.socket) -> None:
        """Until it is cancelled. It accepts by itself, since on Windows asyncio's own server
        stops listening for good if one client drops at the wrong moment."""
        await self._runner.setup()
        loop, http = asyncio.get_running_loop(), self._runner.server
        assert http
        listening.setblocking(False)
        stop_listening = self.room.listen(WATCHER, self._hear)
        try:
            while True:
                try:
                    connection, _ = await loop.sock_accept(listening)
                    self._make_room(_transports(http))
                    await loop.connect_accepted_socket(http, connection)
                except OSError:
                    await asyncio.sleep(0.1)
        finally:
            stop_listening()
            await self._end_the_streams()
            for transport in _transports(http):
                transport.abort()
            await self._runner.cleanup()

    def _make_room(self, transports: list[asyncio.Transport]) -> None:
        """Past the limit, the oldest connection that is not a stream makes way. So idle ones can
        neither shut a player out, nor use up the files that a save needs."""
        if len(transports) >= guards.MAX_CONNECTIONS:
            streaming = {stream.transport for stream in self._streams}
            next(it for it in transports if it not in streaming).abort()

    # Who is asking

    def _visitor(self, request: web.Request) -> Who:
        if who := self.lobby.who_has(secret := request.match_info["secret"]):
            return who
        raise RefusedError(HTTPStatus.NOT_FOUND, why_lapsed(self.lobby.why_lapsed(secret)))

    def _player(self, request: web.Request) -> int:
        """Their seat."""
        if (seat := self._visitor(request).seat) is None:
            raise RefusedError(HTTPStatus.FORBIDDEN, "take a seat first")
        return seat

    def _check_invited(self, request: web.Request) -> None:
        if self._visitor(request) != WATCHER:
            raise RefusedError(HTTPStatus.NOT_FOUND, "this address is a seat's already")

    def _ask(self, request: web.Request, word: str) -> View:
        """The view on which to answer a word, if the room lets this phone ask it."""
        answer = self.room.take(self._visitor(request), word)
        assert isinstance(answer, Show)
        return answer.view

    # Seats and moves

    async def _page(self, request: web.Request) -> web.Response:
        """A browser gets the page even at an address that has lapsed, since that explains it."""
        known = self.lobby.who_has(request.match_info["secret"])
        if "text/html" not in request.headers.get("Accept", ""):
            self._visitor(request)
        return _file("index.html", HTTPStatus.OK if known else HTTPStatus.NOT_FOUND)

    async def _seats(self, request: web.Request) -> web.Response:
        self._check_invited(request)
        names = self.room.game.table.names
        seats: list[protocol.SeatOnOffer] = [
            {"name": names[it], "free": self.lobby.is_free(it)} for it in self.lobby.playable
        ]
        return web.json_response(protocol.Seats(seats=seats))

    async def _take_seat(self, request: web.Request) -> web.Response:
        """The page sends a random `claim`, so that it can ask again if the answer is lost."""
        self._check_invited(request)
        (name,) = await read_fields(request, name=str)
        claim = (await request.json()).get("claim")
        self._check_invited(request)  # the host may have stopped while the request came in
        earlier, secret = self._claims.get(name, (None, ""))
        if not (claim and claim == earlier and self.lobby.who_has(secret)):
            secret = self.lobby.take(name)
            if name in self.room.game.table.names:
                self._claims[name] = claim, secret
        return web.json_response(protocol.SeatTaken(url=self.lobby.url(secret)))

    async def _leave(self, request: web.Request) -> web.Response:
        self.lobby.leave(self._player(request))
        return web.json_response({})

    async def _view(self, request: web.Request) -> web.Response:
        return web.json_response(self._bulletin.view_for(self._visitor(request)))

    async def _table(self, request: web.Request) -> web.Response:
        return web.json_response(self._bulletin.table_for(self._visitor(request)))

    async def _move(self, request: web.Request) -> web.Response:
        self._player(request)
        move, number = await read_fields(request, move=str, number=int)
        who = self._visitor(request)  # the seat may have been freed while the request came in
        self.room.take_move(who, move, number)
        return web.json_response(self._bulletin.view_for(who))

    async def _rules(self, request: web.Request) -> web.Response:
        return web.json_response(messages.rules(self._ask(request, "rules")))

    # Events

    async def _events(self, request: web.Request) -> web.StreamResponse:
        who, secret = self._visitor(request), request.match_info["secret"]
        most = guards.ONLOOKER_STREAMS if who == WATCHER else guards.SEAT_STREAMS
        if sum(stream.secret == secret for stream in self._streams) >= most:
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS, f"this is open in {most} pages already"
            )
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        if request.transport:
            self._streams.add(stream := Stream(secret, "page" in request.query, request.transport))
            try:
                self._update(stream)
                await stream.run(request, response)
            finally:
                self._streams.remove(stream)
        return response

    def _hear(self, event: Event) -> None:
        self._bulletin.hear(event)
        if event.kind is Happening.CLOSED:
            self._parting = event.words, False
        for stream in self._streams:
            self._update(stream)

    def _update(self, stream: Stream) -> None:
        if not (who := self.lobby.who_has(stream.secret)):
            _say_goodbye(stream, why_lapsed(self.lobby.why_lapsed(stream.secret)), for_good=True)
        elif stream.is_page:
            stream.send(self._bulletin.table_for(who))
        else:
            stream.send(self._bulletin.view_for(who))

    async def _end_the_streams(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(_GOODBYE_WAIT):
                for stream in (streams := list(self._streams)):
                    _say_goodbye(stream, *self._parting)
                for stream in streams:
                    await stream.ended.wait()

    # The engine

    async def _odds(self, request: web.Request) -> web.Response:
        number, view = self.lobby.number, self._ask(request, "odds").seen_by(None)
        return web.json_response(await self._coach.ask(number, odds, view, number))

    async def _standings(self, request: web.Request) -> web.Response:
        number, view = self.lobby.number, self._ask(request, "odds").seen_by(None)
        return web.json_response(await self._coach.ask(number, standings, view, number))

    async def _hint(self, request: web.Request) -> web.Response:
        view = self._ask(request, "hint")
        return web.json_response(await self._coach.ask(self.lobby.number, hint, view))

    async def _story(self, request: web.Request) -> web.Response:
        self._visitor(request)
        return web.json_response((await self._afterword()).story)

    async def _review(self, request: web.Request) -> web.Response:
        name = self.room.game.table.names[self._player(request)]
        review: protocol.Review = {"moves": (await self._afterword()).slips.get(name, [])}
        return web.json_response(review)

    async def _afterword(self) -> Afterword:
        if not (game := self._bulletin.finished):
            raise RefusedError(HTTPStatus.CONFLICT, "the game is not over yet")
        return await self._reviewer.ask(game.results["number"], afterword, game)


def _say_goodbye(stream: Stream, words: str, for_good: bool) -> None:
    """A script's stream only ever has views, so it just ends."""
    if stream.is_page:
        stream.send(protocol.Goodbye(goodbye=words, for_good=for_good))
    stream.end()


def _transports(server: web.Server) -> list[asyncio.Transport]:
    return [it.transport for it in server.connections if it.transport]


async def _static(request: web.Request) -> web.Response:
    if request.match_info["name"] not in STATIC:
        raise web.HTTPNotFound
    return _file(request.match_info["name"])


def _file(name: str, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
    kind = _TYPES[PurePath(name).suffix]
    return web.Response(body=STATIC[name], status=status, content_type=kind, charset="utf-8")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guards.HEADERS)
