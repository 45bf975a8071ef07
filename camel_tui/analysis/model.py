"""The value model: from a state's features to each player's chance to win.

One small network says how many coins each player has yet to gain, beyond the exact worth of what
they hold. A second turns the resulting leads, and their risk, into chances. Both look at one seat
at a time, so the same weights serve 2 to 8 players.
"""

import functools
import itertools
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.analysis.features import Features
from camel_tui.engine import Floats

WEIGHTS = Path(__file__).with_name("weights.npz")

_FUTURE_VARIANCES = (0.5, 6.0, 25.0, 90.0)  # in coins squared, from the last turn to the first

Tensor = NDArray[np.float32]


class Network(NamedTuple):
    """Dense layers with a smooth ramp between them, and one output."""

    parameters: list[Tensor]  # weights, biases, weights, biases, ...

    @staticmethod
    def random(sizes: list[int], rng: np.random.Generator) -> "Network":
        parameters = []
        for inputs, outputs in itertools.pairwise([*sizes, 1]):
            scale = inputs**-0.5 if outputs > 1 else 0.01
            parameters += [rng.normal(0, scale, (inputs, outputs)), np.zeros(outputs)]
        return Network([parameter.astype(np.float32) for parameter in parameters])

    def layers(self, inputs: Floats | Tensor) -> list[Tensor]:
        """The values of every layer, a row for each seat of each state."""
        layers = [inputs.reshape(-1, inputs.shape[-1]).astype(np.float32, copy=False)]
        for weights, biases in zip(self.parameters[::2], self.parameters[1::2], strict=True):
            sums = layers[-1] @ weights + biases
            layers.append(sums if len(biases) == 1 else (sums + np.sqrt(sums * sums + 0.25)) / 2)
        return layers

    def __call__(self, inputs: Floats) -> Floats:
        return self.layers(inputs)[-1].reshape(inputs.shape[:-1]).astype(float)


class Forecast(NamedTuple):
    """By [state, seat]."""

    coins: Floats  # at the end of the game, give or take the same amount for every seat
    wins: Floats


class Model(NamedTuple):
    gains: Network
    chances: Network

    def forecast(self, features: Features) -> Forecast:
        coins = features.worth + centred(self.gains(features.prospects)) * features.racing
        return Forecast(coins, self.wins(coins, features))

    def wins(self, coins: Floats, features: Features) -> Floats:
        return softmax(self.chances(standings(coins, features)))

    def save(self, path: Path) -> None:
        with path.open("wb") as file:
            np.savez_compressed(file, *self.gains.parameters, *self.chances.parameters)

    @staticmethod
    def load(path: Path) -> "Model":
        with np.load(path) as file:
            arrays = [file[name] for name in file.files]
        half = len(arrays) // 2
        return Model(Network(arrays[:half]), Network(arrays[half:]))


@functools.cache
def shipped_model() -> Model:
    return Model.load(WEIGHTS)


def standings(coins: Floats, features: Features) -> Floats:
    """The second network's inputs: for several amounts of play still to come, the log of a rough
    chance to beat every rival, and the stage of the game that says which to trust."""
    leads = coins[:, :, None] - coins[:, None, :]
    rivals = 1 - np.eye(coins.shape[1])
    columns = [np.tanh(centred(coins) / 10), np.sqrt((features.spread * rivals).mean(axis=2)) / 6]
    for variance in _FUTURE_VARIANCES:
        # With a slope of 1.7, the logistic curve is close to the normal distribution's.
        behind = np.minimum(-1.7 * leads / np.sqrt(features.spread + variance), 60)
        surprise = np.einsum("bsr,sr->bs", np.log1p(np.exp(behind)), rivals)
        columns += [np.log1p(surprise), softmax(-surprise)]
    stage = np.repeat(features.stage, coins.shape[1], axis=1)
    return np.concatenate([np.stack(columns, axis=2), stage], axis=2)


def centred(values: Floats) -> Floats:
    result: Floats = values - values.mean(axis=1, keepdims=True)
    return result


def softmax(scores: Floats) -> Floats:
    weights = np.exp(scores - scores.max(axis=1, keepdims=True))
    shares: Floats = weights / weights.sum(axis=1, keepdims=True)
    return shares
