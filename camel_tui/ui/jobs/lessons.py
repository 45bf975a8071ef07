"""The job of reviewing the saved games that need it."""

from collections.abc import Iterator
from typing import NamedTuple

from camel_tui.coach.progress import Career
from camel_tui.coach.puzzles import Puzzle
from camel_tui.storage.lessons import Lessons


class Findings(NamedTuple):
    careers: list[Career]
    mistakes: list[Puzzle]
    waiting: int  # games

    @staticmethod
    def of(lessons: Lessons) -> "Findings":
        return Findings(lessons.careers(), lessons.mistakes(), len(lessons.waiting))

    @property
    def note(self) -> str:
        """For the end of a title."""
        games = f"{self.waiting:,} game{'s' * (self.waiting > 1)}"
        return f" · reviewing {games}…" if self.waiting else ""


def review_waiting_games(lessons: Lessons) -> Iterator[Findings]:
    """A new value after each game, and the same one again after each move of the next."""
    yield (findings := Findings.of(lessons))
    for path in lessons.waiting:
        for _ in lessons.learn(path):
            yield findings
        yield (findings := Findings.of(lessons))
