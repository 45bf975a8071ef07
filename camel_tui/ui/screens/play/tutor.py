"""The tutor on screen: it holds a costly move back, and asks what to do."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Button, Static

from camel_tui.host import Keyboard
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View
from camel_tui.storage.settings import settings
from camel_tui.ui.paint import MUTED, line, lines
from camel_tui.ui.screens.page import Dialog, Page, frame
from camel_tui.ui.widgets.grades import STYLES

if TYPE_CHECKING:
    from camel_tui.coach.tutor import Objection


class Tutor:
    """Once the engine is loaded, it answers on the screen's own thread, so keys stay in order."""

    def __init__(self, page: Page[None], keyboard: Keyboard) -> None:
        self.on = settings.tutor
        self._page, self._keyboard = page, keyboard
        self._loaded = False

    def switch(self, on: bool) -> None:
        self.on = on
        settings.tutor = on
        self.look_ahead()

    def look_ahead(self) -> None:
        """Study the table while the player does."""
        view = self._keyboard.own_seat.view
        if self.on and not view.over and view.seat == view.turn:
            self._page.work(_study(view), lambda _: setattr(self, "_loaded", True), "tutor")

    def consider(self, move: Move, stand: Callable[[], None]) -> None:
        """Calls `stand`, now or later, unless the player thinks again."""
        if not self.on:
            stand()
            return
        verdict = _verdict(self._keyboard.own_seat.view, move, self._keyboard.shared)
        objections = next(verdict) if self._loaded else None
        if objections == []:
            stand()
        else:
            dialog = SecondThoughts(objections[0] if objections else verdict)
            self._page.app.push_screen(dialog, lambda anyway: stand() if anyway else None)


class SecondThoughts(Dialog[bool]):
    """Answers whether the move is to stand."""

    BINDINGS = [
        Binding("h", "hint", show=False),
        Binding("a", "anyway", show=False),
        Binding("left", "app.focus_previous", show=False, priority=True),
        Binding("right", "app.focus_next", show=False, priority=True),
    ]

    def __init__(self, objection: Objection | Iterator[list[Objection]]) -> None:
        """Given a job instead, it waits for that, and closes if there is nothing to say."""
        super().__init__()
        self._objection, self._hints = objection, 0
        self._text = Static(line(("The tutor is waiting for the engine…", MUTED)), classes="prose")

    def compose(self) -> ComposeResult:
        buttons = HorizontalGroup(
            Button("Think again", "primary", action="screen.close", compact=True),
            Button("Hint", action="screen.hint", compact=True),
            Button("Play it anyway", action="screen.anyway", compact=True),
            classes="buttons",
        )
        hints = {"Esc": "think again", "h": "hint", "a": "anyway"}
        yield frame("Tutor", hints, self._text, buttons)

    def on_mount(self) -> None:
        self.query(Button).first().focus()
        if isinstance(self._objection, Iterator):
            self.work(self._objection, self._heard)
        self._tell()

    def action_hint(self) -> None:
        self._hints += 1
        self._tell()

    def action_anyway(self) -> None:
        self.dismiss(True)

    def _heard(self, objections: list[Objection]) -> None:
        if objections:
            self._objection = objections[0]
            self._tell()
        else:
            self.dismiss(True)

    def _tell(self) -> None:
        if not isinstance(said := self._objection, Iterator):
            verdict = line((said.verdict, STYLES[said.loss.grade]), f" {said.why}")
            hints = (line((hint, "bold")) for hint in said.hints[: self._hints])
            self._text.update(lines([verdict, *hints]))


def _study(view: View) -> Iterator[bool]:
    from camel_tui.coach.tutor import study

    study(view)
    yield True


def _verdict(view: View, move: Move, among_friends: bool) -> Iterator[list[Objection]]:
    """One objection or none, in a list, since a job cannot yield None."""
    from camel_tui.coach.tutor import object_to

    yield list(filter(None, [object_to(view, move, among_friends)]))
