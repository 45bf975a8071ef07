"""A cache for what can be worked out again. It never raises, and may be deleted at any time.

Each value is a file of gzipped JSON. A damaged or half-written file fails its checksum and counts
as missing, so copies of the app can share the folder without locks.
"""

import json
import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

from camel_tui.folders import data_folder

Value = TypeVar("Value")

_GZIP = 16 + zlib.MAX_WBITS


class Shelf(NamedTuple, Generic[Value]):
    """The values of one kind. A key is a digest of what its value was worked out from."""

    name: str
    revive: Callable[[Any], Value]  # rebuilds a value from its parsed JSON
    version: Callable[[], str]  # the version of the code that works out the values
    room: int = 20_000  # the oldest values beyond this many are dropped

    def get(self, key: str, *, any_version: bool = False) -> Value | None:
        with suppress(OSError, zlib.error, ValueError, TypeError, LookupError):
            version, value = json.loads(zlib.decompress((self._folder / key).read_bytes(), _GZIP))
            if any_version or version == self.version():
                return self.revive(value)
        return None

    def put(self, key: str, value: Value) -> None:
        data = zlib.compress(json.dumps([self.version(), value]).encode(), wbits=_GZIP)
        with suppress(OSError):
            self._folder.mkdir(parents=True, exist_ok=True)
            _make_room(self._folder, self.room)
            (self._folder / key).write_bytes(data)

    @property
    def _folder(self) -> Path:
        return data_folder() / "cache" / self.name


@cache
def _make_room(folder: Path, room: int) -> None:
    """Deletes all but the newest `room` files. Cached, since once a run is enough."""
    if len(files := list(folder.iterdir())) > room:
        for path in sorted(files, key=lambda path: path.stat().st_mtime_ns)[:-room]:
            path.unlink()
