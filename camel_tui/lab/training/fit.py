"""Fits the model to one round's examples, in small batches, by the Adam rule."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import numpy as np

from camel_tui.engine.leg import Integers
from camel_tui.expert.model import Model
from camel_tui.expert.network import Inputs, Network
from camel_tui.expert.weights import shapes
from camel_tui.lab.training.gradients import race_loss, value_loss
from camel_tui.lab.training.selfplay import RaceExamples, ValueExamples

Examples = TypeVar("Examples", ValueExamples, RaceExamples)

PASSES = 2
BATCH = 192
WARM_UP = 30  # steps
WEIGHT_DECAY = 0.01
DEAD = 0.001  # a unit that is active for a smaller share of the examples counts as dead
ENOUGH_TO_TELL = 30_000  # with fewer examples, a unit for rare tables would seem dead


def untrained(rng: np.random.Generator) -> Model:
    networks = []
    for name in Model._fields:
        layers = [
            rng.normal(0, rows**-0.5 * (rows > 1), (rows, width)) for rows, width in shapes(name)
        ]
        network = Network(*(layer.astype(np.float32) for layer in layers))
        networks.append(network._replace(last=network.last / np.float32(20)))
    return Model(*networks)


def fit(
    model: Model, lessons: Sequence[tuple[ValueExamples, RaceExamples]], rate: float, seed: int
) -> Model:
    rng = np.random.default_rng(seed)
    values, races = zip(*lessons, strict=True)
    value = model.value
    if sum(len(it.targets) for it in values) >= ENOUGH_TO_TELL:
        value = _revived(value, [it.features.inputs for it in values], rng)
    return Model(
        _descend(model.race, race_loss, races, rate, rng),
        _descend(value, value_loss, values, rate, rng),
    )


def _revived(network: Network, groups: list[Inputs], rng: np.random.Generator) -> Network:
    """Gives each dead unit new input weights and zero output weights. Long runs leave many."""
    network = Network(*(layer.copy() for layer in network))
    samples = [_take(it, rng.integers(len(it.own), size=BATCH)) for it in groups]
    sides = ([network.shared, network.own], network.middle), ([network.middle], network.last)
    for depth, (before, after) in enumerate(sides):
        values = np.concatenate([network.layers(it)[depth] for it in samples])
        dead = (values > 0).mean(axis=0) < DEAD
        for layer in before:
            layer[:, dead] = rng.normal(0, len(layer) ** -0.5 / 2, (len(layer), dead.sum()))
        after[dead] = 0
    return network


def _descend(
    network: Network,
    loss: Callable[[Network, Examples], tuple[float, Network]],
    groups: Sequence[Examples],
    rate: float,
    rng: np.random.Generator,
) -> Network:
    """Trains one network. The learning rate falls to zero, so the weights settle each round."""
    network = Network(*(layer.copy() for layer in network))
    momenta, powers = ([np.zeros_like(layer) for layer in network] for _ in range(2))
    batches = [
        (group, rows)
        for group in groups
        for _ in range(PASSES)
        for rows in np.array_split(rng.permutation(len(group[1])), -(-len(group[1]) // BATCH))
    ]
    for step, index in enumerate(rng.permutation(len(batches)).tolist(), start=1):
        _, gradient = loss(network, _take(*batches[index]))
        pace = rate * min(step / WARM_UP, 1) * (1 - (step - 1) / len(batches))
        unbiased = pace * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
        for layer, slope, momentum, power in zip(network, gradient, momenta, powers, strict=True):
            momentum += 0.1 * (slope - momentum)
            power += 0.01 * (slope * slope + 1e-16 - power)
            layer -= unbiased * momentum / np.sqrt(power) + pace * WEIGHT_DECAY * layer
    return network


def _take(examples: Any, rows: Integers) -> Any:
    """The same nest of named tuples, with only these rows of each array."""
    if isinstance(examples, np.ndarray):
        return examples.take(rows, axis=0)
    return type(examples)(*(_take(part, rows) for part in examples))
