"""Reading and writing small text files safely."""

import errno
import os
import secrets
import shutil
from pathlib import Path

from camel_tui.errors import CamelError

MAX_FILE_BYTES = 1 << 20


def read_bytes(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise CamelError(f"{path}: {reason(error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise CamelError(f"{path}: the file is larger than the limit of 1 MB")
    return data


def read_text(path: Path) -> str:
    try:
        return read_bytes(path).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise CamelError(f"{path}: the file is not UTF-8 text") from None


def write_atomically(path: Path, data: bytes) -> None:
    """After a crash at any moment, the file is either the old one or the new one."""
    path = Path(os.path.realpath(path))  # write through a link, not over it
    if path.exists() and not os.access(path, os.W_OK):  # a rename would not mind
        raise PermissionError(errno.EACCES, "the file is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".camel-tui-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def reason(error: OSError) -> str:
    return (error.strerror or str(error)).lower()
