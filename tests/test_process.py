"""The program as a process: signals, and output that cannot be written."""

import os
import select
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

from tests.support import OPENING

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full and a terminal")
PROGRAM = [sys.executable, "-m", "camel_tui"]
STUCK_BOT = """
import time
def play(view):
    print("playing", flush=True)
    time.sleep(600)
"""


def shell(command):
    return subprocess.run(["sh", "-c", f'"$@" {command}', "sh", *PROGRAM], capture_output=True)


@pytest.mark.parametrize(
    "command",
    ["karuba --json >/dev/full", "karuba --odds >/dev/full", "-h >/dev/full", "games >&-"],
)
def test_output_that_fails_is_one_line_and_a_failing_code(command):
    run = shell(command)
    assert (run.returncode, run.stderr.count(b"\n")) == (1, 1)
    assert b"could not be written" in run.stderr


@pytest.mark.parametrize("nowhere", ["2>&-", "2>/dev/full"])
def test_an_error_with_nowhere_to_go_keeps_its_code(nowhere):
    run = shell(f"games --export 1 {nowhere}")
    assert (run.returncode, run.stdout) == (2, b"")


@pytest.mark.parametrize("flag", ["--json", "--odds"])
def test_a_reader_that_has_left_is_no_error(flag):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*PROGRAM, "karuba", flag], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (run.returncode, run.stderr) == (0, b"")


@contextmanager
def started(*arguments, **streams):
    """Starts the program. It gets SIGHUP even under nohup, and never outlives a failed test."""
    hear = partial(signal.signal, signal.SIGHUP, signal.SIG_DFL)
    with subprocess.Popen([*PROGRAM, *arguments], preexec_fn=hear, **streams) as program:
        try:
            yield program
        finally:
            program.kill()


def read_until(terminal, text):
    seen, end = b"", time.monotonic() + 60
    while text not in seen and time.monotonic() < end:
        if select.select([terminal], [], [], 1)[0]:
            seen += os.read(terminal, 65536)
    assert text in seen
    return seen


@pytest.mark.parametrize(
    ("how", "arguments", "drawn"),
    [
        ("SIGTERM", ["--n-players", "2", "--setup", OPENING], b"Player"),
        ("SIGHUP", ["karuba"], b"Karuba"),
    ],
)
def test_a_signal_restores_the_terminal(how, arguments, drawn):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    modes = termios.tcgetattr(theirs)
    with started(*arguments, stdin=theirs, stdout=theirs, stderr=theirs) as app:
        read_until(ours, drawn)
        app.send_signal(getattr(signal, how))
        assert b"\x1b[?1000l" in read_until(ours, b"\x1b[?1049l")  # the mouse, and the screen
        assert app.wait(30) == 128 + getattr(signal, how)
    assert termios.tcgetattr(theirs) == modes
    os.close(ours)
    os.close(theirs)


@contextmanager
def on_a_terminal(*arguments, program=PROGRAM, logged=("stderr",)):
    import termios

    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], theirs)
    streams |= dict.fromkeys(logged, subprocess.PIPE)
    with subprocess.Popen([*program, *arguments], **streams) as app:
        try:
            yield app, ours
        finally:
            app.kill()
            os.close(ours)
            os.close(theirs)


@pytest.mark.parametrize("logged", ["stdout", "stderr"])
def test_the_screen_is_drawn_on_whichever_stream_is_the_terminal(logged):
    with on_a_terminal("karuba", logged=[logged]) as (app, terminal):
        read_until(terminal, b"Karuba")
        os.write(terminal, b"\x11")
        read_until(terminal, b"\x1b[?1049l")
        assert app.wait(30) == 0
        assert getattr(app, logged).read() == b""


def test_a_screen_that_crashes_fails():
    code = """import sys; from camel_tui.cli import main; from camel_tui.ui.karuba import Karuba
Karuba.on_mount = lambda _: 1 / 0; sys.exit(main())"""
    with on_a_terminal("karuba", program=[sys.executable, "-c", code]) as (app, terminal):
        read_until(terminal, b"\x1b[?1049l")
        assert b"ZeroDivisionError" in app.communicate(timeout=30)[1]
    assert app.returncode == 1


def test_a_screen_with_no_terminal_to_draw_on_is_refused():
    with on_a_terminal("karuba", logged=["stdout", "stderr"]) as (app, _):
        assert b"needs a terminal" in app.communicate(timeout=30)[1]
    assert app.returncode == 2


def test_a_worker_that_dies_is_one_line_and_a_failing_code(cli, monkeypatch):
    monkeypatch.setattr("camel_tui.lab.thumb_proof.solve", os._exit)
    monkeypatch.setattr("camel_tui.lab.thumb_proof.FRESH", [9])
    monkeypatch.setattr("camel_tui.lab.thumb_proof.PART_ROLLED", [])
    said = "camel-tui: stopped: a worker process was killed, or crashed\n"
    assert cli("thumb", "--verify") == (1, "", said)


@pytest.mark.parametrize(("how", "code"), [("SIGTERM", 143), ("SIGKILL", -9)])
def test_workers_end_with_the_arena(how, code):
    Path("stuck.py").write_text(STUCK_BOT)
    command = "arena", "stuck.py:play", "roller", "--cores", "1"
    with started(*command, stderr=subprocess.PIPE) as arena:
        assert arena.stderr.readline() == b"playing\n"
        arena.send_signal(getattr(signal, how))
        _, said = arena.communicate(timeout=30)  # ends when no worker holds the pipe
    assert arena.returncode == code
    assert b"Traceback" not in said
