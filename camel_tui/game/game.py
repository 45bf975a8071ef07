"""The one way in to a game in progress. Lines and moves go in, and nothing secret comes out."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from camel_tui.errors import CamelError
from camel_tui.game.audience import Audience, bots_in, people_in
from camel_tui.game.bot_turn import BotTurn
from camel_tui.game.dice import Dice
from camel_tui.game.history import History
from camel_tui.game.referee import Referee, Trial
from camel_tui.game.reports import Report, forecast, report, throw_story
from camel_tui.game.secrets import SeenSteps, with_known_colours
from camel_tui.notation.lines import Command, Join, Line, Mend, OpenRoll
from camel_tui.notation.narration import narrate
from camel_tui.notation.parser import parse_line
from camel_tui.notation.sharing import format_share_after
from camel_tui.rules.corrections import corrections
from camel_tui.rules.editions import RULEBOOK_ALLIES_FROM
from camel_tui.rules.entries import SetPile, Turn
from camel_tui.rules.moves import Action, Move, PlayCard, Roll, Throw
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import State, View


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
        return self._audience.sees(self._history.steps)

    @property
    def start(self) -> View:
        return self._history.start.seen_by(self.viewer)

    @property
    def viewer(self) -> int | None:
        """Whose cards may be shown now."""
        return self._audience.viewer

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
        return self.bots_play and self.on_computer and people_in(self._state) > 1

    @property
    def remark(self) -> str | None:
        """During the first leg, on a rule that nobody chose and that differs from the box's."""
        view, lines = self.view, self._history.journal.lines
        unusual = view.allies and len(view.players) < RULEBOOK_ALLIES_FROM and view.leg == 1
        if unusual and not any(line.startswith("allies ") for line in lines):
            return "allies are on, though the rulebook has them from six players: see 'allies off'"
        return None

    @property
    def throws_dice(self) -> bool:
        """Whether there is no real pyramid to ask."""
        return self._history.seed is not None or bool(bots_in(self._state))

    @property
    def text(self) -> str:
        """The save, with every secret in it: for a file, not for a screen."""
        return (self._real or self._history).text()

    def export(self) -> str:
        """The moves that stand. Before the finish, bots' cards have no colours."""
        history = self._real or self._history
        return history.export(() if history.state.over else bots_in(history.state))

    def share(self) -> str:
        """One line for the table as `view` has it."""
        return format_share_after(self.steps, self.view)

    # What-if

    @property
    def what_if(self) -> bool:
        """Whether lines go to a scratch copy. It has no secrets for its finish to turn up."""
        return self._real is not None

    @what_if.setter
    def what_if(self, wanted: bool) -> None:
        if wanted and not self._real:
            unseen = self._audience.unseen
            self._real, self._history = self._history, self._history.scratch(unseen)
        elif self._real and not wanted:
            self._history, self._real = self._real, None
        self._hinted = False

    # Playing

    def enter(self, line: str | Line) -> Report | None:
        """Carry out a line, as typed or as a value. None if it changes nothing on the table."""
        trial = self._referee.attempt(self._history, line)
        self._keep(trial.after)
        return report(trial, self._audience)

    def enter_all(self, lines: Sequence[str]) -> Report | None:
        """All the lines, or none. The report is that of the last one to change the table."""
        history, last = self._history, None
        for trial in self._referee.attempt_all(history, lines):
            history, last = trial.after, trial if trial.outcome else last
        self._keep(history)
        return last and report(last, self._audience)

    def line_for(self, move: Move | Action) -> Line:
        """What a move picked from a list plays. Nobody sees which card a rival really takes."""
        self._referee.check_turn(state := self._state)
        unseen = state.viewer != state.turn and not self.what_if and not self.refereed
        if isinstance(move, PlayCard) and unseen:
            move = PlayCard(move.pile, None)
        return _turn(state, move)

    def move_in(self, given: str | Line) -> Move | None:
        """The choice that a line makes, if it is a move. Raises what `enter` would raise."""
        match self._referee.attempt(self._history, given).line:
            case OpenRoll():
                return Throw()
            case Turn(_, action):
                return Throw() if isinstance(action, Roll) else action
        return None

    def edit(self, goal: View) -> Report | None:
        """Make the table match `goal`, in one step. A card that `view` hides keeps its colour."""
        old, new, outcome = self._history, self._history.copy(), None
        for entry in (needed := corrections(self.view, goal)):
            if isinstance(entry, SetPile):
                entry = with_known_colours(entry, self._state, self._audience.unseen)
            outcome = new.apply(entry, secret=self._audience.secret)
        if len(needed) > 1:
            outcome = new.apply(Join(len(needed)))
        self._keep(new)
        return report(Trial(None, outcome, old, new), self._audience)

    def bot_turn(self) -> BotTurn | None:
        """If a bot is to move."""
        return BotTurn(self._state) if self._referee.waits_for_bot(self._state) else None

    def play_bot(self, turn: BotTurn) -> Report | None:
        """None if the table has changed since the turn began."""
        move = turn._move_on(self._state)
        return None if move is None else self.enter(_turn(self._state, move))

    # Previews, which use only what `view` shows and throw none of the game's dice

    def preview(self, line: str | Line) -> str:
        """What a line would do. Raises if it would be refused."""
        if story := forecast(self._previewer.attempt(self._history, line), self._audience):
            return story
        raise CamelError("this line does nothing here")

    def preview_all(self, lines: Sequence[str]) -> Iterator[str]:
        """What each line would do, up to the `RefusedLineError` that `enter_all` would raise."""
        referee = self._previewer._replace(secret=self._audience.secret)
        return (forecast(it, self._audience) for it in referee.attempt_all(self._history, lines))

    def preview_mend(self, mend: Mend) -> str:
        """What the move that a mend puts in would do."""
        after = self._previewer.attempt(self._history, mend).after
        step = self._audience.sees(after.steps)[mend.number - 1]
        return throw_story(parse_line(mend.line, step.before), step) or narrate(step)

    def preview_redeal(self) -> list[tuple[SeenStep, SeenStep]]:
        """The steps after the last mend: as they are, and as `redeal` would leave them."""
        trial = self._previewer.attempt(self._history, Command("redeal"))
        assert trial.outcome
        later, dealt = trial.outcome.change.later, self._audience.sees(trial.after.steps)
        return list(zip(self.steps[later:], dealt[later:], strict=True))

    def foresee(self, line: str | Line) -> View | None:
        """What `view` will be after a move with no die left to throw, for the engine to work ahead
        on. It may hold the next player's colours, so it is not for showing."""
        trial = self._history.copy()
        move = trial.read(line)[0] if isinstance(line, str) else line
        if not isinstance(move, Turn) or self._hidden:
            return None
        trial.apply(move, secret=self._audience.unseen)
        return None if trial.state.over else trial.state.view()

    # The whole table

    @property
    def _state(self) -> State:
        return self._history.state

    @property
    def _audience(self) -> Audience:
        return Audience(self._state, self.hidden, self._hinted)

    @property
    def _referee(self) -> Referee:
        return Referee(
            moves_bots=self.bots_play and not self.what_if,
            strict=self.refereed,
            dice=Dice(self._chance, self._history.seed),
            secret=self._audience.secret,
        )

    @property
    def _previewer(self) -> Referee:
        referee, unseen = self._referee, self._audience.unseen
        return referee._replace(dice=referee.dice.for_preview(), secret=unseen, unseen=unseen)

    def _keep(self, new: History) -> None:
        old, self._history = self._history, new
        self._hinted &= new.state is old.state
        if not self.what_if and new.journal.lines != old.journal.lines:
            self.on_change()


def _turn(state: State, move: Move | Action) -> Line:
    return OpenRoll(state.turn) if isinstance(move, Throw) else Turn(state.turn, move)
