"""The lessons of the saved games. Each is cached under a digest of its save, so it is made again if
the save changes, and no longer shown if the save is deleted."""

import os
from collections.abc import Generator
from concurrent.futures import FIRST_COMPLETED, wait
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from camel_tui.analysis.grades import CHANCE_FOR_A_COIN
from camel_tui.archive.reviews import expert_digest, reviewed
from camel_tui.coach.lessons import Lesson, learners, lesson_of, my_name, my_puzzles
from camel_tui.coach.progress import Career, Scorecard, careers
from camel_tui.coach.puzzles import Puzzle
from camel_tui.errors import CamelError
from camel_tui.game import read_game
from camel_tui.parallel import workers
from camel_tui.storage.cache import Shelf
from camel_tui.storage.files import digest
from camel_tui.storage.saves import read_save, saved_games, seat_in_save

MOST_WORKERS = 4  # each holds an engine of its own, in about 150 MB
_PAUSE = 0.1  # seconds; the longest that `catch_up` keeps its caller from stopping


def _revive(kept: Any) -> Lesson:
    """Rebuilds a cached lesson. Give any new field a default, so that old ones still load."""
    cards, puzzles, *more = kept
    lesson = Lesson([Scorecard(*card) for card in cards], [Puzzle(*it) for it in puzzles], *more)
    if lesson.luck_in_coins:
        return lesson
    converted = [card._replace(luck=card.luck / CHANCE_FOR_A_COIN) for card in lesson.scorecards]
    return lesson._replace(scorecards=converted, luck_in_coins=True)


LESSONS = Shelf("lessons", _revive, expert_digest)


class Findings(NamedTuple):
    careers: list[Career]
    mistakes: list[Puzzle]  # the newest game's first
    waiting: int  # games that have yet to be reviewed


class Lessons:
    """The lessons of all the saves. It starts with those in the cache, even if an older expert made
    them, and replays no game until `catch_up`."""

    def __init__(self, *, unfinished: bool) -> None:
        """Without `unfinished`, it leaves out the games that are known to be unfinished."""
        games = [game for game in saved_games(replays=0) if not game.problem]
        self._games = [it for it in games if unfinished or not it.summary or it.summary.finished]
        self._lessons = {it.path: LESSONS.get(it.digest, any_version=True) for it in self._games}

    def findings(self, waiting: int = 0) -> Findings:
        known = [(path, lesson) for path, lesson in self._lessons.items() if lesson]
        name = my_name(lesson for _, lesson in known)
        mine = ((path, it) for path, lesson in known for it in my_puzzles(lesson, name))
        return Findings(
            careers(card for _, lesson in known[::-1] for card in lesson.scorecards),
            [it._replace(source=str(path)) for path, it in mine],
            waiting,
        )

    def due(self) -> list[Path]:
        """The games that the current expert has not reviewed yet, newest first."""
        return [game.path for game in self._games if not LESSONS.get(game.digest)]

    def catch_up(self, due: list[Path]) -> Generator[Path | None, None, None]:
        """Reviews games on several cores, starting with those that have no lesson at all.

        It yields each path when it is done, and None while it waits. Closing the generator stops
        the work, but keeps what was done.
        """
        if not due:
            return
        with workers(min(MOST_WORKERS, os.cpu_count() or 1), in_background=True) as pool:
            in_order = sorted(due, key=lambda path: bool(self._lessons.get(path)))
            jobs = {pool.submit(learn, path): path for path in in_order}
            while jobs:
                yield None
                for job in wait(jobs, _PAUSE, FIRST_COMPLETED).done:
                    self._lessons[path := jobs.pop(job)] = job.result()
                    yield path


def learn(path: Path) -> Lesson:
    """Reviews one save, and caches its lesson. An unreadable file gives an empty lesson. A game
    that began midway gives puzzles, but no scorecards."""
    data, lesson = b"", Lesson([], [])
    with suppress(CamelError):
        seat = seat_in_save(path, game := read_game(data := read_save(path), str(path)))
        if (end := seat.view).settled or learners(end):
            lesson = lesson_of(list(reviewed(seat.steps, end)), end)
            marked = [card._replace(taken_back=game.taken_back) for card in lesson.scorecards]
            lesson = lesson._replace(scorecards=[] if game.began_midway else marked)
    LESSONS.put(digest(data), lesson)
    return lesson
