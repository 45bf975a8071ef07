"""Figures and lists, as they stand in a sentence."""

from collections.abc import Sequence


def percent(share: float) -> str:
    """The one way that a chance is rounded for people. 0 and 100 are kept for what is certain."""
    if share < 1e-9 or share > 1 - 1e-9:
        return f"{abs(share):.0%}"
    return "<1%" if share < 0.005 else f"{min(share, 0.99):.0%}"


def counted(count: int, noun: str) -> str:
    """'1 coin', '2 coins'."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Sequence[str]) -> str:
    """'red', 'red and blue', 'red, blue and green'."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
