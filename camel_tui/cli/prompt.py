"""The plain prompt: a room, one line at a time, as text or as JSON."""

import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from getpass import getpass

from camel_tui.archive.evening import running_score
from camel_tui.cli import replies
from camel_tui.cli.idle_review import IdleReview
from camel_tui.cli.opening import PlayQuestions, Questions, TableQuestions
from camel_tui.cli.output import print_in_colour, print_json, table_json, warn
from camel_tui.cli.replies import Reply
from camel_tui.cli.room_thread import RoomThread
from camel_tui.cli.stdin import input_lines
from camel_tui.errors import CamelError, printable
from camel_tui.game import Game, Setup
from camel_tui.game.conflicts import ConflictError
from camel_tui.game.decoding import decode_line
from camel_tui.notation.lines import command_word, format_entry
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import status
from camel_tui.notation.words import split_note, tidy
from camel_tui.parallel import on_a_thread
from camel_tui.room import KEYBOARD, Event, Happening, Room
from camel_tui.room.answers import (
    Answer,
    AskColour,
    AskForGame,
    Done,
    HeldBack,
    Quit,
    Show,
    Thinking,
)
from camel_tui.room.words import Circumstances, word_in
from camel_tui.storage.saves import PLAIN_PREFIX
from camel_tui.storage.session import SaveFile, Session
from camel_tui.web.hosting import Hosting

_HOW = (
    "Type a move: roll, bet blue, boost 7 +, winner blue or loser blue. "
    "Or ask: print, hand, hint, rules, help."
)
_WARNINGS = Happening.NOT_SAVED, Happening.SAVED, Happening.NOTICE


class Prompt:
    def __init__(self, arguments: Namespace, file: SaveFile, *, playing: bool) -> None:
        """`playing` is true for the `play` command, where the bots always move by themselves."""
        self._json, self._think, self._depth = arguments.json, arguments.think, arguments.depth
        self._tutor: bool = playing and arguments.tutor
        self._address: str | None = arguments.host if playing else None
        self._file, self._playing = file, playing
        self._room: Room | None = None
        self._questions: Questions | None = None  # while a game is being set up
        self._recalled: Future[Callable[[], None]] | None = None
        self._thread, self._review = RoomThread(), IdleReview()
        # What the room has told since the last answer. These belong to the room's thread.
        self._answering = True
        self._untold: list[str] = []
        self._played: list[str] = []
        self._news: list[str] = []

    @property
    def _in_room(self) -> Room:
        assert self._room, "only once a game has begun"
        return self._room

    def converse(self, start: Session | Questions) -> None:
        try:
            if isinstance(start, Session):
                self._enter_room(start)
                greeting = self._welcome(thrown=False)
            else:
                self._questions = start
                greeting = self._go_on_asking(thrown=False)
            self._say(Reply(greeting), in_json=False)
            self._read_lines()
            self._remember(wait=True)
        finally:
            self._close()

    def _read_lines(self) -> None:
        for line in input_lines():
            self._thread.run(partial(self._set_answering, True))
            try:
                text = decode_line(line)
                reply = self._set_up(text) if self._questions else self._take(text)
            except CamelError as error:
                self._refuse(error)
            else:
                self._say(reply)
                if word_in(text) == ("quit", ""):
                    return

    # Setting a game up

    def _set_up(self, text: str) -> Reply:
        assert self._questions
        word, _ = word_in(text) or ("", "")
        lines = []
        if self._room and tidy(text).lower() in ("back", "undo"):
            self._questions = None
            return Reply([status(self._room.game.table)])
        if word in ("rules", "crib"):
            lines = replies.page_reply(word, self._questions.opening.edition).lines
        elif word == "help":
            lines = replies.help_lines(Circumstances(refereed=self._playing))
        elif word and not command_word(word):
            raise CamelError(f"'{word}' must wait until the game has begun")
        elif self._room and self._questions.opening.needs == "players" and not word:
            _check_is_a_list_of_players(tidy(text))
        self._questions.enter(split_note(text)[1] if word else text)
        return Reply(lines + self._go_on_asking(thrown=":" not in tidy(text)))

    def _go_on_asking(self, thrown: bool) -> list[str]:
        """The next question or, if there is none left, begins the game and greets the players."""
        assert self._questions
        if not (game := self._questions.game()):
            return [self._questions.question, *["Or type back."] * bool(self._room)]
        self._questions = None
        if room := self._room:
            self._thread.run(partial(room.begin, game))
        else:
            self._begin_first(game)
        return self._welcome(thrown)

    def _begin_first(self, game: Game) -> None:
        session = Session(game, self._file, PLAIN_PREFIX)
        session.save()
        self._recall(self._enter_room(session))

    def _enter_room(self, session: Session) -> Room:
        def open_it() -> Room:
            self._room = room = Room(
                session, Hosting, tutor=self._tutor, typed_bots=not self._playing
            )
            room.listen(KEYBOARD, self._heard)
            room.hold_bots(True)
            room.open(pause=0 if self._json else None)
            if self._address is None and not self._json:  # never listen unasked in a script
                room.lobby.reopen()
            return room

        room = self._thread.run(open_it)
        if self._address is not None:
            self._thread.run(partial(room.lobby.invite, self._address))
            self._print(self._show(Show("invitation", room.game.table)))
        return room

    def _welcome(self, thrown: bool) -> list[str]:
        """The greeting. If the start was `thrown` and not typed, it says where the camels are."""
        assert self._room
        start = format_position(self._room.game.table.position)
        if self._playing or self._room.game.refereed:
            lines = [f"The camels stand at {start}", _HOW]
        else:
            lines = [f"The camels start at {start}"] * thrown
        return [*self._take_untold(), *lines, *self._after_the_bots(always=True)]

    def _recall(self, room: Room) -> None:
        pieces = room.recall_players()
        self._recalled = on_a_thread(lambda: [*pieces][-1])

    def _remember(self, *, wait: bool) -> None:
        """Adds the players' styles from earlier games to the new one, once they are read."""
        if (recalled := self._recalled) and (wait or recalled.done()):
            self._recalled = None
            self._thread.run(recalled.result())

    # Playing

    def _take(self, text: str) -> Reply:
        room = self._in_room
        word, _ = word_in(text) or ("", "")
        self._remember(wait=room.tutor_on or word in ("optimal", "hint", "share", "rematch", "new"))
        can_ask = not self._json and sys.stdin.isatty()
        answer = self._thread.run(partial(room.take, KEYBOARD, text, can_ask=can_ask))
        reply = self._reply_to(answer, text)
        return reply._replace(lines=[*self._after_the_bots(), *reply.lines])

    def _reply_to(self, answer: Answer, text: str) -> Reply:
        room = self._in_room
        match answer:
            case Done(words):
                return Reply([words] * bool(words))
            case Show():
                return self._show(answer)
            case HeldBack():
                return replies.tutor_reply(answer)
            case Thinking(think, then):
                think()
                return self._reply_to(self._thread.run(then), text)
            case AskColour(pile):
                with suppress(EOFError):
                    text = f"{pile} {getpass('Which colour? It will not be shown: ')}"
                take = partial(room.take, KEYBOARD, text, can_ask=False)
                return self._reply_to(self._thread.run(take), text)
            case AskForGame(draft, same_players):
                self._questions = _questions_after(room.game, draft, same_players)
                return Reply(self._go_on_asking(thrown=False))
            case Quit():
                return Reply([])

    def _show(self, show: Show) -> Reply:
        room = self._in_room
        if show.topic == "advice":
            return replies.advice_reply(show.view, self._think, self._depth, self._json, show.brief)
        if show.topic == "odds":
            return replies.odds_reply(show.view)
        if show.topic == "story":
            seat = self._thread.run(lambda: room.look(KEYBOARD).seat)
            return replies.story_reply(seat, running_score(room.session))
        if show.topic == "invitation" and not self._json and sys.stdout.isatty():
            from camel_tui.web.address import qr_rows

            print_in_colour(qr_rows(room.lobby.url()))
        return self._thread.run(partial(replies.quick_reply, show.topic, show.view, room))

    def _after_the_bots(self, always: bool = False) -> list[str]:
        """Plays the bots' moves now. Returns all that has happened, then whose turn it is."""
        room = self._in_room
        while turn := self._thread.run(room.bot_turn):
            turn.think()
            self._thread.run(partial(room.play_bot, turn))
        told = self._take_untold()
        return [*told, self._thread.run(self._status)] if told or always else []

    def _take_untold(self) -> list[str]:
        def take() -> list[str]:
            told, self._untold = self._untold, []
            return told

        return self._thread.run(take)

    # Speaking

    def _refuse(self, error: CamelError) -> None:
        lines = [f"Error: {printable(str(error))}"]
        if isinstance(error, ConflictError):
            fix = f"type 'change {error.number}' and the right move, or 'delete {error.number}'"
            lines.append(error.offer(fix))
        self._thread.run(partial(self._end_answer, Reply(lines, {"error": str(error)})))

    def _say(self, reply: Reply, in_json: bool = True) -> None:
        """Prints the answer to a line that was accepted."""

        def say() -> None:
            data = self._situation() | dict(reply.data) if self._json and in_json else {}
            if self._room and (why := self._room.look(KEYBOARD).unsaved):
                warn(f"the game is not saved: {why}")
            self._end_answer(Reply(reply.lines, data))

        self._thread.run(say)

    # On the room's thread

    def _situation(self) -> dict[str, object]:
        """The keys that every answer in JSON has."""
        if self._questions or not (room := self._room):
            return {"needs": self._questions and self._questions.opening.needs}
        look = room.look(KEYBOARD)
        data = table_json(look.seat.view)
        data |= {"played": self._played} if room.bots_move else {}
        data |= {"news": self._news} if self._news else {}
        data |= {"what_if": True} if look.what_if else {}
        data |= {"saved": False} if look.unsaved else {}
        self._played, self._news = [], []
        return data

    def _status(self) -> str:
        assert self._room
        look = self._room.look(KEYBOARD)
        return "What if: " * look.what_if + status(look.seat.view)

    def _heard(self, event: Event) -> None:
        room = self._in_room
        if event.kind is Happening.NEW_GAME:
            self._recall(room)
        if report := event.report:
            look, watched = room.look(KEYBOARD), room.cards_wait and room.lobby.invited
            view = look.seat.view if event.what_if == look.what_if else room.game.table
            self._untold += replies.report_lines(report, view, watched)
            if (step := report.played) and not event.what_if:
                self._played.append(format_entry(step.entry, step.before.names))
            if room.lobby.invited and not self._json:  # a script has no use for the story
                self._review.follow(room.game.text)
        elif event.kind in _WARNINGS:
            if not (self._answering and event.kind is Happening.NOT_SAVED):  # the reply warns
                warn(event.words)
        elif event.words and event.kind is not Happening.CLOSED:
            self._untold.append(event.words)
            self._news.append(event.words)
        if not self._answering:
            with suppress(OSError):  # a phone's move stands, even if nobody is reading here
                self._tell_unasked(with_status=bool(event.report))

    def _set_answering(self, answering: bool) -> None:
        self._answering = answering
        if self._room:
            self._room.hold_bots(answering or not self._room.lobby.invited)

    def _end_answer(self, reply: Reply) -> None:
        told, self._untold = self._untold, []
        self._print(reply._replace(lines=[*reply.lines, *told]))
        self._set_answering(False)
        self._show_cursor()

    def _tell_unasked(self, with_status: bool) -> None:
        """Prints what a phone or a bot has just done, while the prompt waits for a line."""
        told, self._untold = self._untold, []
        if told:
            self._print(Reply([*told, self._status()] if with_status else told))
            self._show_cursor()

    def _show_cursor(self) -> None:
        if not self._json and sys.stdin and sys.stdin.isatty():
            print("> ", end="", flush=True)

    def _print(self, reply: Reply) -> None:
        if self._json and reply.data:
            print_json(reply.data)
        elif reply.lines and not self._json:
            print("\n".join(reply.lines), flush=True)

    def _close(self) -> None:
        def leave(room: Room) -> str | None:
            self._answering = True
            text = room.rescue()
            room.close()
            return text

        text = self._thread.run(partial(leave, self._room)) if self._room else None
        self._review.stop()
        self._thread.close()
        if text:
            print(text, end="", file=sys.stderr if self._json else sys.stdout)


def _check_is_a_list_of_players(line: str) -> None:
    """After `new`, a move such as `bet red` must not seat two people called Bet and Red."""
    if line and "," not in line and not line.lower().startswith("players"):
        raise CamelError("name the new game's players, as in 'players Ann, Bo', or type back")


def _questions_after(game: Game, draft: Setup, same_players: bool) -> Questions:
    fresh = Setup(edition=draft.edition, takebacks=draft.takebacks)
    if game.refereed:
        return PlayQuestions(fresh.with_dice())
    return TableQuestions.for_rematch(draft) if same_players else TableQuestions(fresh)
