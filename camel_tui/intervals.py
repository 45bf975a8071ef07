"""How far a measured share may be from the truth."""

_Z = 1.96


def wilson_interval(share: float, trials: int) -> tuple[float, float]:
    """The 95% interval, which stays honest near 0 and 1."""
    pull = _Z * _Z / trials
    centre = (share + pull / 2) / (1 + pull)
    half = (pull * share * (1 - share) + pull * pull / 4) ** 0.5 / (1 + pull)
    return max(0.0, min(share, centre - half)), min(1.0, max(share, centre + half))
