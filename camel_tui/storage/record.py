"""What a person has earned or decided. Unlike the cache, it cannot be worked out again.

Each log is a file of JSON lines that is only ever added to. So it needs no lock, and a damaged line
costs only that line.
"""

import atexit
import json
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from camel_tui.coach.practice import Answer, Practice
from camel_tui.coach.puzzles import Puzzle
from camel_tui.errors import CamelError, blaming
from camel_tui.folders import data_folder
from camel_tui.storage.files import is_special, sync_to_drive
from camel_tui.storage.settings import settings

Entry = TypeVar("Entry", bound=tuple[object, ...])
Tell = Callable[[str], object]
"""How a front end passes a notice on to the player."""


class Log(Generic[Entry]):
    def __init__(self, name: str, revive: Callable[..., Entry]) -> None:
        """`revive` builds an entry from its JSON fields, or raises if they are invalid."""
        self._name, self._revive = name, revive
        self._unwritten: list[Entry] = []
        atexit.register(self.add, tell=lambda notice: print(notice, file=sys.stderr))

    def entries(self, tell: Tell) -> list[Entry]:
        found = []
        try:
            with blaming(self._path), suppress(FileNotFoundError):
                for line in self._checked_path().read_bytes().splitlines():
                    with suppress(ValueError, TypeError):
                        found.append(self._revive(*json.loads(line)))
        except CamelError as error:
            tell(f"Your record cannot be read for now. {error}")
        return found + self._unwritten

    def add(self, *entries: Entry, tell: Tell) -> bool:
        """Like `write`, but reports a failure through `tell`, and tries again with the next entry
        and at exit. Returns whether everything is on disk."""
        self._unwritten += entries
        if self._unwritten:
            try:
                self.write(*self._unwritten)
                self._unwritten = []
            except CamelError as error:
                tell(f"Your record is not saved. {error}")
        return not self._unwritten

    def write(self, *entries: Entry) -> None:
        """Puts the entries on disk now, or raises a `CamelError` and does not try again."""
        # The newline comes first, so that a line cut short by a power cut cannot spoil the next.
        lines = "".join(f"\n{json.dumps(entry)}" for entry in entries)
        with blaming(self._path):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with self._checked_path().open("ab") as file:
                file.write(lines.encode())
                file.flush()
                sync_to_drive(file.fileno())

    @property
    def _path(self) -> Path:
        return data_folder() / "record" / f"{self._name}.jsonl"

    def _checked_path(self) -> Path:
        if is_special(self._path):
            raise CamelError("this is not an ordinary file")
        return self._path


ANSWERS = Log("answers", lambda share, at, solved: Answer(str(share), float(at), bool(solved)))


def load_practice(tell: Tell) -> Practice:
    """Loads the puzzle answers, without the duplicates that a retried write may leave."""
    answers = sorted(dict.fromkeys(ANSWERS.entries(tell)), key=lambda answer: answer.at)
    return Practice(answers, drills=settings.drill.asked > 0)


def record_answer(practice: Practice, puzzle: Puzzle, solved: bool, tell: Tell) -> None:
    practice.note(answer := Answer(puzzle.share, time.time(), solved))
    ANSWERS.add(answer, tell=tell)
