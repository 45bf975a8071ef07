"""How far a measured share or mean may be from the truth."""

import math
from collections.abc import Sequence
from statistics import fmean, stdev

_Z = 1.96


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The 95% interval of a share. Wilson's formula stays accurate near 0 and 1."""
    pull = _Z * _Z / trials
    centre = (share + pull / 2) / (1 + pull)
    half = (pull * share * (1 - share) + pull * pull / 4) ** 0.5 / (1 + pull)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))


def mean_interval(samples: Sequence[float]) -> tuple[float, float]:
    """The 95% interval of their mean. One sample says nothing of how much they vary."""
    if len(samples) < 2:
        return -math.inf, math.inf
    half = _students_t(len(samples) - 1) * stdev(samples) / len(samples) ** 0.5
    return fmean(samples) - half, fmean(samples) + half


def _students_t(freedom: int) -> float:
    """Student's t for a 95% interval. From 5 degrees of freedom on, it is within 0.5%."""
    return (12.71, 4.3, 3.18, 2.78)[freedom - 1] if freedom < 5 else _Z + 2.37 / (freedom - 1.1)
