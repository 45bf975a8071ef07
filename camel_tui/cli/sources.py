"""What `advise` and `study` take: a game file, a shared line or a bare position."""

import os
import re
from pathlib import Path

from camel_tui.cli.output import warn
from camel_tui.game import Game, read_game
from camel_tui.game.forks import typed_game
from camel_tui.game.reading import IMPORT_NOTE, is_imported
from camel_tui.notation.sharing import is_share
from camel_tui.storage.files import read_bytes

_POSITION = re.compile(r"\s*(-?[0-9]+ ?:|rolled:|pyramid:|edition:|setup |position[: ])", re.I)


def is_typed_table(text: str) -> bool:
    """Whether `text` is a position or a shared line, and not the name of a file."""
    return bool(is_share(text) or _POSITION.match(text)) and not os.access(text, os.F_OK)


def as_sources(words: list[str]) -> list[str]:
    """A position without quotes comes as several words."""
    items = all(is_typed_table(word) and " " not in word and not is_share(word) for word in words)
    return [" ".join(words)] if items and words else words


def open_source(source: str) -> Game:
    if is_typed_table(source):
        return typed_game(source)
    data = read_bytes(Path(source))
    game = read_game(data, source)
    if is_imported(data):
        warn(f"{source}: {IMPORT_NOTE}")
    return game
