"""Measuring play with the luck taken out: playouts, rollouts, the arena's skill, checkpoints."""

from pathlib import Path
from random import Random
from statistics import fmean, stdev

import numpy as np
import pytest

from camel_tui.bots.arena import play_from
from camel_tui.bots.strategies import roller
from camel_tui.intervals import mean_interval
from camel_tui.lab import playouts
from camel_tui.lab.checkpoint import resumed
from camel_tui.lab.performance import Result, performances, result_of
from camel_tui.lab.rollouts import Compared, Comparison, Difference, compare, gain
from camel_tui.rules.moves import Bet, Throw
from tests.support import LAST_STRETCH, state

ROLLERS = "arena", "roller", "roller", "--json", "--games"


def test_where_the_model_is_exact_no_luck_is_left():
    """Blue's is the only die left, and any face of it ends the race."""
    setup = "edition:1 1:yellow 2:green 3:white 4:orange 16:blue rolled:yellow,green,white,orange"
    table = state(players="Ann, Bo", setup=setup)
    (rolls,) = playouts.play_out(table.view(), [Throw()], 4, np.random.default_rng(1))
    assert rolls == pytest.approx(np.ones((4, 2)))  # she wins, by her pyramid ticket


def test_a_wrong_model_changes_how_much_playouts_vary_but_not_their_mean(monkeypatch):
    view = state("style Bo casual", "Ann, Bo", LAST_STRETCH).view()
    step, moves = playouts._step, [Bet("red"), Bet("yellow")]
    usual = playouts.play_out(view, moves, 40, np.random.default_rng(1))[..., 0]

    def knowing_nothing(evaluator, *others):
        """Until the race is over, it gives everyone no chance: only final results count."""

        class Blind:
            odds = evaluator.odds

            def __call__(self, tables, shown):
                return evaluator(tables, shown) * (tables["rolls"] == 0)[:, None, None]

        return step(Blind(), *others)

    monkeypatch.setattr(playouts, "_step", knowing_nothing)
    blind = playouts.play_out(view, moves, 160, np.random.default_rng(2))[..., 0]
    assert usual.mean(axis=1) == pytest.approx(blind.mean(axis=1), abs=0.1)
    assert (usual.std(axis=1) < blind.std(axis=1)).all()
    assert usual[0].mean() > usual[1].mean() + 0.1


def test_a_games_gain_is_the_sum_of_its_turns():
    roll, card = Difference("roll", "early", 0.01, 1), Difference("card", "early", 0.03, -3)
    games = [Compared(10, [roll, card]), Compared(10, [])]
    assert gain(games) == gain(games, "early")
    assert (gain(games).differ, gain(games).chance.mean, gain(games).coins.mean) == (0.1, 0.02, -1)
    assert (gain(games, "roll").coins.mean, gain(games, "late").differ) == (0.5, 0)


def test_a_bot_gains_nothing_over_itself_and_a_poor_one_loses(cli, no_workers):
    (same,) = cli("rollouts", "roller", "roller", "--games", 2, "--json").objects
    assert (same["differ"], same["chance_interval"]) == (0, [0, 0])
    command = "rollouts", "roller", "thumb", "--games", 2, "--playouts", 1, "--horizon", 4
    command += "--checkpoint", "kept"
    (worse,) = cli(*command, "--json").objects
    assert worse["coins"] == worse["by_kind"]["bet"]["coins"] < 0
    assert f"{worse['coins']:+.2f} ±" in cli(*command).out
    assert cli("rollouts", "advice@13", "advice").refused("from 1 to 12")


def test_one_seed_gives_one_result_even_if_a_bot_uses_chance():
    comparison = Comparison("roller", "random", playouts=1, horizon=1, seed=1)
    assert compare(comparison, 0) == compare(comparison, 0)


def test_skill_has_the_mean_of_the_win_share_and_varies_less():
    """Two bots that only roll, from the same start, so the dice alone decide."""
    start, bots = state(players="Ann, Bo", setup=LAST_STRETCH), ("roller", "roller")
    results = [result_of(bots, play_from(start, [roller] * 2, Random(n))) for n in range(150)]
    luck = [it.luck[0] for it in results]
    low, high = mean_interval(luck)
    assert low < 0 < high and stdev(luck) > 0.05
    first, second = performances(bots, results)
    assert first.skill == pytest.approx(first.win_share - fmean(luck))
    assert first.skill + second.skill == pytest.approx(1)


def test_skill_is_a_share_and_one_game_says_nothing_of_it():
    first, second = performances("ab", [Result([9, 1], [-0.2, 0.2])])
    assert (first.skill, second.skill, first.skill_interval) == (1, 0, (0, 1))


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (100, 1.984)])
def test_the_interval_of_a_mean_is_students(count, t):
    low, high = mean_interval(samples := [-1.0, 1.0] * (count // 2))
    assert -low == high == pytest.approx(t * stdev(samples) / count**0.5, rel=0.005)


def test_a_checkpoint_spares_the_games_that_were_played_and_survives_a_torn_line():
    asked, path = [], Path("kept")

    def play(numbers):
        asked.append(numbers)
        return ([number] for number in numbers)

    assert list(resumed(path, "run", 3, play)) == [[0], [1], [2]]
    path.write_bytes(path.read_bytes()[:-2])
    assert list(resumed(path, "run", 4, play)) == [[0], [1], [2], [3]]
    assert list(resumed(path, "run", 4, play)) == [[0], [1], [2], [3]]
    assert asked == [[0, 1, 2], [2, 3]]


def test_a_resumed_arena_ends_as_an_unbroken_one_and_no_other_file_is_touched(cli, no_workers):
    cli(*ROLLERS, 1, "--checkpoint", "kept")
    assert cli(*ROLLERS, 3, "--checkpoint", "kept").objects == cli(*ROLLERS, 3).objects
    before = Path("kept").read_bytes()
    assert cli(*ROLLERS, 3, "--checkpoint", "kept", "--seed", 2).refused("not a checkpoint of")
    assert Path("kept").read_bytes() == before
    assert cli(*ROLLERS, 3, "--checkpoint", "nowhere/kept").refused("nowhere")
