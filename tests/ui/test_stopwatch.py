"""The dashboard's part of `camel-tui bench`, on a game of a few moves."""

import os

import pytest

from camel_tui.lab import bench, stopwatch
from camel_tui.notation.positions import parse_position

SHORT_RACE = "1:r,b,y,g 7:k 8:w 16:p"


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_every_figure_is_taken_and_no_save_is_left(cli, monkeypatch, home):
    monkeypatch.setattr(bench, "seconds_each", lambda job: 1.0)
    monkeypatch.setattr(stopwatch, "LAUNCHES", 1)
    monkeypatch.setattr(stopwatch, "throw_start", lambda *_: parse_position(SHORT_RACE))
    timings = cli("bench", "--json").objects[0]["dashboard"]
    seconds, (megabytes,) = timings["seconds"], timings["megabytes"]
    assert list(seconds) == list(stopwatch.MEANINGS)
    assert 0 < seconds["typed_ev"] <= seconds["typed_ranking"]
    assert 0 < seconds["burst_ev"] <= seconds["burst_ranking"]
    assert 0 < seconds["key"] <= seconds["slowest_key"]
    assert megabytes > 20 and not home.exists()
