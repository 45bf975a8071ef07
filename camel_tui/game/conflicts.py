"""Finds the earlier move that makes a new one illegal. At a real table, one was mistyped."""

from collections.abc import Collection

from camel_tui.errors import IllegalError
from camel_tui.game.history import History
from camel_tui.game.secrets import table_without
from camel_tui.notation.lines import format_entry
from camel_tui.rules.entries import Entry, Turn
from camel_tui.rules.moves import Bet, PlayCard, Roll
from camel_tui.rules.state import State

_FARTHEST = 200  # how many moves to look back, which is more than a game has


class ConflictError(IllegalError):
    def __init__(self, refusal: str, number: int, move: str, missed: str) -> None:
        super().__init__(f"{refusal} (move {number}, {move})")
        self.number = number
        self.missed = missed  # a sentence about another likely mistake, or empty

    def offer(self, fix: str) -> str:
        """Advice on what to do. `fix` says how to change that move in this front end."""
        return f"If move {self.number} was wrong, {fix}.{self.missed}"


def conflict(history: History, turn: Turn, secret: Collection[int]) -> ConflictError | None:
    """An error that names the earlier move which makes `turn` illegal, or None. The card colours of
    the `secret` seats are ignored."""

    def refusal(state: State) -> str | None:
        try:
            turn.apply(table_without(state, secret))
        except IllegalError as error:
            return str(error)
        return None

    table, steps = history.state, history.steps
    why = refusal(table)
    for number in range(len(steps), 0, -1)[:_FARTHEST] if why else ():
        step = steps[number - 1]
        if why and refusal(step.before) != why:
            last_roll = isinstance(turn.action, Roll | Bet) and table.position.rolls_left == 1
            missed = " If the leg is over, enter its last roll." * last_roll
            return ConflictError(why, number, _in_public(step.entry, table.names), missed)
    return None


def _in_public(entry: Entry, names: list[str]) -> str:
    match entry:
        case Turn(seat, PlayCard(pile)):
            return format_entry(Turn(seat, PlayCard(pile, None)), names)
        case Turn():
            return format_entry(entry, names)
    return "a correction"
