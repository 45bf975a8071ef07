"""The folder of saved games: listing, resuming, exporting and deleting them."""

import math
import os
import re
import secrets
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from camel_tui.errors import CamelError, blaming, printable
from camel_tui.folders import data_folder
from camel_tui.game import Game, Seat, read_game
from camel_tui.notation.summary import status
from camel_tui.storage.cache import Shelf
from camel_tui.storage.files import Lock, digest, is_special, read_bytes, write_new
from camel_tui.storage.invitations import any_invitations, invitation_for, seats_on_phones

SUFFIX = ".camel"
PLAIN_PREFIX = "plain-"

_REPLAYS_AT_START = 30  # the most saves to replay at start-up, so that it stays quick
_TERMINAL_CODES = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Summary(NamedTuple):
    names: list[str]
    status: str
    finished: bool


# Raise the version whenever the same save would get another summary.
_SUMMARIES = Shelf("summaries", lambda kept: Summary(*kept), version=lambda: "1")


class SavedGame(NamedTuple):
    path: Path
    saved: datetime
    digest: str  # a hash of the file: the key for whatever is cached about it
    summary: Summary | None
    problem: str | None = None  # why it cannot be read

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


def seat_in_save(path: Path, game: Game) -> Seat:
    """The seat through which to show a saved game. Commands must read saves through it."""
    return Seat.at_keyboard(game, seats_on_phones(path, game))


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


def saved_games(replays: float = math.inf) -> Iterator[SavedGame]:
    """The saved games, newest first, each read on demand.

    A game whose summary is not cached must be replayed. After `replays` of those, the rest come
    with neither a summary nor a problem.
    """
    for path, saved in saved_paths().items():
        game = _recall(path, saved)
        if not game.summary and not game.problem and replays > 0:
            game, replays = _replay(game), replays - 1
        yield game


def saved_game(path: Path, saved: datetime) -> SavedGame:
    return _replay(_recall(path, saved))


def game_to_resume() -> Path | None:
    """The latest unfinished game, if any. A game from the plain prompt counts only if phones are
    waiting for it, and a damaged one only if it is the newest."""
    awaited = cache(lambda: dict(games_that_phones_wait_for()))
    games = saved_games(_REPLAYS_AT_START)
    ours = (it for it in games if not it.path.name.startswith(PLAIN_PREFIX) or it.path in awaited())
    for age, game in enumerate(ours):
        if (not game.summary.finished) if game.summary else (game.problem and age == 0):
            return game.path
    return None


def games_that_phones_wait_for() -> Iterator[tuple[Path, Game]]:
    """The unfinished games that have a seat on a phone, newest first."""
    seen = set()  # invitations. Phones that went on to a later game no longer wait for this one
    for path in islice(saved_paths(), _REPLAYS_AT_START) if any_invitations() else ():
        with suppress(CamelError):
            invitation = invitation_for(path, game := load_game(path))
            if invitation and invitation.secret not in seen:
                seen.add(invitation.secret)
                if invitation.seats_in(game) and not game.table.over:
                    yield path, game


def latest_game() -> Game | None:
    for path in islice(saved_paths(), _REPLAYS_AT_START):
        with suppress(CamelError):
            return read_game(read_save(path), str(path))
    return None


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


def _recall(path: Path, saved: datetime) -> SavedGame:
    try:
        key = digest(read_save(path))
    except CamelError as error:
        return SavedGame(path, saved, "", None, _problem(path, error))
    return SavedGame(path, saved, key, _SUMMARIES.get(key))


def _replay(game: SavedGame) -> SavedGame:
    try:
        view = read_game(data := read_save(game.path), str(game.path)).table
    except CamelError as error:
        return game._replace(problem=_problem(game.path, error))
    _SUMMARIES.put(digest(data), summary := Summary(view.names, status(view), view.settled))
    return game._replace(digest=digest(data), summary=summary)


def _problem(path: Path, error: CamelError) -> str:
    return str(error).removeprefix(str(path)).lstrip(",: ")
