"""Whose seat is on the host's own screen, and whether the advice shows there."""

from camel_tui.game import Game, Role, Seat


class Keyboard:
    def __init__(self, game: Game, role: Role = Role.HOST, hidden: bool = False) -> None:
        self.away: set[int] = set()  # people who sit elsewhere. Their cards never show here
        self._real, self._role, self._hidden = game, role, hidden
        self._fork: Game | None = None
        self._hinted_at: tuple[Game, int] | None = None

    @property
    def game(self) -> Game:
        """The one on screen."""
        return self._fork or self._real

    @property
    def seat(self) -> Seat:
        """The one on screen. Ask again after each change, since it may follow the turn."""
        looked_over = self.hidden and len(self.game.people) != 1  # bots don't look over a shoulder
        if looked_over and not self._hinted:
            return self._seat(None)
        return self.own_seat if self.shared else self._seat(Seat.usual(self.game).index)

    @property
    def own_seat(self) -> Seat:
        """That of the person to move, even among friends. Show it only when they ask."""
        table = self.game.table
        if table.mover.bot:
            return self._seat(None if self.shared else Seat.usual(self.game).index)
        return self._seat(table.turn)

    @property
    def shared(self) -> bool:
        """Whether friends are playing at this screen. Advice then comes only as a `hint`."""
        return self._real.refereed and len(self._real.people) > 1

    @property
    def hidden(self) -> bool:
        """Whether the advice is off, and with it any card that a friend might see."""
        return self._hidden or self.shared

    @hidden.setter
    def hidden(self, hidden: bool) -> None:
        self._hidden, self._hinted_at = hidden, None

    @property
    def shows_advice(self) -> bool:
        return self._hinted or not self.hidden

    def hint(self) -> None:
        """Show what is hidden, until the table changes."""
        self._hinted_at = self.game, self.game.number

    @property
    def what_if(self) -> bool:
        """Whether lines go to a fork, which is not saved and in which no bot moves."""
        return self._fork is not None

    @what_if.setter
    def what_if(self, wanted: bool) -> None:
        self._fork = (self._fork or self.seat.fork()) if wanted else None
        self._hinted_at = None

    @property
    def waiting(self) -> bool:
        """Whether the next move is not for this keyboard to make."""
        table = self._real.table
        elsewhere = bool(table.mover.bot) or table.turn in self.away
        return elsewhere and not table.over and not self._fork

    @property
    def _hinted(self) -> bool:
        return self._hinted_at == (self.game, self.game.number)

    def _seat(self, index: int | None) -> Seat:
        index = None if index in self.away else index
        if self._fork:
            return Seat(self._fork, index, Role.SCRIBE)
        return Seat(self._real, index, self._role, self.away)
