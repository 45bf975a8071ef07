"""`camel-tui plain`: the game at a line-by-line prompt."""

import re
import sys
from argparse import Namespace
from concurrent.futures import Future
from contextlib import suppress
from getpass import getpass
from random import Random

from camel_tui.archive.regulars import recalling_for
from camel_tui.cli.invite import Guests, words_after_invite
from camel_tui.cli.launch import read_setup, take_seat
from camel_tui.cli.output import print_json, table_json, warn
from camel_tui.cli.stdin import input_lines
from camel_tui.errors import CamelError, printable
from camel_tui.game import DamagedFileError, Game, Opening, Report, Role
from camel_tui.game.conflicts import ConflictError
from camel_tui.game.reading import decode_line
from camel_tui.host import Host, Keyboard
from camel_tui.notation.lines import command_word, format_entry
from camel_tui.notation.moves import pile_alone
from camel_tui.notation.positions import format_position
from camel_tui.notation.reference import EXAMPLES, LANGUAGE, LETTERS_NOTE, ODDS_NOTE
from camel_tui.notation.rulebook import rulebook_lines
from camel_tui.notation.summary import board_lines, leg_lines, status
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.words import remark_on, tidy
from camel_tui.parallel import on_a_thread
from camel_tui.rules.entries import SetMe, SetPosition, Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import View
from camel_tui.rules.style import Style
from camel_tui.storage.saves import PLAIN_PREFIX, fresh_path
from camel_tui.storage.session import SaveFile, Session, Unstarted, recover, resume


def run(arguments: Namespace) -> None:
    converse(Prompt(arguments), arguments)


def converse(prompt: "Prompt", arguments: Namespace) -> None:
    try:
        prompt.open(arguments)
        prompt.greet()
        for line in input_lines():
            try:
                text = decode_line(line)
                prompt.take(text)
                if command_word(tidy(text)) == "quit":
                    break
            except CamelError as error:
                prompt.refuse(error)
            prompt.show_cursor()
        prompt.finish()
    finally:
        prompt.close()


class Prompt:
    BOTS_MOVE = False  # at a real table. In a game that the app runs, they always do
    QUERIES = [
        ("optimal", "rank the moves"),
        ("print", "draw the board"),
        ("rules", "explain the game"),
        ("share", "put the table on one line"),
        ("invite", "let friends join, or watch, from their phones"),
        ("quit", "leave"),
    ]

    def __init__(self, arguments: Namespace) -> None:
        self.json, self.think = arguments.json, arguments.think
        self.depth = arguments.depth
        self.flags = read_setup(arguments)
        self.file = SaveFile(arguments.save_file or fresh_path(PLAIN_PREFIX))
        self.opening = Opening()
        self.host: Host | None = None  # once the game has begun, like the next
        self.keyboard: Keyboard
        self.played: list[str] = []  # the moves since the last answer
        self._untold: list[str] = []
        self._recalled: Future[dict[int, Style]] | None = None
        self.invite_at: str | None = None  # an address, for as soon as the game has begun
        self._guests = Guests(for_a_script=self.json)

    def open(self, arguments: Namespace) -> None:
        found = self.claim(arguments.recover)
        if isinstance(found, Session):
            self.sit_down(found)
            take_seat(self.keyboard.seat, self.flags.me)
            self._untold.clear()
            return
        self.opening = found.opening
        self.opening.edition, self.opening.chance = self.flags.edition, Random()
        if self.opening.needs == "players" and self.flags.names:
            self.opening.seat(self.flags.names)
        self._follow_flags()
        self._begin_if_ready()

    def claim(self, recovering: bool) -> Session | Unstarted:
        self.file.claim()
        try:
            return resume(self.file, PLAIN_PREFIX)
        except DamagedFileError as damage:
            if damage.intact and not recovering:
                raise CamelError(f"{damage}; --recover plays on from the line before") from None
            return recover(damage, PLAIN_PREFIX)

    def begin(self, game: Game) -> None:
        self.sit_down(session := Session(game, self.file))
        session.save()
        self._recalled = on_a_thread(lambda: [*recalling_for(session)][-1])

    def finish(self) -> None:
        self._guests.run(lambda: self._remember(wait=True))

    def _remember(self, *, wait: bool) -> None:
        """Writes what earlier games showed of these people into a new one, once that is known."""
        if self.host and self._recalled and (wait or self._recalled.done()):
            styles, self._recalled = self._recalled.result(), None
            self.host.game.restyle(styles)

    def sit_down(self, session: Session) -> None:
        self._bots_move = self.BOTS_MOVE or session.game.refereed
        self.keyboard = Keyboard(session.game, Role.HOST if self._bots_move else Role.SCRIBE)
        self.host = Host(session)
        self.host.listen(self._heard)

    def greet(self) -> None:
        self._invite_if_asked()
        lines = self._guests.run(self.welcome)
        self._pass_on_notices()
        if not self.json:
            print("\n".join(lines), flush=True)
        self.show_cursor()

    def take(self, text: str) -> None:
        """Any line that is typed."""
        if self.host and (words := words_after_invite(text)) is not None:
            reply = self._guests.carry_out(words, self.host, self.keyboard)
            self._guests.run(lambda: self.conclude(*reply))
        else:
            text = self._with_colour(text) if self.host else text
            self._guests.run(lambda: self.answer(text))
            self._invite_if_asked()

    def _with_colour(self, text: str) -> str:
        """At a terminal, one's own card with no colour asks for one, which is not echoed."""
        table = self.keyboard.game.table
        own = self._bots_move or table.me == table.turn
        if self.json or table.over or not own or not sys.stdin.isatty():
            return text
        with suppress(EOFError):
            if pile := pile_alone(text, table.names):
                return f"{pile} {getpass('Which colour? It will not be shown: ')}"
        return text

    def refuse(self, error: CamelError) -> None:
        lines = [f"Error: {printable(str(error))}"]
        if isinstance(error, ConflictError):
            number = error.number
            lines.append(
                error.offer(f"type 'change {number}' and the right move, or 'delete {number}'")
            )
        self.reply({"error": str(error)}, lines)

    def _invite_if_asked(self) -> None:
        if self.host and (address := self.invite_at) is not None:
            self.invite_at = None
            lines, data = self._guests.carry_out(address, self.host, self.keyboard)
            self.reply(data, lines)

    def welcome(self) -> list[str]:
        return self.replies() if self.host else [self._question()]

    def replies(self) -> list[str]:
        """Lets the bots move, and tells all that has happened since it was last told."""
        assert self.host
        if self._bots_move:
            self.host.play_bots()
        told, self._untold = self._untold, []
        return [*told, status(self.host.game.table)]

    def show_cursor(self) -> None:
        if not self.json and sys.stdin and sys.stdin.isatty():
            print("> ", end="", flush=True)

    def reply(self, data: dict[str, object], lines: list[str]) -> None:
        self._pass_on_notices()
        if self.json:
            print_json(data)
        elif lines:
            print("\n".join(lines), flush=True)

    def answer(self, text: str) -> None:
        word = command_word(tidy(text))
        self._remember(wait=word in ("optimal", "share"))
        lines = _help_lines(self.QUERIES) if word == "help" else []
        if word == "rules":
            table = self.host.game.table.position if self.host else self.flags
            lines = rulebook_lines(table.edition)
        lines += self.carry_out(text) if self.host else self.set_up(text)
        if not self.host:
            self.reply({"needs": self.opening.needs}, lines)
            return

        seat, extra = self.keyboard.seat, dict[str, object]()
        if word == "optimal":
            from camel_tui.analysis.adviser import advise  # only now is the engine worth its wait
            from camel_tui.cli.advise import advice_json, ranking_lines

            view = (self.keyboard.own_seat if self.keyboard.shared else seat).view
            advice = advise(view, self.think, self.depth)
            if self.json:
                extra = advice_json(view, advice)
            else:
                lines = ranking_lines(view, advice)
        elif word == "print":
            lines = board_lines(seat.view)
        elif word == "share":
            lines = [seat.share()]
            extra = {"share": lines[0]}
        self.conclude(lines, extra)

    def carry_out(self, text: str) -> list[str]:
        return self.replies() if self.keyboard.seat.enter(text) else []

    def conclude(self, lines: list[str], extra: dict[str, object]) -> None:
        """The answer to a line that worked."""
        assert self.host
        data = table_json(self.host.game.table) | extra
        if self.host.session.unsaved:
            data["saved"] = False
            warn(f"the game is not saved: {self.host.session.unsaved}")
        self.reply(data, lines)

    def close(self) -> None:
        self._guests.close()
        if self.host:
            if text := self.host.session.rescue():
                print(text, end="", file=sys.stderr if self.json else sys.stdout)
            self.host.close()
        self.file.release()

    def _question(self) -> str:
        if self.opening.needs == "players":
            return "Who plays? For example: players Ann, Bo, Cy"
        example = EXAMPLES[self.flags.edition]
        return f"Where do the camels start? For example: setup {example}, or setup random"

    def set_up(self, text: str) -> list[str]:
        had_players = self.opening.needs == "setup"
        is_start = re.match(r"[0-9]+ ?:.*[:,]", tidy(text)) or our_word(tidy(text)) == "random"
        if had_players and is_start:
            text = f"setup {text}"  # asked where the camels start, people just say so
        self.opening.enter(text)
        if not had_players:
            if self.opening.setup and (remark := remark_on(self.opening.setup.names)):
                warn(remark)
            self._follow_flags()
        self._begin_if_ready()
        if self.host and ":" not in tidy(text):  # so the app threw it, or a flag gave it
            start = format_position(self.host.game.table.position)
            return [f"The camels start at {start}", *self.welcome()]
        return self.welcome()

    def _follow_flags(self) -> None:
        """Those that had to wait for the players."""
        if not (seated := self.opening.setup):
            return
        if self.flags.me is not None and self.flags.me >= len(seated.names):
            warn(f"--id is ignored: the seats run from 0 to {len(seated.names) - 1}")
        elif self.flags.me is not None:
            self.opening.set(SetMe(self.flags.me))
        if self.flags.position:
            self.opening.set(SetPosition(self.flags.position))

    def _begin_if_ready(self) -> None:
        if game := self.opening.game():
            self.begin(game)

    def _heard(self) -> None:
        seat = self.keyboard.seat
        if report := seat.latest:
            self._untold += _story_lines(report, seat.view)
            if step := report.played:
                self.played.append(format_entry(step.entry, step.before.names))
        if self._guests.prompt_is_idle and not self.json:
            told, self._untold = self._untold, []
            self.reply({}, [*told, status(seat.view)])
            self.show_cursor()

    def _pass_on_notices(self) -> None:
        for notice in self.host.session.take_notices() if self.host else []:
            warn(notice)


def _story_lines(report: Report, view: View) -> list[str]:
    lines = [f"{report.number}. {report.story}" if report.played else report.story]
    if report.played and report.played.ends_leg:
        lines += leg_lines(view)
    match report.played and report.played.entry:
        case Turn(seat, PlayCard(pile, None)) if seat == view.me and not view.over:
            fix = f"change {report.number} {pile} blue"
            lines.append(f"That card is yours. To give its colour, type '{fix}', or the like.")
    if report.shifts_turns:
        lines.append("Later moves are now out of turn order; 'redeal' deals them out again.")
    if view.settled:
        ranked = sorted(view.players, key=lambda player: -player.coins)
        lines.append("Standings: " + ", ".join(f"{p.name} {p.coins}" for p in ranked))
    return lines


def _help_lines(queries: list[tuple[str, str]]) -> list[str]:
    lines = []
    for topic, rows in (LANGUAGE | {"This prompt": queries}).items():
        lines += [f"{topic}:", *(f"  {example:<27}{meaning}" for example, meaning in rows)]
    return [*lines, LETTERS_NOTE, ODDS_NOTE]
