"""What the list of saved games says of each. Finding that out means replaying the game, so it is
remembered, by a digest of the file's contents. The file of summaries may be lost at any time."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from camel_tui.folders import data_folder
from camel_tui.storage.files import digest, is_special, write_atomically

_VERSION = 2  # raise it whenever the same save would get another summary


class Summary(NamedTuple):
    names: tuple[str, ...]
    status: str
    finished: bool


class Summaries:
    def __init__(self, summarise: Callable[[bytes], Summary]) -> None:
        self.replayed = 0
        self._summarise = summarise
        self._path = data_folder() / "summaries.json"
        self._stored = self._load()
        self._used: dict[str, Summary] = {}

    def of(self, save: bytes) -> Summary:
        key = digest(save)
        summary = self._used.get(key) or self._stored.get(key)
        if not summary:
            self.replayed += 1
            summary = self._summarise(save)
        self._used[key] = summary
        return summary

    def store(self, *, drop_unused: bool) -> None:
        kept = self._used if drop_unused else self._stored | self._used
        if kept != self._stored:
            with suppress(OSError):
                data = json.dumps({"version": _VERSION, "games": kept})
                write_atomically(self._path, data.encode())

    def _load(self) -> dict[str, Summary]:
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError, RecursionError):
            file = {} if is_special(self._path) else json.loads(self._path.read_bytes())
            if file["version"] == _VERSION:
                return {
                    key: Summary(tuple(map(str, names)), str(status), bool(finished))
                    for key, (names, status, finished) in file["games"].items()
                }
        return {}
