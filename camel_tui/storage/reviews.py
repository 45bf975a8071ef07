"""Reviews and their lessons, kept in the database so that each is worked out once.

Importing this loads no engine.
"""

from __future__ import annotations

import json
import zlib
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from camel_tui.coach.lessons import Lesson, lesson_of
from camel_tui.coach.progress import Scorecard
from camel_tui.coach.puzzles import Puzzle
from camel_tui.game import Game
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View
from camel_tui.storage import pickling
from camel_tui.storage.database import database
from camel_tui.storage.files import digest

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

REVIEWS_KEPT = 1000  # the latest; progress needs none of them

_JUDGES = ("rules", "notation", "engine", "expert", "analysis", "coach")
"""The packages that a review, its wording and its lesson rest on."""


def reviewed(game: Game) -> Iterator[Decision]:
    """The review of the game as it stands now. The work is done as the decisions are asked for, on
    any thread. Once all have been, the review is kept, and so is its lesson."""
    steps, end, save = game.steps, game.view, not game.what_if and digest(game.text.encode())

    def decisions() -> Iterator[Decision]:
        seen = []
        for decision in review_of(steps, end):
            seen.append(decision)
            yield decision
        query = "SELECT 1 FROM lessons WHERE game = ? AND expert = ?"
        if save and not database().read(query, save, expert_digest()):
            keep_lesson(save, lesson_of(seen, end))

    return decisions()


@cache
def expert_digest() -> str:
    """Changes with the weights, and with any code that could make a review come out otherwise."""
    root = Path(__file__).parents[1]
    files = (path for name in _JUDGES for path in sorted((root / name).iterdir()))
    return digest(b"".join(path.read_bytes() for path in files if path.suffix in (".py", ".npz")))


def review_of(steps: Sequence[SeenStep], end: View) -> Iterator[Decision]:
    from camel_tui.analysis.review import review

    key = _game_digest(steps, end), expert_digest()
    if (kept := _recall(*key)) is not None:
        yield from kept
        return
    decisions = []
    for decision in review(steps, end):
        decisions.append(decision)
        yield decision
    database().write(
        ("REPLACE INTO reviews VALUES (?, ?, ?)", (*key, pickling.pack(decisions))),
        ("DELETE FROM reviews WHERE rowid <= last_insert_rowid() - ?", (REVIEWS_KEPT,)),
    )


def keep_lesson(save: str, lesson: Lesson) -> None:
    """`save` is the digest of the game's file. Compression is for its checksum."""
    packed = zlib.compress(json.dumps(lesson).encode())
    database().write(("REPLACE INTO lessons VALUES (?, ?, ?)", (save, expert_digest(), packed)))


def kept_lessons(saves: Collection[str]) -> dict[str, Lesson]:
    """`saves` are all that there are, so any other lesson is dropped."""
    lessons, stale = {}, []
    for save, expert, packed in database().read("SELECT game, expert, lesson FROM lessons"):
        if save not in saves:
            stale.append(("DELETE FROM lessons WHERE game = ?", (save,)))
        elif expert == expert_digest():
            with suppress(zlib.error, TypeError):  # then it is made again
                cards, puzzles = json.loads(zlib.decompress(packed))
                lessons[save] = Lesson(
                    [Scorecard(*card) for card in cards], [Puzzle(*puzzle) for puzzle in puzzles]
                )
    if stale:
        database().write(*stale)
    return lessons


def _game_digest(steps: Sequence[SeenStep], end: View) -> str:
    """Of all that the reviewer can see, so one viewer's review is never shown to another."""

    def spell(value: object) -> object:
        return sorted(value) if isinstance(value, frozenset) else repr(value)

    seen = [(step.before, step.is_decision and repr(step.entry)) for step in steps]
    return digest(json.dumps([seen, end], default=spell).encode())


def _recall(game: str, expert: str) -> list[Decision] | None:
    query = "SELECT decisions FROM reviews WHERE game = ? AND expert = ?"
    for (packed,) in database().read(query, game, expert):
        with suppress(*pickling.DAMAGE):  # then it is done again
            return list(pickling.unpack(packed))
    return None
