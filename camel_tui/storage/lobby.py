"""The opening lines of a game, up to its first `setup`."""

from collections.abc import Iterable

from camel_tui.errors import CamelError, IllegalError, MalformedError
from camel_tui.notation.lines import QUERIES, format_entry, parse_line
from camel_tui.notation.words import parse_names, parse_number, tidy
from camel_tui.rules import entries
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position
from camel_tui.rules.state import State, new_state
from camel_tui.storage.history import History

FORMAT_VERSION = 1

_SETTINGS = entries.SetMe, entries.SetBot, entries.SetTurn, entries.SetCoins


class Lobby:
    def __init__(self) -> None:
        self._lines = [f"version {FORMAT_VERSION}"]
        self.table: State | None = None  # with no camels on the track yet
        self._allies: entries.SetAllies | None = None  # waits until the edition is certain

    @property
    def needs(self) -> str:
        return "setup" if self.table else "players"

    @property
    def comments(self) -> list[str]:
        return [line[line.index("#") :] for line in self._lines if "#" in line]

    def enter(self, text: str, edition: Edition = Edition.SECOND) -> History | None:
        """Take one line, or raise and change nothing. The `setup` line starts the game, in
        `edition` unless it names its own."""
        line, start = tidy(text), None
        verb, _, rest = line.partition(" ")
        if not line or line.lower() in QUERIES:
            line = ""
        elif verb.lower() == "version" and not self.table:
            _check_version(rest)
            line = ""
        elif verb.lower() == "players" and not self.table:
            names = parse_names(rest.rstrip(",").split(","))
            self.table = new_state(names, Position(edition, ()))
            line = f"players {', '.join(names)}"
        else:
            line, start = self._set(line, edition)
        if kept := f"{line} {''.join(text.partition('#')[1:])}".strip():
            self._lines.append(kept)
        return start and History(start, self._lines)

    def _set(self, line: str, edition: Edition) -> tuple[str, State | None]:
        """Returns the line as a save spells it, and the start if this line completes it."""
        if not self.table:
            raise MalformedError("a game starts with a line like 'players Ann, Bo, Cy'")
        entry, start = parse_line(line, self.table._replace(position=Position(edition, ()))), None
        if isinstance(entry, entries.SetPosition):
            start = self.table._replace(
                position=entry.position, allies=new_state(self.table.names, entry.position).allies
            )
            start = self._allies.apply(start) if self._allies else start
        elif isinstance(entry, entries.SetAllies):
            self._allies = entry
        elif isinstance(entry, _SETTINGS):
            self.table = entry.apply(self.table)
        else:
            raise IllegalError("the camels are not on the track yet: a 'setup' line comes first")
        return format_entry(entry, self.table.names), start


def start_game(state: State, comments: Iterable[str] = ()) -> History:
    """A new game with the players, the position and the settings of `state`."""
    usual = new_state(state.names, state.position)
    lobby = Lobby()
    for line in [*comments, f"players {', '.join(state.names)}"]:
        lobby.enter(line)
    settings: list[entries.Entry] = [] if state.me is None else [entries.SetMe(state.me)]
    settings += [entries.SetBot(seat, player.bot) for seat, player in enumerate(state.players)]
    settings += [entries.SetAllies(state.allies), entries.SetTurn(state.turn)]
    for setting in settings:
        if setting.apply(usual) != usual:
            lobby.enter(format_entry(setting, state.names))
    history = lobby.enter(format_entry(entries.SetPosition(state.position), state.names))
    assert history
    return history


def _check_version(text: str) -> None:
    version = parse_number(text, "the version")
    if version > FORMAT_VERSION:
        raise CamelError(
            f"this game is in format version {version}, and this camel-tui reads only version "
            f"{FORMAT_VERSION}: upgrade to open it"
        )
    if version < 1:
        raise MalformedError("there is no format version 0")
