"""How the dashboard drives a game: what-if, practice against bots, and what stays off screen."""

from random import Random

from camel_tui.errors import CamelError
from camel_tui.notation.lines import OpenRoll, format_entry, parse_line
from camel_tui.notation.moves import format_move
from camel_tui.notation.narration import face_down, narrate
from camel_tui.notation.words import tidy
from camel_tui.rules.entries import SetTurn, Turn
from camel_tui.rules.moves import Move, PlayCard
from camel_tui.rules.record import Step
from camel_tui.rules.state import State, View
from camel_tui.storage.history import Change, History, Outcome
from camel_tui.storage.session import Session
from camel_tui.ui.scene import Scene


class Table:
    def __init__(self, session: Session, hidden: bool) -> None:
        self.real = self.session = session
        self.hidden = hidden
        self._hint_for: State | None = None

    @property
    def state(self) -> State:
        return self.session.state

    @property
    def history(self) -> History:
        return self.session.history

    @property
    def what_if(self) -> bool:
        return self.session is not self.real

    @property
    def practice(self) -> bool:
        return any(player.bot for player in self.state.players)

    @property
    def bot_to_move(self) -> str | None:
        return None if self.state.over or self.what_if else self.state.mover.bot

    @property
    def shows_advice(self) -> bool:
        return not self.hidden or self._hint_for is self.state

    @property
    def knower(self) -> int | None:
        """Whose cards the person at the keyboard may know."""
        return None if self.state.me is None and self.state.mover.bot else self.state.viewer

    @property
    def viewer(self) -> int | None:
        """Whose cards the screen may show. Bots don't look over a shoulder, as friends do."""
        return self.knower if self.shows_advice or self.practice else None

    @property
    def view(self) -> View:
        return self.state.shown_to(self.viewer)

    @property
    def scene(self) -> Scene:
        """Before any result of the engine is in."""
        return Scene(self.view, self.history.steps, self.viewer, hidden=not self.shows_advice)

    def hint(self) -> None:
        self._hint_for = self.state

    def toggle_what_if(self) -> None:
        self.session = self.real if self.what_if else Session(self._scratch(), None)

    def line_for(self, move: Move) -> str:
        """The line that plays a listed move. Nobody sees which card a rival really picks."""
        if isinstance(move, PlayCard) and self.knower != self.state.turn and not self.what_if:
            move = PlayCard(move.pile, None)
        return format_move(move, self.state.names)

    def enter(self, text: str) -> Outcome | None:
        """In practice, undo and redo pass over the bots' moves."""
        self._check_my_turn(text)
        outcome = self.session.enter(text)
        while outcome and not self.what_if:
            if outcome.verb == "undo" and self._by_bot(outcome.change) and self.history.last_change:
                outcome = self.session.enter("undo")
            elif outcome.verb == "redo" and self.bot_to_move and self.history.can_redo:
                outcome = self.session.enter("redo")
            else:
                break
        return outcome

    def _check_my_turn(self, text: str) -> None:
        """A move typed a moment too early must not be made for a bot."""
        unnamed = self.bot_to_move and tidy(text) and ":" not in tidy(text)
        if unnamed and isinstance(parse_line(tidy(text), self.state), Turn | OpenRoll):
            raise CamelError(f"wait for {self.state.mover.name} to move")

    def preview(self, text: str) -> str:
        """What a line would do. Raises if it would be refused."""
        self._check_my_turn(text)
        line = parse_line(tidy(text), self.state)
        if isinstance(line, Turn):  # on the view, so that an objection gives no colour away
            seen = State._make(self.view)
            return narrate(
                Step(seen := State._make(self.view), line, line.apply(seen)), self.viewer
            )
        outcome = self.history.copy().enter(text, Random())
        if isinstance(line, OpenRoll):
            return f"The app throws the die for {self.state.names[line.seat]}"
        if not outcome:
            raise CamelError("this line does nothing here")
        story = outcome.recount(self.viewer)
        return story.replace("Undone", "Undo", 1).replace("Redone", "Redo", 1)

    def _scratch(self) -> History:
        """A copy without the secrets, which an imagined finish would otherwise turn up."""
        if self.state.over:
            return self.history.copy()
        scratch = History(self.history.start, self.history.opening)
        for step in self.history.steps:
            entry = SetTurn(step.after.turn) if step.fault else face_down(step.entry, self.knower)
            scratch.enter(format_entry(entry, self.state.names))
        return scratch

    def _by_bot(self, change: Change) -> bool:
        entry = change.new[0].entry if change.verb == "play" else None
        return isinstance(entry, Turn) and self.state.players[entry.seat].bot is not None
