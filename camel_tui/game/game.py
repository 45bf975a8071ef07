"""The one way in to a game in progress. Lines and moves go in, and nothing secret comes out."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from camel_tui.errors import CamelError, IllegalError
from camel_tui.game.bot_turn import BotTurn
from camel_tui.game.dice import Dice
from camel_tui.game.history import History, Outcome
from camel_tui.game.referee import check_move
from camel_tui.game.reports import Report, report
from camel_tui.game.secrets import SeenSteps, rivals_of, with_known_colours
from camel_tui.notation.lines import Command, Join, Line, Mend, OpenRoll, OpenStart
from camel_tui.notation.narration import narrate
from camel_tui.notation.parser import parse_line
from camel_tui.notation.sharing import format_share
from camel_tui.notation.words import tidy
from camel_tui.rules.corrections import corrections
from camel_tui.rules.editions import RULEBOOK_ALLIES_FROM
from camel_tui.rules.entries import SetPile, Turn
from camel_tui.rules.moves import Action, Move, PlayCard, Roll, Throw
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import State, View

MAX_LINES_AT_ONCE = 1000


class RefusedLineError(CamelError):
    """One of several lines is refused, so none is played."""

    def __init__(self, number: int, cause: CamelError) -> None:
        super().__init__(f"line {number}: {cause}")
        self.number = number


class Game:
    """Whatever raises has changed nothing.

    Only the `viewer`'s colours are shown. A refusal may rest on any colour that was typed in at
    this keyboard, but never on a bot's, nor on anyone else's while the advice is `hidden`. The
    one exception is in a `refereed` game, which refuses a card that the mover has played before.
    """

    def __init__(self, history: History, chance: Random | None = None) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called when `text` has changed
        self.bots_play = False  # if so, nobody moves for a bot unasked, and undo passes over them
        self._history = history  # never changed in place, so what was handed out stays true
        self._real: History | None = None  # set aside during a what-if
        self._chance = chance or Random()
        self._hidden = self._hinted = False

    # What may be seen

    @property
    def view(self) -> View:
        return self._state.shown_to(self.viewer)

    @property
    def own_view(self) -> View:
        """With the cards of the person to move, even among friends. Show it only when asked."""
        state = self._state
        return state.shown_to(state.viewer if state.mover.bot else state.turn)

    @property
    def steps(self) -> SeenSteps:
        return self._seen(self._history)

    @property
    def start(self) -> View:
        return self._history.start.seen_by(self.viewer)

    @property
    def viewer(self) -> int | None:
        """Whose cards may be shown now."""
        return None if self._among_friends and not self._hinted else self._state.viewer

    @property
    def hidden(self) -> bool:
        """Whether the advice is off, and with it any card that a friend might see."""
        return self._hidden or self.shares_a_screen

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._hidden, self._hinted = hidden, False

    @property
    def shows_advice(self) -> bool:
        return self._hinted or not self.hidden

    def hint(self) -> None:
        """Show what is hidden, until the table changes."""
        self._hinted = True

    @property
    def on_computer(self) -> bool:
        """Whether the game was begun with dice of its own, and so follows no real table."""
        return (self._real or self._history).seed is not None

    @property
    def refereed(self) -> bool:
        """Whether the app runs the game: people move in turn, and play cards that they hold."""
        return self.bots_play and self._history.seed is not None

    @property
    def shares_a_screen(self) -> bool:
        """Whether friends are playing on this computer. Advice then comes only as a `hint`."""
        return self.bots_play and self.on_computer and self._people > 1

    @property
    def remark(self) -> str | None:
        """On a rule that nobody chose and that differs from the box's, while the game is young."""
        view, lines = self.view, self._history.journal.lines
        unusual = view.allies and len(view.players) < RULEBOOK_ALLIES_FROM and view.leg == 1
        if unusual and not any(line.startswith("allies ") for line in lines):
            return "allies are on, though the rulebook has them from six players: see 'allies off'"
        return None

    @property
    def throws_dice(self) -> bool:
        """Whether there is no real pyramid to ask."""
        return self._history.seed is not None or bool(self._bots(self._state))

    @property
    def text(self) -> str:
        """The save, with every secret in it: for a file, not for a screen."""
        return (self._real or self._history).text()

    def export(self) -> str:
        """The moves that stand. Before the finish, bots' cards have no colours."""
        history = self._real or self._history
        return history.export(() if history.state.over else self._bots(history.state))

    def share(self) -> str:
        """One line for the table as `view` has it."""
        steps = self.steps
        racing = (n for n in reversed(range(len(steps))) if not steps[n].before.over)
        if not self.view.over or (finish := next(racing, None)) is None:
            return format_share(self.view)
        entries = (part for step in steps[finish:] if not step.fault for part in step.entry.parts)
        return format_share(steps[finish].before, entries)

    # What-if

    @property
    def what_if(self) -> bool:
        """Whether lines go to a scratch copy. It has no secrets for its finish to turn up."""
        return self._real is not None

    @what_if.setter
    def what_if(self, wanted: bool) -> None:
        if wanted and not self._real:
            self._real, self._history = self._history, self._history.scratch(self._unseen)
        elif self._real and not wanted:
            self._history, self._real = self._real, None
        self._hinted = False

    # Playing

    def enter(self, line: str | Line) -> Report | None:
        """Carry out a line, as typed or as a value. None if it changes nothing on the table."""
        trial = self._history.copy()
        outcome = self._try(trial, line, self._dice, self._secret)
        return self._commit(trial, outcome)

    def enter_all(self, lines: Sequence[str]) -> Report | None:
        """All the lines, or none. The report is that of the last one to change the table."""
        trial, last = self._history, None
        for old, outcome, trial in self._try_all(lines, self._dice):
            last = (outcome, old, trial) if outcome else last
        self._commit(trial, None)
        return last and report(last[0], self._seen(last[1]), self._seen(last[2]))

    def line_for(self, move: Move | Action) -> Line:
        """What a move picked from a list plays. Nobody sees which card a rival really takes."""
        self._check_turn(state := self._state)
        unseen = state.viewer != state.turn and not self.what_if and not self.refereed
        if isinstance(move, PlayCard) and unseen:
            move = PlayCard(move.pile, None)
        return _turn(state, move)

    def move_in(self, given: str | Line) -> Move | None:
        """The choice that a line makes, if it is a move. Raises what `enter` would raise."""
        self._try(self._history.copy(), given, self._dice, self._secret)
        line = self._history.read(given)[0] if isinstance(given, str) else given
        if isinstance(line, Turn):
            return Throw() if isinstance(line.action, Roll) else line.action
        return Throw() if isinstance(line, OpenRoll) else None

    def edit(self, goal: View) -> Report | None:
        """Make the table match `goal`, in one step. A card that `view` hides keeps its colour."""
        trial, outcome, needed = self._history.copy(), None, corrections(self.view, goal)
        for entry in needed:
            if isinstance(entry, SetPile):
                entry = with_known_colours(entry, self._state, self._unseen)
            outcome = trial.apply(entry, secret=self._secret)
        return self._commit(trial, trial.apply(Join(len(needed))) if needed[1:] else outcome)

    def bot_turn(self) -> BotTurn | None:
        """If a bot is to move."""
        return BotTurn(self._state) if self._waits_for_bot(self._state) else None

    def play_bot(self, turn: BotTurn) -> Report | None:
        """None if the table has changed since the turn began."""
        move = turn._move_on(self._state)
        return None if move is None else self.enter(_turn(self._state, move))

    # Previews, which use only what `view` shows and throw none of the game's dice

    def preview(self, line: str | Line) -> str:
        """What a line would do. Raises if it would be refused."""
        trial = self._history.copy()
        outcome = self._try(trial, line, self._dice.for_preview(), self._unseen)
        if not outcome:
            raise CamelError("this line does nothing here")
        return self._forecast(line, self._history, outcome, trial)

    def foresee(self, line: str | Line) -> View | None:
        """What `view` will be after a move with no die left to throw, for the engine to work ahead
        on. It may hold the next player's colours, so it is not for showing."""
        trial = self._history.copy()
        move = trial.read(line)[0] if isinstance(line, str) else line
        if not isinstance(move, Turn) or self._hidden:
            return None
        trial.apply(move, secret=self._unseen)
        return None if trial.state.over else trial.state.view()

    def preview_mend(self, mend: Mend) -> str:
        """What the move that a mend puts in would do."""
        trial = self._history.copy()
        trial.apply(mend, "", self._dice.for_preview(), self._unseen)
        step = self._seen(trial)[mend.number - 1]
        return _throw_story(parse_line(mend.line, step.before), step) or narrate(step)

    def preview_all(self, lines: Sequence[str]) -> Iterator[str]:
        """What each line would do, up to a `RefusedLineError`."""
        tried = self._try_all(lines, self._dice.for_preview())
        for line, (old, outcome, new) in zip(lines, tried, strict=True):
            yield self._forecast(line, old, outcome, new) if outcome else ""

    def preview_redeal(self) -> list[tuple[SeenStep, SeenStep]]:
        """The steps after the last mend: as they are, and as `redeal` would leave them."""
        trial = self._history.copy()
        outcome = trial.apply(Command("redeal"), secret=self._unseen)
        assert outcome
        later = outcome.change.later
        return list(zip(self.steps[later:], self._seen(trial)[later:], strict=True))

    # The whole table

    @property
    def _state(self) -> State:
        return self._history.state

    @property
    def _dice(self) -> Dice:
        return Dice(self._chance, self._history.seed)

    @property
    def _among_friends(self) -> bool:
        """Bots don't look over a shoulder."""
        return self.hidden and self._people != 1

    @property
    def _people(self) -> int:
        return len(self._state.players) - len(self._bots(self._state))

    @property
    def _unseen(self) -> set[int]:
        """The seats whose colours are not shown."""
        return set() if self._state.over else rivals_of(self.viewer, self._state)

    @property
    def _secret(self) -> set[int]:
        """The seats whose colours not even a refusal may rest on."""
        return self._unseen if self._among_friends else self._unseen & self._bots(self._state)

    @staticmethod
    def _bots(state: State) -> set[int]:
        return {seat for seat, player in enumerate(state.players) if player.bot}

    def _seen(self, history: History) -> SeenSteps:
        return SeenSteps(history.steps, self.viewer, face_up=self._state.over)

    def _waits_for_bot(self, state: State) -> bool:
        return self.bots_play and not self.what_if and not state.over and bool(state.mover.bot)

    def _check_turn(self, state: State) -> None:
        """A move typed a moment too early must not be made for a bot."""
        if self._waits_for_bot(state):
            raise CamelError(f"wait for {state.mover.name} to move")

    def _try(
        self, trial: History, given: str | Line, dice: Dice, secret: set[int]
    ) -> Outcome | None:
        line, note = trial.read(given) if isinstance(given, str) else (given, "")
        typed_move = isinstance(given, str) and isinstance(line, Turn | OpenRoll)
        if typed_move and (self.refereed or ":" not in tidy(str(given))):
            self._check_turn(trial.state)
        if self.refereed:
            previewing = dice != self._dice
            check_move(line, trial.state.seen_by(self.viewer) if previewing else trial.state)
        outcome = trial.apply(line, note, dice, secret)
        while outcome and self._passes_over(outcome, trial):
            outcome = trial.apply(Command(outcome.verb))
        if self.refereed and outcome and outcome.verb == "undo" and self._by_a_bot(outcome, trial):
            raise IllegalError("there is nothing to undo")  # the bots would only move again
        return outcome

    def _passes_over(self, outcome: Outcome, trial: History) -> bool:
        """Undo and redo stop only where a person is to move."""
        if outcome.verb == "redo":
            return self._waits_for_bot(trial.state) and trial.can_redo
        return outcome.verb == "undo" and bool(trial.last_change) and self._by_a_bot(outcome, trial)

    def _by_a_bot(self, outcome: Outcome, trial: History) -> bool:
        if outcome.change.verb != "play":
            return False
        (entry,) = outcome.change.splices[0].new
        return isinstance(entry, Turn) and self._waits_for_bot(
            trial.state._replace(turn=entry.seat)
        )

    def _try_all(
        self, lines: Sequence[str], dice: Dice
    ) -> Iterator[tuple[History, Outcome | None, History]]:
        """Each line's outcome, between the histories before and after it."""
        old, secret = self._history, self._secret
        face_down = any(card.seat in secret for card in self._state.cards)
        for number, line in enumerate(lines, start=1):
            new = old.copy()
            try:
                if number > MAX_LINES_AT_ONCE:
                    raise CamelError(f"at most {MAX_LINES_AT_ONCE:,} lines can be played at once")
                if face_down and old.state.over and tidy(line):
                    raise CamelError("the race is over by then, and the cards are turned up first")
                outcome = self._try(new, line, dice, secret)
            except CamelError as error:
                raise RefusedLineError(number, error) from None
            yield old, outcome, new
            old = new

    def _commit(self, trial: History, outcome: Outcome | None) -> Report | None:
        old, self._history = self._history, trial
        self._hinted &= trial.state is old.state
        if not self.what_if and trial.journal.lines != old.journal.lines:
            self.on_change()
        return outcome and report(outcome, self._seen(old), self._seen(trial))

    def _forecast(self, line: str | Line, old: History, outcome: Outcome, new: History) -> str:
        told = report(outcome, self._seen(old), self._seen(new))
        value = old.read(line)[0] if isinstance(line, str) else line
        if told.played and (thrown := _throw_story(value, told.played)):
            return thrown
        return told.story.replace("Undone: ", "Undo: ", 1).replace("Redone: ", "Redo: ", 1)


def _turn(state: State, move: Move | Action) -> Line:
    return OpenRoll(state.turn) if isinstance(move, Throw) else Turn(state.turn, move)


def _throw_story(line: Line | None, step: SeenStep) -> str | None:
    """A preview must not pass off its own dice as those to come."""
    if isinstance(line, OpenRoll) and isinstance(step.entry, Turn):
        return f"The app throws the die for {step.before.names[step.entry.seat]}"
    return "The app throws a new start" if isinstance(line, OpenStart) else None
