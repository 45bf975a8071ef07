"""Formats percentages, counts and lists for use in sentences."""

from collections.abc import Sequence

ORDINALS = "1st", "2nd", "3rd", "4th", "5th"
PLACES_IN_WORDS = "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"


def percent(share: float, decimals: int = 0) -> str:
    """A chance as a percentage. It is 0% or 100% only if the outcome is certain."""
    if share < 1e-9 or share > 1 - 1e-9:
        return f"{abs(share):.{decimals}%}"
    least = 0.01 / 10**decimals
    if share < least / 2:
        return f"<{least:.{decimals}%}"
    return f"{min(max(share, least), 1 - least):.{decimals}%}"


def counted(count: int, noun: str) -> str:
    """'1 coin', '2 coins'."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def listed(words: Sequence[str]) -> str:
    """'red', 'red and blue', 'red, blue and green'."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def capitalised(words: str) -> str:
    """Capitalises the first letter. Unlike `str.capitalize`, it leaves later names alone."""
    return words[:1].upper() + words[1:]
