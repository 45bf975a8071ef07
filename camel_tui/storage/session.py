"""A game and its file, which a `Host` has written after each line, before its effect is shown."""

import os
from pathlib import Path
from typing import NamedTuple

from camel_tui.errors import CamelError, reason
from camel_tui.game import DamagedFileError, Game, Opening, read_game
from camel_tui.game.reading import IMPORT_NOTE, is_imported, read_lines
from camel_tui.storage.files import Lock, TakenError, write_atomically
from camel_tui.storage.saves import fresh_path, read_save, without_terminal_codes

RESCUE_NOTE = "# This game could not be saved. Copy it into a file, and open that with --save-file."


class SaveFile(Lock):
    """Never overwrites what it did not read or write itself."""

    _known = b""

    def read(self) -> bytes:
        self._known = self._on_disk()
        return self._known

    def write(self, data: bytes) -> None:
        self.claim()
        if self._on_disk() not in (self._known, b""):
            raise TakenError(f"{self.path} was changed by another program")
        write_atomically(self.path, data)
        self._known = data

    def _on_disk(self) -> bytes:
        return read_save(self.path) if os.path.exists(self.path) else b""  # noqa: PTH110


class Session:
    def __init__(self, game: Game, file: SaveFile) -> None:
        self.game, self.file = game, file
        self.unsaved: str | None = None  # why the latest save failed
        self.follows: tuple[Path, ...] = ()  # the games that led to this one, by rematches
        self._notices: list[str] = []

    def save(self) -> None:
        """Never raises: play goes on, and `unsaved` says what is wrong."""
        data = self.game.text.encode()
        try:
            try:
                self.file.write(data)
            except CamelError as clash:
                self.move_to(fresh_path(), str(clash)).write(data)
            self.unsaved = None
        except OSError as error:
            self.unsaved = reason(error)

    def rescue(self) -> str | None:
        """Try a failed save once more. If that fails too, the file's text, for the terminal."""
        if self.unsaved:
            self.save()
        return f"{RESCUE_NOTE}\n{without_terminal_codes(self.game.text)}" if self.unsaved else None

    def move_to(self, path: Path, why: str) -> SaveFile:
        self.close()
        self.file = SaveFile(path)
        self.notify(f"{why}; play goes on in {path}")
        return self.file

    def notify(self, notice: str) -> None:
        self._notices.append(notice)

    def take_notices(self) -> list[str]:
        """What the player has yet to be told about the save."""
        notices, self._notices = self._notices, []
        return notices

    def close(self) -> None:
        self.file.release()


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
