"""How a game begins: from a `Setup` that a form or flags fill in, or line by line."""

import secrets
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError, MalformedError
from camel_tui.game.dice import NO_START, Dice, checked_seed
from camel_tui.game.game import Game
from camel_tui.game.history import History
from camel_tui.game.journal import FORMAT_VERSION, Journal, spell
from camel_tui.notation.lines import QUERIES, Line, OpenStart, command_word
from camel_tui.notation.parser import parse_line
from camel_tui.notation.typos import did_you_mean
from camel_tui.notation.words import parse_names, parse_number, split_note
from camel_tui.rules import entries
from camel_tui.rules.editions import PLAYER_COUNTS, RULEBOOK_ALLIES_FROM, Edition
from camel_tui.rules.position import Position
from camel_tui.rules.state import State, Table, new_state

_SETTINGS = entries.SetMe, entries.SetBot, entries.SetStyle, entries.SetTurn, entries.SetCoins


class Setup(NamedTuple):
    """A new game, as far as it has been decided."""

    names: tuple[str, ...] = ()
    bots: tuple[str | None, ...] = ()  # by seat
    me: int | None = None
    first: int = 0  # the seat that starts
    edition: Edition = Edition.SECOND
    allies: bool | None = None  # None writes nothing, and such a file has them from five players
    position: Position | None = None  # None has the app throw it
    seed: str | None = None  # with one, the app throws every die

    @staticmethod
    def like(table: Table) -> "Setup":
        """The same players and settings, and the same seat to move."""
        usual = new_state(table.names, table.position)
        return Setup(
            names=tuple(table.names),
            bots=tuple(player.bot for player in table.players),
            me=table.me,
            first=table.turn,
            edition=table.position.edition,
            allies=None if table.allies == usual.allies else table.allies,
        )

    @property
    def seats(self) -> list[tuple[str, str | None]]:
        """Each name, with its bot if it has one."""
        return list(zip_longest(self.names, self.bots))

    def with_dice(self, seed: str | None = None) -> "Setup":
        """As a game on the computer, with this seed or a new one."""
        return self._replace(seed=secrets.token_hex(8) if seed is None else checked_seed(seed))

    def by_the_rulebook(self) -> "Setup":
        """With allies as the box has them, unless they are chosen already."""
        if self.allies is not None or not self.edition.has_allies:
            return self
        return self._replace(allies=len(self.names) >= RULEBOOK_ALLIES_FROM)

    def start(self, notes: Iterable[str] = (), chance: Random | None = None) -> Game:
        """`notes` head the save. `chance` throws whatever the seed does not."""
        chance = chance or Random()
        return Game(self.history(notes, chance), chance)

    def history(self, notes: Iterable[str] = (), chance: Random | None = None) -> History:
        opening = Opening(self.edition, chance or Random())
        for note in notes:
            opening.enter(note)
        opening.seat(self.names)
        if self.seed is not None:
            opening.fix_dice(self.seed)
        settings: list[entries.Entry] = [] if self.me is None else [entries.SetMe(self.me)]
        settings += [entries.SetBot(seat, bot) for seat, bot in enumerate(self.bots) if bot]
        settings += [] if self.allies is None else [entries.SetAllies(self.allies)]
        settings += [entries.SetTurn(self.first)] if self.first else []
        for line in settings:
            opening.set(line)
        opening.set(entries.SetPosition(self.position) if self.position else OpenStart())
        assert opening.history
        return opening.history


class Opening:
    """The lines of a game up to its first `setup`. Whatever raises has changed nothing."""

    def __init__(self, edition: Edition = Edition.SECOND, chance: Random | None = None) -> None:
        self.edition = edition  # unless the `setup` line names its own
        self.chance = chance  # for `setup random`, which is an error without
        self.journal = Journal()
        self.history: History | None = None  # once the camels are on the track
        self._table: State | None = None
        self._allies: entries.SetAllies | None = None  # waits until the edition is certain
        self._seed: str | None = None

    @property
    def needs(self) -> str:
        return "setup" if self._table else "players"

    @property
    def setup(self) -> Setup | None:
        """What the lines so far have decided, once they name the players."""
        allies = self._allies.on if self._allies else None
        return self._table and Setup.like(self._table)._replace(allies=allies, seed=self._seed)

    @property
    def notes(self) -> list[str]:
        return [note for line in self.journal.lines if (note := split_note(line)[1])]

    def game(self) -> Game | None:
        return Game(self.history) if self.history else None

    def enter(self, text: str) -> None:
        line, note = split_note(text)
        verb, _, rest = line.partition(" ")
        if not line or command_word(line) in QUERIES:
            self.journal.add("", note)
        elif verb.lower() == "version" and not self._table:
            _check_version(rest)
            self.journal.add("", note)
        elif verb.lower() in ("players", "players:") and not self._table:
            self.seat(parse_names(rest.rstrip(",").split(",")), note)
        elif not self._table:
            raise MalformedError(_no_players(line))
        elif verb.lower() == "seed" and ":" not in rest:
            self.fix_dice(rest, note)
        else:
            empty_track = Position(self.edition, ())
            self.set(parse_line(line, self._table._replace(position=empty_track)), note)

    def seat(self, names: Sequence[str], note: str = "") -> None:
        table = new_state(names, Position(self.edition, ()))
        self.journal.add(f"players {', '.join(names)}", note)
        self._table = table

    def fix_dice(self, seed: str, note: str = "") -> None:
        self.journal.add(f"seed {checked_seed(seed)}", note, version=2)
        self._seed = seed

    def set(self, line: Line, note: str = "") -> None:
        """A setting, or the position that starts the game."""
        assert self._table
        table, names = self._table, self._table.names
        if isinstance(line, OpenStart):
            if not self.chance:
                raise MalformedError(NO_START)
            line = Dice(self.chance, self._seed).throw_start(self.edition)
        if isinstance(line, entries.SetPosition):
            allies = new_state(names, line.position).allies
            table = table._replace(position=line.position, allies=allies)
            table = self._allies.apply(table) if self._allies else table
        elif isinstance(line, _SETTINGS):
            table = line.apply(table)
        elif not isinstance(line, entries.SetAllies):
            raise IllegalError("the camels are not on the track yet: a 'setup' line comes first")
        self.journal.add(spell(line, names), note)
        self._table = table
        if isinstance(line, entries.SetAllies):
            self._allies = line
        elif isinstance(line, entries.SetPosition):
            self.history = History(table, self.journal, self._seed)


def _no_players(line: str) -> str:
    with suppress(MalformedError):
        if len(names := parse_names(line.split(","))) in PLAYER_COUNTS:
            hint = did_you_mean([f"players {', '.join(names)}"])
            return f"a game starts with a 'players' line{hint}"
    return "a game starts with a line like 'players Ann, Bo, Cy'"


def _check_version(text: str) -> None:
    version = parse_number(text, "the version")
    if version > FORMAT_VERSION:
        raise CamelError(
            f"this game is in format version {version}, and this camel-tui reads only up to "
            f"version {FORMAT_VERSION}: upgrade to open it"
        )
    if version < 1:
        raise MalformedError("there is no format version 0")
