"""Before a game begins at the plain prompt: who plays, and where the camels start."""

import re
from random import Random

from camel_tui.cli.output import warn
from camel_tui.game import Game, Opening, Setup
from camel_tui.notation.lines import command_word
from camel_tui.notation.reference import EXAMPLES
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.words import remark_on, split_note, tidy
from camel_tui.rules.entries import SetMe, SetPosition


class TableQuestions:
    """The questions for a real table. It skips any that the flags have answered."""

    def __init__(self, flags: Setup, opening: Opening | None = None) -> None:
        self._flags, self.opening = flags, opening or Opening()
        self.opening.edition, self.opening.chance = flags.edition, Random()
        if self.opening.needs == "players" and flags.names:
            self.opening.seat(flags.names)
        self._follow_flags()

    @staticmethod
    def for_rematch(draft: Setup) -> "TableQuestions":
        questions = TableQuestions(draft._replace(me=None))
        for setting in draft.settings():
            questions.opening.set(setting)
        return questions

    @property
    def question(self) -> str:
        if self.opening.needs == "players":
            return "Who plays? For example: players Ann, Bo, Cy"
        example = EXAMPLES[self._flags.edition]
        return f"Where do the camels start? For example: setup {example}, or setup random"

    def game(self) -> Game | None:
        return self.opening.game()

    def enter(self, text: str) -> None:
        had_players = self.opening.needs == "setup"
        is_start = re.match(r"[0-9]+ ?:.*[:,]", tidy(text)) or our_word(tidy(text)) == "random"
        if had_players and is_start:
            text = f"setup {text}"  # people answer without typing `setup`
        self.opening.enter(text)
        if not had_players:
            if self.opening.setup and (remark := remark_on(self.opening.setup.names)):
                warn(remark)
            self._follow_flags()

    def _follow_flags(self) -> None:
        """Applies the flags that had to wait until the players were known."""
        if not (seated := self.opening.setup):
            return
        if self._flags.me is not None and self._flags.me >= len(seated.names):
            warn(f"--id is ignored: the seats run from 0 to {len(seated.names) - 1}")
        elif self._flags.me is not None:
            self.opening.set(SetMe(self._flags.me))
        if self._flags.position:
            self.opening.set(SetPosition(self._flags.position))


class PlayQuestions:
    """The question for a game on the computer, which needs only its players."""

    question = "Who plays? Name people and bots, for example: players Ann, Bo, medium"

    def __init__(self, flags: Setup, opening: Opening | None = None) -> None:
        self.opening = opening or Opening(flags.edition)
        if named := self.opening.setup:
            takebacks = named.takebacks or flags.takebacks
            named = named._replace(edition=flags.edition, takebacks=takebacks)
            flags = named.with_dice(named.seed or flags.seed)
        self.opening.edition, self._setup, self._notes = flags.edition, flags, list[str]()

    def game(self) -> Game | None:
        notes = [*self.opening.notes, *self._notes]
        return self._setup.start(notes) if self._setup.names else None

    def enter(self, text: str) -> None:
        verb, _, rest = (line := tidy(text)).partition(" ")
        if not line or command_word(line):
            self.opening.enter(text)
            return
        names = rest if verb.lower() in ("players", "players:") else line
        self._setup = self._setup.seating(split_seats([names] if "," in names else names.split()))
        self._notes = [split_note(text)[1]]


Questions = TableQuestions | PlayQuestions


def split_seats(seats: list[str]) -> list[str]:
    """Splits the words at commas too, so that `Ann, Bo` means the same as `Ann Bo`."""
    return [word for given in seats for word in given.split(",") if word.strip()]
