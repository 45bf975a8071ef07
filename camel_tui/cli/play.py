"""`camel-tui play`: a game on the computer, for any mix of people and bots."""

import random
import sys
from argparse import Namespace
from getpass import getpass

from camel_tui.cli.launch import edition_of, require_terminal
from camel_tui.cli.output import warn
from camel_tui.cli.plain import Prompt, converse, story_lines
from camel_tui.cli.tutor import WORDS, Tutor
from camel_tui.errors import CamelError
from camel_tui.game import Game, Report, Setup
from camel_tui.game.seating import seat
from camel_tui.notation.lines import command_word, format_entry
from camel_tui.notation.moves import parse_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import hand_line, status
from camel_tui.notation.words import split_note, tidy
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import cards_in_hand
from camel_tui.storage.session import Session, Unstarted
from camel_tui.storage.settings import last_players, settings

_HOW = (
    "Type a move: roll, bet blue, boost 7 +, winner blue or loser blue. "
    "Or ask: print, hand, rules, help."
)


def run(arguments: Namespace) -> None:
    setup = Setup(edition=edition_of(arguments)).with_dice(arguments.seed)
    if words := _split(arguments.seats):
        setup = seat(words, setup)
    if arguments.seed is not None:
        random.seed(arguments.seed)  # for the bots that waver
    if arguments.plain or arguments.json:
        converse(PlayPrompt(arguments, setup), arguments)
        return
    require_terminal("'camel-tui play --plain'")
    from camel_tui.cli.dashboard import open_app  # the prompt has no need of Textual

    if arguments.tutor:
        settings.tutor = True
    if not words and not arguments.edition and (last := last_players(on_computer=True)):
        setup = setup._replace(edition=last.edition)
    open_app(arguments.save_file, setup)


def _split(seats: list[str]) -> list[str]:
    """`Ann, Bo` means what `Ann Bo` does, since no name holds a comma."""
    return [word for given in seats for word in given.split(",") if word.strip()]


class PlayPrompt(Prompt):
    """The plain prompt, at which the bots reply by themselves."""

    QUERIES = [("hand", "list my cards"), *WORDS, *Prompt.QUERIES]

    def __init__(self, arguments: Namespace, setup: Setup) -> None:
        super().__init__(arguments)
        self.flags = setup
        self._played: list[str] = []  # since the last answer
        self._tutor = Tutor(arguments.tutor)

    def open(self, arguments: Namespace) -> None:
        found = self.claim(arguments.recover)
        if isinstance(found, Unstarted):
            self.opening = found.opening
            if named := self.opening.setup:
                named = named._replace(edition=self.flags.edition).by_the_rulebook()
                self.flags = named.with_dice(named.seed or self.flags.seed)
            if self.flags.names:
                self._sit_down(Session(self.flags.start(self.opening.notes), self.file))
            return
        self._sit_down(found)
        if self.flags.names and list(self.flags.names) != found.game.view.names:
            warn(f"{found.file.path} holds a game already, which goes on with its own players")
        if not found.game.on_computer:
            warn("this game was not begun with 'play', so its dice are not fixed")

    def _sit_down(self, session: Session) -> None:
        self.session, session.game.bots_play = session, True
        if not session.game.steps:
            session.save()

    def welcome(self) -> list[str]:
        if not self.session:
            return ["Who plays? Name people and bots, for example: players Ann, Bo, medium"]
        game = self.session.game
        start = f"The camels stand at {format_position(game.view.position)}"
        return [start, _HOW, *self._let_bots_play(game), status(game.view)]

    def set_up(self, text: str) -> list[str]:
        verb, _, rest = (line := tidy(text)).partition(" ")
        if line and not command_word(line):
            names = rest if verb.lower() in ("players", "players:") else line
            setup = seat(_split([names] if "," in names else names.split()), self.flags)
            notes = [*self.opening.notes, split_note(text)[1]]
            self._sit_down(Session(setup.start(notes), self.file))
        else:
            self.opening.enter(text)
        return self.welcome()

    def answer(self, text: str) -> None:
        if not self.session:
            super().answer(text)
            return
        game = self.session.game
        match tidy(text).lower():
            case "hand":
                self._show_hand(game)
            case "tutor":
                self.conclude(*self._tutor.switch())
            case "hint":
                self.conclude(*self._tutor.hint(game))
            case "anyway":
                super().answer(self._tutor.anyway(game))
            case _:
                text = self._with_colour(game, text)
                if reply := self._tutor.holds_back(game, text):
                    self.conclude(*reply)
                else:
                    super().answer(text)

    def _show_hand(self, game: Game) -> None:
        own = game.own_view
        if own.seat is None:
            raise CamelError("only the person to move has a hand to show")
        self.conclude([hand_line(own)], {"hand": cards_in_hand(own, own.seat)})

    def carry_out(self, game: Game, text: str) -> list[str]:
        if not (report := game.enter(text)):
            return []
        return [*self._tell(report, game), *self._let_bots_play(game), status(game.view)]

    def conclude(self, lines: list[str], extra: dict[str, object]) -> None:
        played, self._played = self._played, []
        super().conclude(lines, extra | {"played": played})

    def _with_colour(self, game: Game, text: str) -> str:
        """At a terminal, a card with no colour asks for one, which is not echoed."""
        if self.json or game.view.over or not sys.stdin.isatty():
            return text
        try:
            move = parse_move(tidy(text), game.view.names)
        except CamelError:
            return text
        if not isinstance(move, PlayCard) or move.racer:
            return text
        try:
            return f"{move.pile} {getpass('Which colour? It will not be shown: ')}"
        except EOFError:
            return text

    def _let_bots_play(self, game: Game) -> list[str]:
        lines = []
        while (turn := game.bot_turn()) and (report := game.play_bot(turn)):
            lines += self._tell(report, game)
        return lines

    def _tell(self, report: Report, game: Game) -> list[str]:
        if step := report.played:
            self._played.append(format_entry(step.entry, step.before.names))
        return story_lines(report, game.view)
