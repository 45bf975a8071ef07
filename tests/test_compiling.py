"""The cache of kernels, and the first compile."""

import io
import os
import queue
import subprocess
import sys

from camel_tui import compiling
from camel_tui.cli.output import show_compiling
from camel_tui.parallel import process_pool

KERNEL = """
from camel_tui import compiling
from camel_tui.engine.jit import helper, kernel

@helper
def twice(number):
    return 2 * number

@kernel
def wrapped_around(number):
    return twice(number) + twice(number=1)

compiling.listeners.append(lambda progress: progress and print("compiling"))
print(wrapped_around(1 << 62))
"""
ANSWER = str(2 - 2**63)


def run_a_kernel(folder, cache, **settings):
    (folder / "script.py").write_text(KERNEL)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)} | settings
    command = [sys.executable, folder / "script.py"]
    return subprocess.check_output(command, env=environment, text=True).split()


def test_a_cache_is_used_rebuilt_if_damaged_and_removed_if_stale(tmp_path):
    unused, recent, foreign = (tmp_path / f"{it * 12}-cpython-311-numba-0.1" for it in "abx")
    for folder in (unused, recent, foreign):
        folder.mkdir()
    for folder in (unused, foreign):
        os.utime(folder, (0, 0))
    assert run_a_kernel(tmp_path, tmp_path, NUMBA_DISABLE_JIT="1") == ["compiling", ANSWER]
    assert [folder.exists() for folder in (unused, recent, foreign)] == [False, True, True]
    (file,) = tmp_path.rglob("*.kernel")
    file.write_bytes(file.read_bytes()[:-100])
    assert run_a_kernel(tmp_path, tmp_path) == ["compiling", ANSWER]
    assert run_a_kernel(tmp_path, tmp_path) == [ANSWER]


def test_an_unwritable_cache_is_done_without(tmp_path):
    (tmp_path / "file").touch()
    assert run_a_kernel(tmp_path, tmp_path / "file" / "cache") == ["compiling", ANSWER]


ERRANDS = """
from camel_tui.analysis import warm_up
from camel_tui.engine import jit

load, unused = jit._load, set(jit._kernels)
jit._load = lambda function, types: unused.remove(function) or load(function, types)
for errand in warm_up.ERRANDS.values():
    errand()
print(*(function.__name__ for function in unused), end="")
"""


def test_the_errands_reach_every_kernel():
    """One that they miss would have every start look like the first."""
    assert subprocess.check_output([sys.executable, "-c", ERRANDS], text=True) == ""


class Terminal(io.StringIO):
    def isatty(self):
        return True


def test_only_a_terminal_is_told_of_the_compile(monkeypatch):
    monkeypatch.delitem(sys.modules, "textual", raising=False)
    monkeypatch.setenv("TERM", "xterm")
    for stream in (io.StringIO(), Terminal()):
        monkeypatch.setattr(sys, "stderr", stream)
        show_compiling(compiling.Progress(3, 12))
        show_compiling(None)
        assert ("Compiling the engine" in stream.getvalue()) == stream.isatty()
    assert "3/12" in stream.getvalue()


def test_what_a_worker_compiles_is_heard_of(monkeypatch):
    heard = queue.SimpleQueue()
    monkeypatch.setattr(compiling, "listeners", [heard.put])
    with process_pool(1) as spread:
        list(spread(compiling.report, [compiling.Progress(1, 2)]))
    assert next(filter(None, iter(lambda: heard.get(timeout=30), 0))) == (1, 2)
