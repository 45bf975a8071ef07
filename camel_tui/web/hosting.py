"""Opens a game to phones, for any front end that has a loop."""

import asyncio
import socket
from collections.abc import Awaitable, Callable
from contextlib import suppress
from importlib import import_module

from camel_tui.errors import CamelError
from camel_tui.host import Host, Keyboard
from camel_tui.web.address import Address, listen_for_phones
from camel_tui.web.invitation import Invitation, kept_for
from camel_tui.web.lobby import Lobby

ANYWHERE = Address()

PATIENCE = 25  # seconds with no visitor, after which the host is told of the usual `TROUBLE`
TROUBLE = (
    "Nobody yet? The phones must be on the same Wi-Fi as this computer, and not a guest network, "
    "which keeps devices apart. A VPN or this computer's firewall can block them too."
)


class Phones:
    """The seats are away from the keyboard from the moment that this is made, so before anything
    is drawn. Phones that call before `serve` has started wait for it."""

    def __init__(self, listening: socket.socket, lobby: Lobby) -> None:
        self._socket, self.lobby = listening, lobby

    @staticmethod
    def resume(host: Host, keyboard: Keyboard, wanted: Address = ANYWHERE) -> "Phones | None":
        """With the game's last invitation, if that still holds and its address can be had."""
        kept = kept_for(host.session)
        if kept and wanted.ip in (None, kept.ip) and wanted.port in (None, 0, kept.port):
            with suppress(CamelError):
                listening = listen_for_phones(Address(kept.ip, kept.port))
                return Phones(listening, Lobby(kept, host, keyboard))
        return None

    @staticmethod
    def invite(host: Host, keyboard: Keyboard, wanted: Address = ANYWHERE) -> "Phones":
        if resumed := Phones.resume(host, keyboard, wanted):
            return resumed
        listening = listen_for_phones(wanted)
        return Phones(listening, Lobby(Invitation(*listening.getsockname()[:2]), host, keyboard))

    def serve(self, on_fault: Callable[[str], object]) -> None:
        """On the running loop, which must be the one that the host is used from."""

        async def serving() -> None:
            await asyncio.to_thread(import_module, "camel_tui.web.server")  # most of a second
            from camel_tui.web.server import Server

            await Server(self.lobby, on_fault).serve(self._socket)

        def ended(task: asyncio.Task[None]) -> None:
            self._socket.close()
            if not task.cancelled():
                on_fault(f"the phones are cut off: {task.exception()}")

        self._task = asyncio.create_task(serving())
        self._task.add_done_callback(ended)

    def stop(self, for_good: bool = False) -> Awaitable[object]:
        """The seats are let go at once. Await this to know that the port is free too."""
        self.lobby.close(for_good)
        self._task.cancel()
        return asyncio.gather(self._task, return_exceptions=True)
