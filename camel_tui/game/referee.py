"""Tries lines. In a game that the app runs, it refuses some that a real table has to allow."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError
from camel_tui.game.dice import Dice
from camel_tui.game.history import History, Outcome
from camel_tui.game.secrets import table_without
from camel_tui.notation.lines import Command, Line, OpenRoll
from camel_tui.notation.words import tidy
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import State, Table

MAX_LINES_AT_ONCE = 1000


class RefusedLineError(CamelError):
    """One of several lines is refused, so none is played."""

    def __init__(self, number: int, cause: CamelError) -> None:
        super().__init__(f"line {number}: {cause}")
        self.number = number


class Trial(NamedTuple):
    """A line, tried on a copy of the history. Playing keeps the copy, and a preview drops it."""

    line: Line | None
    outcome: Outcome | None
    before: History
    after: History


class Referee(NamedTuple):
    moves_bots: bool  # then nobody else moves for a bot unasked, and undo passes over their moves
    strict: bool  # then people move in turn, and play only cards that they hold
    dice: Dice
    secret: Collection[int]  # the seats whose colours `History.apply` may refuse nothing for
    unseen: Collection[int] = ()  # those whose cards not even a strict referee looks at

    def waits_for_bot(self, state: State) -> bool:
        return self.moves_bots and not state.over and bool(state.mover.bot)

    def check_turn(self, state: State) -> None:
        """A move typed a moment too early must not be made for a bot."""
        if self.waits_for_bot(state):
            raise CamelError(f"wait for {state.mover.name} to move")

    def attempt(self, history: History, given: str | Line) -> Trial:
        trial = history.copy()
        line, note = trial.read(given) if isinstance(given, str) else (given, "")
        if isinstance(line, Turn | OpenRoll):
            if isinstance(given, str) and (self.strict or ":" not in tidy(given)):
                self.check_turn(trial.state)
            if self.strict:
                _check_move(line, table_without(trial.state, self.unseen))
        outcome = trial.apply(line, note, self.dice, self.secret)
        while outcome and self._passes_over(outcome, trial):
            outcome = trial.apply(Command(outcome.verb))
        if self.strict and outcome and outcome.verb == "undo" and self._by_a_bot(outcome, trial):
            raise IllegalError("there is nothing to undo")  # the bots would only move again
        return Trial(line, outcome, history, trial)

    def attempt_all(self, history: History, lines: Sequence[str]) -> Iterator[Trial]:
        """Each line after the one before, up to a `RefusedLineError`."""
        face_down = any(card.seat in self.secret for card in history.state.cards)
        for number, line in enumerate(lines, start=1):
            try:
                if number > MAX_LINES_AT_ONCE:
                    raise CamelError(f"at most {MAX_LINES_AT_ONCE:,} lines can be played at once")
                if face_down and history.state.over and tidy(line):
                    raise CamelError("the race is over by then, and the cards are turned up first")
                trial = self.attempt(history, line)
            except CamelError as error:
                raise RefusedLineError(number, error) from None
            yield trial
            history = trial.after

    def _passes_over(self, outcome: Outcome, trial: History) -> bool:
        """Undo and redo stop only where a person is to move."""
        if outcome.verb == "redo":
            return self.waits_for_bot(trial.state) and trial.can_redo
        return outcome.verb == "undo" and bool(trial.last_change) and self._by_a_bot(outcome, trial)

    def _by_a_bot(self, outcome: Outcome, trial: History) -> bool:
        if outcome.change.verb != "play":
            return False
        (entry,) = outcome.change.splices[0].new
        return isinstance(entry, Turn) and self.waits_for_bot(trial.state._replace(turn=entry.seat))


def _check_move(line: Turn | OpenRoll, table: Table) -> None:
    """A repeated card is refused as far as `table` shows it, and without naming its colour."""
    if table.over:
        return
    if line.seat != table.turn:
        raise IllegalError(f"it is {table.mover.name}'s turn")
    match line:
        case Turn(_, PlayCard(pile, None)):
            raise IllegalError(f"say which card, as in '{pile} blue'")
        case Turn(seat, PlayCard(_, racer)):
            if any((card.seat, card.racer) == (seat, racer) for card in table.cards):
                raise IllegalError(f"{table.mover.name} has already played that card")
