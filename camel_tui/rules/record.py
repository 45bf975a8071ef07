"""A game is its list of entries: this replays one."""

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
    fault: str | None = None  # why the entry is skipped, since an earlier one was mended

    @property
    def is_decision(self) -> bool:
        return isinstance(self.entry, Turn) and not self.fault

    @property
    def ends_leg(self) -> bool:
        return self.after.last_leg is not self.before.last_leg


Step = StepOn[State]
SeenStep = StepOn[View]
"""A step with no colour that its viewer may not know, in its tables, its entry or its fault."""


def take_step(state: State, entry: Entry) -> Step:
    """An alliance that switches allies on is a legal move of the table before it."""
    after = entry.apply(state)
    if isinstance(entry, Turn) and after.allies != state.allies:
        state = with_allies(state)
    return StepOn(state, entry, after)


def replay(state: State, entries: Iterable[Entry]) -> Iterator[Step]:
    """Apply what is legal, and keep the rest as skipped steps that a later mend may revive."""
    for entry in entries:
        try:
            step = take_step(state, entry)
        except IllegalError as error:
            # At the table, the player did take a turn.
            turn = (entry.seat + 1) % len(state.players) if isinstance(entry, Turn) else state.turn
            step = StepOn(state, entry, state._replace(turn=turn), str(error))
        yield step
        state = step.after
