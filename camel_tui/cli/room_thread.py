"""The thread that the plain prompt's room lives on.

The prompt waits for typing, and for the engine, on the main thread. Meanwhile this one serves the
phones, moves the bots and retries a save.
"""

import asyncio
import threading
from collections.abc import Callable
from typing import TypeVar

from camel_tui.web.hosting import stopped_serving

Result = TypeVar("Result")


class RoomThread:
    def __init__(self) -> None:
        # Windows' usual loop prints a traceback when a phone drops its connection.
        self._loop = asyncio.SelectorEventLoop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="room", daemon=True)
        self._thread.start()

    def run(self, work: Callable[[], Result]) -> Result:
        """Runs `work` on the room's thread, and waits until any port that it closed is free."""

        async def on_the_loop() -> Result:
            result = work()
            await stopped_serving()
            return result

        return asyncio.run_coroutine_threadsafe(on_the_loop(), self._loop).result()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()
