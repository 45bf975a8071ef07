"""Shares out the work on proofs among a position's moves."""

from collections import deque
from typing import NamedTuple

from camel_tui.engine.leg import Integers
from camel_tui.engine.table import Structs
from camel_tui.expert.lines import Work
from camel_tui.expert.proof import MOST_TURNS, Attempt

_STEPS_AT_ONCE = 50_000  # a few milliseconds


class Proof(NamedTuple):
    seat: int  # can force the win
    turns: int  # of their own, at most


class Prover:
    def __init__(self, table: Structs, moves: Integers) -> None:
        self._table, self._moves = table, moves
        self._untried: dict[int, deque[tuple[int, int]]] = {}  # by seat: (turns, a move's index)
        self._paused: dict[int, Attempt] = {}  # by seat: for the first untried one
        self.proofs: dict[int, Proof] = {}  # by the move's index

    def attempt(self, seat: int, indices: list[int], most_turns: int, steps: int) -> Work[None]:
        """Try to prove that `seat` wins after each of these moves. The shortest proofs come first,
        and a later call goes on where this one runs out of steps."""
        if seat not in self._untried:
            lengths = range(int(seat == self._table["turn"][0]), MOST_TURNS + 1)
            self._untried[seat] = deque((turns, index) for turns in lengths for index in indices)
        untried = self._untried[seat]
        while untried and steps and untried[0][0] <= most_turns:
            turns, index = untried[0]
            if index in self.proofs:
                self._paused.pop(seat, None)
                untried.popleft()
                continue
            move = int(self._moves[index])
            attempt = self._paused.pop(seat, None) or Attempt(self._table, move, seat, turns)
            steps -= attempt.go_on(min(steps, _STEPS_AT_ONCE))
            if attempt.won:
                self.proofs[index] = Proof(seat, turns)
            if attempt.done:
                untried.popleft()
            else:
                self._paused[seat] = attempt
            yield
