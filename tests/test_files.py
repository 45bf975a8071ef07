"""Storage under stress: power cuts, devices, leftovers, virus scanners and full folders."""

import errno
import os
import stat
import time
from pathlib import Path

import pytest

from camel_tui.storage import files, saves
from camel_tui.storage.files import Lock, write_atomically
from camel_tui.storage.saves import game_to_resume, games_folder
from camel_tui.storage.settings import settings
from tests.support import LAST_STRETCH, OPENING, record

PLAIN = "plain", "--n-players", 3, "--setup", OPENING
posix = pytest.mark.skipif(os.name != "posix", reason="needs pipes, and folders that sync")


def fill_folder(texts):
    """Saves these games, the oldest first."""
    games_folder().mkdir(parents=True, exist_ok=True)
    for age, text in enumerate(texts):
        (games_folder() / f"{age}.camel").write_text(text, "utf-8")
        os.utime(games_folder() / f"{age}.camel", (10**9 + age,) * 2)


def finished(count):
    return [record("r1", f"Ann, Bo{n}", LAST_STRETCH) for n in range(count)]


@pytest.fixture
def replays(monkeypatch):
    seen, read_game = [], saves.read_game
    monkeypatch.setattr(saves, "read_game", lambda *a: seen.append(a) or read_game(*a))
    return seen


@posix
def test_the_file_and_each_folder_that_names_it_reach_the_disk(tmp_path, monkeypatch):
    path, synced = tmp_path / "new" / "save", []
    monkeypatch.setattr(os, "fsync", lambda fd: synced.append((os.fstat(fd).st_ino, path.exists())))
    write_atomically(path, b"x")
    assert synced == [
        (tmp_path.stat().st_ino, False),
        (path.stat().st_ino, False),
        (path.parent.stat().st_ino, True),
    ]


@posix
@pytest.mark.parametrize("supported", [True, False])
def test_on_a_mac_the_drive_is_told_to_empty_its_cache(supported, tmp_path, monkeypatch):
    def fcntl(descriptor, command):
        asked.append((os.fstat(descriptor).st_ino, command))
        if not supported:
            raise OSError(errno.ENOTSUP, "not supported")

    path, asked = tmp_path / "save", []
    monkeypatch.setattr("fcntl.F_FULLFSYNC", 51, raising=False)
    monkeypatch.setattr("fcntl.fcntl", fcntl)
    monkeypatch.setattr("sys.platform", "darwin")
    write_atomically(path, b"x")
    assert asked == [(path.stat().st_ino, 51), (tmp_path.stat().st_ino, 51)]
    assert path.read_bytes() == b"x"


@posix
def test_a_pipe_is_neither_waited_for_nor_replaced(cli, home):
    games_folder().mkdir(parents=True)
    pipes = Path("pipe"), games_folder() / "pipe.camel", home / "settings.json"
    for pipe in pipes:
        os.mkfifo(pipe)
    assert cli(*PLAIN, "--save-file", "pipe", stdin="bb\n").refused("ordinary file")
    assert "ordinary file" in cli("games").out
    assert cli("games", "--export", 1).refused("ordinary file")
    settings.theme = "light"
    assert all(stat.S_ISFIFO(pipe.stat().st_mode) for pipe in pipes)


def test_leftovers_go_and_a_run_leaves_none(cli, home):
    held = Lock(Path("held"))
    held.claim()
    games_folder().mkdir()
    for leftover in ("games/.camel-tui-0123abcd.tmp", "locks/0123abcd.lock", "games/notes.tmp"):
        (home / leftover).touch()
    cli(*PLAIN, stdin="bb\n")
    assert [path.name for path in home.rglob("*.tmp")] == ["notes.tmp"]
    with pytest.raises(files.TakenError):
        Lock(Path("held")).claim()
    held.release()
    assert not list(home.rglob("*.lock"))


@pytest.mark.parametrize("trouble", [PermissionError, FileNotFoundError])
def test_a_rename_that_fails_for_a_moment_is_tried_again(monkeypatch, home, trouble):
    failures, replace = [trouble()] * 3, files._replace

    def held(path, draft):
        if failures:
            raise failures.pop()
        replace(path, draft)

    monkeypatch.setattr(files, "_replace", held)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    settings.theme = "light"
    assert settings.theme == "light"
    failures += [trouble()] * 99
    with pytest.raises(trouble):
        write_atomically(home / "settings.json", b"{}")
    assert [path.name for path in home.iterdir()] == ["settings.json"]


def test_a_game_is_replayed_for_the_list_only_when_it_has_changed(cli, replays):
    fill_folder([record(), *finished(40)])
    listing = cli("games").out
    assert (cli("games").out, game_to_resume().stem, len(replays)) == (listing, "0", 41)
    fill_folder([record("bb")])  # the same name and the same time
    assert cli("games", "--json").objects[0]["games"][-1]["state"] == "Leg 1, Bo to move"
    assert len(replays) == 42


def test_starting_and_exporting_replay_few_of_many_games(cli, replays):
    fill_folder(finished(100))
    assert "Bo99" in cli("games", "--export", 1).out
    assert len(replays) == 1
    assert game_to_resume() is None
    assert len(replays) == 31


def test_an_export_goes_to_a_file_as_utf8_and_without_terminal_codes(cli):
    fill_folder(["# \x1b[2J\x9b é\n" + record("bb", "Zoë, می\u200cنا")])
    Path("out").write_text("older")
    assert cli("games", "--export", 1, "--output", "out") == (0, "", "")
    text = Path("out").read_text("utf-8")
    assert text == cli("games", "--export", 1).out
    assert "# \\x1b[2J\\x9b é\nplayers Zoë, می\u200cنا\n" in text
    assert cli("games", "--export", 1, "--output", games_folder() / "0.camel").refused("saved game")
    assert cli("games", "--export", 1, "--output", ".").refused(".: ")
    assert cli("games", "--output", "out").refused("needs --export")
