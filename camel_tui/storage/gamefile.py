"""Game files, ours or the old solver's, into histories."""

import os
from pathlib import Path

from camel_tui.errors import CamelError, MalformedError
from camel_tui.notation.legacy import is_legacy, parse_legacy_position, parse_legacy_save
from camel_tui.notation.lines import format_entry
from camel_tui.notation.positions import parse_position
from camel_tui.notation.words import tidy
from camel_tui.rules.corrections import corrections
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position
from camel_tui.storage.files import read_bytes, read_text
from camel_tui.storage.history import History
from camel_tui.storage.lobby import Lobby, start_game

MAX_LINES = 50_000
IMPORT_NOTE = "the old solver did not save whose turn it is, so seat 0 moves; 'turn' changes that"


class DamagedFileError(CamelError):
    """A line that cannot be read or played. `intact` is the game up to there, if it had begun."""

    def __init__(self, message: str, intact: History | None) -> None:
        super().__init__(message)
        self.intact = intact


def load_game(path: Path) -> History:
    return read_game(read_bytes(path), str(path))


def read_game(data: bytes, source: str) -> History:
    if is_imported(data):
        return _import(data, source)
    lobby = Lobby()
    if history := read_lines(data, source, lobby):
        return history
    raise CamelError(f"{source}: this holds no game, since it has no '{lobby.needs}' line")


def read_lines(data: bytes, source: str, lobby: Lobby) -> History | None:
    """None if the lines end before the game begins."""
    lines, history = data.splitlines(), None
    if len(lines) > MAX_LINES:
        raise CamelError(f"{source}: the file is longer than the limit of {MAX_LINES:,} lines")
    for number, line in enumerate(lines, start=1):
        try:
            if history:
                history.enter(decode_line(line))
            else:
                history = lobby.enter(decode_line(line))
        except CamelError as error:
            raise DamagedFileError(f"{source}, line {number}: {error}", history) from None
    return history


def decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MalformedError("this is not UTF-8 text; save it as UTF-8") from None


def is_imported(data: bytes) -> bool:
    return is_legacy(data.decode("utf-8-sig", errors="replace"))


def load_position(text_or_path: str, edition: Edition) -> Position:
    """A position as typed, or from a file with a position or the old solver's JSON."""
    # Unlike Path.exists, this says no to a position that is too long for a file name.
    if (":" in text_or_path or not text_or_path.strip()) and not os.path.exists(text_or_path):  # noqa: PTH110
        return parse_position(text_or_path, edition)
    text = read_text(Path(text_or_path))
    try:
        if is_legacy(text):
            return parse_legacy_position(text, edition)
        return parse_position(" ".join(map(tidy, text.splitlines())), edition)
    except CamelError as error:
        raise CamelError(f"{text_or_path}: {error}") from None


def _import(data: bytes, source: str) -> History:
    try:
        goal = parse_legacy_save(decode_line(data))
        history = start_game(goal)
        for entry in corrections(history.state, goal):
            history.enter(format_entry(entry, goal.names))
    except CamelError as error:
        raise CamelError(f"{source}: {error}") from None
    return history
