"""Puts a room on the network. The libraries for that load only once somebody is invited."""

from __future__ import annotations

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING

from camel_tui.errors import CamelError
from camel_tui.room import Room

if TYPE_CHECKING:
    import socket


class Hosting:
    """The room's `Gateway`. It serves on the running loop, which must be the room's."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self.address: tuple[str, int] | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def netloc(self) -> str:
        from camel_tui.web.address import Address

        assert self.address
        return str(Address(*self.address))

    def listen(self, wanted: str, before: tuple[str, int] | None) -> tuple[str, int]:
        from camel_tui.web.address import listen_for_phones, parse_address

        ip, port = address = parse_address(wanted)
        if before and ip in (None, before[0]) and port in (None, 0, before[1]):
            try:
                if before != self.address:
                    self.listen_again(before)
                return before
            except CamelError:
                pass
        return self._serve(listen_for_phones(address))

    def listen_again(self, before: tuple[str, int]) -> None:
        from camel_tui.web.address import Address, listen_for_phones

        self._serve(listen_for_phones(Address(*before)))

    def stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = self.address = None

    def _serve(self, listening: socket.socket) -> tuple[str, int]:
        """A phone that calls before the server has started waits for it."""

        async def serving() -> None:
            await asyncio.to_thread(import_module, "camel_tui.web.server")  # most of a second
            from camel_tui.web.server import Server

            await Server(self._room, netloc).serve(listening)

        def ended(task: asyncio.Task[None]) -> None:
            listening.close()
            if not task.cancelled():
                self._task = self.address = None
                self._room.notify(f"the phones are cut off: {task.exception()}")

        self.stop()
        ip, port = listening.getsockname()[:2]
        self.address = ip, port
        netloc = self.netloc
        self._task = asyncio.create_task(serving(), name=SERVING)
        self._task.add_done_callback(ended)
        return ip, port


SERVING = "serving the phones"


async def stopped_serving() -> None:
    """Waits until the servers that were stopped have said goodbye and freed their ports."""
    tasks = (it for it in asyncio.all_tasks() if it.get_name() == SERVING and it.cancelling())
    await asyncio.gather(*tasks, return_exceptions=True)
