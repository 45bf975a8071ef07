import io
import json
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from camel_tui.cli import main

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=60, database=None,
    suppress_health_check=list(HealthCheck),
)  # fmt: skip
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real saves and settings."""
    monkeypatch.setenv("CAMEL_TUI_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "home"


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
