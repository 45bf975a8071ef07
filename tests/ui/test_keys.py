"""Bursts of keys through a real pseudo-terminal. Pilot sends one key at a time, which hides any
fault of order."""

import os
import re
import select
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.support import read, record, state

pty = pytest.importorskip("pty")
termios = pytest.importorskip("termios")

ENTER, UNDO, QUIT, DOWN = "\r", "\x1a", "\x11", "\x1b[B"
MEND, EDIT, WHAT_IF = "\x1bOR", "\x1bOS", "\x1b[15~"
CLEAR = "\x15"
UNWANTED_PROTOCOLS = rb"\x1b\[(>[0-9]+u|\?1016h)"  # kitty's keyboard, and the mouse in pixels


def paste(*lines):
    return "\x1b[200~" + "\r".join(lines) + "\r\x1b[201~"


def after(*keys, moves="r1"):
    """Sends the app all the keys at once, and returns its save. A key may be bytes."""
    Path("game.camel").write_text(record(moves))
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(ours, (24, 80))
    command = [sys.executable, "-m", "camel_tui", "--save-file", "game.camel"]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    environment = os.environ | {"TERM": "xterm-256color"}
    app, shown = subprocess.Popen(command, env=environment, **streams), b""
    burst = b"".join(key if isinstance(key, bytes) else key.encode() for key in (*keys, QUIT))
    deadline = time.monotonic() + 60
    try:
        while app.poll() is None and time.monotonic() < deadline:
            if select.select([ours], [], [], 0.05)[0]:
                shown += os.read(ours, 1 << 16)
            if burst and b"to move" in shown:
                burst = burst[os.write(ours, burst) :]
        assert (app.poll(), b"Traceback" in shown) == (0, False), shown[-2000:]
        assert not re.search(UNWANTED_PROTOCOLS, shown)
    finally:
        app.kill()
        app.wait()
        os.close(ours)
        os.close(theirs)
    return read(Path("game.camel").read_bytes())


@pytest.fixture(autouse=True)
def no_advice(home):
    """Hides the advice, so that `roll` heads the list and no engine has to load."""
    home.mkdir()
    (home / "settings.json").write_text('{"hidden": true}')


def test_undo_what_if_and_quit_wait_for_the_keys_before_them():
    keys = "bb", ENTER, UNDO, "bg", ENTER, WHAT_IF, "by", ENTER, WHAT_IF, "bet pu\t", ENTER
    assert after(*keys).state == state("r1;bg;bp")


def test_each_dialog_takes_its_own_keys_and_closes_once():
    roll = DOWN, ENTER, "g2", ENTER * 3
    mend = MEND, ENTER, "y3", ENTER * 3
    edit = EDIT, DOWN * 3, "9\t", "b5", ENTER * 3
    history = after(*roll, *mend, *edit, "bp", ENTER * 3)
    assert history.state == state("r1;y3;coins Ann 9;tickets Ann, b5;bp")
    assert len(history.steps) == 4


def test_a_paste_plays_all_its_lines_or_none():
    keys = paste("g2", "bb", "y1"), ENTER, paste("bg", "g1", "bp"), ENTER, paste("br"), ENTER
    assert after(*keys).state == state("r1;g2;bb;y1;br")


def test_old_style_mouse_reports_from_any_column_do_not_disturb_typing():
    reports = b"".join(b"\x1b[MC%c\x30" % byte for byte in range(33, 256))
    assert after("bet ", reports, "blue", ENTER).state == state("r1;bb")


def test_a_byte_that_is_not_utf_8_costs_only_itself():
    pasted = paste("g2", "# café", "bb").encode("latin-1")
    keys = pasted, ENTER, "é".encode("latin-1"), CLEAR, "bg", ENTER
    assert after(*keys).state == state("r1;g2;bb;bg")


def test_sequences_that_textual_cannot_parse_are_passed_over():
    no_such_character, several_keys = "\x1b[99999999u", "\x1b[97:65;2u"
    mouse_with_no_pixels = "\x1b[48;24;80;0;0t\x1b[<35;5;5M"
    keys = "\x1b[?2048;2$y", "bet", no_such_character, several_keys, mouse_with_no_pixels, " blue"
    assert after(*keys, ENTER).state == state("r1;bb")
