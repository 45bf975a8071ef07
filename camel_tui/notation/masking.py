"""Decides which typed lines to hide from friends who share a screen: any that may name a card.

A card has too many spellings and misspellings to list, so this lists what is safe instead.
"""

import re
from collections.abc import Iterable

from camel_tui.errors import MalformedError
from camel_tui.notation.lines import COMMANDS, USAGE
from camel_tui.notation.synonyms import FILLERS, MEANINGS
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import BOT_NAMES, COLOURS, LETTERS, colour_of

_COLOURS = [word for word in (*LETTERS, *COLOURS, *MEANINGS) if colour_of(word)]
_WORDS = [*MEANINGS, *FILLERS, *COMMANDS, *USAGE, *BOT_NAMES, "turn", "me", "none", "off"]
_OPEN = re.compile(
    rf"\s*(bet\s+(?P<begun>[a-z]+)|b[{''.join(COLOURS)}]|(roll\s+)?({'|'.join(_COLOURS)})\s*[0-9])\s*"
)


class UnspokenError(MalformedError):
    """Refuses a line without repeating it, in case it names a card's colour."""

    def __init__(self, text: str) -> None:
        near = nearest(text, [*COMMANDS, "roll"]) if text.isalpha() else []
        hint = did_you_mean(near) or ", and is not repeated in case it names a card"
        super().__init__(f"that is not a move or a command{hint}")


def may_name_a_card(text: str, other_words: Iterable[str]) -> bool:
    """Whether a line, which may be half typed, could name a card.

    It is safe only if it is a bet or a roll in our own spelling, or if all its words are known and
    none is a colour. `other_words`, such as the players' names, count as known.
    """
    if _is_open(text):
        return False
    known = [*_WORDS, *_words(" ".join(other_words))]
    return any(
        any(it.startswith(part) for it in _COLOURS for part in _colour_parts(word))
        or not any(it.startswith(word) for it in known)
        for word in _words(text)
    )


def began_in_the_open(text: str) -> bool:
    """Whether the line starts like a bet or a roll, so that its colour was visible while it was
    typed. An example is `bet red to win the race`."""
    return any(_is_open(text[: space.start()]) for space in re.finditer(r"\W", text))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W\d_]+", text.lower())


def _colour_parts(word: str) -> list[str]:
    """The parts of a word that may be a colour. In `wr`, short for `winner red`, the `r` is."""
    return [word, word[1:]] if word[0] in "wl" and word[1:] else [word]


def _is_open(text: str) -> bool:
    """Whether it is a bet or a roll, whose colour is no secret."""
    match = _OPEN.fullmatch(text.lower())
    return bool(match and any(it.startswith(match["begun"] or "") for it in _COLOURS))
