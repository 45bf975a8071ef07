"""How a session begins: from a file, from flags, or from both."""

from pathlib import Path
from typing import NamedTuple

from camel_tui.errors import CamelError
from camel_tui.notation.words import numbered_names
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position
from camel_tui.storage.gamefile import (
    IMPORT_NOTE,
    DamagedFileError,
    is_imported,
    read_game,
    read_lines,
)
from camel_tui.storage.lobby import Lobby
from camel_tui.storage.saves import SaveFile, TakenError, fresh_path
from camel_tui.storage.session import Session


class Wishes(NamedTuple):
    """What the flags say about a new game."""

    players: int | None = None
    me: int | None = None
    edition: Edition = Edition.SECOND
    position: Position | None = None

    @property
    def names(self) -> tuple[str, ...]:
        return numbered_names(self.players or 0)


class Unstarted(NamedTuple):
    """A file in which no game has begun, and the opening lines that it holds."""

    file: SaveFile
    lobby: Lobby


def resume(file: SaveFile, lobby: Lobby, prefix: str = "") -> Session | None:
    """The game in `file`. If none has begun there, `lobby` is left with the lines so far.

    The old solver's save stays as it is, and its game gets a new file whose name has `prefix`.
    """
    data = file.read()
    if not is_imported(data):
        history = read_lines(data, str(file.path), lobby)
        return Session(history, file) if history else None
    session = Session(read_game(data, str(file.path)), file)
    session.move_to(fresh_path(prefix), IMPORT_NOTE)
    session.save()
    return session


def open_game(path: Path) -> Session | Unstarted:
    """The game in a file, if one has begun there. A game that another copy of the
    app has open goes on in a new file, from its next move."""
    file, lobby, taken = SaveFile(path), Lobby(), None
    try:
        file.claim()
    except TakenError as error:
        taken = error
    try:
        session = resume(file, lobby)
    except CamelError:
        file.release()
        raise
    if taken and session and session.file is file:
        session.move_to(fresh_path(), str(taken))
    return session or Unstarted(file, lobby)


def recover(damage: DamagedFileError, prefix: str = "") -> Session:
    """The game up to a damaged line, in a new file. The damaged one is left alone."""
    if not damage.intact:
        raise damage
    session = Session(damage.intact, None)
    session.move_to(fresh_path(prefix), "the damaged file is left as it is")
    session.save()
    return session


def take_seat(session: Session, me: int | None) -> None:
    """Apply `--id` to a game that has already begun."""
    if me is not None and me != session.state.me:
        if me >= len(session.state.players):
            raise CamelError(
                f"--id must be from 0 to {len(session.state.players) - 1} in this game"
            )
        session.enter(f"me {me}")
