"""Games and positions from files that are only read."""

import os
import re
from pathlib import Path

from camel_tui.errors import CamelError, blaming
from camel_tui.game import Game, read_game
from camel_tui.notation.legacy import is_legacy, parse_legacy_position
from camel_tui.notation.positions import parse_position
from camel_tui.notation.words import tidy
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position
from camel_tui.storage.files import read_bytes, read_text


def load_game(path: Path) -> Game:
    return read_game(read_bytes(path), str(path))


def load_position(text_or_path: str, edition: Edition) -> Position:
    """A position as typed, or from a file with a position or the old solver's JSON."""
    # Unlike Path.exists, this says no to a position that is too long for a file name.
    if (":" in text_or_path or not text_or_path.strip()) and not os.path.exists(text_or_path):  # noqa: PTH110
        return parse_position(text_or_path, edition)
    text = read_text(Path(text_or_path))
    with blaming(text_or_path):
        if is_legacy(text):
            return parse_legacy_position(text, edition)
        if re.search(r"^\s*players\b", text, re.IGNORECASE | re.MULTILINE):
            raise CamelError("this is a whole game, not a position: --save-file opens it")
        return parse_position(" ".join(map(tidy, text.splitlines())), edition)
