"""A bot's turn, sealed: a front end chooses when and on which thread it thinks, and no more."""

from camel_tui.rules.moves import Move
from camel_tui.rules.state import State


class BotTurn:
    def __init__(self, state: State) -> None:
        self._state = state
        self._move: Move | None = None

    def think(self) -> None:
        """The slow part, which is safe on any thread. `Game.play_bot` does it if nobody has."""
        from camel_tui.bots.strategies import BOTS, ask  # only now is the engine worth its wait

        if self._move is None and (bot := self._state.mover.bot):
            self._move = ask(BOTS[bot], self._state)

    def _move_on(self, state: State) -> Move | None:
        """For `Game` alone. None if the table has changed since."""
        if state is not self._state:
            return None
        self.think()
        return self._move
