"""`camel-tui plain`: the game at a line-by-line prompt."""

import sys
from argparse import Namespace

from camel_tui.cli.launch import read_wishes
from camel_tui.cli.output import print_json, warn
from camel_tui.cli.report import as_json
from camel_tui.cli.stdin import input_lines
from camel_tui.errors import CamelError, printable
from camel_tui.notation.positions import format_position
from camel_tui.notation.reference import EXAMPLES, LANGUAGE, LETTERS_NOTE, ODDS_NOTE
from camel_tui.notation.summary import board_lines, leg_lines, status
from camel_tui.notation.words import tidy
from camel_tui.storage.gamefile import DamagedFileError, decode_line
from camel_tui.storage.history import Outcome
from camel_tui.storage.lobby import Lobby
from camel_tui.storage.saves import PLAIN_PREFIX, SaveFile, fresh_path
from camel_tui.storage.session import Session
from camel_tui.storage.start import recover, resume, take_seat


def run(arguments: Namespace) -> None:
    prompt = Prompt(arguments)
    prompt.greet()
    for line in input_lines():
        try:
            text = decode_line(line)
            prompt.answer(text)
            if tidy(text).lower() == "quit":
                break
        except CamelError as error:
            prompt.reply({"error": str(error)}, [f"Error: {printable(str(error))}"])
        prompt.invite()
    if prompt.session and prompt.session.unsaved:
        prompt.session.save()
    prompt.file.release()


class Prompt:
    def __init__(self, arguments: Namespace) -> None:
        self.json, self.think = arguments.json, arguments.think
        self.wishes = read_wishes(arguments)
        self.lobby = Lobby()
        self.file = SaveFile(arguments.save_file or fresh_path(PLAIN_PREFIX))
        self.file.claim()
        self.session = self._resume(arguments.recover)
        if self.session:
            take_seat(self.session, self.wishes.me)
        elif self.lobby.needs == "setup":
            self._follow_wishes()
        elif self.wishes.players:
            self._set_up(f"players {', '.join(self.wishes.names)}")

    def _resume(self, recovering: bool) -> Session | None:
        try:
            return resume(self.file, self.lobby, PLAIN_PREFIX)
        except DamagedFileError as damage:
            if damage.intact and not recovering:
                raise CamelError(f"{damage}; --recover plays on from the line before") from None
            return recover(damage, PLAIN_PREFIX)

    def greet(self) -> None:
        self._pass_on_notices()
        if not self.json:
            print(status(self.session.state) if self.session else self._question())
        self.invite()

    def invite(self) -> None:
        if not self.json and sys.stdin and sys.stdin.isatty():
            print("> ", end="", flush=True)

    def reply(self, data: dict[str, object], lines: list[str]) -> None:
        self._pass_on_notices()
        if self.json:
            print_json(data)
        elif lines:
            print("\n".join(lines), flush=True)

    def answer(self, text: str) -> None:
        word = tidy(text).lower()
        lines = _help_lines() if word == "help" else []
        if not self.session:
            self._set_up(text)
            if not self.session:
                self.reply({"needs": self.lobby.needs}, [*lines, self._question()])
                return
            lines = [status(self.session.state)]
        elif outcome := self.session.enter(text):
            lines = _outcome_lines(outcome, self.session)

        view, advice = self.session.state.view(), None
        if word == "optimal":
            from camel_tui.analysis.adviser import advise  # only now is the engine worth its wait
            from camel_tui.cli.advise import ranking_lines

            advice = advise(view, self.think)
            lines = [] if self.json else ranking_lines(view, advice)
        elif word == "print":
            lines = board_lines(view)
        data = as_json(view, advice)
        if self.session.unsaved:
            data["saved"] = False
            warn(f"the game is not saved: {self.session.unsaved}")
        self.reply(data, lines)

    def _question(self) -> str:
        if self.lobby.needs == "players":
            return "Who plays? For example: players Ann, Bo, Cy"
        return f"Where do the camels start? For example: setup {EXAMPLES[self.wishes.edition]}"

    def _set_up(self, text: str) -> None:
        had_players = self.lobby.needs == "setup"
        if had_players and tidy(text)[:1].isdigit() and "," in text and ":" in text:
            text = f"setup {text}"  # asked where the camels start, people just say so
        if history := self.lobby.enter(text, self.wishes.edition):
            self.session = Session(history, self.file)
            self.session.save()
        elif not had_players and self.lobby.needs == "setup":
            self._follow_wishes()

    def _follow_wishes(self) -> None:
        """The flags that had to wait for the players."""
        if self.wishes.me is not None:
            try:
                self.lobby.enter(f"me {self.wishes.me}")
            except CamelError as error:
                warn(f"--id is ignored: {error}")
        if self.wishes.position:
            self._set_up(f"setup {format_position(self.wishes.position)}")

    def _pass_on_notices(self) -> None:
        for notice in self.session.take_notices() if self.session else []:
            warn(notice)


def _outcome_lines(outcome: Outcome, session: Session) -> list[str]:
    state, change = session.state, outcome.change
    lines = [outcome.recount(state.me)]
    if outcome.verb == "play" and change.new[0].ends_leg and state.last_leg:
        lines += leg_lines(state.last_leg)
    if outcome.verb == change.verb and change.shifts_turns:
        lines.append("Later moves are now out of turn order; 'redeal' deals them out again.")
    if state.settled:
        ranked = sorted(state.players, key=lambda player: -player.coins)
        lines.append("Standings: " + ", ".join(f"{p.name} {p.coins}" for p in ranked))
    numbered = f"{len(session.history.steps)}. " if outcome.verb == "play" else ""
    return [numbered + lines[0], *lines[1:], status(state)]


def _help_lines() -> list[str]:
    queries = [("optimal", "rank the moves"), ("print", "draw the board"), ("quit", "leave")]
    lines = []
    for topic, rows in (LANGUAGE | {"This prompt": queries}).items():
        lines += [f"{topic}:", *(f"  {example:<27}{meaning}" for example, meaning in rows)]
    return [*lines, LETTERS_NOTE, ODDS_NOTE]
