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
import numba

from camel_tui import compiling
from camel_tui.engine.jit import helper, kernel

FACTOR = 2

@helper
def twice(number):
    return FACTOR * number

@kernel
def wrapped_around(number):
    return twice(number) + twice(number=1)

compiling.listeners.append(lambda progress: progress and print("compiling"))
print(wrapped_around(1 << 62))
assert not numba.config.CACHE_LOCATOR_CLASSES
"""
ANSWER = str(2 - 2**63)


def run_a_kernel(folder, cache, source=KERNEL, **settings):
    folder.mkdir(exist_ok=True)
    (folder / "script.py").write_text(source)
    environment = os.environ | {"NUMBA_CACHE_DIR": str(cache)} | settings
    command = [sys.executable, folder / "script.py"]
    return subprocess.check_output(command, env=environment, text=True).split()


def snapshot(cache):
    return {file: file.stat().st_mtime_ns for file in cache.rglob("*.nb?")}


def test_installs_share_a_kernel_until_its_code_changes_or_it_goes_unused(tmp_path):
    unused, recent, foreign = (tmp_path / f"{it * 12}-cpython-311-numba-0.1" for it in "abx")
    for folder in (unused, recent, foreign):
        folder.mkdir()
    for folder in (unused, foreign):
        os.utime(folder, (0, 0))
    assert run_a_kernel(tmp_path / "one", tmp_path, NUMBA_DISABLE_JIT="1") == ["compiling", ANSWER]
    assert [folder.exists() for folder in (unused, recent, foreign)] == [False, True, True]
    written = snapshot(tmp_path)
    assert run_a_kernel(tmp_path / "other", tmp_path, f"# A comment\n{KERNEL}") == [ANSWER]
    assert snapshot(tmp_path) == written != {}
    changed = KERNEL.replace("FACTOR = 2", "FACTOR = 4")
    assert run_a_kernel(tmp_path / "one", tmp_path, changed) == ["compiling", "4"]


def test_a_damaged_cache_is_rebuilt(tmp_path):
    run_a_kernel(tmp_path, tmp_path)
    for pattern in ("*.nbc", "*.nbi"):
        (file,) = tmp_path.rglob(pattern)
        damaged = bytearray(file.read_bytes())
        damaged[len(damaged) // 4] ^= 0xFF
        file.write_bytes(damaged)
        assert run_a_kernel(tmp_path, tmp_path) == ["compiling", ANSWER]
    assert run_a_kernel(tmp_path, tmp_path) == [ANSWER]


READ_ONLY = """
import os, sys

def refuse_to_write(event, arguments):
    opens_to_write = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    writes = opens_to_write or event in ("os.mkdir", "os.remove", "os.rename", "os.utime")
    if writes and str(arguments[0]).startswith(os.environ["NUMBA_CACHE_DIR"]):
        raise PermissionError

sys.addaudithook(refuse_to_write)
"""
"""Makes the cache read-only in code, since file permissions stop neither root nor Windows."""


def test_a_read_only_cache_is_used_if_sound_and_else_done_without(tmp_path):
    cache, read_only = tmp_path / "cache", READ_ONLY + KERNEL
    assert run_a_kernel(tmp_path, cache, read_only) == ["compiling", ANSWER]
    assert not cache.exists()
    run_a_kernel(tmp_path, cache)
    assert run_a_kernel(tmp_path, cache, read_only) == [ANSWER]
    (file,) = cache.rglob("*.nbc")
    file.write_bytes(b"")
    assert run_a_kernel(tmp_path, cache, read_only) == ["compiling", ANSWER]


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
    """If they missed a kernel, every start would look like the first."""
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
