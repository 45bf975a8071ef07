"""Keys act in the order typed, however fast they come.

Textual hands each key to the focused widget at once, and a key's effects then travel through
several queues. So a later key can overtake an earlier one, or reach a screen that the earlier one
is about to close. Here a key waits until everything before it has had its effect.
"""

import asyncio
import threading
from collections import deque

from textual import events
from textual.app import App

_IN_ORDER = events.Key, events.Paste, events.MouseDown, events.MouseUp


class OrderlyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed_ahead: deque[events.Event] = deque()
        self.caught_up = threading.Event()  # the screen shows all that has happened
        self.caught_up.set()

    async def on_event(self, event: events.Event) -> None:
        in_line = isinstance(event, _IN_ORDER) and not event.is_forwarded
        if in_line and (self._typed_ahead or not self._is_at_rest()):
            self.caught_up.clear()
            self._typed_ahead.append(event)
            if len(self._typed_ahead) == 1:
                self.call_later(self._pass_on)
        else:
            await super().on_event(event)
            if in_line:
                self.catch_up()

    @property
    def typing_goes_on(self) -> bool:
        """Whether a letter or Enter is already waiting."""
        key = next(iter(self._typed_ahead), None)
        return isinstance(key, events.Key) and (key.is_printable or key.key == "enter")

    def catch_up(self) -> None:
        """Clears `caught_up` until the next paint."""

        def once_painted() -> None:
            if not self._typed_ahead:
                self.caught_up.set()

        def once_handled() -> None:
            if self._is_at_rest():
                self.call_after_refresh(once_painted)
            elif not self._typed_ahead:
                self.call_after_refresh(once_handled)

        self.caught_up.clear()
        self.call_after_refresh(once_handled)

    async def _pass_on(self) -> None:
        if self._is_at_rest():
            await super().on_event(self._typed_ahead.popleft())
        if self._typed_ahead:
            await asyncio.sleep(0)  # lets the widgets work
            self.call_later(self._pass_on)
        else:
            self.catch_up()

    def _is_at_rest(self) -> bool:
        """No message waits anywhere, and the top screen is ready for keys."""
        if self.message_queue_size or not self.screen.is_mounted:
            return False
        nodes = (node for it in self.screen_stack for node in it.walk_children(with_self=True))
        return not any(node.message_queue_size for node in nodes)
