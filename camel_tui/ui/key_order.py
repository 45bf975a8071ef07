"""Keys act in the order typed, however fast they come.

Textual hands each key to the focused widget at once, and a key's effects then travel through
several queues. So a later key can overtake an earlier one, or reach a screen that the earlier one
is about to close. Here a key waits until everything before it has had its effect.
"""

import asyncio
import threading
from collections import deque
from itertools import islice

from textual import events, on
from textual.app import App
from textual.message import Message
from textual.widgets import Input

_IN_ORDER = events.Key, events.Paste, events.MouseDown, events.MouseUp
_POLL = 0.002  # seconds


class _NextKey(Message):
    pass


class OrderlyApp(App[None]):
    def __init__(self) -> None:
        super().__init__()
        self._typed_ahead: deque[events.Event] = deque()
        self.caught_up = threading.Event()  # set while the screen shows all that has happened
        self.caught_up.set()
        self._poll: asyncio.TimerHandle | None = None

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, _IN_ORDER) and not event.is_forwarded:
            self.caught_up.clear()
            self._typed_ahead.append(event)
            if len(self._typed_ahead) == 1:
                self.post_message(_NextKey())
        else:
            await super().on_event(event)

    def run_next(self, action: str) -> None:
        """Runs one of the app's actions, ahead of any key that is waiting."""

        async def run() -> None:
            await self.run_action(action)

        self._typed_ahead.appendleft(events.Callback(run))
        if len(self._typed_ahead) == 1:
            self.post_message(_NextKey())

    @property
    def typing_goes_on(self) -> bool:
        """Whether a letter or Enter is already waiting."""
        key = next(iter(self._typed_ahead), None)
        return isinstance(key, events.Key) and (key.is_printable or key.key == "enter")

    def catch_up(self) -> None:
        """Clears `caught_up` until the next paint."""

        def check() -> None:
            if self._typed_ahead or not self.screen_stack:
                return  # the last waiting key will call this again, or the app has ended
            if self._is_at_rest():
                self.call_after_refresh(painted, self._poll)
            else:
                self.catch_up()

        def painted(poll: asyncio.TimerHandle) -> None:
            if poll is self._poll and not self._typed_ahead:
                self.caught_up.set()

        self.caught_up.clear()
        if self._poll:
            self._poll.cancel()
        # Poll with a timer. A widget's callback would miss any message that the widget has already
        # taken off its queue.
        self._poll = asyncio.get_running_loop().call_later(_POLL, check)

    @on(_NextKey)
    async def _pass_on(self) -> None:
        if not self.screen_stack:
            return  # the app has ended
        if self._typed_ahead and self._is_at_rest() and not self._type_at_once():
            await super().on_event(self._typed_ahead.popleft())
        if self._typed_ahead:
            await asyncio.sleep(0)  # lets the widgets work
            self.post_message(_NextKey())
        else:
            self.catch_up()

    def _type_at_once(self) -> bool:
        """Puts the waiting letters into the focused field in one go, which is far quicker than one
        by one. The first letter in an empty field may be a shortcut, so it goes the usual way."""
        field, text = self.focused, ""
        if not isinstance(field, Input) or not field.value or not field.selection.is_empty:
            return False
        for key in islice(self._typed_ahead, max(0, (field.max_length or 0) - len(field.value))):
            if not (isinstance(key, events.Key) and key.is_printable and key.character):
                break
            text += key.character
        if len(text) < 2:
            return False
        for _ in text:
            self._typed_ahead.popleft()
        field.insert_text_at_cursor(text)
        return True

    def _is_at_rest(self) -> bool:
        """Whether no message is waiting anywhere, and the top screen is ready for keys."""
        nodes = (node for it in self.screen_stack for node in it.walk_children(with_self=True))
        busy = self.message_queue_size or any(node.message_queue_size for node in nodes)
        return self.screen.is_mounted and not busy
