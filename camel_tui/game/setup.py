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
from camel_tui.game.history import FORMAT_VERSION, History, Terms, with_note
from camel_tui.notation.lines import QUERIES, Line, OpenStart, command_word, format_entry
from camel_tui.notation.parser import parse_line
from camel_tui.notation.typos import did_you_mean
from camel_tui.notation.words import BOT_NAMES, parse_names, parse_number, split_note
from camel_tui.rivals.cast import names_for
from camel_tui.rules import entries
from camel_tui.rules.editions import PLAYER_COUNTS, Edition
from camel_tui.rules.position import Position
from camel_tui.rules.state import State, Table, check_player_count, new_state
from camel_tui.rules.style import NAMED, Style

_OF_THE_OPENING = entries.Setting, entries.SetTurn, entries.SetCoins


class Setup(NamedTuple):
    """A new game, as far as it has been decided."""

    names: tuple[str, ...] = ()
    bots: tuple[str | None, ...] = ()  # by seat
    me: int | None = None
    first: int = 0  # the seat that starts
    edition: Edition = Edition.SECOND
    allies: bool | None = None  # None follows the rulebook
    position: Position | None = None  # None has the app throw it
    seed: str | None = None  # with one, the app runs the game and throws every die
    takebacks: bool = False  # whether friends may undo or fix moves from before a roll
    styles: tuple[Style | None, ...] = ()  # by seat; None uses what earlier games showed

    @staticmethod
    def like(table: Table) -> "Setup":
        """A setup with this table's players and settings, in which its mover starts."""
        usual = table.position.edition.allies_at(len(table.players))
        return Setup(
            names=tuple(table.names),
            bots=tuple(player.bot for player in table.players),
            me=table.me,
            first=table.turn,
            edition=table.position.edition,
            allies=None if table.allies == usual else table.allies,
            styles=tuple(player.style for player in table.players),
        )

    @staticmethod
    def after(game: Game) -> "Setup":
        """The setup for a rematch, in which the next player starts. Styles learned from earlier
        games are dropped, so that they are learned again with this game included."""
        setup = Setup.like(game.table)
        return setup._replace(
            first=(game.history.start.turn + 1) % len(setup.names),
            takebacks=game.takebacks,
            styles=tuple(it if it in NAMED.values() else None for it in setup.styles),
        )

    @property
    def seats(self) -> list[tuple[str, str | None]]:
        """Each name, with its bot if it has one."""
        return list(zip_longest(self.names, self.bots))

    def with_dice(self, seed: str | None = None) -> "Setup":
        """This setup for a game in which the app throws the dice, from this seed or a new one."""
        return self._replace(seed=secrets.token_hex(8) if seed is None else checked_seed(seed))

    def seating(self, words: Sequence[str]) -> "Setup":
        """Seats players from words such as `Ann Bo expert`. A bot's name seats that bot."""
        bots = [word if (word := it.strip().lower()) in BOT_NAMES else None for it in words]
        return self.seated(["" if bot else it for it, bot in zip(words, bots, strict=True)], bots)

    def seated(self, names: Sequence[str], bots: Sequence[str | None]) -> "Setup":
        """Seats these players, naming any bot that has no name. A lone person becomes `me`."""
        check_player_count(len(names))
        people = [index for index, bot in enumerate(bots) if not bot]
        me = people[0] if len(people) == 1 else None
        named = parse_names(with_bots_named(names, bots))
        return self._replace(names=named, bots=tuple(bots), me=me, styles=())

    def start(self, notes: Iterable[str] = (), chance: Random | None = None) -> Game:
        """Starts the game. `notes` are comments for the top of the save. `chance` throws the dice
        if there is no seed."""
        chance = chance or Random()
        return Game(self.history(notes, chance), chance)

    def history(self, notes: Iterable[str] = (), chance: Random | None = None) -> History:
        opening = Opening(self.edition, chance or Random())
        for note in notes:
            opening.enter(note)
        opening.seat(self.names)
        if self.seed is not None:
            opening.enter(f"seed {self.seed}")
            opening.enter("takebacks on" if self.takebacks else "")
        for line in self.settings():
            opening.set(line)
        opening.set(entries.SetPosition(self.position) if self.position else OpenStart())
        assert opening.history
        return opening.history

    def settings(self) -> list[entries.Entry]:
        """The entries that go between the save's `players` and `setup` lines."""
        allies = self.allies
        if self.seed is not None and allies is None and self.edition.has_allies:
            allies = self.edition.allies_at(len(self.names))  # no real table will change it
        settings: list[entries.Entry] = [] if self.me is None else [entries.SetMe(self.me)]
        settings += [entries.SetBot(seat, bot) for seat, bot in enumerate(self.bots) if bot]
        settings += [entries.SetStyle(seat, it) for seat, it in enumerate(self.styles) if it]
        settings += [] if allies is None else [entries.SetAllies(allies)]
        return settings + ([entries.SetTurn(self.first)] if self.first else [])


class Opening:
    """Reads a game's lines up to its first `setup`. A call that raises changes nothing."""

    def __init__(self, edition: Edition = Edition.SECOND, chance: Random | None = None) -> None:
        self.edition = edition  # unless the `setup` line names its own
        self.chance = chance  # throws `setup random`, which is an error without it
        self.history: History | None = None  # once the camels are on the track
        self._table: State | None = None
        self._allies: entries.SetAllies | None = None  # waits until the edition is certain
        self._lines: list[str] = []
        self._terms = Terms()
        self._version = FORMAT_VERSION

    @property
    def needs(self) -> str:
        return "setup" if self._table else "players"

    @property
    def setup(self) -> Setup | None:
        """What the lines so far have decided, once they name the players."""
        allies = self._allies.on if self._allies else None
        seed, takebacks = self._terms
        seated = self._table and Setup.like(self._table)
        return seated and seated._replace(allies=allies, seed=seed, takebacks=takebacks)

    @property
    def notes(self) -> list[str]:
        return [note for line in self._lines if (note := split_note(line)[1])]

    def game(self) -> Game | None:
        return Game(self.history) if self.history else None

    def enter(self, text: str) -> None:
        line, note = split_note(text)
        verb, _, rest = line.partition(" ")
        if not line or command_word(line) in QUERIES:
            self._lines += with_note("", note)
        elif verb.lower() == "version" and not self._table:
            self._version = _checked_version(rest)
            self._lines += with_note("", note)
        elif verb.lower() in ("players", "players:") and not self._table:
            self.seat(parse_names(rest.rstrip(",").split(",")), note)
        elif not self._table:
            raise MalformedError(_no_players(line))
        elif verb.lower() == "seed" and ":" not in rest:
            self._terms = self._terms._replace(seed=checked_seed(rest))
            self._lines += with_note(f"seed {rest}", note)
        elif line.lower() in ("takebacks on", "takebacks off"):
            self._terms = self._terms._replace(takebacks=rest.lower() == "on")
            self._lines += with_note(line.lower(), note)
        else:
            empty_track = Position(self.edition, ())
            self.set(parse_line(line, self._table._replace(position=empty_track)), note)

    def seat(self, names: Sequence[str], note: str = "") -> None:
        table = new_state(names, Position(self.edition, ()))
        self._lines += with_note(f"players {', '.join(names)}", note)
        self._table = table

    def set(self, line: Line, note: str = "") -> None:
        """Applies a setting, or the position that starts the game."""
        assert self._table
        table, names = self._table, self._table.names
        if isinstance(line, OpenStart):
            if not self.chance:
                raise MalformedError(NO_START)
            line = Dice(self.chance, self._terms.seed).throw_start(self.edition)
        if isinstance(line, entries.SetPosition):
            fresh = new_state(names, line.position)
            table = fresh._replace(players=table.players, turn=table.turn, me=table.me)
            if fresh.allies_undecided and self._version < 3 and not self._allies:
                self.set(entries.SetAllies(True))  # five players had allies before version 3
            table = self._allies.apply(table) if self._allies else table
        elif isinstance(line, entries.SetAllies):
            self._allies = line
        elif isinstance(line, _OF_THE_OPENING):
            table = line.apply(table)
        else:
            raise IllegalError("the camels are not on the track yet: a 'setup' line comes first")
        self._lines += with_note(format_entry(line, names), note)
        self._table = table
        if isinstance(line, entries.SetPosition):
            self.history = History(table, self._lines, self._terms)


def with_bots_named(names: Sequence[str], bots: Sequence[str | None]) -> list[str]:
    named = [name.strip() for name in names]
    for index, bot in enumerate(bots):
        if bot and not named[index]:
            taken = {name.lower() for name in named}
            named[index] = next(it for it in names_for(bot) if it.lower() not in taken)
    return named


def _no_players(line: str) -> str:
    with suppress(MalformedError):
        if len(names := parse_names(line.split(","))) in PLAYER_COUNTS:
            hint = did_you_mean([f"players {', '.join(names)}"])
            return f"a game starts with a 'players' line{hint}"
    return "a game starts with a line like 'players Ann, Bo, Cy'"


def _checked_version(text: str) -> int:
    version = parse_number(text, "the version")
    if version > FORMAT_VERSION:
        raise CamelError(
            f"this game is in format version {version}, and this camel-tui reads only up to "
            f"version {FORMAT_VERSION}: upgrade to open it"
        )
    if version < 1:
        raise MalformedError("there is no format version 0")
    return version
