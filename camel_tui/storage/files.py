"""Reading, writing and locking small files safely."""

import errno
import hashlib
import itertools
import os
import secrets
import shutil
import sys
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

from camel_tui.errors import CamelError, blaming
from camel_tui.folders import data_folder
from camel_tui.game.history import MAX_FILE_BYTES

_DRAFT = ".camel-tui-{}.tmp"
_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4)  # seconds between attempts at a rename


def read_bytes(path: Path) -> bytes:
    with blaming(path), path.open("rb") as file:
        if len(data := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
            raise CamelError("the file is larger than the limit of 1 MB")
        return data


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CamelError(f"{path}: the file is not UTF-8 text") from None


def is_special(path: Path) -> bool:
    """Whether it is a device, a pipe or a folder. Reading one may never end, and a rename would
    destroy it."""
    return os.path.exists(path) and not os.path.isfile(path)  # noqa: PTH110, PTH113 (never raise)


def write_atomically(path: Path, data: bytes) -> None:
    """Writes a file so that a crash or a power cut leaves either the old contents or the new. The
    new contents are on disk when this returns."""
    path = Path(os.path.realpath(path))  # write through a link, not over it
    if is_special(path):
        raise OSError(errno.EINVAL, "this is not an ordinary file")
    if path.exists() and not os.access(path, os.W_OK):  # a rename would replace it anyway
        raise PermissionError(errno.EACCES, "the file is read-only")
    _make_folder(path.parent)
    _remove_drafts(path.parent)
    for pause in (*_PAUSES, None):
        draft = path.with_name(_DRAFT.format(secrets.token_hex(4)))
        try:
            _write_to_disk(draft, data)
            try:
                _replace(path, draft)
                break
            except (PermissionError, FileNotFoundError):
                # On Windows, a virus scanner may hold either file for a moment. Anywhere,
                # another copy of the app may have taken the draft for a leftover.
                if pause is None:
                    raise
                time.sleep(pause)
        finally:
            with suppress(OSError):
                draft.unlink()
    _sync_folder(path.parent)


def write_new(stem: str, suffix: str, text: str) -> Path:
    """Writes a new file in the current folder, and returns its full path. If the name is taken,
    a number is added to it."""
    target = Path(stem + suffix)
    for attempt in itertools.count(2):
        with blaming(target), suppress(FileExistsError), target.open("x", encoding="utf-8") as file:
            file.write(text)
            break
        target = Path(f"{stem}-{attempt}{suffix}")
    return target.resolve()


def digest(data: bytes) -> str:
    """A short hash, fit for a file's name."""
    return hashlib.blake2b(data, digest_size=12).hexdigest()


def sync_to_drive(descriptor: int) -> None:
    """Waits until what was written would survive a power cut."""
    os.fsync(descriptor)
    if sys.platform == "darwin":  # there, fsync stops at the drive's own cache
        import fcntl

        with suppress(OSError):  # a network drive may not support it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def _write_to_disk(path: Path, data: bytes) -> None:
    with path.open("xb") as file:
        file.write(data)
        file.flush()
        sync_to_drive(file.fileno())


def _replace(path: Path, draft: Path) -> None:
    if path.exists():
        shutil.copymode(path, draft)
    draft.replace(path)


def _make_folder(folder: Path) -> None:
    if not folder.is_dir() and folder != folder.parent:
        _make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        _sync_folder(folder.parent)


def _sync_folder(folder: Path) -> None:
    """Syncs a folder, so that its files' names are on disk. Windows and some file systems
    cannot."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            sync_to_drive(handle)
        finally:
            os.close(handle)


@cache
def _remove_drafts(folder: Path) -> None:
    """Removes the temporary files that a killed process left behind. Once a run is enough."""
    for draft in folder.glob(_DRAFT.format("?" * 8)):
        with suppress(OSError):
            draft.unlink()


class TakenError(CamelError):
    """Another copy of the app has the file open."""


class Lock:
    """Stops two copies of the app from writing one file. The lock files are all in the app's data
    folder, so that none clutters a folder of the user's."""

    def __init__(self, path: Path) -> None:
        from filelock import FileLock  # slow to import, and many commands lock nothing

        self.path, self._folder = path, data_folder() / "locks"
        name = f"{zlib.crc32(os.fsencode(os.path.realpath(path))):08x}.lock"
        self._lock = FileLock(self._folder / name, thread_local=False)

    def __enter__(self) -> None:
        self.claim()

    def __exit__(self, *_: object) -> None:
        self.release()

    def claim(self) -> None:
        """Takes the lock until `release`, or until the process ends. If no lock file can be made,
        as on a read-only disk, the app goes on without one."""
        if not self._lock.is_locked:
            with suppress(OSError), self._tidy_folder():
                try:
                    self._lock.acquire(blocking=False)
                except TimeoutError:
                    raise TakenError(f"{self.path} is open in camel-tui already") from None

    def release(self) -> None:
        if self._lock.is_locked:
            self._lock.release(force=True)
            with suppress(OSError), self._tidy_folder():
                pass

    @contextmanager
    def _tidy_folder(self) -> Iterator[None]:
        """Removes the lock files that nobody holds. Testing a lock takes it for a moment, so only
        one process at a time may be inside this block."""
        from filelock import FileLock

        with FileLock(self._folder.with_suffix(".guard"), timeout=10):
            for path in self._folder.glob("*.lock"):
                with suppress(OSError):
                    with FileLock(path, blocking=False):
                        pass
                    path.unlink()
            yield
