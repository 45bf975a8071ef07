import pytest

from camel_tui.analysis import adviser, warm_up
from tests.support import state


@pytest.fixture(scope="session", autouse=True)
def compiled_engine():
    """So that no screen is kept waiting for the first compile."""
    warm_up.start_compiling()
    adviser.advise(state().view(), depth=1)


@pytest.fixture(autouse=True)
def shallow_advice(monkeypatch):
    monkeypatch.setattr(adviser, "LIVE_DEPTH", 1)
