import gc
import io
import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from typing import NamedTuple

import ifaddr
import pytest
from hypothesis import HealthCheck, settings

from camel_tui.cli import main
from camel_tui.web import address

# The tests fill the cores by themselves, and make many objects but few cycles.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
gc.set_threshold(20_000)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The screens' tests are the longest, so they go first, and the workers finish together."""
    items.sort(key=lambda item: item.path.parent.name != "ui")


def pytest_collection_finish():
    gc.freeze()  # the collector need not scan the imported modules


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real saves and settings."""
    monkeypatch.setenv("CAMEL_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No test may open a game to the real network."""
    monkeypatch.setattr(ifaddr, "get_adapters", list)
    monkeypatch.setattr(address, "local_ips", lambda: ["127.0.0.1"])
    monkeypatch.setattr(address, "USUAL_PORT", 0)


@pytest.fixture
def quick_judge(monkeypatch):
    """For tests that need verdicts, but not deep ones."""
    monkeypatch.setattr("camel_tui.analysis.judge.SETTLED_DEPTH", 2)


@pytest.fixture
def no_workers(monkeypatch):
    """Runs pooled work in this process, which has loaded the engine already."""
    for module in ("camel_tui.bots.arena", "camel_tui.cli.rollouts", "camel_tui.cli.thumb"):
        monkeypatch.setattr(f"{module}.process_pool", lambda cores: nullcontext(map))


@pytest.fixture
def reviews_here(monkeypatch, quick_judge):
    """Reviews saved games in this process too, with the quick judge."""
    monkeypatch.setattr("camel_tui.archive.lessons.workers", lambda *_, **__: ThreadPoolExecutor(1))


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]

    def refused(self, cause):
        return self.code == 2 and self.err.count("\n") == 1 and cause in self.err


@pytest.fixture
def cli(capsys, monkeypatch):
    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        return Run(main([str(argument) for argument in arguments]), *capsys.readouterr())

    return run
