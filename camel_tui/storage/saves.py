"""The folder of saved games: listing, resuming, exporting and deleting them."""

import os
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from camel_tui.errors import CamelError, blaming, printable
from camel_tui.folders import data_folder
from camel_tui.game import Game, read_game
from camel_tui.notation.summary import status
from camel_tui.storage.files import Lock, is_special, read_bytes, write_new
from camel_tui.storage.summaries import Summaries, Summary

SUFFIX = ".camel"
PLAIN_PREFIX = "plain-"

_REPLAYS_AT_START = 30  # a folder full of saves that were never listed must not hold up the start
_TERMINAL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class SavedGame(NamedTuple):
    path: Path
    saved: datetime
    summary: Summary | None
    problem: str | None = None  # why there is no summary

    @property
    def players(self) -> str:
        return ", ".join(self.summary.names) if self.summary else ""

    @property
    def status(self) -> str:
        return self.summary.status if self.summary else f"Unreadable: {self.problem}"


def games_folder() -> Path:
    return data_folder() / "games"


def fresh_path(prefix: str = "") -> Path:
    return games_folder() / f"{prefix}{datetime.now():%Y-%m-%d-%H%M}-{secrets.token_hex(3)}{SUFFIX}"


def read_save(path: Path) -> bytes:
    if is_special(path):
        raise CamelError(f"{path}: a game can only be kept in an ordinary file")
    return read_bytes(path)


def load_game(path: Path) -> Game:
    return read_game(read_bytes(path), str(path))


def saved_paths() -> dict[Path, datetime]:
    """When each game was saved, newest first. No file is read."""
    dated = []
    with suppress(OSError), os.scandir(games_folder()) as entries:
        for entry in entries:
            with suppress(OSError):
                if entry.name.endswith(SUFFIX):
                    dated.append((entry.stat().st_mtime_ns, entry.name))
    folder = games_folder()
    return {folder / name: datetime.fromtimestamp(ns / 1e9) for ns, name in sorted(dated)[::-1]}


def saved_game(path: Path, saved: datetime) -> SavedGame:
    return _describe(path, saved, Summaries(_summarise))


def saved_games() -> Iterator[SavedGame]:
    """Newest first. Each is read only when it is asked for."""
    summaries, complete = Summaries(_summarise), False
    try:
        for path, saved in saved_paths().items():
            yield _describe(path, saved, summaries)
        complete = True
    finally:
        summaries.store(drop_unused=complete)


def game_to_resume() -> Path | None:
    """The dashboard's latest unfinished game. A damaged one counts while it is the very latest."""
    summaries = Summaries(_summarise)
    dated = (item for item in saved_paths().items() if not item[0].name.startswith(PLAIN_PREFIX))
    try:
        for age, (path, saved) in enumerate(dated):
            summary = _describe(path, saved, summaries).summary
            if (not summary.finished) if summary else age == 0:
                return path
            if summaries.replayed >= _REPLAYS_AT_START:
                break
        return None
    finally:
        summaries.store(drop_unused=False)


def export_text(path: Path) -> str:
    """The game without what was undone, and with any terminal code in a comment spelled out."""
    return without_terminal_codes(read_game(read_save(path), str(path)).export())


def without_terminal_codes(text: str) -> str:
    return _TERMINAL_CODES.sub(lambda code: printable(code[0]), text)


def export_game(path: Path) -> Path:
    """Write the game to a new file in the current folder."""
    return write_new(f"camel-up-{path.stem}", ".txt", export_text(path))


def delete_game(path: Path) -> None:
    with Lock(path), blaming(path):
        path.unlink(missing_ok=True)


def _describe(path: Path, saved: datetime, summaries: Summaries) -> SavedGame:
    try:
        return SavedGame(path, saved, summaries.of(read_save(path)))
    except CamelError as error:
        return SavedGame(path, saved, None, str(error).removeprefix(str(path)).lstrip(",: "))


def _summarise(save: bytes) -> Summary:
    view = read_game(save, "").view
    return Summary(tuple(view.names), status(view), view.settled)
