"""Makes the expert's weights: rounds of self-play, each followed by a fit to the recent games."""

import functools
from collections import deque
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from camel_tui.advice.features import Features, extract
from camel_tui.advice.model import Model, Network, Tensor, centred, softmax, standings
from camel_tui.bots.pool import process_pool
from camel_tui.bots.selfplay import RACES, Examples, joined, play_game
from camel_tui.engine import Floats
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state

GAINS_LAYERS = [96, 48]
CHANCES_LAYERS = [32, 16]
ROUNDS_REMEMBERED = 20
STEPS_PER_ROUND = 1500
STATES_PER_STEP = 192
WEIGHT_DECAY = 0.02


def train(
    rounds: int,
    games: int,
    seed: int,
    cores: int | None,
    model: Model | None = None,
    on_game: Callable[[], None] = lambda: None,
) -> Iterator[Model]:
    """The model after each round, from `model` or from random weights."""
    rng = np.random.default_rng(seed)
    model = model or _untrained(rng)
    memory: deque[list[Examples]] = deque(maxlen=ROUNDS_REMEMBERED)
    with process_pool(cores) as spread:
        for round_ in range(rounds):
            seeds = rng.integers(1 << 60, size=games).tolist()
            memory.append([])
            for examples in spread(functools.partial(play_game, model), seeds):
                memory[-1].append(examples)
                on_game()
            # The first rounds were played blind, so they are forgotten early.
            recent = [game for played in list(memory)[-(round_ // 2 + 1) :] for game in played]
            model = fit(model, recent, 2e-3 / (1 + round_ / 6), STEPS_PER_ROUND, rng)
            yield model


def fit(
    model: Model, games: list[Examples], rate: float, steps: int, rng: np.random.Generator
) -> Model:
    """Least squares on the coins yet to gain, and cross-entropy on who wins."""
    sizes = sorted({game.wins.shape[1] for game in games})
    tables = [joined([game for game in games if game.wins.shape[1] == size]) for size in sizes]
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
        slope = (errors.reshape(-1, 1) / errors.size).astype(np.float32)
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
    sample = extract([new_state("AB", throw_start(Edition.SECOND, Random(0)))], RACES, None)
    return Model(
        Network.random([sample.prospects.shape[2], *GAINS_LAYERS], rng),
        Network.random([standings(sample.worth, sample).shape[2], *CHANCES_LAYERS], rng),
    )
