"""Decides who may enter which line. Whether a move is legal is left to `rules`."""

from collections.abc import Collection, Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError, MalformedError
from camel_tui.game.conflicts import conflict
from camel_tui.game.dice import Dice
from camel_tui.game.history import History, Outcome, Trial
from camel_tui.game.secrets import table_without
from camel_tui.notation.lines import Command, Line, OpenRoll
from camel_tui.notation.masking import UnspokenError, may_name_a_card
from camel_tui.notation.words import tidy
from camel_tui.rules.entries import Reveal, SetMe, Setting, Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import State, Table

MAX_LINES_AT_ONCE = 1000


class Role(Enum):
    """The author of a line."""

    PLAYER = auto()  # makes their own moves, in turn
    HOST = auto()  # also has undo, the settings and fixes, while the bots move by themselves
    SCRIBE = auto()  # writes whatever a file may hold, and that includes the bots' moves


class RefusedLineError(CamelError):
    """One of several lines is refused, so none is played."""

    def __init__(self, number: int, cause: CamelError) -> None:
        super().__init__(f"line {number}: {cause}")
        self.number = number


class Referee(NamedTuple):
    role: Role
    seat: int | None
    away: Collection[int]  # the people for whom a host may not move
    dice: Dice
    secret: Collection[int]  # seats whose card colours must never cause a refusal
    unseen: Collection[int] = ()  # seats whose cards stay hidden here, even on their turn

    def attempt(self, history: History, given: str | Line) -> Trial:
        try:
            trial = self._try(history, given)
        except MalformedError:
            in_public = self.role is Role.HOST and history.among_friends
            if in_public and isinstance(given, str) and may_name_a_card(given, history.start.names):
                raise UnspokenError(given) from None
            raise
        if self._dice_stand(history) and not trial.after.keeps_the_dice_of(history):
            raise IllegalError("among friends, nothing is taken back once a die has been thrown")
        return trial

    def attempt_all(self, history: History, lines: Sequence[str]) -> Iterator[Trial]:
        """Tries each line after the one before, and raises `RefusedLineError` at a bad one.

        A refusal cancels all the lines, so it must not give away a die or a card that the earlier
        ones turned up. Lines after such a point are therefore always refused.
        """
        face_down, first = any(card.seat in self.secret for card in history.state.cards), history
        for number, line in enumerate(lines, start=1):
            try:
                if number > MAX_LINES_AT_ONCE:
                    raise CamelError(f"at most {MAX_LINES_AT_ONCE:,} lines can be played at once")
                if face_down and history.state.over and tidy(line):
                    raise CamelError("the race is over by then, and the cards are turned up first")
                if self._dice_stand(first) and history.thrown > first.thrown and tidy(line):
                    raise CamelError("among friends, a die is thrown before the next line is read")
                trial = self.attempt(history, line)
            except CamelError as error:
                raise RefusedLineError(number, error) from None
            yield trial
            history = trial.after

    def check_turn(self, state: State) -> None:
        """Raises if the mover is a bot or on a phone, so an early move is not made for them."""
        if self._waits_for_bot(state) or (state.turn in self.away and not state.over):
            raise CamelError(f"wait for {state.mover.name} to move")

    def check_may_fix(self, history: History) -> None:
        """Raises unless this author may fix the game. Friends who share a keyboard need takebacks
        for that, since the app cannot tell which of them is typing."""
        if self.role is Role.PLAYER:
            raise CamelError("that is for the host: a seat can only make its own moves")
        if self._dice_stand(history) and len(history.people.difference(self.away)) > 1:
            raise CamelError("among friends, fixes need a game that was begun with takebacks")

    def _try(self, history: History, given: str | Line) -> Trial:
        line, note = history.read(given) if isinstance(given, str) else (given, "")
        if self.role is not Role.SCRIBE:
            named = not isinstance(given, str) or ":" in tidy(given)
            self._check_author(history, line, named)
        note = "" if self.role is Role.PLAYER else note
        try:
            _, outcome, _, after = history.tried(line, note, self.dice, self.secret)
        except IllegalError as error:
            if isinstance(line, Turn) and not self._strict:
                raise conflict(history, line, self.secret) or error from None
            raise
        while outcome and self._passes_over(outcome, after):
            outcome = after.apply(Command(outcome.verb))
        if self._strict and outcome and outcome.verb == "undo" and self._by_a_bot(outcome, after):
            raise IllegalError("there is nothing to undo")  # the bots would only move again
        return Trial(line, outcome, history, after)

    def _check_author(self, history: History, line: Line | None, named: bool) -> None:
        state = history.state
        if isinstance(line, Turn | OpenRoll):
            if self._strict or not named:
                self.check_turn(state)
            if self._strict and not state.over:
                author = self.seat if self.role is Role.PLAYER else state.turn
                _check_move(line, author, table_without(state, self.unseen))
        elif self.role is Role.PLAYER or not isinstance(line, Command | Setting | Reveal | None):
            self.check_may_fix(history)
        elif isinstance(line, SetMe) and history.among_friends:
            raise CamelError("there is no 'me' when friends play here: 'hand' shows your cards")

    @property
    def _strict(self) -> bool:
        """Whether people move in turn, and play only cards that they hold."""
        return self.role is Role.PLAYER or (self.role is Role.HOST and self.dice.seed is not None)

    def _dice_stand(self, history: History) -> bool:
        """Whether rolls are final. Among friends, undoing one would be a free look at the die."""
        return self._strict and history.among_friends and not history.terms.takebacks

    def _waits_for_bot(self, state: State) -> bool:
        return self.role is not Role.SCRIBE and not state.over and bool(state.mover.bot)

    def _passes_over(self, outcome: Outcome, after: History) -> bool:
        """Whether an undo or a redo must go on, since it should stop on a person's turn."""
        if outcome.verb == "redo":
            return self._waits_for_bot(after.state) and after.can_redo
        return outcome.verb == "undo" and after.can_undo and self._by_a_bot(outcome, after)

    def _by_a_bot(self, outcome: Outcome, after: History) -> bool:
        if outcome.change.verb != "play":
            return False
        (move,) = outcome.change.splices[0].new
        return isinstance(move, Turn) and self._waits_for_bot(after.state._replace(turn=move.seat))


def _check_move(line: Turn | OpenRoll, author: int | None, table: Table) -> None:
    """Raises if the move is out of turn, or plays a card with no colour or one that `table` shows
    as played. The error never names the colour."""
    if not line.seat == author == table.turn:
        raise IllegalError(f"it is {table.mover.name}'s turn")
    match line:
        case Turn(_, PlayCard(pile, None)):
            raise IllegalError(f"say which card, as in '{pile} blue'")
        case Turn(seat, PlayCard(_, racer)):
            if any((card.seat, card.racer) == (seat, racer) for card in table.cards):
                raise IllegalError(f"{table.mover.name} has already played that card")
