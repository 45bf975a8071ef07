"""What a person has earned survives: damage, a full disk, and an upgrade."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from camel_tui.archive.lessons import Lessons
from camel_tui.coach.practice import Answer, Practice
from camel_tui.coach.puzzles import shipped
from camel_tui.notation.parser import parse_line
from camel_tui.notation.sharing import format_share, table_key
from camel_tui.storage.migration import migrate
from camel_tui.storage.record import ANSWERS, Log, load_practice, record_answer
from camel_tui.storage.saves import games_folder
from tests.support import DATA, save_game

OLD_RESULTS = [True, False, True, False, True]  # the first two are of mistakes in the game
PAGE = 4096

pytestmark = pytest.mark.usefixtures("reviews_here")


def results():
    return [answer.solved for answer in ANSWERS.entries(pytest.fail)]


def test_a_damaged_or_unfinished_line_costs_only_itself(home):
    ANSWERS.add(*(Answer(name, 0, True) for name in "abc"), tell=pytest.fail)
    path = home / "record" / "answers.jsonl"
    path.write_bytes(path.read_bytes().replace(b"b", b"\xff") + b'\n7\n{}\n["d", 0')
    ANSWERS.add(Answer("e", 0, True), tell=pytest.fail)
    assert [answer.share for answer in ANSWERS.entries(pytest.fail)] == ["a", "c", "e"]


def test_an_answer_that_cannot_be_written_is_told_of_and_goes_with_the_next(home):
    (obstacle := home / "record" / "notes.jsonl").mkdir(parents=True)
    log, told = Log("notes", Answer), []
    assert not log.add(Answer("a", 0, True), tell=told.append)
    assert "not saved" in told[0]
    obstacle.rmdir()
    assert log.add(Answer("b", 0, True), tell=pytest.fail)
    assert [answer.share for answer in Log("notes", Answer).entries(pytest.fail)] == ["a", "b"]


def test_it_is_tried_once_more_at_exit(home):
    (obstacle := home / "record" / "answers.jsonl").mkdir(parents=True)
    code = f"""import os; from camel_tui.storage.record import ANSWERS
assert not ANSWERS.add(("a", 0, True), tell=print); os.rmdir({str(obstacle)!r})"""
    subprocess.run([sys.executable, "-c", code], check=True)
    assert results() == [True]


def test_a_puzzle_is_the_same_in_any_spelling_of_its_table_and_no_two_are():
    for puzzle in shipped()[::20]:
        styled = parse_line("style 0 unknown", puzzle.view).apply(puzzle.view)
        assert format_share(styled) != puzzle.share
        practice = Practice([Answer(puzzle.share, 0, True)])
        assert practice.has_met(puzzle._replace(share=format_share(styled)))
    assert len({table_key(puzzle.share) for puzzle in shipped()}) == len(shipped())


@pytest.fixture
def old(home):
    """The folder as the release that wrote `learning.sqlite` left it."""
    games_folder().mkdir(parents=True)
    shutil.copy(DATA / "learning.camel", games_folder())
    return home / shutil.copy(DATA / "learning.sqlite", home)


def outsider(path):
    return closing(sqlite3.connect(path, isolation_level=None))


def test_the_old_record_is_taken_over_once_and_its_figures_stand_until_replaced(old, cli):
    (before,) = cli("progress", "--json", "--no-wait").objects
    assert (results(), before["waiting"], old.exists()) == (OLD_RESULTS, 1, False)
    assert [(it["name"], round(it["coins_lost_per_game"], 3)) for it in before["players"]] == [
        ("Bo", 8.902),
        ("Ann", 27.127),
    ]
    (after,) = cli("progress", "--json").objects
    assert (results(), after["waiting"], len(after["players"])) == (OLD_RESULTS, 0, 2)
    # The current expert makes these puzzles again, with shared lines in the current format.
    save_game("in which I am Ann", "me Ann")
    cli("puzzles", "--json")
    met = load_practice(pytest.fail).has_met
    assert 1 in {it.move for it in Lessons(unfinished=True).findings().mistakes if met(it)}


@pytest.mark.parametrize("table", ["reviews", "lessons"])
def test_damage_to_the_old_caches_costs_no_answer(old, table):
    with outsider(old) as other:
        ((page,),) = other.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    data = bytearray(old.read_bytes().replace(f"TABLE {table}".encode(), b"TABLX " + b"x" * 7))
    data[(page - 1) * PAGE] ^= 0xFF
    old.write_bytes(data)
    migrate(pytest.fail)
    assert results() == OLD_RESULTS


def test_a_record_that_was_set_aside_as_damaged_comes_back(old):
    old.rename(old.with_suffix(".damaged-2026-01-01"))
    migrate(pytest.fail)
    assert results() == OLD_RESULTS


def test_a_file_that_is_no_database_is_told_of_once_and_kept(old):
    old.write_bytes(b"rubbish" * 99)
    migrate((told := []).append)
    migrate(pytest.fail)
    assert ["damaged" in notice for notice in told] == [True]
    assert old.with_name("migrated-learning.sqlite").read_bytes() == b"rubbish" * 99


@pytest.mark.parametrize("table", [None, "something_else"])
def test_a_file_with_no_answers_in_it_is_put_away_without_complaint(home, table):
    home.mkdir()
    (path := home / "learning.damaged-2026").touch()
    if table:
        with outsider(path) as other:
            other.execute(f"CREATE TABLE {table} (x)")
    migrate(pytest.fail)
    assert [it.name for it in home.iterdir()] == ["migrated-learning.damaged-2026"]


@pytest.mark.parametrize(
    ("trouble", "cure"),
    [
        ("BEGIN EXCLUSIVE", "COMMIT"),
        ("ALTER TABLE attempts RENAME at TO x", "ALTER TABLE attempts RENAME x TO at"),
    ],
)
def test_a_sound_file_that_will_not_be_read_now_is_left_for_next_time(old, trouble, cure):
    with outsider(old) as other:
        other.execute(trouble)
        migrate((told := []).append)
        record_answer(load_practice(pytest.fail), shipped()[9], False, pytest.fail)
        other.execute(cure)
    assert ["next time" in notice for notice in told] == [True]
    migrate(pytest.fail)
    assert sorted(results()) == sorted([*OLD_RESULTS, False])


def test_the_record_is_plain_json(home):
    record_answer(load_practice(pytest.fail), shipped()[0], True, pytest.fail)
    share, _, solved = json.loads((home / "record" / "answers.jsonl").read_text())
    assert (share, solved) == (shipped()[0].share, True)
