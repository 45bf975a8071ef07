"""The first start, when other processes compile the expert."""

import threading
from types import SimpleNamespace

from camel_tui.analysis import warm_up
from camel_tui.ui.jobs import game as jobs
from tests.support import state


def test_the_odds_come_first_and_the_ranking_waits_for_the_compilers(monkeypatch):
    started, process = [], SimpleNamespace(poll=lambda: None)
    monkeypatch.setattr(jobs, "_warm", threading.Event())
    monkeypatch.setattr(warm_up, "is_compiled", lambda: False)
    monkeypatch.setattr(warm_up, "start_compiling", warm_up.start_compiling.__wrapped__)
    monkeypatch.setattr(warm_up, "_compiler", lambda kernels: started.append(kernels) or process)
    results = jobs.analyse(state().view())

    next(it for it in results if it.waiting == jobs.COMPILING)
    assert started == ["first"]
    next(it for it in results if it.advice and it.advice.race)
    assert "late" in started
    assert not any(next(results).advice.depth for _ in range(5))
    process.poll = lambda: 0
    assert not next(it for it in results if it.advice.depth).waiting
