"""The host's own screen: whose cards it shows, and what the lines typed there do to one game."""

from collections.abc import Callable, Collection
from functools import partial

from camel_tui.errors import CamelError
from camel_tui.game import Game, Role, Seat
from camel_tui.notation.lines import Line
from camel_tui.notation.masking import UnspokenError
from camel_tui.notation.moves import UnknownLineError, pile_alone
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import tidy
from camel_tui.room.answers import Answer, AskColour, Done, Show, TooLateError
from camel_tui.room.completion import with_whole_name
from camel_tui.room.tutor import HeldMove, Moment, Tutor
from camel_tui.room.words import WORDS
from camel_tui.rules.moves import Throw
from camel_tui.rules.play import cards_in_hand
from camel_tui.rules.state import View


class Keyboard:
    """It stores only what the host has asked for. What the screen shows is worked out each time,
    from that and from which seats are on phones."""

    def __init__(
        self,
        game: Game,
        role: Role,
        on_phones: Callable[[], Collection[int]],
        wants_advice: bool,
        tutor_on: bool,
    ) -> None:
        self._real, self._role, self._on_phones = game, role, on_phones
        self.wants_advice, self.tutor = wants_advice, Tutor(tutor_on)
        self.what_if: Game | None = None  # a scratch copy, in which no bot moves
        self._hinted_at: tuple[Moment, set[int]] | None = None

    # What shows

    @property
    def game(self) -> Game:
        """The game on screen: the what-if, or else the real one."""
        return self.what_if or self._real

    @property
    def shows_advice(self) -> bool:
        """Whether the advice shows. Among friends it must be asked for on each turn, or it would
        give every hand away."""
        hinted = self._hinted_at == (self._moment, set(self._on_phones()))
        return hinted or (self.wants_advice and not self._real.among_friends)

    @property
    def seat(self) -> Seat:
        """The seat on screen. Hiding the advice hides its cards too, unless all rivals are bots."""
        alone = len(self.game.people) == 1 and not self._real.among_friends
        return self._own_seat if alone or self.shows_advice else self._seat_at(None)

    @property
    def waiting(self) -> bool:
        """Whether the next move is a bot's, or a phone's."""
        table = self._real.table
        elsewhere = bool(table.mover.bot) or table.turn in self._on_phones()
        return elsewhere and not table.over and not self.what_if

    @property
    def turn_for_the_tutor(self) -> View | None:
        """The view on which the tutor would judge the next move."""
        view = self._own_seat.view
        wanted = self.tutor.on and not self.what_if
        return view if wanted and view.seat == view.turn and not view.over else None

    @property
    def held(self) -> HeldMove | None:
        return self.tutor.held_at(self._moment)

    @property
    def _moment(self) -> Moment:
        return self.game, self.game.number

    @property
    def _own_seat(self) -> Seat:
        """The seat of whoever is at the keyboard. Among friends, that is the person to move."""
        if self._real.among_friends:
            table = self.game.table
            index = None if table.mover.bot else table.turn
        else:
            index = Seat.usual(self.game).index
        return self._seat_at(None if index in self._on_phones() else index)

    def _seat_at(self, index: int | None) -> Seat:
        if self.what_if:
            return Seat(self.what_if, index, Role.SCRIBE)
        return Seat(self._real, index, self._role, self._on_phones())

    # Lines of the game

    def take(self, given: str | Line, can_ask: bool) -> Answer:
        if not isinstance(given, str):
            return self._play(given)
        view = self.seat.view
        own_turn = (self.game.refereed or view.me == view.turn) and not (self.waiting or view.over)
        has_cards = can_ask and own_turn and cards_in_hand(view, view.turn)
        if has_cards and (pile := pile_alone(given, view.names)):
            return AskColour(pile)
        try:
            return self._play(with_whole_name(given, view.names))
        except (UnknownLineError, UnspokenError):
            if near := nearest(tidy(given), WORDS):
                raise UnknownLineError(tidy(given), did_you_mean(near)) from None
            raise

    def _play(self, given: str | Line) -> Answer:
        play = partial(self._play_at, self._moment, given)
        view = self.turn_for_the_tutor
        move = self.seat.move_in(given) if view else None
        # The tutor cannot hold back a roll at a real table: the die has already been thrown.
        if not view or not move or (move == Throw() and not self.game.throws_dice):
            return play()
        return self.tutor.consider(self._moment, view, move, play)

    def _play_at(self, moment: Moment, given: str | Line) -> Answer:
        if moment != self._moment:
            raise TooLateError("the table has changed since then")
        self.seat.enter(given)
        return Done()

    # Words

    def hint(self) -> Answer:
        return self.held.hint() if self.held else self.advise(brief=True)

    def advise(self, brief: bool = False) -> Answer:
        """Shows the advice until the table changes, or a seat goes to or from a phone."""
        self._hinted_at = self._moment, set(self._on_phones())
        return Show("advice", self.seat.view, brief)

    def anyway(self) -> Answer:
        assert self.held
        return self.held.play()

    def hand(self) -> Answer:
        if (view := self._own_seat.view).seat is not None:
            return Show("hand", view)
        if (view.turn if view.me is None else view.me) in self._on_phones():
            raise CamelError("that hand is on a phone")
        raise CamelError("only the person to move can look at their hand")

    def switch_advice(self) -> Answer:
        """Switches the advice on or off. Among friends it only hides it, and `hint` shows it."""
        if not self._real.among_friends:
            self.wants_advice = not self.shows_advice
        self._hinted_at = None
        return Done(f"The advice is {'on' if self.shows_advice else 'hidden'}")

    def switch_tutor(self, on: bool) -> Answer:
        self.tutor.on = on
        return Done(f"The tutor is {'on' if on else 'off'}")

    def begin_what_if(self, on_change: Callable[[], None]) -> Answer:
        self.what_if = self.seat.fork()
        self.what_if.on_change = on_change
        return Done("Try any moves: nothing is saved")

    def end_what_if(self) -> Answer:
        if self.what_if:
            self.what_if = self._hinted_at = None
        return Done("Back at the table")
