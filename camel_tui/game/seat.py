"""One player's side of a game. Lines and moves go in, and nothing secret comes out."""

from collections.abc import Collection, Iterator, Sequence

from camel_tui.errors import CamelError
from camel_tui.game.game import Game
from camel_tui.game.history import History, Trial
from camel_tui.game.referee import Referee, Role
from camel_tui.game.reports import Report, forecast, report, throw_story
from camel_tui.game.secrets import SeenSteps, rivals_of, with_known_colours
from camel_tui.notation.lines import Command, Join, Line, Mend, OpenRoll, turn_line
from camel_tui.notation.narration import narrate
from camel_tui.notation.parser import parse_line
from camel_tui.notation.sharing import format_share_after
from camel_tui.rules.corrections import corrections
from camel_tui.rules.entries import SetPile, Turn
from camel_tui.rules.moves import Action, Move, PlayCard, Roll, Throw
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep


class Seat:
    """Shows a game with only the card colours of seat `index`, which is None for an onlooker.

    It always shows the game's latest state. A call that raises changes nothing.
    """

    def __init__(
        self, game: Game, index: int | None, role: Role = Role.PLAYER, away: Collection[int] = ()
    ) -> None:
        """`away` is the seats that are on phones. A host cannot move for them."""
        self._game, self.index, self._role, self._away = game, index, role, away

    @staticmethod
    def usual(game: Game) -> "Seat":
        """The seat for a program that has the whole file: `me`, or else the person to move."""
        return Seat(game, game.history.state.viewer, Role.SCRIBE)

    @staticmethod
    def at_keyboard(game: Game, on_phones: Collection[int] = ()) -> "Seat":
        """The seat that the host's computer shows by default. That is the `usual` seat, or an
        onlooker's if that seat is on a phone or friends may be looking."""
        index = game.history.state.viewer
        return Seat(game, None if game.among_friends or index in on_phones else index, Role.SCRIBE)

    def as_onlooker(self) -> "Seat":
        return Seat(self._game, None)

    def before_the_reveal(self) -> "Seat":
        """An onlooker's seat in a copy of the game whose cards are all face down and unpaid."""
        return Seat(Game(self._history.face_down()), None)

    # What may be seen

    @property
    def view(self) -> View:
        return self._history.state.shown_to(self.index)

    @property
    def steps(self) -> SeenSteps:
        return self._sees(self._history)

    @property
    def start(self) -> View:
        return self._history.start.seen_by(self.index)

    @property
    def latest(self) -> Report | None:
        """The game's last change, whoever made it. None if it changed nothing on the table."""
        return report(self._game.latest, self._sees)

    def share(self) -> str:
        """The shared line for `view`, with the styles inferred from the players' moves."""
        from camel_tui.expert.observing import (
            with_readings,  # imported late: the engine loads slowly
        )

        return format_share_after(self.steps, with_readings(self.view))

    def fork(self) -> Game:
        """A scratch copy of the game with only what this seat knows, so it can reveal nothing."""
        return Game(self._history.scratch(self._unseen))

    # Playing

    def enter(self, line: str | Line) -> Report | None:
        """Carry out a line, as typed or as a value. None if it changes nothing on the table."""
        return self._keep(self._referee.attempt(self._history, line))

    def enter_all(self, lines: Sequence[str]) -> Report | None:
        """Carries out all the lines, or none. Reports on the last one that changed the table."""
        last = Trial(None, None, self._history, self._history)
        for trial in self._referee.attempt_all(self._history, lines):
            last = trial if trial.outcome else last._replace(after=trial.after)
        return self._keep(last)

    def line_for(self, move: Move | Action) -> Line:
        """The line for a move picked from a list. At a real table, a rival's card is played with no
        colour, since the host cannot see it."""
        self._referee.check_turn(state := self._history.state)
        watched = self._role is Role.HOST and not self._game.refereed and state.viewer != state.turn
        if isinstance(move, PlayCard) and watched:
            move = PlayCard(move.pile, None)
        return turn_line(state.turn, move)

    def move_in(self, given: str | Line) -> Move | None:
        """The move that a line would make for the player whose turn it is, or None. Raises
        whatever `enter` would raise."""
        match self._referee.attempt(self._history, given).line:
            case OpenRoll():
                return Throw()
            case Turn(seat, action) if seat == self._history.state.turn:
                return Throw() if isinstance(action, Roll) else action
        return None

    @property
    def may_fix(self) -> bool:
        try:
            self.check_may_fix()
        except CamelError:
            return False
        return True

    def check_may_fix(self) -> None:
        self._referee.check_may_fix(self._history)

    def edit(self, goal: View) -> Report | None:
        """Make the table match `goal`, in one step. A card that `view` hides keeps its colour."""
        self.check_may_fix()
        old, new, outcome = self._history, self._history.copy(), None
        for entry in (needed := corrections(self.view, goal)):
            if isinstance(entry, SetPile):
                entry = with_known_colours(entry, old.state, self._unseen)
            outcome = new.apply(entry, secret=self._referee.secret)
        if len(needed) > 1:
            outcome = new.apply(Join(len(needed)))
        return self._keep(Trial(None, outcome, old, new))

    # Previews, which use only what `view` shows and throw none of the game's dice

    def preview(self, line: str | Line) -> str:
        """What a line would do. Raises if it would be refused."""
        if story := forecast(self._previewer.attempt(self._history, line), self._sees):
            return story
        raise CamelError("this line does nothing here")

    def preview_all(self, lines: Sequence[str]) -> Iterator[str]:
        """What each line would do, up to the `RefusedLineError` that `enter_all` would raise."""
        referee = self._previewer._replace(secret=self._referee.secret)
        return (forecast(it, self._sees) for it in referee.attempt_all(self._history, lines))

    def preview_mend(self, mend: Mend) -> str:
        """What the move that a mend puts in would do."""
        step = self._sees(self._previewer.attempt(self._history, mend).after)[mend.number - 1]
        return throw_story(parse_line(mend.line, step.before), step) or narrate(step)

    def preview_redeal(self) -> list[tuple[SeenStep, SeenStep]]:
        """The steps after the last mend: as they are, and as `redeal` would leave them."""
        trial = self._previewer.attempt(self._history, Command("redeal"))
        assert trial.outcome
        later = trial.outcome.change.later
        return list(zip(self.steps[later:], self._sees(trial.after)[later:], strict=True))

    def foresee(self, line: str | Line) -> View | None:
        """The `usual` seat's view after this move, so that the engine can work ahead. None if the
        line is no move, leaves a die to the app or ends the race.

        Never show it: it may hold the next player's card colours.
        """
        trial = self._previewer.attempt(self._history, line)
        if self._role is Role.PLAYER or not isinstance(trial.line, Turn) or trial.after.state.over:
            return None
        return trial.after.state.view()

    # The whole table

    @property
    def _history(self) -> History:
        return self._game.history

    def _sees(self, history: History) -> SeenSteps:
        return SeenSteps(history.steps, self.index, face_up=self._history.state.over)

    @property
    def _unseen(self) -> set[int]:
        """The seats whose colours are not shown."""
        state = self._history.state
        return set() if state.over else rivals_of(self.index, state)

    @property
    def _referee(self) -> Referee:
        """The referee for this seat's lines. The host of a real table typed the people's card
        colours in, so may be told that one is a repeat. An onlooker may not."""
        typist = self._role is not Role.PLAYER and not self._game.refereed
        known = self._game.people if typist and self.index is not None else ()
        secret = self._unseen.difference(known)
        return Referee(self._role, self.index, self._away, self._game.dice, secret)

    @property
    def _previewer(self) -> Referee:
        dice = self._game.dice.for_preview()
        return self._referee._replace(dice=dice, secret=self._unseen, unseen=self._unseen)

    def _keep(self, trial: Trial) -> Report | None:
        self._game.keep(trial)
        return report(trial, self._sees)
