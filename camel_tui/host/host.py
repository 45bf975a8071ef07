"""Moves the bots, saves, and tells the listeners."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress

from camel_tui.errors import CamelError
from camel_tui.game import BotTurn
from camel_tui.storage.session import Session

PAUSE = 1.1  # seconds: long enough to read what the last bot did

Thinker = Callable[[BotTurn, Callable[[BotTurn], None]], None]
"""Has a bot think somewhere else, and then hands its turn back, on the loop."""


def _think_on_a_thread(turn: BotTurn, then: Callable[[BotTurn], None]) -> None:
    """A daemon, so that quitting never waits for the engine to compile."""
    loop = asyncio.get_running_loop()

    def think() -> None:
        turn.think()
        with suppress(RuntimeError):  # the loop has closed
            loop.call_soon_threadsafe(then, turn)

    threading.Thread(target=think, name="bot", daemon=True).start()


class Host:
    """Whichever seat changes the game, that is saved and told to every listener before the seat
    gets its answer. Use a host, and the seats at its game, from one thread."""

    def __init__(self, session: Session) -> None:
        self.session, self.game = session, session.game
        self.game.on_change = self._changed
        self._listeners: list[Callable[[], None]] = []
        self._thinker: Thinker | None = None
        self._pause, self._held = PAUSE, False
        self._timer: asyncio.TimerHandle | None = None

    def listen(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Returns the way to stop. A listener asks its own seat what has happened."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def play_bots(self) -> None:
        """At once, until a person is to move."""
        while turn := self.game.bot_turn():
            self.game.play_bot(turn)

    def start(self, thinker: Thinker = _think_on_a_thread, pause: float | None = None) -> None:
        """From now on the running loop has each bot move, a pause after its turn comes."""
        self._thinker, self._pause = thinker, self._pause if pause is None else pause
        self._schedule(self._pause)

    def hurry(self) -> None:
        self._schedule(0)

    def hold(self, held: bool) -> None:
        """The bots wait while they are held, as when nobody would see them move."""
        if held != self._held:
            self._held = held
            self._schedule(self._pause)

    def stop(self) -> None:
        """Undoes `start`."""
        self._thinker = None
        self._schedule(0)

    def close(self) -> None:
        self.stop()
        self.session.close()

    def _changed(self) -> None:
        self.session.save()
        self._schedule(self._pause)
        for listener in self._listeners.copy():
            listener()

    def _schedule(self, pause: float) -> None:
        """In place of any turn that is still to come."""
        if self._timer:
            self._timer.cancel()
        if self._thinker and not self._held and (turn := self.game.bot_turn()):
            loop = asyncio.get_running_loop()
            self._timer = loop.call_later(pause, self._thinker, turn, self._play)

    def _play(self, turn: BotTurn) -> None:
        try:
            if self._thinker and not self._held:
                self.game.play_bot(turn)
        except CamelError as error:
            self.session.notify(str(error))
