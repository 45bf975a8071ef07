"""A game and its file. The room saves it after each line, before the line's effect is shown."""

import os
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import NamedTuple

from camel_tui.errors import CamelError, reason
from camel_tui.game import DamagedFileError, Game, Opening, Seat, Setup, read_game
from camel_tui.game.decoding import IMPORT_NOTE, is_imported, read_lines
from camel_tui.storage.files import Lock, TakenError, write_atomically
from camel_tui.storage.invitations import seats_on_phones
from camel_tui.storage.saves import (
    SUFFIX,
    fresh_path,
    games_that_phones_wait_for,
    read_save,
    without_terminal_codes,
)

RESCUE_NOTE = "# This game could not be saved. Copy it into a file, and open that with --save-file."
SECRETS_NOTE = "# Face-down cards are left without their colours, and the dice will be new."


class SaveFile(Lock):
    """A locked save file. It refuses to overwrite changes that another program has made."""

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
    def __init__(self, game: Game, file: SaveFile, prefix: str = "") -> None:
        """`prefix` begins the name of any new file that play goes on in."""
        self.game, self.file, self.prefix = game, file, prefix
        self.opened_from = file.path  # its invitation still applies if play moves to a new file
        self.unsaved: str | None = None  # why the latest save failed
        self.follows: tuple[Path, ...] = ()  # the games that led to this one, by rematches
        self._notices: list[str] = []

    def save(self) -> None:
        """Saves the game. It never raises: play goes on, and `unsaved` says what went wrong."""
        data = self.game.text.encode()
        try:
            try:
                self.file.write(data)
            except CamelError as clash:
                self.move_to_new_file(str(clash)).write(data)
            self.unsaved = None
        except OSError as error:
            self.unsaved = reason(error)

    def rescue(self, secret: bool) -> str | None:
        """Tries a failed save once more. If that fails too, returns the game as text to print.

        A game that is `secret` from the screen is printed without its seed and its face-down
        colours. The whole of it goes to the temporary folder, which may be on another disk.
        """
        if self.unsaved:
            self.save()
        if not self.unsaved:
            return None
        if not secret:
            return without_terminal_codes(f"{RESCUE_NOTE}\n{self.game.text}")
        notes = [RESCUE_NOTE, SECRETS_NOTE]
        with suppress(OSError):
            with NamedTemporaryFile(prefix="camel-tui-", suffix=SUFFIX, delete=False) as spare:
                spare.write(self.game.text.encode())
            notes.append(f"# Better, open the whole game in {spare.name}")
        return without_terminal_codes("\n".join([*notes, self.game.export()]))

    def followed_by(self, game: Game) -> "Session":
        """The next game of the evening, in a new file."""
        following = Session(game, SaveFile(fresh_path(self.prefix)), self.prefix)
        following.follows = (*self.follows, self.file.path)
        return following

    def move_to_new_file(self, why: str) -> SaveFile:
        self.close()
        self.file = SaveFile(fresh_path(self.prefix))
        self.notify(f"{why}; play goes on in {self.file.path}")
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
    """Reads the game in a file. A save of the old solver is left as it is, and its game goes on in
    a new file whose name starts with `prefix`."""
    data = file.read()
    if not is_imported(data):
        opening = read_lines(data, str(file.path))
        game = opening.game()
        return Session(game, file, prefix) if game else Unstarted(file, opening)
    session = Session(read_game(data, str(file.path)), file, prefix)
    session.move_to_new_file(IMPORT_NOTE)
    session.save()
    return session


def open_game(path: Path) -> Session | Unstarted:
    """Opens and locks a saved game.

    If another copy of the app has it open, play goes on in a new file. That is refused if the game
    has secrets from this screen, since the copy would give them away.
    """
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
        if has_secrets(found.game, seats_on_phones(path, found.game)):
            raise TakenError(f"{taken}, and a copy would show its cards and dice")
        found.opened_from = found.move_to_new_file(str(taken)).path  # leaves the phones behind
    return found


def open_awaited(wanted: Setup, named: object) -> Session | None:
    """Opens the latest game that phones are waiting for, if it has `wanted`'s players and edition.
    If `wanted` names no players, any game will do.

    `named` is what was found in the file that the user named, if they named one. It comes first,
    unless it is a finished game: the phones may have gone on from that to a rematch.
    """
    if named and not (isinstance(named, Session) and named.game.table.over):
        return None
    for path, game in games_that_phones_wait_for():
        start = Seat(game, None).start
        same = set(start.names) == set(wanted.names) and start.position.edition is wanted.edition
        with suppress(CamelError):  # another copy of the app has it open
            if (same or not wanted.names) and isinstance(found := open_game(path), Session):
                return found
    return None


def has_secrets(game: Game, on_phones: Collection[int]) -> bool:
    """Whether somebody's cards must be kept from whoever is at the keyboard."""
    return not game.table.over and (game.among_friends or bool(on_phones))


def recover(damage: DamagedFileError, prefix: str = "") -> Session:
    """The game up to a damaged line, in a new file. The damaged one is left alone."""
    if not damage.intact:
        raise damage
    session = Session(damage.intact, SaveFile(Path(damage.source)), prefix)
    session.move_to_new_file("the damaged file is left as it is")
    session.save()
    return session
