"""A game's current entries, and the tables that they lead to, worked out on demand."""

import copy
from typing import NamedTuple

from camel_tui.errors import CamelError
from camel_tui.rules.entries import Entry, SetTurn, Turn
from camel_tui.rules.state import State
from camel_tui.rules.steps import Step, replay

MAX_REPLAYED = 250_000  # moves, over all of a game's fixes; it bounds the time to open a file


class Splice(NamedTuple):
    """Replaces the entries `old`, at index `start`, with `new`."""

    start: int
    old: tuple[Entry, ...]
    new: tuple[Entry, ...]

    @property
    def inverse(self) -> "Splice":
        return Splice(self.start, self.new, self.old)


class Timeline:
    def __init__(self, start: State) -> None:
        self.start = start
        self.entries: list[Entry] = []
        self._replayed = 0
        self._steps: list[Step] = []  # for as many entries as have been replayed so far

    @property
    def steps(self) -> list[Step]:
        self.before(len(self.entries))
        return self._steps

    def before(self, index: int) -> State:
        done = len(self._steps)
        if index > done:
            self._replayed += index - done
            self._steps += replay(self.before(done), self.entries[done:index])
        return self._steps[index - 1].after if index else self.start

    def splice(self, splice: Splice, step: Step | None = None) -> None:
        """Applies a splice. Pass the `step` of its first new entry, if known, to save a replay."""
        if self._replayed > MAX_REPLAYED and splice.start + len(splice.old) < len(self.entries):
            raise CamelError(f"a game's fixes can replay at most {MAX_REPLAYED:,} moves in all")
        self.entries[splice.start : splice.start + len(splice.old)] = splice.new
        del self._steps[splice.start :]
        if step:
            self._steps.append(step)

    def dealt_in_order(self, start: int) -> Splice:
        """A splice that gives the moves from `start` on to the players in turn order."""
        old, new, turn = tuple(self.entries[start:]), list[Entry](), self.before(start).turn
        for entry in old:
            if isinstance(entry, Turn):
                entry, turn = Turn(turn, entry.action), (turn + 1) % len(self.start.players)
            turn = next((it.seat for it in entry.parts[::-1] if isinstance(it, SetTurn)), turn)
            new.append(entry)
        self._replayed += len(new)
        return Splice(start, old, tuple(new))

    def copy(self) -> "Timeline":
        twin = copy.copy(self)
        twin.entries, twin._steps = self.entries.copy(), self._steps.copy()
        return twin
