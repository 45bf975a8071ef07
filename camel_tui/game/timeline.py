"""The entries that stand, and the tables that they lead to, worked out only when asked for."""

import copy
import functools
import math
from typing import NamedTuple

from camel_tui.rules.entries import Edit, Entry, SetTurn, Turn
from camel_tui.rules.moves import Action
from camel_tui.rules.record import Step, replay
from camel_tui.rules.state import State


class Splice(NamedTuple):
    """At `start`, the entries `old` give way to `new`."""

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
        self.allowance = math.inf  # how many more entries `afford` may replay
        self._steps: list[Step] = []  # of the first entries, as far as they have been replayed

    @property
    def steps(self) -> list[Step]:
        self.before(len(self.entries))
        return self._steps

    def before(self, index: int) -> State:
        done = len(self._steps)
        if index > done:
            self._steps += replay(self.before(done), self.entries[done:index])
        return self._steps[index - 1].after if index else self.start

    def afford(self, index: int) -> State | None:
        """As `before`, unless that takes more replaying than is allowed."""
        behind = max(0, index - len(self._steps))
        if behind > self.allowance:
            return None
        self.allowance -= behind
        return self.before(index)

    def splice(self, splice: Splice, step: Step | None = None) -> None:
        """`step` is that of the first new entry, if it is already known."""
        self.entries[splice.start : splice.start + len(splice.old)] = splice.new
        del self._steps[splice.start :]
        if step:
            self._steps.append(step)

    def turn_before(self, index: int) -> int:
        """Needs no replay, since even a skipped move passes the turn on."""
        turns = (self._turn_after(self.entries[earlier]) for earlier in reversed(range(index)))
        return next((turn for turn in turns if turn is not None), self.start.turn)

    def dealt_in_order(self, start: int) -> Splice:
        """Gives each move from `start` on to whoever is then to move."""
        old, new = tuple(self.entries[start:]), list[Entry]()
        turn, seats = self.turn_before(start), len(self.start.players)
        for entry in old:
            if type(entry) is Turn:
                new.append(entry if entry.seat == turn else _shared_turn(turn, entry.action))
                turn = (turn + 1) % seats
            else:
                new.append(entry)
                turn = turn if (given := self._turn_after(entry)) is None else given
        return Splice(start, old, tuple(new))

    def copy(self) -> "Timeline":
        twin = copy.copy(self)
        twin.entries, twin._steps = self.entries.copy(), self._steps.copy()
        return twin

    def _turn_after(self, entry: Entry) -> int | None:
        match entry:
            case Turn(seat):
                return (seat + 1) % len(self.start.players)
            case SetTurn(seat):
                return seat
            case Edit(parts):
                return next((it.seat for it in reversed(parts) if isinstance(it, SetTurn)), None)
        return None


@functools.cache
def _shared_turn(seat: int, action: Action) -> Turn:
    """There are few different moves, and undo keeps those of every redeal."""
    return Turn(seat, action)
