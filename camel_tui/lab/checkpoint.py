"""Long runs of games that can be stopped, and go on later from where they were."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from camel_tui.errors import CamelError, blaming
from camel_tui.storage.saves import read_save

Result = Any  # of one game: anything that JSON can hold


def resumed(
    path: Path | None, run: str, games: int, play: Callable[[list[int]], Iterator[Result]]
) -> Iterator[Result]:
    """The result of each game: first those in the file, then the rest, which are added to it.
    `run` says what is being measured, and `play` plays the games with the given numbers."""
    if not path:
        yield from play([*range(games)])
        return
    known = _read(path, run)
    yield from (known[number] for number in range(games) if number in known)
    if due := [number for number in range(games) if number not in known]:
        for number, result in zip(due, play(due), strict=True):
            _append(path, f"\n{json.dumps([number, result])}")
            yield result


def _read(path: Path, run: str) -> dict[int, Result]:
    heading, *lines = (read_save(path).splitlines() if path.exists() else None) or [b""]
    if not heading and not lines:
        _append(path, json.dumps(run))
    elif heading != json.dumps(run).encode():
        raise CamelError(f"{path} is not a checkpoint of this run, so it is left as it is")
    known = {}
    for line in lines:
        with suppress(ValueError, TypeError):  # cut short by a crash, so the game is played again
            number, result = json.loads(line)
            known[number] = result
    return known


def _append(path: Path, text: str) -> None:
    with blaming(path), path.open("ab") as file:
        file.write(text.encode())
