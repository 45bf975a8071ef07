"""The database, whatever state its file is in, and the reviews that it keeps."""

import pickle
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from camel_tui.analysis import review as analysis
from camel_tui.storage import database as module
from camel_tui.storage import pickling, reviews
from camel_tui.storage.database import MIGRATIONS, Database, database
from tests.support import game


def attempt(puzzle):
    return "INSERT INTO attempts VALUES (?, 0, 1)", (puzzle,)


def tried(store):
    return [puzzle for (puzzle,) in store.read("SELECT puzzle FROM attempts")]


def outsider(store):
    return closing(sqlite3.connect(store.path, isolation_level=None))


@pytest.fixture
def store():
    database().write(attempt("first"))
    return database()


def test_what_is_written_outlasts_the_run_under_a_version(store):
    assert tried(Database(store.path)) == ["first"]
    with outsider(store) as other:
        assert other.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
    assert store.take_notices() == []


def test_the_first_schema_is_migrated_whole(monkeypatch):
    with monkeypatch.context() as first_release:
        first_release.setattr(module, "MIGRATIONS", MIGRATIONS[:1])
        database().write(attempt("first"))
    assert (database().read("SELECT lesson FROM lessons"), tried(database())) == ([], ["first"])
    assert database().take_notices() == []


@pytest.mark.parametrize(
    "damage",
    [lambda _: b"not a database" * 99, lambda it: it[:5000], lambda it: it[:4096].ljust(len(it))],
    ids=["foreign", "cut short", "overwritten"],
)
def test_a_damaged_file_is_set_aside_and_a_new_one_begun(store, damage):
    store.path.write_bytes(damaged := damage(store.path.read_bytes()))
    store.write(attempt("second"))
    (aside,) = store.path.parent.glob("*.damaged-*")
    assert (tried(store), aside.read_bytes()) == (["second"], damaged)
    assert [aside.name in notice for notice in store.take_notices()] == [True]


def test_a_write_waits_out_a_lock_and_holds_nobody_up(store, monkeypatch):
    monkeypatch.setattr(module, "PATIENCE", 0.01)
    with outsider(store) as other:
        other.execute("BEGIN EXCLUSIVE")
        store.write(attempt("second"))
        assert tried(store) == []
    assert ["locked" in notice for notice in store.take_notices()] == [True]
    assert tried(store) == tried(Database(store.path)) == ["first", "second"]


def test_a_later_releases_file_is_left_as_it_is(store):
    with outsider(store) as other:
        other.execute("PRAGMA user_version = 99")
    before = store.path.read_bytes()
    store.write(attempt("second"))
    assert (tried(store), store.path.read_bytes()) == ([], before)
    assert ["later release" in notice for notice in store.take_notices()] == [True]


@pytest.mark.parametrize("name", ["folder", "file/under.sqlite"])
def test_a_path_that_cannot_hold_a_file_is_only_a_notice(tmp_path, name):
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()
    store = Database(tmp_path / name)
    store.write(attempt("first"))
    assert (tried(store), len(store.take_notices())) == ([], 1)


def test_copies_of_the_app_share_it_from_the_first_moment(home):
    def copy(name):
        store = Database(home / "shared.sqlite")
        for number in range(5):
            store.write(attempt(f"{name} {number}"))
        return store.take_notices()

    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(copy, "abc")) == [[], [], []]
    assert len(set(tried(Database(home / "shared.sqlite")))) == 15


@pytest.fixture
def worked_out(monkeypatch):
    """Counts the reviews that were not found in the database."""
    calls, review = [], analysis.review
    monkeypatch.setattr(analysis, "review", lambda *given: calls.append(1) or review(*given))
    return calls


def test_a_review_is_redone_only_when_its_game_or_the_expert_changes(worked_out, monkeypatch):
    first, again = (list(reviews.reviewed(game("bb;r2"))) for _ in range(2))
    assert (repr(again), len(worked_out)) == (repr(first), 1)
    list(reviews.reviewed(game("bb;r1")))
    monkeypatch.setattr(reviews, "expert_digest", lambda: "another")
    list(reviews.reviewed(game("bb;r2")))
    assert len(worked_out) == 3


def test_only_values_are_unpacked():
    assert pickling.unpack(pickling.pack(game("bb").view)) == game("bb").view
    for no_value in (print, Database, analysis.review):
        with pytest.raises(pickle.UnpicklingError):
            pickling.unpack(pickling.pack(no_value))


def test_one_viewers_review_is_not_shown_to_another():
    played = game("wr;lb", players="Ann, Bo")
    assert [it.action.racer for it in reviews.reviewed(played)] == ["red", None]
    played.hidden = True
    assert [it.action.racer for it in reviews.reviewed(played)] == [None, None]


def test_a_review_that_was_dropped_or_garbled_is_done_again(worked_out):
    next(reviews.reviewed(game("bb;r2")))
    assert len(list(reviews.reviewed(game("bb;r2")))) == 2
    database().write(("UPDATE reviews SET decisions = substr(decisions, 1, 99)", ()))
    assert (len(list(reviews.reviewed(game("bb;r2")))), len(worked_out)) == (2, 3)
