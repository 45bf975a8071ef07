"""`camel-tui play`: a game on the computer, for any mix of people and bots."""

import random
from argparse import Namespace

from camel_tui.cli.launch import edition_of, require_terminal
from camel_tui.cli.output import warn
from camel_tui.cli.plain import Prompt, converse
from camel_tui.cli.tutor import WORDS, Tutor
from camel_tui.errors import CamelError
from camel_tui.game import Setup
from camel_tui.notation.lines import command_word
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import hand_line
from camel_tui.notation.words import split_note, tidy
from camel_tui.rules.play import cards_in_hand
from camel_tui.storage.session import Unstarted
from camel_tui.storage.settings import last_players, settings

_HOW = (
    "Type a move: roll, bet blue, boost 7 +, winner blue or loser blue. "
    "Or ask: print, hand, rules, help."
)


def run(arguments: Namespace) -> None:
    setup = Setup(edition=edition_of(arguments), takebacks=arguments.takebacks)
    setup = setup.with_dice(arguments.seed)
    if words := _split(arguments.seats):
        setup = setup.seating(words)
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
    open_app(arguments.save_file, setup, arguments.host)


def _split(seats: list[str]) -> list[str]:
    """`Ann, Bo` means what `Ann Bo` does, since no name holds a comma."""
    return [word for given in seats for word in given.split(",") if word.strip()]


class PlayPrompt(Prompt):
    """The plain prompt, at which the bots reply by themselves."""

    BOTS_MOVE = True
    QUERIES = [("hand", "list my cards"), *WORDS, *Prompt.QUERIES]

    def __init__(self, arguments: Namespace, setup: Setup) -> None:
        super().__init__(arguments)
        self.flags = setup
        self.invite_at = arguments.host
        self._tutor = Tutor(arguments.tutor)

    def open(self, arguments: Namespace) -> None:
        found = self.claim(arguments.recover)
        if isinstance(found, Unstarted):
            self.opening = found.opening
            if named := self.opening.setup:
                named = named._replace(
                    edition=self.flags.edition, takebacks=named.takebacks or self.flags.takebacks
                )
                self.flags = named.with_dice(named.seed or self.flags.seed)
            if self.flags.names:
                self.begin(self.flags.start(self.opening.notes))
            return
        self.sit_down(found)
        if self.flags.names and list(self.flags.names) != found.game.table.names:
            warn(f"{found.file.path} holds a game already, which goes on with its own players")
        if not found.game.refereed:
            warn("this game was not begun with 'play', so its dice are not fixed")

    def welcome(self) -> list[str]:
        if not self.host:
            return ["Who plays? Name people and bots, for example: players Ann, Bo, medium"]
        start = f"The camels stand at {format_position(self.host.game.table.position)}"
        return [start, _HOW, *self.replies()]

    def set_up(self, text: str) -> list[str]:
        verb, _, rest = (line := tidy(text)).partition(" ")
        if line and not command_word(line):
            names = rest if verb.lower() in ("players", "players:") else line
            setup = self.flags.seating(_split([names] if "," in names else names.split()))
            notes = [*self.opening.notes, split_note(text)[1]]
            self.begin(setup.start(notes))
        else:
            self.opening.enter(text)
        return self.welcome()

    def answer(self, text: str) -> None:
        if not self.host:
            super().answer(text)
            return
        match tidy(text).lower():
            case "hand":
                self._show_hand()
            case "tutor":
                self.conclude(*self._tutor.switch())
            case "hint":
                self.conclude(*self._tutor.hint(self.keyboard))
            case "anyway":
                super().answer(self._tutor.anyway(self.keyboard))
            case _:
                if reply := self._tutor.holds_back(self.keyboard, text):
                    self.conclude(*reply)
                else:
                    super().answer(text)

    def _show_hand(self) -> None:
        own = self.keyboard.own_seat.view
        if own.seat is None:
            raise CamelError("only the person to move has a hand to show")
        self.conclude([hand_line(own)], {"hand": cards_in_hand(own, own.seat)})

    def conclude(self, lines: list[str], extra: dict[str, object]) -> None:
        played, self.played = self.played, []
        super().conclude(lines, extra | {"played": played})
