"""Training, and the weights files that it writes."""

import io
import json
from contextlib import nullcontext
from zipfile import ZipFile

import numpy as np
import pytest

from camel_tui.bots.arena import Tournament, play_game
from camel_tui.expert import weights
from camel_tui.expert.model import CHANCE, LEAD, UNCERTAINTY, Evaluator
from camel_tui.expert.network import Network
from camel_tui.expert.observing import table_of
from camel_tui.lab.training import fit, rounds
from camel_tui.lab.training.gradients import race_loss, value_loss
from camel_tui.lab.training.selfplay import play_games
from tests.support import DATA, state


@pytest.fixture(scope="module")
def blank():
    return fit.untrained(np.random.default_rng(0))


def too_unsure(network):
    bias = network.last_bias.copy()
    bias[0, UNCERTAINTY] += 4
    return network._replace(last_bias=bias)


@pytest.mark.parametrize(
    ("which", "alter"), [(0, Network._make), (0, too_unsure), (1, Network._make)]
)
def test_each_gradient_is_the_slope_of_its_loss(which, alter):
    model = weights.shipped_model()
    network, loss = [(alter(model.value), value_loss), (model.race, race_loss)][which]
    examples = play_games(model, seats=3, games=1, seed=1, hindsight=0.9)[which]
    _, gradient = loss(network, examples)
    for layer in Network._fields:
        step = np.sign(slope := getattr(gradient, layer)) * np.float32(1e-4)
        up, down = (network._replace(**{layer: getattr(network, layer) + s}) for s in (step, -step))
        rise = loss(up, examples)[0] - loss(down, examples)[0]
        assert rise / 2 == pytest.approx((slope * step).sum(), rel=0.05, abs=2e-8)


def test_a_tiny_run_learns_what_holds_in_other_games(blank, monkeypatch):
    monkeypatch.setattr(fit, "PASSES", 8)
    taught = fit.fit(blank, [play_games(blank, 2, 40, seed=1, hindsight=0.6)], rate=0.005, seed=1)
    values, races = play_games(blank, 2, 10, seed=2, hindsight=0.6)

    def error(model):
        return ((Evaluator(model).judge(values.features) - values.targets)[:, LEAD] ** 2).mean()

    assert error(taught) < 0.85 * error(blank)
    none, some, best = (
        race_loss(it.race, races)[0] for it in (blank, taught, weights.shipped_model())
    )
    assert some < (none + best) / 2


def test_dead_units_come_back_to_life_and_change_no_forecast(monkeypatch):
    monkeypatch.setattr(fit, "ENOUGH_TO_TELL", 0)
    shipped = weights.shipped_model()
    middle = np.where(np.arange(shipped.value.middle.shape[1]) < 16, -1, shipped.value.middle)
    model = shipped._replace(value=shipped.value._replace(middle=middle))
    lesson = play_games(model, seats=4, games=8, seed=1, hindsight=0.9)
    revived, features = fit.fit(model, [lesson], rate=0, seed=1), lesson[0].features
    before, after = (it.value.layers(features.inputs)[1][:, :16].any(0) for it in (model, revived))
    assert not before.any() and after.sum() > 8
    before, after = (Evaluator(it).judge(features)[:, CHANCE] for it in (model, revived))
    assert abs(after - before).mean() < 1e-4


def test_the_targets_have_the_luck_taken_out():
    """With full hindsight, targets that still had luck in them would all be 0 or 1."""
    values, _ = play_games(weights.shipped_model(), seats=2, games=12, seed=3, hindsight=1)
    assert np.median(abs(values.targets[:12, CHANCE]).min(axis=1)) > 0.01


def test_a_stopped_run_resumes_to_the_same_weights(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(rounds, "process_pool", lambda cores: nullcontext(map))
    plan = rounds.Plan(rounds=2, games=2, seed=7)
    halfway, whole = rounds.train(plan, plan.start(), 1)
    (tmp_path / "w.npz").write_bytes(weights.encode(halfway))
    run = cli("train", "w.npz", "--rounds", 2, "--games", 2, "--seed", 7, "--json")
    assert run.objects == [{"weights": "w.npz", "games": 4}] and "2 of its 4 games" in run.err
    resumed = weights.load(tmp_path / "w.npz")
    assert resumed[1:] == ("camel-tui train FILE --rounds 2 --games 2 --seed 7", 4)
    assert all(map(np.array_equal, resumed.model.value, whole.model.value))


def altered(**changes):
    with np.load(weights.SHIPPED) as file:
        np.savez(data := io.BytesIO(), **dict(file) | changes)
    return data.getvalue()


ABOUT = json.loads(str(np.load(weights.SHIPPED)["about"]))
WITH_A_STRANGE_INPUT = json.loads(json.dumps(ABOUT).replace("poverty", "pluck"))


def with_a_torn_header():
    with ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("about.npy", b"\x93NUMPY\x01\x00\x02\x00{\n")
    return file.getvalue()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "not a weights file"),
        (b"players Ann, Bo", "not a weights file"),
        (weights.SHIPPED.read_bytes()[:5000], "damaged"),
        (weights.SHIPPED.read_bytes().replace(b"\x11", b"\x12"), "damaged"),
        (with_a_torn_header(), "damaged"),
        (altered(about="[]"), "damaged"),
        (altered(about=json.dumps(ABOUT | {"inputs": {}})), "another version"),
        (altered(about=json.dumps(WITH_A_STRANGE_INPUT)), "another version"),
        (altered(**{"value.middle": np.zeros((3, 3))}), "another version"),
        (altered(**{"race.last_bias": np.full((1, 16), np.nan)}), "not sensible numbers"),
        (altered(padding=np.zeros(1 << 18)), "too large"),
        (None, "no such file"),
    ],
    ids=range(12),
)
def test_a_bad_weights_file_is_refused(cli, tmp_path, data, why):
    if data is not None:
        (tmp_path / "w.npz").write_bytes(data)
    assert cli("arena", "expert@w.npz", "roller").refused(why)


def test_weights_that_know_nothing_of_styles_still_play():
    """The sample is all that `train --rounds 1 --games 2` made, when there were no styles."""
    bot = f"expert@{DATA / 'weights_without_styles.npz'}"
    assert play_game(Tournament((bot, "roller"), 1), 0)[-1].after.settled
    evaluator = Evaluator(weights.load(DATA / "weights_without_styles.npz").model)
    for style in ("casual", "expert"):
        table = table_of(state(f"bb;r2;style Bo {style}").view())
        assert evaluator(table, np.array([0]))[0, CHANCE, 0] == pytest.approx(0.3778035, abs=1e-6)


def test_a_run_can_start_from_weights_and_keeps_their_race_network(monkeypatch):
    monkeypatch.setattr(rounds, "process_pool", lambda cores: nullcontext(map))
    plan = rounds.Plan(rounds=1, games=1, seed=7, source=weights.SHIPPED)
    (tuned,), shipped = rounds.train(plan, plan.start(), 1), weights.shipped_model()
    assert all(map(np.array_equal, tuned.model.race, shipped.race))
    assert 0 < abs(tuned.model.value.middle - shipped.value.middle).max() < 0.01


def test_other_weights_play_otherwise(blank, tmp_path):
    (tmp_path / "blank.npz").write_bytes(weights.encode(weights.Weights(blank, "", 0)))
    shipped, other = (
        [step.entry for step in play_game(Tournament((name, "roller"), 1), 0)]
        for name in (f"expert@{weights.SHIPPED}", f"expert@{tmp_path / 'blank.npz'}")
    )
    assert (
        other != shipped == [it.entry for it in play_game(Tournament(("expert", "roller"), 1), 0)]
    )
