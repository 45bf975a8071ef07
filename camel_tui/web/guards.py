"""What a request must pass before it reaches the table, and the limits that it is held to."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import lru_cache
from http import HTTPStatus
from typing import Any

from aiohttp import web

from camel_tui.errors import CamelError
from camel_tui.room import Room
from camel_tui.room.answers import NotAllowedError, TooLateError

MAX_BODY = 1024  # bytes
BODY_WAIT = 2  # seconds
BURST, RATE = 200, 50  # requests from one device with one secret: at once, and each second
SEAT_STREAMS, ONLOOKER_STREAMS = 6, 24
MAX_CONNECTIONS = 128  # well short of the 256 files that macOS lets a process open

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


class RefusedError(Exception):
    def __init__(self, status: HTTPStatus, why: str) -> None:
        super().__init__(why)
        self.status = status


class _Allowance:
    """A bucket of `BURST` requests, which refills at `RATE`."""

    def __init__(self) -> None:
        self._left, self._when = float(BURST), time.monotonic()

    def spend(self) -> None:
        then, self._when = self._when, time.monotonic()
        self._left = min(BURST, self._left + (self._when - then) * RATE)
        if self._left < 1:
            raise RefusedError(
                HTTPStatus.TOO_MANY_REQUESTS, f"the limit is {RATE} requests a second"
            )
        self._left -= 1


def guard(room: Room, address: str) -> Any:
    """The middleware. It turns every refusal into JSON, and tells the host of any bug."""
    allowance = lru_cache(maxsize=1024)(lambda device, secret: _Allowance())

    @web.middleware
    async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            secret = request.match_info.get("secret", "")
            allowance(request.remote, room.lobby.who_has(secret) and secret).spend()
            _check_sender(request, address)
            return await handler(request)
        except RefusedError as refusal:
            status, why = refusal.status, str(refusal)
        except TooLateError as error:
            status, why = HTTPStatus.CONFLICT, str(error)
        except NotAllowedError as error:
            status, why = HTTPStatus.FORBIDDEN, str(error)
        except CamelError as error:
            status, why = HTTPStatus.UNPROCESSABLE_ENTITY, str(error)
        except web.HTTPClientError as error:
            status, why = HTTPStatus(error.status), error.reason.lower()
        except Exception as bug:
            room.notify(f"a phone's request failed: {type(bug).__name__}: {bug}")
            status, why = HTTPStatus.INTERNAL_SERVER_ERROR, "the host could not answer"
        return web.json_response({"error": why}, status=status)

    return guarded


def _check_sender(request: web.Request, address: str) -> None:
    """Another site's script has its own `Origin`, or else its own name in `Host`."""
    if request.headers.get("Host") != address:
        raise RefusedError(HTTPStatus.FORBIDDEN, "use the address on the host's screen")
    if request.headers.get("Origin") not in (None, f"http://{address}"):
        raise RefusedError(HTTPStatus.FORBIDDEN, "another site's page cannot use this game")


async def read_fields(request: web.Request, **kinds: type) -> list[Any]:
    """Those of a JSON object, each of exactly its kind."""
    try:
        if (request.content_length or 0) > MAX_BODY:
            raise web.HTTPRequestEntityTooLarge(MAX_BODY, request.content_length or 0)
        async with asyncio.timeout(BODY_WAIT):
            body = await request.json()
    except web.HTTPRequestEntityTooLarge:
        why = f"a request can have at most {MAX_BODY:,} bytes"
        raise RefusedError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, why) from None
    except (TimeoutError, ConnectionError):
        raise RefusedError(HTTPStatus.REQUEST_TIMEOUT, "the request did not arrive") from None
    except (ValueError, LookupError, RecursionError, web.RequestPayloadError):
        raise RefusedError(HTTPStatus.BAD_REQUEST, "the request is not JSON") from None
    for name, kind in kinds.items():
        if not isinstance(body, dict) or type(body.get(name)) is not kind:
            needed = "text" if kind is str else "a whole number"
            raise RefusedError(HTTPStatus.BAD_REQUEST, f"the request needs '{name}', as {needed}")
    return [body[name] for name in kinds]
