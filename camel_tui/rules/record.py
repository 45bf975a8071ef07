"""A game is its list of entries: this replays one."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

from camel_tui.errors import IllegalError
from camel_tui.rules.entries import Entry, Turn
from camel_tui.rules.state import State


class Step(NamedTuple):
    before: State
    entry: Entry
    after: State
    fault: str | None = None  # why the entry is skipped, since an earlier one was mended

    @property
    def is_decision(self) -> bool:
        return isinstance(self.entry, Turn) and not self.fault

    @property
    def ends_leg(self) -> bool:
        return self.after.last_leg is not self.before.last_leg


def replay(state: State, entries: Iterable[Entry], redeal: bool = False) -> Iterator[Step]:
    """Apply what is legal, and keep the rest as skipped steps that a later mend may revive.

    With `redeal`, each move goes to whoever is then to move.
    """
    for entry in entries:
        if redeal and isinstance(entry, Turn):
            entry = replace(entry, seat=state.turn)
        try:
            step = Step(state, entry, entry.apply(state))
        except IllegalError as error:
            # At the table, the player did take a turn.
            turn = (entry.seat + 1) % len(state.players) if isinstance(entry, Turn) else state.turn
            step = Step(state, entry, state._replace(turn=turn), str(error))
        yield step
        state = step.after
