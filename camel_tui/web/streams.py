"""Server-sent events, which never make the game wait for a phone."""

import asyncio
import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import web

PULSE = 0.5  # seconds between signs of life, for the page, which listens for them
QUIET_PULSE = 15
BACKLOG = 64  # events that a stream may fall behind by, before it is dropped

_END = b""


@dataclass(eq=False, repr=False)
class Stream:
    secret: str
    is_page: bool  # or else it is a script's
    transport: asyncio.Transport
    ended: asyncio.Event = field(default_factory=asyncio.Event)
    _events: asyncio.Queue[bytes] = field(default_factory=asyncio.Queue)
    _last: bytes = _END

    def send(self, message: object) -> None:
        """Unless it is the same as the last one."""
        event = f"data: {json.dumps(message)}\n\n".encode()
        if self._events.qsize() >= BACKLOG:
            self.transport.abort()
        elif event != self._last:
            self._events.put_nowait(event)
            self._last = event

    def end(self) -> None:
        """Once all that has been sent is on its way."""
        self._events.put_nowait(_END)

    async def run(self, request: web.Request, response: web.StreamResponse) -> None:
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while (event := await self._next_event()) != _END:
                    await response.write(event)
        finally:
            self.ended.set()

    async def _next_event(self) -> bytes:
        try:
            async with asyncio.timeout(PULSE if self.is_page else QUIET_PULSE):
                return await self._events.get()
        except TimeoutError:
            return b":\n\n"
