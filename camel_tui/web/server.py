"""A room over HTTP: server-sent events go down to the phones, and moves come up as POSTs."""

import asyncio
import json
import logging
import socket
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from importlib import resources
from pathlib import PurePath

from aiohttp import web

from camel_tui.room import WATCHER, Event, Room, Who
from camel_tui.room.answers import Show
from camel_tui.rules.state import View
from camel_tui.web import guards, messages, protocol
from camel_tui.web.coaching import Coach, costliest, hint, odds
from camel_tui.web.guards import RefusedError, read_fields

PULSE = 0.5  # seconds between signs of life, for a stream that asks for them
QUIET_PULSE = 15
BACKLOG = 64  # events that a stream may fall behind by, before it is dropped

STATIC = {it.name: it.read_bytes() for it in (resources.files(__package__) / "static").iterdir()}
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}

# aiohttp would quote a malformed request, secret and all, on the host's screen.
_NO_LOG = logging.Logger(__name__, logging.CRITICAL + 1)


@dataclass(eq=False, repr=False)
class _Stream:
    secret: str
    transport: asyncio.Transport
    events: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)
    last: bytes = b""

    def send(self, event: bytes) -> None:
        """Never waits for the phone."""
        if self.events.qsize() >= BACKLOG:
            self.transport.abort()
        elif event != self.last:
            self.events.put_nowait(event)
            self.last = event


class Server:
    """It runs on the loop that its room is used from."""

    def __init__(self, room: Room, netloc: str) -> None:
        self.room, self.lobby = room, room.lobby
        self._table: tuple[int, protocol.Shared] | None = None  # worked out once for all the phones
        self._streams: set[_Stream] = set()
        self._coach = Coach()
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
                web.get("/{secret}/rules", self._rules),
                web.get("/{secret}/odds", self._odds),
                web.get("/{secret}/hint", self._hint),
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
        stop_listening = self.room.listen(WATCHER, self._broadcast)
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
        lapse = self.lobby.why_lapsed(secret)
        raise RefusedError(
            HTTPStatus.NOT_FOUND, lapse.words if lapse else "this address leads to no seat"
        )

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

    def _table_for(self, who: Who) -> protocol.Table:
        look, number = self.room.look(who), self.lobby.number
        if not self._table or self._table[0] != number:
            watcher = self.room.look(WATCHER).seat
            self._table = number, messages.table(watcher.view, watcher.steps)
        return {
            **self._table[1],
            **messages.side(look.seat.view),
            "number": number,
            "hints": look.advice,
            "saved": not look.unsaved,
        }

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
        seats = [{"name": names[it], "free": self.lobby.is_free(it)} for it in self.lobby.playable]
        return web.json_response({"seats": seats})

    async def _take_seat(self, request: web.Request) -> web.Response:
        self._check_invited(request)
        (name,) = await read_fields(request, name=str)
        self._check_invited(request)  # the host may have stopped while the request came in
        return web.json_response({"url": self.lobby.url(self.lobby.take(name))})

    async def _leave(self, request: web.Request) -> web.Response:
        self.lobby.leave(self._player(request))
        return web.json_response({})

    async def _view(self, request: web.Request) -> web.Response:
        return web.json_response(self._table_for(self._visitor(request)))

    async def _move(self, request: web.Request) -> web.Response:
        self._player(request)
        move, number = await read_fields(request, move=str, number=int)
        who = self._visitor(request)  # the seat may have been freed while the request came in
        self.room.take_move(who, move, number)
        return web.json_response(self._table_for(who))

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
        if not request.transport:
            return response
        pulse = PULSE if "pulse" in request.query else QUIET_PULSE
        self._streams.add(stream := _Stream(secret, request.transport))
        try:
            stream.send(self._event(who))
            with suppress(ConnectionError):
                await response.prepare(request)
                while event := await _next_event(stream, pulse):
                    await response.write(event)
        finally:
            self._streams.remove(stream)
        return response

    def _event(self, who: Who) -> bytes:
        return f"data: {json.dumps(self._table_for(who))}\n\n".encode()

    def _broadcast(self, _: Event) -> None:
        """A seat that has been freed gets the empty event, which ends its streams."""
        for secret in {stream.secret for stream in self._streams}:
            event = self._event(who) if (who := self.lobby.who_has(secret)) else b""
            for stream in self._streams:
                if stream.secret == secret:
                    stream.send(event)

    # The engine

    async def _odds(self, request: web.Request) -> web.Response:
        number, view = self.lobby.number, self._ask(request, "odds").seen_by(None)
        return web.json_response(await self._coach.ask(number, odds, view, number))

    async def _hint(self, request: web.Request) -> web.Response:
        view = self._ask(request, "hint")
        return web.json_response(await self._coach.ask(self.lobby.number, hint, view))

    async def _review(self, request: web.Request) -> web.Response:
        index, watcher = self._player(request), self.room.look(WATCHER).seat
        if not watcher.view.over:
            raise RefusedError(HTTPStatus.CONFLICT, "the race is not over yet")
        by_seat = await self._coach.ask(self.lobby.number, costliest, watcher.steps, watcher.view)
        return web.json_response({"moves": by_seat[index]})


def _transports(server: web.Server) -> list[asyncio.Transport]:
    return [it.transport for it in server.connections if it.transport]


async def _next_event(stream: _Stream, pulse: float) -> bytes:
    try:
        async with asyncio.timeout(pulse):
            return await stream.events.get()
    except TimeoutError:
        return b":\n\n"


async def _static(request: web.Request) -> web.Response:
    if request.match_info["name"] not in STATIC:
        raise web.HTTPNotFound
    return _file(request.match_info["name"])


def _file(name: str, status: HTTPStatus = HTTPStatus.OK) -> web.Response:
    kind = _TYPES[PurePath(name).suffix]
    return web.Response(body=STATIC[name], status=status, content_type=kind, charset="utf-8")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(guards.HEADERS)
