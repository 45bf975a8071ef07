"""The file that one running game is saved in."""

import os
from pathlib import Path

from camel_tui.errors import CamelError
from camel_tui.storage.files import is_special, read_bytes, write_atomically
from camel_tui.storage.locks import Lock


class TakenError(CamelError):
    """The file is another program's to write."""


class SaveFile:
    """Never overwrites what it did not read or write itself."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._known = b""
        self._lock = Lock(path)

    def claim(self) -> None:
        """Keep other copies of the app off this file, until `release` or the end of the process."""
        if not self._lock.acquire():
            raise TakenError(f"{self.path} is open in camel-tui already")

    def release(self) -> None:
        self._lock.release()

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


def read_save(path: Path) -> bytes:
    if is_special(path):
        raise CamelError(f"{path}: a game can only be kept in an ordinary file")
    return read_bytes(path)
