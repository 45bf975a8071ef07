"""The loss functions of the two networks, and their gradients."""

import numpy as np

from camel_tui.engine.dense import Tensor
from camel_tui.engine.leg import Floats
from camel_tui.engine.portable import log_slope, total
from camel_tui.expert.boards import shares_later
from camel_tui.expert.model import (
    CHANCE,
    COINS_PER_UNIT,
    CORRECTION,
    GAIN,
    LEAD,
    SLOPE,
    UNCERTAINTY,
    duels,
    leads,
)
from camel_tui.expert.network import Inputs, Network
from camel_tui.lab.training.selfplay import RaceExamples, ValueExamples

LEAD_WEIGHT = 0.01  # the weight of a squared coin, beside the cross-entropy of who wins
# These penalties keep two outputs small, so that the chances agree with the coins. With a huge
# uncertainty, a trailing player's chance would not depend on the coins that a move brings.
CORRECTION_WEIGHT, UNCERTAINTY_WEIGHT = 0.01, 0.02
FREE_UNCERTAINTY = 2.3


def value_loss(network: Network, examples: ValueExamples) -> tuple[float, Network]:
    """The mean loss, and its gradient."""
    features, targets = examples
    layers = network.layers(features.inputs)
    outputs = layers[-1].reshape(*features.worth.shape, -1)[:, :, :3].astype(float)
    standing = duels(features, outputs)
    forecasts = standing.forecasts
    errors = forecasts - targets
    loss = LEAD_WEIGHT / 2 * errors[:, LEAD] ** 2 - targets[:, CHANCE] * np.log(
        forecasts[:, CHANCE]
    )
    loss += CORRECTION_WEIGHT / 2 * outputs[:, :, CORRECTION] ** 2
    excess = np.maximum(0, outputs[:, :, UNCERTAINTY] - FREE_UNCERTAINTY)
    loss += UNCERTAINTY_WEIGHT / 2 * excess**2

    # Back through `duels`. A seat's duel with itself has no slope.
    by_margin = errors[:, CHANCE, :, None] * (1 - standing.ahead) * log_slope(standing.margin)
    by_lead = by_margin * SLOPE / np.sqrt(standing.variance)
    by_variance = -by_margin * standing.margin / (2 * standing.variance)
    by_coins = by_lead.sum(axis=2) - by_lead.sum(axis=1) + LEAD_WEIGHT * leads(errors[:, LEAD])
    by_uncertainty = by_variance.sum(axis=2) + by_variance.sum(axis=1)
    slopes = log_slope(outputs)
    slopes[:, :, GAIN] = COINS_PER_UNIT * by_coins
    slopes[:, :, UNCERTAINTY] *= by_uncertainty * standing.uncertainty
    slopes[:, :, UNCERTAINTY] += UNCERTAINTY_WEIGHT * excess
    slopes[:, :, CORRECTION] *= errors[:, CHANCE]
    slopes[:, :, CORRECTION] += CORRECTION_WEIGHT * outputs[:, :, CORRECTION]
    return loss.sum() / len(loss), _backpropagate(network, features.inputs, layers, slopes)


def race_loss(network: Network, examples: RaceExamples) -> tuple[float, Network]:
    """The mean cross-entropy over the races that outlast the leg, and its gradient."""
    inputs, later = examples
    layers = network.layers(inputs)
    outputs = layers[-1].reshape(*inputs.own.shape[:2], -1)[:, :, :2].astype(float)
    shares = shares_later(outputs)
    slopes = (total(later) * shares - later).transpose(0, 2, 1) * log_slope(outputs)
    loss = -(later * np.log(shares)).sum() / len(later)
    return loss, _backpropagate(network, inputs, layers, slopes)


def _backpropagate(
    network: Network, inputs: Inputs, layers: tuple[Tensor, ...], slopes: Floats
) -> Network:
    """`slopes` are by [case, member, output]."""
    (first, second, last), (cases, members, used) = layers, slopes.shape
    by_last = np.zeros_like(last)
    by_last[:, :used] = slopes.reshape(-1, used) / cases
    by_second = by_last @ network.last.T * (second > 0)
    by_first = by_second @ network.middle.T * (first > 0)
    by_common = by_first.reshape(cases, members, -1).sum(axis=1)
    return Network(
        shared=inputs.shared.T @ by_common,
        own=inputs.own.reshape(len(first), -1).T @ by_first,
        first_bias=by_common.sum(axis=0, keepdims=True),
        middle=first.T @ by_second,
        middle_bias=by_second.sum(axis=0, keepdims=True),
        last=second.T @ by_last,
        last_bias=by_last.sum(axis=0, keepdims=True),
    )
