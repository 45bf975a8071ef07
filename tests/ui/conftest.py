import pytest

from camel_tui.analysis import adviser, judge, warm_up
from camel_tui.engine import rough_race_odds
from camel_tui.engine.odds import MARGIN
from camel_tui.ui.jobs import worker
from tests.support import state


@pytest.fixture(scope="session", autouse=True)
def compiled_engine():
    """Compiles the engine up front, so that no screen has to wait for it."""
    warm_up.start_compiling()
    adviser.advise(state().view(), depth=1)


@pytest.fixture(autouse=True)
def shallow_advice(monkeypatch):
    """The screens need every stage of the advice, but none of its precision."""
    monkeypatch.setattr(judge, "SETTLED_DEPTH", 1)
    monkeypatch.setattr(adviser, "RACES_FOR_SCRIPTS", adviser.RACES_AT_FIRST)
    monkeypatch.setattr(adviser, "refine_race_odds", _rough_race_odds)


@pytest.fixture(autouse=True)
def no_idle_time(monkeypatch):
    monkeypatch.setattr(worker, "QUIET", 3600)


def _rough_race_odds(position, cores):
    yield rough_race_odds(position, adviser.RACES_AT_FIRST)._replace(margin=MARGIN)
