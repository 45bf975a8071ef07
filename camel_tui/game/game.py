"""A game: its history, and its kind. It has no viewer; a `Seat` has one."""

from collections.abc import Callable, Mapping
from random import Random

from camel_tui.errors import CamelError
from camel_tui.game.dice import Dice
from camel_tui.game.history import MAX_FILE_BYTES, MAX_FILE_LINES, History, Trial
from camel_tui.notation.lines import turn_line
from camel_tui.rules.moves import Move
from camel_tui.rules.state import State, View
from camel_tui.rules.style import Style


class BotTurn:
    """Sealed: its holder chooses when and on which thread the bot thinks, and no more."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._move: Move | None = None

    def think(self) -> None:
        """The slow part, which is safe on any thread. `Game.play_bot` does it if nobody has."""
        from camel_tui.bots.strategies import BOTS, ask  # only now is the engine worth its wait

        if self._move is None and (bot := self._state.mover.bot):
            self._move = ask(BOTS[bot], self._state)


class Game:
    """It either follows a real table, or is `refereed`. Whatever raises has changed nothing."""

    def __init__(self, history: History, chance: Random | None = None) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called when `text` has changed
        self.dice = Dice(chance or Random(), history.terms.seed)
        self.latest = Trial(None, None, history, history)  # the last change, with every secret

    @property
    def record(self) -> History:
        """Every secret, so not for a front end. It is replaced, and never changed in place."""
        return self.latest.after

    @property
    def table(self) -> View:
        """As an onlooker sees it."""
        return self.record.state.shown_to(None)

    @property
    def table_before(self) -> View:
        """As an onlooker saw it before the last change."""
        return self.latest.before.state.shown_to(None)

    @property
    def number(self) -> int:
        """Grows whenever the table changes, and is the same after a restart."""
        return self.record.changes

    @property
    def people(self) -> list[int]:
        return self.record.state.people

    @property
    def refereed(self) -> bool:
        """Whether the app runs the game: it throws every die, and people move in turn."""
        return self.record.terms.seed is not None

    @property
    def among_friends(self) -> bool:
        """Whether the app runs it for several people, counting any who left a seat to a bot."""
        return self.record.among_friends

    @property
    def takebacks(self) -> bool:
        """Whether friends chose at the start to let undo and fixes go back past a die."""
        return self.record.terms.takebacks

    @property
    def throws_dice(self) -> bool:
        """Whether there is no real pyramid to ask."""
        return self.refereed or len(self.people) < len(self.record.state.players)

    @property
    def began_midway(self) -> bool:
        """Whether it was played on from a moment of another game."""
        return self.refereed and self.record.began_with_a_fix

    @property
    def taken_back(self) -> bool:
        """Whether one of the app's own dice was undone, or its table was changed by hand."""
        return self.throws_dice and self.record.rewritten

    @property
    def text(self) -> str:
        """The save, with every secret in it: for a file, not for a screen."""
        return self.record.text()

    def export(self) -> str:
        return self.record.export()

    def bot_turn(self) -> BotTurn | None:
        """If a bot is to move."""
        state = self.record.state
        return BotTurn(state) if state.mover.bot and not state.over else None

    def play_bot(self, turn: BotTurn) -> None:
        """Does nothing if the table has changed since the turn began."""
        if turn._state is (state := self.record.state):
            turn.think()
            assert turn._move
            self.keep(self.record.tried(turn_line(state.turn, turn._move), dice=self.dice))

    def restyle(self, styles: Mapping[int, Style]) -> None:
        """As if the opening had said so of these seats. Move numbers and undo stay as they are."""
        self.keep(Trial(None, None, self.record, self.record.restyled(styles)))

    def keep(self, trial: Trial) -> None:
        """The only way in which a game changes."""
        if (lines := trial.after.lines) == self.record.lines:
            return
        if len(lines) >= MAX_FILE_LINES or len(trial.after.text().encode()) > MAX_FILE_BYTES:
            raise CamelError("this game's file is full; an export of it starts afresh")
        self.latest = trial
        self.on_change()
