"""Finds a saved game by its number in `camel-tui games`."""

import re
from pathlib import Path

from camel_tui.errors import CamelError
from camel_tui.storage.saves import load_game, saved_paths


def game_meant_by(word: str | None, *, with_moves: bool = False) -> str:
    """The file that a word on the command line means. No word means the latest game, and a number
    means that game in the list. A file's name, or any other word, is returned as it is.

    `with_moves` passes over a latest game that nobody has moved in, such as a rematch."""
    is_number = word and re.fullmatch("[0-9]{1,9}", word) and not Path(word).is_file()
    if word is not None and not is_number:
        return word
    if not (paths := list(saved_paths())):
        raise CamelError("there are no saved games yet: play one, or name a game file")
    if word:
        return str(numbered_game(int(word), paths))
    wanted = (path for path in paths if not with_moves or load_game(path).table.past)
    return str(next(wanted, paths[0]))


def numbered_game(number: int, paths: list[Path]) -> Path:
    if not 1 <= number <= len(paths):
        raise CamelError(f"there is no game {number}: 'camel-tui games' lists {len(paths)}")
    return paths[number - 1]
