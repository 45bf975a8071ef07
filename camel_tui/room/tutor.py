"""Holds a costly move back until its player has had a second thought."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from camel_tui.game import Game
from camel_tui.room.answers import Answer, HeldBack, Thinking
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.coach.tutor import Objection

Moment = tuple[Game, int]
"""A game and its number, which changes whenever its table does."""


@dataclass
class HeldMove:
    moment: Moment
    move: Move
    play: Callable[[], Answer]
    objection: Objection
    hints_given: int = 0

    def hint(self) -> HeldBack:
        self.hints_given += 1
        return HeldBack(self.objection, self.objection.hints[: self.hints_given])


class Tutor:
    def __init__(self, on: bool) -> None:
        self.on = on
        self._held: HeldMove | None = None

    def held_at(self, moment: Moment) -> HeldMove | None:
        return self._held if self.on and self._held and self._held.moment == moment else None

    def consider(
        self, moment: Moment, view: View, move: Move, play: Callable[[], Answer]
    ) -> Answer:
        """Calls `play`, unless the tutor objects. It never objects to the same move twice in a row.
        Among friends, it names no card until it is asked for a hint."""
        if (held := self.held_at(moment)) and held.move == move:
            return play()
        discreet = moment[0].among_friends
        objection: Objection | None = None

        def think() -> None:
            from camel_tui.coach.tutor import object_to  # this loads the engine

            nonlocal objection
            objection = object_to(view, move, discreet)

        def answer() -> Answer:
            if not objection:
                return play()
            self._held = HeldMove(moment, move, play, objection)
            return HeldBack(objection)

        return Thinking(think, answer)
