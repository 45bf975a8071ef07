"""The tutor at the prompt of `camel-tui play --plain`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.errors import CamelError
from camel_tui.host import Keyboard
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.coach.tutor import Objection

WORDS = [
    ("tutor", "switch the tutor on, or off"),
    ("hint", "ask the tutor, once it has objected"),
    ("anyway", "play the move that it objected to"),
]

Reply = tuple[list[str], dict[str, object]]
"""Lines to print, and keys for the JSON."""


class _Held(NamedTuple):
    view: View
    move: Move
    line: str
    objection: Objection
    hints: Iterator[str]


class Tutor:
    def __init__(self, on: bool) -> None:
        self.on = on
        self._held: _Held | None = None

    def switch(self) -> Reply:
        self.on = not self.on
        return [f"The tutor is {'on' if self.on else 'off'}."], {}

    def holds_back(self, keyboard: Keyboard, line: str) -> Reply | None:
        """None if the line may be played, as a move may when it is made a second time."""
        if not self.on or not keyboard.game.refereed or not (move := keyboard.seat.move_in(line)):
            return None
        if self._held and self._held[:2] == (keyboard.own_seat.view, move):
            return None
        from camel_tui.coach.tutor import object_to  # only now is the engine worth its wait

        if not (said := object_to(keyboard.own_seat.view, move, keyboard.shared)):
            return None
        self._held = _Held(keyboard.own_seat.view, move, line, said, iter(said.hints))
        lines = [f"Tutor: {said.verdict} {said.why}".rstrip(), "Type another move, hint or anyway."]
        return lines, _as_json(said)

    def hint(self, keyboard: Keyboard) -> Reply:
        held = self._held_in(keyboard)
        hint = next(held.hints, held.objection.hints[-1])
        return [f"Tutor: {hint}"], _as_json(held.objection, hint=hint)

    def anyway(self, keyboard: Keyboard) -> str:
        """The line that was held back."""
        return self._held_in(keyboard).line

    def _held_in(self, keyboard: Keyboard) -> _Held:
        if not self._held or self._held.view != keyboard.own_seat.view:
            raise CamelError("the tutor is holding no move back; 'optimal' ranks the moves")
        return self._held


def _as_json(said: Objection, **more: str) -> dict[str, object]:
    figures = {"cost": said.loss.chance, "coins_lost": said.loss.coins}
    return {
        "tutor": {"grade": said.loss.grade, **figures, "why": said.why, "idea": said.idea, **more}
    }
