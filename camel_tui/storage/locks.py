"""Keeps two copies of the app off one file. The locks lie together, out of the user's folders."""

import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from camel_tui.folders import data_folder


class Lock:
    """Held until `release`, or the end of the process, however that comes."""

    def __init__(self, path: Path) -> None:
        self._folder = data_folder() / "locks"
        name = f"{zlib.crc32(os.fsencode(os.path.realpath(path))):08x}.lock"
        self._lock = FileLock(self._folder / name, thread_local=False)

    def acquire(self) -> bool:
        """False if another holds it. Where no lock can be made, there is nobody to keep off."""
        if not self._lock.is_locked:
            with suppress(OSError), self._tidy_folder():
                try:
                    self._lock.acquire(blocking=False)
                except Timeout:
                    return False
        return True

    def release(self) -> None:
        if self._lock.is_locked:
            self._lock.release(force=True)
            with suppress(OSError), self._tidy_folder():
                pass

    @contextmanager
    def _tidy_folder(self) -> Iterator[None]:
        """Removes the locks that nobody holds. Trying one takes it for a moment, so only one
        process at a time may be in here."""
        with FileLock(self._folder.with_suffix(".guard"), timeout=10):
            for path in self._folder.glob("*.lock"):
                with suppress(OSError):
                    with FileLock(path, blocking=False):
                        pass
                    path.unlink()
            yield
