"""Finds a saved game by its number in `camel-tui games`."""

import re
from pathlib import Path

from camel_tui.errors import CamelError
from camel_tui.storage.saves import saved_paths


def game_meant_by(word: str | None) -> str:
    """The latest game for no word, and a game of the list for its number. Any other word stays as
    it is, and so does the name of a file."""
    is_number = word and re.fullmatch("[0-9]{1,9}", word) and not Path(word).is_file()
    if word is not None and not is_number:
        return word
    if not (paths := list(saved_paths())):
        raise CamelError("there are no saved games yet: play one, or name a game file")
    return str(numbered_game(int(word or 1), paths))


def numbered_game(number: int, paths: list[Path]) -> Path:
    if not 1 <= number <= len(paths):
        raise CamelError(f"there is no game {number}: 'camel-tui games' lists {len(paths)}")
    return paths[number - 1]
