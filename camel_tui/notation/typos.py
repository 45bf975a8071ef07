"""What a misspelt word was meant to be."""

from collections.abc import Iterable
from difflib import SequenceMatcher

_ALIKE = 0.74  # one letter in four may be wrong


def nearest(word: str, known: Iterable[str]) -> list[str]:
    """The known words that are most like `word`. Empty if none is close enough for a typo."""
    likeness = {other: _likeness(word.lower(), other.lower()) for other in known}
    best = max([_ALIKE, *likeness.values()])
    return [other for other, score in likeness.items() if score == best]


def did_you_mean(guesses: Iterable[str]) -> str:
    """Suggestions to add to an error message. Empty if there are none, or more than three."""
    lines = [f"'{guess}'" for guess in dict.fromkeys(guesses)]
    return f"; did you mean {' or '.join(lines)}?" if 0 < len(lines) <= 3 else ""


def _likeness(word: str, other: str) -> float:
    if len(word) < 3 or len(other) < 2 or len(word) > len(other) + 3:
        return 0.0
    if sorted(word) == sorted(other):
        return 0.95
    slips = sum(a != b for a, b in zip(word, other, strict=False))
    close = other.startswith(word) or (len(word) == len(other) and slips == 1)
    ratio = SequenceMatcher(None, word, other).ratio()
    if word[0] != other[0] and ratio < 0.8:  # `next` is not a typo for `exit`
        ratio = 0.0
    return max(ratio, 0.75 * close)
