"""A game, the people at it, and the events that they hear."""

from collections.abc import Callable, Iterator
from functools import partial

from camel_tui.archive.regulars import recalling_for
from camel_tui.errors import CamelError
from camel_tui.game import BotTurn, Game, Role, Seat, Setup
from camel_tui.notation.lines import Line
from camel_tui.notation.narration import narrate
from camel_tui.notation.words import split_note
from camel_tui.room import phone
from camel_tui.room.answers import Answer, AskForGame, Done, Quit, Show, TooLateError
from camel_tui.room.bot_clock import BotClock, Thinker, think_on_a_thread
from camel_tui.room.completion import room_lines
from camel_tui.room.events import FOR_THE_HOST, Event, Happening, event_of
from camel_tui.room.keyboard import Keyboard
from camel_tui.room.lobby import Gateway, Lobby
from camel_tui.room.look import KEYBOARD, Look, Place, Who
from camel_tui.room.saving import Saver
from camel_tui.room.words import WORDS, Circumstances, word_in
from camel_tui.rules.entries import Reveal
from camel_tui.rules.state import View
from camel_tui.rules.style import Style
from camel_tui.storage.session import Session, has_secrets

Listener = Callable[[Event], object]


class Room:
    """Every change is saved and sent to all listeners before its author gets an answer.

    A call that raises changes nothing. Use a room, and its seats, from one thread only.
    """

    def __init__(
        self,
        session: Session,
        gateway: Callable[["Room"], Gateway],
        *,
        advice: bool = True,
        tutor: bool = False,
        typed_bots: bool = False,
    ) -> None:
        """With `typed_bots`, the bots at a real table wait for their moves to be typed in."""
        self._typed_bots, self._study, self._bots_held = typed_bots, False, False
        self._left_unsaved: list[Session] = []  # earlier games whose saves are still being retried
        self._listeners: list[tuple[Who, Listener]] = []
        self._clock = BotClock(self._bot_due, self.play_bot, self.notify)
        self._saver = Saver(self._write, self._tell)
        self._gateway = gateway(self)
        self.lobby = Lobby(session, self._gateway, self._announce)
        self._sit_down(session, advice, tutor)

    def _sit_down(self, session: Session, advice: bool, tutor: bool) -> None:
        self.session, session.game.on_change = session, self._changed
        role = Role.HOST if self.bots_move else Role.SCRIBE
        self._keyboard = Keyboard(self.game, role, lambda: self.lobby.on_phones, advice, tutor)
        self._host_turned_up = self._save_is_due = False

    def make_a_study(self) -> None:
        """Turns the room into a what-if that never ends, so its file is never written."""
        self._keyboard.begin_what_if(self._tried)
        self._study = True

    def open(self, thinker: Thinker = think_on_a_thread, pause: float | None = None) -> None:
        """Starts moving the bots, and retrying failed saves, on the running event loop."""
        self._clock.start(thinker, pause)
        self._saver.start()
        self.save_again()

    def close(self) -> None:
        """Closes the room. Its invitation stays valid, for when the game is resumed."""
        self._clock.stop()
        self._saver.stop()
        self._announce(Event(Happening.CLOSED, "The host has closed this game"))
        self._gateway.stop()
        self.session.close()

    # How things stand

    @property
    def game(self) -> Game:
        """The real game, even during a what-if."""
        return self.session.game

    @property
    def places(self) -> tuple[Place, ...]:
        phones = self.lobby.on_phones
        return tuple(
            Place.BOT if player.bot else Place.PHONE if seat in phones else Place.KEYBOARD
            for seat, player in enumerate(self.game.table.players)
        )

    @property
    def cards_wait(self) -> bool:
        """Whether a real table's race is over, and the host has yet to turn the cards up. The last
        die may be a typo, so until then the watchers see no colour."""
        table = self.game.table
        turned_up = self.game.refereed or (self._host_turned_up and table.settled)
        return table.over and bool(table.cards) and not turned_up

    def look(self, who: Who) -> Look:
        game, keyboard = self.game, self._keyboard
        if who == KEYBOARD:
            game, seat = keyboard.game, keyboard.seat
            advice, waiting = keyboard.shows_advice, keyboard.waiting
        else:
            seat = Seat(game, who.seat)
            seat = seat.before_the_reveal() if self.cards_wait else seat
            # Watchers of a refereed game need hints on too, since a player could open their page.
            advice = self.lobby.hints or not game.refereed
            waiting = who.seat != game.table.turn and not game.table.over
        return Look(
            seat,
            self.places,
            advice,
            waiting,
            refereed=game.refereed,
            throws_dice=game.throws_dice,
            among_friends=self.game.among_friends,
            what_if=game is not self.game,
            unsaved=self._saver.unsaved,
        )

    # How things stand at the keyboard

    @property
    def wants_advice(self) -> bool:
        """Whether the host wants advice, as a setting to remember. `look` says if it shows now."""
        return self._keyboard.wants_advice

    @property
    def tutor_on(self) -> bool:
        return self._keyboard.tutor.on

    @property
    def turn_for_the_tutor(self) -> View | None:
        """The view on which the tutor would judge the next move, for studying it ahead."""
        return self._keyboard.turn_for_the_tutor

    @property
    def circumstances(self) -> Circumstances:
        game, seat = self._keyboard.game, self._keyboard.seat
        view = seat.view
        return Circumstances(
            refereed=game.refereed,
            among_friends=self.game.among_friends,
            allies=view.allies or view.allies_undecided,
            may_fix=seat.may_fix,
            dice_stand=game.among_friends and not game.takebacks,
            over=view.over,
            settled=view.settled,
            study=self._study,
            what_if=game is not self.game,
            move_held=self._keyboard.held is not None,
        )

    def lines(self) -> list[str]:
        """What can be typed just now, for completion."""
        return list(room_lines(self._keyboard.seat.view, self.circumstances))

    # Lines

    def take(self, who: Who, given: str | Line, *, can_ask: bool = True) -> Answer:
        """Carries out a move, a fix or a word. If the screen `can_ask`, it is asked for the colour
        of a card that comes without one."""
        found = word_in(given) if isinstance(given, str) else None
        if who != KEYBOARD:
            look = self.look(who)
            return phone.answer_word(look, found[0]) if found else phone.make_move(look, given)
        if not found:
            return self._keyboard.take(given, can_ask)
        if not (word := WORDS[found[0]]).applies(self.circumstances):
            raise CamelError(word.otherwise)
        self._keyboard.seat.enter(split_note(str(given))[1])  # the save keeps any comment
        return self._carry_out(*found)

    def take_move(self, who: Who, text: str, number: int) -> None:
        """Plays a phone's move, but only if `number` is the current table's. So a move is never
        played twice, or on a table that its player has not seen."""
        if number != self.lobby.number:
            raise TooLateError("the table has changed since you saw it")
        phone.make_move(self.look(who), text)

    def _carry_out(self, word: str, rest: str) -> Answer:
        keyboard = self._keyboard
        match word:
            case "help" | "rules" | "crib" | "print" | "share" | "odds" | "story":
                return Show(word, keyboard.seat.view)
            case "hint":
                return keyboard.hint()
            case "optimal":
                return keyboard.advise()
            case "anyway":
                return keyboard.anyway()
            case "hand":
                return keyboard.hand()
            case "hide":
                return keyboard.switch_advice()
            case "tutor":
                return keyboard.switch_tutor(rest == "on" if rest else not self.tutor_on)
            case "whatif" if keyboard.what_if:
                return keyboard.end_what_if()
            case "whatif":
                return keyboard.begin_what_if(self._tried)
            case "invite":
                self.lobby.carry_out(rest)
                keyboard.end_what_if()  # the phones are at the real table
                if not self.lobby.invited:
                    return Done("Everyone is at the keyboard, and no phone can join")
                if not self.lobby.is_open:
                    return Done("No phone can get through until you type invite")
                return Show("invitation", keyboard.seat.view)
            case "reveal":
                self._turn_the_cards_up()
                return Show("finish", keyboard.seat.view)
            case "rematch" if self.game.refereed:
                self.begin(Setup.after(self.game).with_dice().start())
                return Done()
            case "rematch" | "new":
                return AskForGame(Setup.after(self.game), same_players=word == "rematch")
        assert word == "quit"
        return Quit()

    def _turn_the_cards_up(self) -> None:
        """Shows the watchers the cards, unless some colour has yet to be typed in."""
        if self.cards_wait and self.game.table.settled and not self._keyboard.what_if:
            self._host_turned_up = True
            self.lobby.count_a_change()
            self._announce(Event(Happening.TURNED_UP, "The cards are turned up"))

    # The next game

    def begin(self, game: Game) -> None:
        """Goes on to another game. Players who are in both keep their phones."""
        earlier = self.session
        self._sit_down(earlier.followed_by(game), self.wants_advice, self.tutor_on)
        self._save_is_due = True
        self.lobby.move_to(self.session)
        earlier.close()
        self._left_unsaved += [earlier] if earlier.unsaved else []
        self._announce(Event(Happening.NEW_GAME, f"A new game: {game.table.mover.name} starts"))

    def recall_players(self) -> Iterator[Callable[[], None]]:
        """Reads what earlier games showed of these people. That is slow, so it runs in pieces on
        any thread. Call the last result on the room's thread, to write it into the game."""

        def write(game: Game, styles: dict[int, Style]) -> None:
            if styles and game is self.game:
                game.restyle(styles)

        game = self.game
        return (partial(write, game, styles) for styles in recalling_for(self.session))

    # Bots

    @property
    def bots_move(self) -> bool:
        return self.game.refereed or not self._typed_bots

    def bot_turn(self) -> BotTurn | None:
        """The turn of the bot that is to move, for a front end that plays the bots itself."""
        return self.game.bot_turn() if self.bots_move and not self._keyboard.what_if else None

    def play_bot(self, turn: BotTurn) -> None:
        self.game.play_bot(turn)

    def hold_bots(self, held: bool) -> None:
        """Pauses the bots while the keyboard's screen is busy. They go on if a phone is playing."""
        if held != self._bots_held:
            self._bots_held = held
            self._clock.wind()

    def hurry_bots(self) -> None:
        self._clock.wind(0)

    def _bot_due(self) -> BotTurn | None:
        unwatched = self._bots_held and not self.lobby.on_phones
        return self.game.bot_turn() if self.bots_move and not unwatched else None

    # Saving

    def save_again(self) -> None:
        """Retries a save that failed. The room does so by itself once it is open."""
        self._saver.save_and_tell()
        self._pass_on_notices()

    def rescue(self) -> str | None:
        """The game as text to print, if it cannot be saved even now."""
        texts = (
            it.rescue(has_secrets(it.game, self.lobby.on_phones))
            for it in (*self._left_unsaved, self.session)
        )
        return "\n".join(filter(None, texts)) or None

    def _write(self) -> str | None:
        if self._save_is_due or self.session.unsaved:
            self._save_is_due = False
            self.session.save()
        for earlier in self._left_unsaved:
            earlier.save()
            earlier.close()
        self._left_unsaved = [it for it in self._left_unsaved if it.unsaved]
        failures = [it.unsaved for it in (self.session, *self._left_unsaved)]
        return next(filter(None, [*failures, self.lobby.store()]), None)

    # Events

    def listen(self, who: Who, hear: Listener) -> Callable[[], None]:
        """Adds a listener, and returns a function that removes it."""
        self._listeners.append((who, hear))
        return partial(self._listeners.remove, (who, hear))

    def notify(self, words: str) -> None:
        """Sends a notice to the host only."""
        self._tell(Event(Happening.NOTICE, words))

    def _changed(self) -> None:
        """Saves and tells of a change to the real game, whoever made it."""
        public = Seat(self.game, None).latest
        typed_colours = public and public.played and isinstance(public.played.entry, Reveal)
        self._host_turned_up = self.game.table.over and bool(self._host_turned_up or typed_colours)
        event = own = event_of(public)
        if report := public if self._keyboard.what_if else self._keyboard.seat.latest:
            own = event._replace(words=report.story, report=report)
        if self.cards_wait:
            event = event._replace(words=self._last_die_in_words())
        self.lobby.follow(event)
        self._save_is_due = True
        self._announce(event, own)

    def _last_die_in_words(self) -> str:
        """The die that ended the race, which is all that watchers hear until the cards are up."""
        if self.game.table_before.over:
            return ""
        return narrate(Seat(self.game, None).before_the_reveal().steps[-1])

    def _tried(self) -> None:
        """Tells the keyboard of a change to its what-if."""
        report = self._keyboard.seat.latest
        self._tell(None, event_of(report)._replace(report=report, what_if=True))

    def _announce(self, event: Event, at_the_keyboard: Event | None = None) -> None:
        if event.kind is Happening.JOINED:
            self._keyboard.end_what_if()  # it may hold the cards of whoever joined
        self._saver.save()
        self._clock.wind()
        self._tell(event, at_the_keyboard)
        self._pass_on_notices()
        self._saver.tell()

    def _pass_on_notices(self) -> None:
        for notice in self.session.take_notices():
            self.notify(notice)

    def _tell(self, event: Event | None, at_the_keyboard: Event | None = None) -> None:
        for who, hear in self._listeners.copy():
            if who == KEYBOARD and (own := at_the_keyboard or event):
                hear(own)
            elif event and event.kind not in FOR_THE_HOST:
                hear(event)
