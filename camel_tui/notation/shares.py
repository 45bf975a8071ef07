"""The one way that a chance is rounded for people."""


def percent(share: float) -> str:
    """0 and 100 are kept for what is certain."""
    if share < 1e-9 or share > 1 - 1e-9:
        return f"{abs(share):.0%}"
    return "<1%" if share < 0.005 else f"{min(share, 0.99):.0%}"
