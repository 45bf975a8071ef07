"""Arithmetic that gives the same result on every machine."""

from typing import TypeVar

import numpy as np

from camel_tui.engine.jit import helper
from camel_tui.engine.leg import Floats

Numbers = TypeVar("Numbers", float, Floats)


@helper
def near_exp(x: Numbers) -> Numbers:
    """Close to `exp`, but made of operations that every machine rounds alike. It grows more slowly
    for large `x`, so it does not overflow."""
    x = x / 16
    power: Numbers = x + np.sqrt(1 + x * x)
    for _ in range(4):
        power *= power
    return power


def log_slope(x: Floats) -> Floats:
    """The derivative of `log(near_exp(x))`."""
    return 1 / np.sqrt(1 + x * x / 256)


def total(values: Floats) -> Floats:
    """The sum along the last axis, which is kept. Short sums are quicker this way, and their order
    is fixed."""
    sums = values[..., :1].copy()
    for index in range(1, values.shape[-1]):
        sums += values[..., index : index + 1]
    return sums
