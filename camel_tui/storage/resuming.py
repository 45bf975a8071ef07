"""Takes up the game in a save, whatever state the file is in."""

from pathlib import Path
from typing import NamedTuple

from camel_tui.errors import CamelError
from camel_tui.game import DamagedFileError, Opening, read_game
from camel_tui.game.reading import IMPORT_NOTE, is_imported, read_lines
from camel_tui.storage.save_file import SaveFile, TakenError
from camel_tui.storage.saves import fresh_path
from camel_tui.storage.session import Session


class Unstarted(NamedTuple):
    """A file in which no game has begun, and the lines that it holds."""

    file: SaveFile
    opening: Opening


def resume(file: SaveFile, prefix: str = "") -> Session | Unstarted:
    """The old solver's save stays as it is. Its game gets a new file, whose name has `prefix`."""
    data = file.read()
    if not is_imported(data):
        opening = read_lines(data, str(file.path))
        return Session(game, file) if (game := opening.game()) else Unstarted(file, opening)
    session = Session(read_game(data, str(file.path)), file)
    session.move_to(fresh_path(prefix), IMPORT_NOTE)
    session.save()
    return session


def open_game(path: Path) -> Session | Unstarted:
    """A game that another copy of the app has open goes on in a new file, from its next move."""
    file, taken = SaveFile(path), None
    try:
        file.claim()
    except TakenError as error:
        taken = error
    try:
        found = resume(file)
    except CamelError:
        file.release()
        raise
    if taken and isinstance(found, Session) and found.file is file:
        found.move_to(fresh_path(), str(taken))
    return found


def recover(damage: DamagedFileError, prefix: str = "") -> Session:
    """The game up to a damaged line, in a new file. The damaged one is left alone."""
    if not damage.intact:
        raise damage
    session = Session(damage.intact, SaveFile(fresh_path(prefix)))
    session.move_to(session.file.path, "the damaged file is left as it is")
    session.save()
    return session
