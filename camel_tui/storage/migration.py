"""Migrates `learning.sqlite`, which held both the puzzle record and the cache."""

import json
import sqlite3
import zlib
from contextlib import closing, suppress
from pathlib import Path

from camel_tui.coach.practice import Answer
from camel_tui.folders import data_folder
from camel_tui.storage.cache import Shelf
from camel_tui.storage.record import ANSWERS, Tell

# Old lessons are stored with an empty version, so each is replaced when its game is next reviewed.
_OLD_LESSONS = Shelf[object]("lessons", list, version=lambda: "")
_PATIENCE = 0.2  # seconds to wait for a lock; the next run tries again
_DAMAGE = sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB
_HAS_ATTEMPTS = "SELECT 1 FROM sqlite_master WHERE name = 'attempts'"
_ATTEMPTS = """SELECT puzzle, at, solved FROM attempts
    WHERE typeof(puzzle) = 'text' AND typeof(at) = 'real' ORDER BY rowid"""


def migrate(tell: Tell) -> None:
    """Moves the old answers into the record. Files that were set aside as damaged are read too,
    since most of their answers are intact."""
    folder = data_folder()
    for path in filter(Path.is_file, [folder / "learning.sqlite", *folder.glob("learning.dam*")]):
        try:
            if ANSWERS.add(*_salvage(path, tell), tell=tell):
                path.replace(path.with_name(f"migrated-{path.name}"))
                (folder / "summaries.json").unlink(missing_ok=True)
        except (sqlite3.Error, OSError) as error:
            tell(f"The puzzle record in {path} will be imported next time. For now: {error}")


def _salvage(path: Path, tell: Tell) -> list[Answer]:
    answers = []
    with closing(sqlite3.connect(path, timeout=_PATIENCE)) as database:
        database.text_factory = lambda text: text.decode(errors="replace")
        try:
            database.execute("PRAGMA writable_schema = ON")  # reads past damage to other tables
            if database.execute(_HAS_ATTEMPTS).fetchone():  # an empty file has no tables
                for share, at, solved in database.execute(_ATTEMPTS):
                    answers.append(Answer(share, at, bool(solved)))
        except sqlite3.DatabaseError as error:
            if getattr(error, "sqlite_errorcode", 0) & 0xFF not in _DAMAGE:
                raise
            tell(f"{path} is damaged. Answers to puzzles that could be read: {len(answers)}")
        with suppress(sqlite3.Error):
            for save, lesson in database.execute("SELECT game, lesson FROM lessons"):
                _keep_for_now(save, lesson)
    return answers


def _keep_for_now(save: str, lesson: bytes) -> None:
    with suppress(zlib.error, ValueError, TypeError):
        if str.isalnum(save) and not _OLD_LESSONS.get(save, any_version=True):
            _OLD_LESSONS.put(save, json.loads(zlib.decompress(lesson)))
