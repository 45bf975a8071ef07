"""Phones for the plain prompt, which has no loop of its own to serve them from."""

from __future__ import annotations

import asyncio
import re
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING, Any, TypeVar

from camel_tui.cli.output import print_in_colour, warn
from camel_tui.errors import CamelError, printable
from camel_tui.host import Host, Keyboard
from camel_tui.notation.words import parse_seat, tidy

if TYPE_CHECKING:
    from camel_tui.web.hosting import Phones

Reply = tuple[list[str], dict[str, object]]
Result = TypeVar("Result")


def words_after_invite(text: str) -> str | None:
    """None for any other line, such as a move of somebody called Invite."""
    match = re.fullmatch(r"invite(?!.*: )(?: (.*))?", tidy(text), re.IGNORECASE)
    return (match[1] or "") if match else None


class Guests:
    """Once they are invited, a loop on another thread serves them and moves the bots. A host is
    for one thread, so the prompt does all its work through `run`."""

    def __init__(self, for_a_script: bool) -> None:
        self.prompt_is_idle = False  # so whatever happens is a phone's doing, or a bot's
        self._for_a_script = for_a_script
        self._phones: Phones | None = None

    def run(self, work: Callable[[], Result]) -> Result:
        async def on_the_loop() -> Result:
            self.prompt_is_idle = False
            try:
                return work()
            finally:
                self.prompt_is_idle = True

        return self._wait_for(on_the_loop()) if self._phones else work()

    def carry_out(self, words: str, host: Host, keyboard: Keyboard) -> Reply:
        """What follows `invite`. The first time, that is an address or nothing."""
        if words.lower() == "stop":
            self.close(for_good=True)
            return ["Everyone is at the keyboard, and no phone can join"], {}
        if not self._phones:
            self._open(words, host, keyboard)
            words = ""
        return self.run(lambda: self._manage(words))

    def close(self, for_good: bool = False) -> None:
        async def stop(phones: Phones) -> None:
            self._host.stop()
            await phones.stop(for_good)

        if self._phones:
            self._wait_for(stop(self._phones))
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
            self._phones, self.prompt_is_idle = None, False

    def _open(self, address: str, host: Host, keyboard: Keyboard) -> None:
        from camel_tui.web.address import parse_address
        from camel_tui.web.hosting import PATIENCE, TROUBLE, Phones

        def lose_patience() -> None:
            if not (phones.lobby.reached or self._for_a_script):
                warn(TROUBLE)

        def start() -> None:
            phones.serve(lambda fault: warn(printable(fault)))
            self._loop.call_later(PATIENCE, lose_patience)
            if host.game.refereed:
                host.start(pause=0 if self._for_a_script else None)

        self._phones = phones = Phones.invite(host, keyboard, parse_address(address))
        self._host, self._loop = host, asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="phones", daemon=True)
        self._thread.start()
        self.run(start)

    def _manage(self, words: str) -> Reply:
        from camel_tui.web.address import qr_rows

        assert self._phones
        lobby, lines = self._phones.lobby, []
        match words.lower().split():
            case ["free", *name]:
                names = lobby.game.table.names
                lobby.free(names[parse_seat(" ".join(name), names)])
            case ["hints", "on" | "off" as state]:
                lobby.allow_hints(state == "on")
            case [] if sys.stdout.isatty():
                print_in_colour(qr_rows(lobby.url()))
            case [_, *_]:
                raise CamelError("'invite' takes 'free Bo', 'hints on', 'hints off' or 'stop'")
        lines.append(f"Friends can {'join' if lobby.people else 'watch'} at {lobby.url()}")
        if lobby.people:
            joined, hints = ", ".join(lobby.invitation.seats), lobby.invitation.hints
            lines.append(f"On phones: {joined or 'nobody'}. Hints are {'on' if hints else 'off'}")
        return lines, {"invite": lobby.url()}

    def _wait_for(self, work: Coroutine[Any, Any, Result]) -> Result:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()
