"""The tutor on screen: it holds a costly move back, and asks what to do."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from camel_tui.room import KEYBOARD, Room
from camel_tui.room.answers import HeldBack, Thinking
from camel_tui.ui.paint import MUTED, line, lines
from camel_tui.ui.screens.page import Dialog, frame
from camel_tui.ui.widgets.grades import STYLES


class WaitForTutor(Dialog[bool]):
    """Shown while the engine loads. Returns True when the tutor is done or the player skips it."""

    BINDINGS = [Binding("a", "dismiss(True)")]

    def __init__(self, thinking: Thinking) -> None:
        super().__init__()
        self._thinking = thinking

    def compose(self) -> ComposeResult:
        text = Static(line(("The tutor is waiting for the engine…", MUTED)), classes="prose")
        yield frame("Tutor", {"Esc": "think again", "a": "play it anyway"}, text)

    def on_mount(self) -> None:
        def thought() -> Iterator[bool]:
            self._thinking.think()
            yield True

        self.work(thought(), self.dismiss)


class SecondThoughts(Dialog[str]):
    """Shows the tutor's objection. Returns "anyway" to play the move, or None to think again."""

    BINDINGS = [
        Binding("h", "hint", show=False),
        Binding("a", "dismiss('anyway')", show=False),
        Binding("left", "app.focus_previous", show=False, priority=True),
        Binding("right", "app.focus_next", show=False, priority=True),
    ]

    def __init__(self, room: Room, held: HeldBack) -> None:
        super().__init__()
        self._room, self._text = room, Static(classes="prose")
        self._tell(held)

    def compose(self) -> ComposeResult:
        buttons = HorizontalGroup(
            Button("Think again", "primary", action="screen.close", compact=True),
            Button("Hint", action="screen.hint", compact=True),
            Button("Play it anyway", action="screen.dismiss('anyway')", compact=True),
            classes="buttons",
        )
        hints = {"Esc": "think again", "h": "hint", "a": "anyway"}
        yield frame("Tutor", hints, self._text, buttons)

    def on_mount(self) -> None:
        self.query(Button).first().focus()

    def action_hint(self) -> None:
        if isinstance(answer := self._room.take(KEYBOARD, "hint"), HeldBack):
            self._tell(answer)

    def _tell(self, held: HeldBack) -> None:
        said = held.objection
        verdict = line((said.verdict, STYLES[said.loss.grade]), f" {said.why}")
        self._text.update(lines([verdict, *(line((hint, "bold")) for hint in held.hints)]))
