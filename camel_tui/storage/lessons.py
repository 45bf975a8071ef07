"""The lessons of the saved games. The files are the truth: a lesson is kept under a digest of its
file, so it is made again when that changes, and goes when that goes."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from camel_tui.coach.lessons import Lesson, learners, lesson_of
from camel_tui.coach.progress import Career, careers
from camel_tui.coach.puzzles import Puzzle
from camel_tui.errors import CamelError
from camel_tui.game import read_game
from camel_tui.storage.files import digest, read_bytes
from camel_tui.storage.reviews import keep_lesson, kept_lessons, review_of
from camel_tui.storage.saves import saved_games


class Lessons:
    """At first it has those that are in the database, and has loaded no engine."""

    def __init__(self, *, unfinished: bool) -> None:
        """`unfinished` games count too, if so. An unreadable one never does."""
        self._saves: dict[Path, str] = {}  # the digest of each, newest first
        in_use = set()
        for game in saved_games():
            with suppress(CamelError):
                if game.summary:
                    in_use.add(save := digest(read_bytes(game.path)))
                    if unfinished or game.summary.finished:
                        self._saves[game.path] = save
        self._lessons = kept_lessons(in_use)

    @property
    def waiting(self) -> list[Path]:
        """The games that need a review, newest first."""
        return [path for path, save in self._saves.items() if save not in self._lessons]

    def learn(self, path: Path) -> Iterator[int]:
        """Review a game, a move for each step."""
        if self._saves[path] in self._lessons:  # from a copy of it
            return
        try:
            game, decisions = read_game(data := read_bytes(path), str(path)), []
        except CamelError:  # it has just been deleted or damaged
            del self._saves[path]
            return
        if game.view.settled or learners(game.view):
            for decision in review_of(game.steps, game.view):
                decisions.append(decision)
                yield decision.number
        self._saves[path] = save = digest(data)
        self._lessons[save] = lesson_of(decisions, game.view)
        keep_lesson(save, self._lessons[save])

    def careers(self) -> list[Career]:
        return careers(card for _, lesson in self._known()[::-1] for card in lesson.scorecards)

    def mistakes(self) -> list[Puzzle]:
        """The newest game's first."""
        known = self._known()
        return [it._replace(source=str(path)) for path, lesson in known for it in lesson.puzzles]

    def _known(self) -> list[tuple[Path, Lesson]]:
        saves = self._saves.items()
        return [(path, self._lessons[save]) for path, save in saves if save in self._lessons]
