"""The tutor at the prompt of `camel-tui play --plain`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.errors import CamelError
from camel_tui.game import Game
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

    def holds_back(self, game: Game, line: str) -> Reply | None:
        """None if the line may be played, as a move may when it is made a second time."""
        if not self.on or not game.refereed or not (move := game.move_in(line)):
            return None
        if self._held and self._held[:2] == (game.own_view, move):
            return None
        from camel_tui.coach.tutor import object_to  # only now is the engine worth its wait

        if not (said := object_to(game.own_view, move, game.shares_a_screen)):
            return None
        self._held = _Held(game.own_view, move, line, said, iter(said.hints))
        lines = [f"Tutor: {said.verdict} {said.why}".rstrip(), "Type another move, hint or anyway."]
        return lines, _as_json(said)

    def hint(self, game: Game) -> Reply:
        held = self._held_in(game)
        hint = next(held.hints, held.objection.hints[-1])
        return [f"Tutor: {hint}"], _as_json(held.objection, hint=hint)

    def anyway(self, game: Game) -> str:
        """The line that was held back."""
        return self._held_in(game).line

    def _held_in(self, game: Game) -> _Held:
        if not self._held or self._held.view != game.own_view:
            raise CamelError("the tutor is holding no move back; 'optimal' ranks the moves")
        return self._held


def _as_json(said: Objection, **more: str) -> dict[str, object]:
    figures = {"cost": said.loss.chance, "coins_lost": said.loss.coins}
    return {"tutor": {"grade": said.loss.grade, **figures, "why": said.why, **more}}
