"""Replays a game's entries, as steps from one table to the next."""

from collections.abc import Iterable, Iterator
from typing import Generic, NamedTuple

from camel_tui.errors import IllegalError
from camel_tui.rules.entries import Entry, Turn
from camel_tui.rules.play import with_allies
from camel_tui.rules.state import AnyTable, State, View


class StepOn(NamedTuple, Generic[AnyTable]):
    before: AnyTable
    entry: Entry
    after: AnyTable
    fault: str | None = None  # why the entry is skipped, if a fix to an earlier one made it illegal

    @property
    def is_decision(self) -> bool:
        return isinstance(self.entry, Turn) and not self.fault

    @property
    def ends_leg(self) -> bool:
        return self.after.last_leg is not self.before.last_leg


Step = StepOn[State]
SeenStep = StepOn[View]
"""A step as one seat sees it, with no card colour that this seat may not know."""


def take_step(state: State, entry: Entry) -> Step:
    """Applies an entry. If an alliance switches allies on, the step's `before` has them on too, so
    that the move is among its legal moves."""
    after = entry.apply(state)
    if isinstance(entry, Turn) and after.allies != state.allies:
        state = with_allies(state)
    return StepOn(state, entry, after)


def replay(state: State, entries: Iterable[Entry]) -> Iterator[Step]:
    """Applies each entry in turn. An illegal one is kept as a skipped step, since a later fix may
    make it legal again."""
    for entry in entries:
        try:
            step = take_step(state, entry)
        except IllegalError as error:
            # The move is skipped, but the player did use their turn.
            turn = (entry.seat + 1) % len(state.players) if isinstance(entry, Turn) else state.turn
            step = StepOn(state, entry, state._replace(turn=turn), str(error))
        yield step
        state = step.after
