"""The file that one running game is saved in, and the folder of saved games."""

import itertools
import os
import secrets
import zlib
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock, Timeout

from camel_tui.errors import CamelError
from camel_tui.folders import data_folder
from camel_tui.notation.summary import status
from camel_tui.storage.files import read_bytes, reason, write_atomically
from camel_tui.storage.gamefile import load_game
from camel_tui.storage.history import History

SUFFIX = ".camel"
PLAIN_PREFIX = "plain-"


class TakenError(CamelError):
    """The file is another program's to write."""


class SaveFile:
    """Never overwrites what it did not read or write itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = b""
        self._lock = _lock_for(path)

    def claim(self) -> None:
        """Keep other copies of the app off this file, until `release` or the end of the process."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire(blocking=False)
        except Timeout:
            raise TakenError(f"{self.path} is open in camel-tui already") from None
        except OSError:
            pass  # where no lock can be made, `write` still notices another writer

    def release(self) -> None:
        self._lock.release(force=True)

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
        return read_bytes(self.path) if os.path.exists(self.path) else b""  # noqa: PTH110


class SavedGame(NamedTuple):
    path: Path
    saved: datetime
    history: History | None
    problem: str | None = None

    @property
    def players(self) -> str:
        return ", ".join(self.history.state.names) if self.history else ""

    @property
    def status(self) -> str:
        return status(self.history.state) if self.history else f"Unreadable: {self.problem}"


def games_folder() -> Path:
    return data_folder() / "games"


def fresh_path(prefix: str = "") -> Path:
    return games_folder() / f"{prefix}{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}{SUFFIX}"


def saved_games() -> Iterator[SavedGame]:
    """Newest first. Each is read only when it is asked for."""
    dated = []
    for path in games_folder().glob(f"*{SUFFIX}"):
        with suppress(OSError):
            dated.append((datetime.fromtimestamp(path.stat().st_mtime), path))
    for saved, path in sorted(dated, reverse=True):
        try:
            yield SavedGame(path, saved, load_game(path))
        except CamelError as error:
            yield SavedGame(path, saved, None, str(error).removeprefix(str(path)).lstrip(",: "))


def game_to_resume() -> Path | None:
    """The dashboard's latest unfinished game. A damaged one counts while it is the very latest."""
    games = (game for game in saved_games() if not game.path.name.startswith(PLAIN_PREFIX))
    for age, game in enumerate(games):
        unfinished = game.history and not game.history.state.settled
        if unfinished or (not game.history and age == 0):
            return game.path
    return None


def export_game(path: Path) -> Path:
    """Write the game, without what was undone, to a new file in the current folder."""
    text, target = load_game(path).export(), Path(f"camel-up-{path.stem}.txt")
    try:
        for attempt in itertools.count(2):
            with suppress(FileExistsError), target.open("x", encoding="utf-8") as file:
                file.write(text)
                break
            target = Path(f"camel-up-{path.stem}-{attempt}.txt")
        return target.resolve()
    except OSError as error:
        raise CamelError(f"{target}: {reason(error)}") from None


def delete_game(path: Path) -> None:
    file = SaveFile(path)
    file.claim()
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise CamelError(f"{path}: {reason(error)}") from None
    finally:
        file.release()


def _lock_for(path: Path) -> FileLock:
    """Locks are kept together, out of the user's own folders."""
    real = os.path.realpath(path)
    name = f"{zlib.crc32(os.fsencode(real)):08x}.lock"
    return FileLock(data_folder() / "locks" / name, thread_local=False)
