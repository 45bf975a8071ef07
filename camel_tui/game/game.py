"""A game's history and dice, with every secret. Players see it through a `Seat`."""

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
    """A bot's move that is yet to be made. The caller chooses when and on which thread the bot
    thinks, but cannot see the table or the move."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._move: Move | None = None

    def think(self) -> None:
        """Chooses the move, slowly. Safe on any thread. `Game.play_bot` calls it if need be."""
        from camel_tui.bots.strategies import BOTS, ask  # imported late: the engine loads slowly

        if self._move is None and (bot := self._state.mover.bot):
            self._move = ask(BOTS[bot], self._state)


class Game:
    """A game that either follows a real table or is `refereed` by the app. A call that raises
    changes nothing."""

    def __init__(self, history: History, chance: Random | None = None) -> None:
        self.on_change: Callable[[], None] = lambda: None  # called when `text` has changed
        self.dice = Dice(chance or Random(), history.terms.seed)
        self.latest = Trial(None, None, history, history)  # the last change, with every secret

    @property
    def history(self) -> History:
        """The history with every secret, so not for front ends. A change replaces it whole."""
        return self.latest.after

    @property
    def table(self) -> View:
        """The table as an onlooker sees it."""
        return self.history.state.shown_to(None)

    @property
    def table_before(self) -> View:
        """The table as an onlooker saw it before the last change."""
        return self.latest.before.state.shown_to(None)

    @property
    def number(self) -> int:
        """A count of the changes to the table, undos included. A restart does not reset it."""
        return self.history.changes

    @property
    def people(self) -> list[int]:
        return self.history.state.people

    @property
    def refereed(self) -> bool:
        """Whether the app runs the game: it throws every die, and people move in turn."""
        return self.history.terms.seed is not None

    @property
    def among_friends(self) -> bool:
        """Whether the app runs the game for several people, even if a bot now stands in."""
        return self.history.among_friends

    @property
    def takebacks(self) -> bool:
        """Whether friends chose at the start to let undo and fixes go back past a die."""
        return self.history.terms.takebacks

    @property
    def throws_dice(self) -> bool:
        """Whether the app throws the dice, as it does if it referees or if any seat is a bot."""
        return self.refereed or len(self.people) < len(self.history.state.players)

    @property
    def began_midway(self) -> bool:
        """Whether the game started from a moment of another game."""
        return self.refereed and self.history.began_with_a_fix

    @property
    def taken_back(self) -> bool:
        """Whether the app throws the dice, and a roll was undone or the table was edited."""
        return self.throws_dice and self.history.rewritten

    @property
    def text(self) -> str:
        """The save, with every secret in it: for a file, not for a screen."""
        return self.history.text()

    def export(self) -> str:
        return self.history.export()

    def bot_turn(self) -> BotTurn | None:
        """The turn of the bot that is to move, or None if no bot is."""
        state = self.history.state
        return BotTurn(state) if state.mover.bot and not state.over else None

    def play_bot(self, turn: BotTurn) -> None:
        """Plays the bot's move, unless the table has changed since its turn began."""
        if turn._state is (state := self.history.state):
            turn.think()
            assert turn._move
            self.keep(self.history.tried(turn_line(state.turn, turn._move), dice=self.dice))

    def restyle(self, styles: Mapping[int, Style]) -> None:
        """Sets these seats' styles from the start of the game. Move numbers and undo stay."""
        self.keep(Trial(None, None, self.history, self.history.restyled(styles)))

    def keep(self, trial: Trial) -> None:
        """Makes a tried line part of the game. Every change goes through here."""
        if (lines := trial.after.lines) == self.history.lines:
            return
        if len(lines) >= MAX_FILE_LINES or len(trial.after.text().encode()) > MAX_FILE_BYTES:
            raise CamelError("this game's file is full: export it, and play on from the export")
        self.latest = trial
        self.on_change()
