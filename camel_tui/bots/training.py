"""Makes the expert's weights: rounds of self-play, each followed by a fit to the recent games."""

import functools
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np

from camel_tui.analysis.features import Features, extract
from camel_tui.analysis.model import Model, Network, Tensor, centred, softmax, standings
from camel_tui.bots.selfplay import Trace, play_game
from camel_tui.engine import Floats
from camel_tui.parallel import process_pool
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state

GAINS_LAYERS = [80, 40]
CHANCES_LAYERS = [32, 16]
FITS_PER_ROUND = 3
TRACES_PER_FIT = 2400
STEPS_PER_FIT = 900
STATES_PER_STEP = 128
WEIGHT_DECAY = 0.05


class Examples(NamedTuple):
    features: Features
    coins: Floats
    wins: Floats


def train(rounds: int, games: int, seed: int, cores: int | None) -> Iterator[Model]:
    """The model after each round, starting from random weights."""
    rng = np.random.default_rng(abs(seed))
    model, traces = _untrained(rng), list[Trace]()
    with process_pool(cores) as spread:
        for round_ in range(rounds):
            game = functools.partial(play_game, model, stand_in=None if round_ else "steady")
            for views in spread(game, rng.integers(1 << 60, size=games).tolist()):
                traces += views
            # The first rounds were played badly, so they are forgotten once there is enough else.
            model = improve(model, traces[max(0, len(traces) - TRACES_PER_FIT) // 3 :], round_, rng)
            yield model


def improve(model: Model, traces: list[Trace], round_: int, rng: np.random.Generator) -> Model:
    """The better the model is, the more its own forecasts count, and the smaller the steps."""
    trust, rate = min(0.2, 0.06 + 0.03 * round_), 2e-3 / (1 + round_ / 4)
    for _ in range(FITS_PER_ROUND):
        chosen = rng.permutation(len(traces))[:TRACES_PER_FIT]
        model = _fit(model, [_examples(model, traces[i], trust) for i in chosen], rate, rng)
    return model


def _examples(model: Model, trace: Trace, trust: float) -> Examples:
    """TD(λ) targets, with λ = 1 − `trust`."""
    forecasts = np.stack(model.forecast(trace.features), axis=1)
    targets = np.empty_like(forecasts)
    targets[-1] = trace.result
    for move in reversed(range(len(trace.noise))):
        ahead = (1 - trust) * targets[move + 1] + trust * forecasts[move + 1]
        targets[move] = ahead - trace.noise[move]
    return Examples(trace.features, targets[:, 0], targets[:, 1])


def _joined(games: list[Examples]) -> Examples:
    features, coins, wins = zip(*games, strict=True)
    columns = map(np.concatenate, zip(*features, strict=True))
    return Examples(Features(*columns), np.concatenate(coins), np.concatenate(wins))


def _fit(model: Model, games: list[Examples], rate: float, rng: np.random.Generator) -> Model:
    """Least squares on the coins yet to gain, and cross-entropy on who wins."""
    sizes, steps = sorted({game.wins.shape[1] for game in games}), STEPS_PER_FIT
    tables = [_joined([game for game in games if game.wins.shape[1] == size]) for size in sizes]
    shares = np.array([len(table.wins) for table in tables])
    gains, chances = _Adam(model.gains), _Adam(model.chances)
    for step, index in enumerate(rng.choice(len(tables), steps, p=shares / shares.sum())):
        table = tables[index]
        rows = rng.integers(len(table.wins), size=STATES_PER_STEP)
        features = Features(*(column[rows] for column in table.features))
        pace = rate * min(step / 50, 1 - step / steps)
        coins = features.worth + centred(gains.predict(features.prospects)) * features.racing
        gains.learn(centred(coins - table.coins[rows]) * features.racing, pace)
        wins = softmax(chances.predict(standings(coins, features)))
        chances.learn(wins - table.wins[rows], pace)
    return Model(gains.network, chances.network)


class _Adam:
    """Improves a copy of a network by backpropagation, with the AdamW rule."""

    def __init__(self, network: Network) -> None:
        self.network = Network([parameter.copy() for parameter in network.parameters])
        self._momenta = [np.zeros_like(parameter) for parameter in network.parameters]
        self._powers = [np.zeros_like(parameter) for parameter in network.parameters]
        self._layers: list[Tensor] = []

    def predict(self, inputs: Floats) -> Floats:
        self._layers = self.network.layers(inputs)
        return self._layers[-1].reshape(inputs.shape[:-1]).astype(float)

    def learn(self, errors: Floats, pace: float) -> None:
        """`errors` is the loss's gradient by the outputs of the latest `predict`."""
        slope: np.ndarray = (errors.reshape(-1, 1) / errors.size).astype(np.float32)
        gradients: list[Tensor] = []
        for depth in reversed(range(len(self._layers) - 1)):
            below = self._layers[depth]
            gradients[:0] = [below.T @ slope, slope.sum(axis=0)]
            if depth:
                squares = below * below  # the ramp's slope, from its value
                slope = slope @ self.network.parameters[2 * depth].T * squares / (squares + 1 / 16)
        state = zip(self.network.parameters, gradients, self._momenta, self._powers, strict=True)
        for parameter, gradient, momentum, power in state:
            momentum += 0.1 * (gradient - momentum)
            power += 0.01 * (gradient * gradient - power)
            parameter -= pace * (momentum / (np.sqrt(power) + 1e-8) + WEIGHT_DECAY * parameter)


def _untrained(rng: np.random.Generator) -> Model:
    sample = extract(
        [new_state("AB", throw_start(Edition.SECOND, Random(0))).view()], np.zeros((2, 2))
    )
    return Model(
        Network.random([sample.prospects.shape[2], *GAINS_LAYERS], rng),
        Network.random([standings(sample.worth, sample).shape[2], *CHANCES_LAYERS], rng),
    )
