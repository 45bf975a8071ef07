"""The one SQLite file, which holds reviews and the puzzle record. Nothing here ever raises.

While the file cannot be used, a read finds nothing, a write waits for the next call, and a notice
says why. A damaged file is renamed, and a new one takes its place.
"""

import os
import sqlite3
import threading
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from camel_tui.errors import reason
from camel_tui.folders import data_folder
from camel_tui.storage.files import is_special

Row = tuple[Any, ...]
Statement = tuple[str, Sequence[object]]

MIGRATIONS = [
    [
        # `game` and `expert` are digests. Both tables can be made again from the saved games.
        "CREATE TABLE reviews (game TEXT PRIMARY KEY, expert TEXT, decisions BLOB)",
        "CREATE TABLE lessons (game TEXT PRIMARY KEY, expert TEXT, scorecards TEXT, puzzles TEXT)",
        # One row for each time that a puzzle was answered. `at` is in seconds since 1970.
        "CREATE TABLE attempts (puzzle TEXT NOT NULL, at REAL NOT NULL, solved INTEGER NOT NULL)",
    ],
    [
        "DROP TABLE lessons",
        "CREATE TABLE lessons (game TEXT PRIMARY KEY, expert TEXT, lesson BLOB)",
    ],
]
"""The statements that lead to each version of the schema. Add a list, and never change one."""

PATIENCE = 2.0  # seconds to wait for a lock, though another copy of the app holds one for less

_NOT_THE_FILES_FAULT = {
    sqlite3.SQLITE_BUSY: "it is locked by another program",
    sqlite3.SQLITE_LOCKED: "it is locked by another program",
    sqlite3.SQLITE_READONLY: "it is read-only",
    sqlite3.SQLITE_PERM: "permission is denied",
    sqlite3.SQLITE_CANTOPEN: "it will not open",
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk failed",
    sqlite3.SQLITE_NOMEM: "memory ran out",
}


class _UnusableError(Exception):
    """The file may well be sound, so it is left where it is."""


class Database:
    """For any thread. It holds the file only during a call, so copies of the app can share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._turn = threading.Lock()
        self._unwritten: list[Statement] = []
        self._notices: list[str] = []
        self._failing = False  # then nobody is kept waiting again, or told twice
        self._opened: os.stat_result  # the file that the latest call found

    def read(self, query: str, *values: object) -> list[Row]:
        with self._turn:
            if self._unwritten:
                self._flush()
            return self._attempt([(query, values)], "DEFERRED") or []

    def write(self, *statements: Statement) -> None:
        """All of them or none."""
        with self._turn:
            self._unwritten += statements
            self._flush()

    def take_notices(self) -> list[str]:
        """What the player has yet to be told."""
        notices, self._notices = self._notices, []
        return notices

    def _flush(self) -> None:
        if self._attempt(self._unwritten, "IMMEDIATE") is not None:
            self._unwritten, self._failing = [], False

    def _attempt(self, statements: list[Statement], mode: str) -> list[Row] | None:
        try:
            try:
                return self._transact(statements, mode)
            except (sqlite3.DatabaseError, UnicodeDecodeError):
                self._set_aside()
                return self._transact(statements, mode)
        except (_UnusableError, sqlite3.DatabaseError, OSError) as error:
            if not self._failing:
                why = reason(error) if isinstance(error, OSError) else error
                self._notices.append(f"{self.path} is left alone for now, since {why}")
            self._failing = True
            return None

    def _transact(self, statements: list[Statement], mode: str) -> list[Row]:
        if is_special(self.path):
            raise _UnusableError("it is not an ordinary file")
        self.path.parent.mkdir(parents=True, exist_ok=True)
        if not self.path.exists():
            self.path.touch()
        self._opened, patience = self.path.stat(), 0 if self._failing else PATIENCE
        try:
            with closing(sqlite3.connect(self.path, patience, isolation_level=None)) as connection:
                _migrate(connection)
                connection.execute(f"BEGIN {mode}")
                rows = [row for it in statements for row in connection.execute(*it)]
                connection.execute("COMMIT")
                return rows
        except sqlite3.DatabaseError as error:
            if why := _NOT_THE_FILES_FAULT.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                raise _UnusableError(why) from None
            raise

    def _set_aside(self) -> None:
        with suppress(FileNotFoundError):  # another copy of the app may have been quicker
            if os.path.samestat(self._opened, self.path.stat()):
                aside = self.path.with_suffix(f".damaged-{datetime.now():%Y-%m-%d-%H%M%S-%f}")
                self.path.rename(aside)
                self._notices.append(f"{self.path} was damaged, and is set aside as {aside.name}")


def database() -> Database:
    return _database_at(data_folder() / "learning.sqlite")


_database_at = cache(Database)


def _migrate(connection: sqlite3.Connection) -> None:
    def version() -> int:
        found: int = connection.execute("PRAGMA user_version").fetchone()[0]
        if found > len(MIGRATIONS):
            raise _UnusableError("it is from a later release")
        return found

    if version() < len(MIGRATIONS):
        connection.execute("BEGIN IMMEDIATE")
        for migration in MIGRATIONS[version() :]:  # asked again, now that nobody can change it
            for statement in migration:
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS)}")
        connection.execute("COMMIT")
