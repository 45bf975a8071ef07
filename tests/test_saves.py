import errno
import json
import os
import signal
import subprocess
import sys

import pytest

from camel_tui.errors import CamelError
from camel_tui.game import DamagedFileError, Seat
from camel_tui.storage.saves import delete_game, export_game, game_to_resume, games_folder
from camel_tui.storage.session import open_game, recover
from camel_tui.storage.settings import settings
from tests.support import DATA, LAST_STRETCH, OPENING, read, record, saved, state, write_settings


def enter(session, line):
    Seat.usual(session.game).enter(line)
    session.save()


@pytest.fixture
def save(tmp_path):
    (tmp_path / "game.camel").write_text(record("bb"))
    return tmp_path / "game.camel"


def disk_full(_):
    raise OSError(errno.ENOSPC, "No space left on device")


@pytest.mark.parametrize(("answers", "how"), [(1, "SIGKILL"), (30, "SIGKILL"), (7, "SIGHUP")])
def test_a_kill_or_a_closed_terminal_loses_no_acknowledged_move(tmp_path, answers, how):
    command = [sys.executable, "-m", "camel_tui", "plain", "--json", "--save-file", "game.camel"]
    command += ["--n-players", "2", "--setup", OPENING]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(b"".join(b"coins 0 %d\n" % n for n in range(1, 500)))
        process.stdin.flush()
        for _ in range(answers):
            acknowledged = json.loads(process.stdout.readline())["players"][0]["coins"]
        process.send_signal(getattr(signal, how, signal.SIGTERM))  # Windows has neither
    session = open_game(tmp_path / "game.camel")
    assert read(session.game.text).state.players[0].coins >= acknowledged == answers
    assert session.file.path.name == "game.camel"  # the lock died with the process


def test_play_goes_on_with_a_full_disk_and_saving_resumes(save, monkeypatch):
    session = open_game(save)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", disk_full)
        enter(session, "r1")
    assert session.unsaved == "no space left on device"
    assert saved(save) == state("bb")
    assert not list(save.parent.glob(".*"))
    enter(session, "g2")
    assert not session.unsaved
    assert saved(save) == state("bb;r1;g2")


def test_play_goes_on_where_nothing_can_be_written(save, home, monkeypatch):
    home.touch()  # not even the folder for locks can be made
    monkeypatch.setattr(os, "access", lambda *_: False)  # root may write to anything
    session = open_game(save)
    enter(session, "r1")
    assert (read(session.game.text).state, session.unsaved) == (
        state("bb;r1"),
        "the file is read-only",
    )
    assert save.read_text() == record("bb")


def test_a_second_copy_plays_on_in_a_file_of_its_own(save):
    first, second = open_game(save), open_game(save)
    enter(second, "g1")
    enter(first, "r1")
    assert "already" in second.take_notices()[0]
    assert saved(save) == state("bb;r1")
    assert saved(second.file.path) == state("bb;g1")


def test_an_edit_by_another_program_is_not_overwritten(save):
    session = open_game(save)
    save.write_text(record("by"))
    enter(session, "r1")
    assert save.read_text() == record("by")
    assert saved(session.file.path) == state("bb;r1")


def test_a_damaged_save_is_left_alone_and_offered_up_to_the_line(save):
    damaged = record("bb;r1").encode() + b"\xff\x00\nbg\n"
    save.write_bytes(damaged)
    with pytest.raises(DamagedFileError, match="line 5") as error:
        open_game(save)
    session = recover(error.value)
    enter(session, "g1")
    assert saved(session.file.path) == state("bb;r1;g1")
    assert save.read_bytes() == damaged


def test_an_imported_save_is_left_alone(save):
    save.write_bytes((DATA / "old_solver_save.json").read_bytes())
    session = open_game(save)
    enter(session, "bg")
    assert "seat 0" in session.take_notices()[0]
    assert save.read_bytes() == (DATA / "old_solver_save.json").read_bytes()
    assert saved(session.file.path) == read(session.game.text).state


def test_a_save_never_outgrows_what_can_be_read(save):
    session = open_game(save)
    with pytest.raises(CamelError, match="full"):
        enter(session, "r1 #" + "x" * 2**20)
    assert read(session.game.text).state == state("bb")


def test_the_latest_unfinished_dashboard_game_is_resumed():
    games_folder().mkdir(parents=True)
    texts = {
        "older": record(),
        "unrevealed": record("w;r1", setup=LAST_STRETCH),
        "damaged": "nonsense",
        "finished": record("r1", setup=LAST_STRETCH),
        "plain-1": record(),
    }
    for age, (name, text) in enumerate(texts.items()):
        (games_folder() / f"{name}.camel").write_text(text)
        os.utime(games_folder() / f"{name}.camel", (10**9 + age,) * 2)
    assert game_to_resume().stem == "unrevealed"


def test_an_export_overwrites_nothing_and_an_open_game_is_not_deleted(save):
    assert export_game(save) != export_game(save)
    session = open_game(save)
    with pytest.raises(CamelError, match="open in"):
        delete_game(save)
    session.close()
    delete_game(save)
    assert not save.exists()


@pytest.mark.parametrize("text", [b"{", b"[1]", b'{"theme": 3}', b"\xff", b"[" * 10**5], ids=len)
def test_bad_settings_fall_back(home, text):
    home.mkdir()
    (home / "settings.json").write_bytes(text)
    assert (settings.theme, settings.motion) == ("", True)
    settings.theme = "light"
    assert settings.theme == "light"


def test_an_earlier_releases_settings_open_and_a_later_ones_are_kept(home):
    drill = {"drill right": 4, "drill asked": 7, "drill streak": 1, "drill best streak": 3}
    switches = {"motion": False, "hidden": True, "advice": True, "tutor": True, "guide": False}
    write_settings(kept := {"theme": "light", "not yet invented": 1} | switches | drill)
    assert {name: getattr(settings, name) for name in switches} == switches
    assert (settings.theme, settings.drill) == ("light", (4, 7, 1, 3))
    settings.tutor = False
    assert json.loads((home / "settings.json").read_text()) == kept | {"tutor": False}
