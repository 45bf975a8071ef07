"""The small words of the language: colours, numbers, signs and players' names."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.typos import did_you_mean
from camel_tui.rules.editions import GREY, PLAYER_COUNTS

MAX_LINE = 1000
MAX_NAME = 24
MAX_NUMBER = 9999

LETTERS = {
    "blue": "b",
    "green": "g",
    "red": "r",
    "yellow": "y",
    "purple": "p",
    "orange": "o",
    "white": "w",
    "black": "k",
}
COLOURS = {letter: colour for colour, letter in LETTERS.items()}
LEVELS = {
    "easy": "plays by feel, and now and then on a whim",
    "medium": "has a fair idea of the odds, but seldom thinks ahead",
    "hard": "knows the odds, and often thinks ahead",
    "expert": "thinks about your replies, and plays to win",
}
BOT_NAMES = (*LEVELS, "steady", "crib", "greedy", "classic", "thumb", "leader", "roller", "random")
SIGNS = {1: "+", -1: "-"}
SIDES = {sign: side for side, sign in SIGNS.items()}

_SPELLINGS = COLOURS | {colour: colour for colour in (*LETTERS, GREY)}
_DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-"))
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts
_PILE_LINE = re.compile(r"((change|insert) [0-9]+ )?pile ")
_MAX_PILE_LINE = 1400  # version 1 saves may spell out 40 cards with the longest names
_VERBS_BEFORE_A_COLON = ("setup", "change", "insert")


def split_note(text: str) -> tuple[str, str]:
    """Splits a line into its text, without extra spaces, and its `#` comment."""
    line, mark, note = text.partition("#")
    line = " ".join(line.lstrip("\ufeff").split())
    if len(line) > (_MAX_PILE_LINE if _PILE_LINE.match(line) else MAX_LINE):
        raise MalformedError(f"a line can have at most {MAX_LINE:,} characters")
    if not mark:
        return line, ""
    note, *more = filter(None, map(str.strip, re.split("[\r\n]", mark + note)))
    if not all(other.startswith("#") for other in more):
        raise MalformedError("this is more than one line: enter them one at a time")
    return line, " ".join([note, *more]).encode(errors="replace").decode()


def tidy(text: str) -> str:
    return split_note(text)[0]


def lowered(text: str) -> str:
    """The text in lower case, with every kind of dash or minus turned into `-`."""
    return text.lower() if text.isascii() else text.lower().translate(_DASHES)


@functools.lru_cache(256)
def colour_of(word: str) -> str | None:
    return _SPELLINGS.get(our_word(word))


def parse_colour(word: str) -> str:
    if colour := colour_of(word):
        return colour
    raise MalformedError(f"{quoted(word)} is not a colour of this game")


def parse_bot(word: str) -> str | None:
    if word.lower() in (*BOT_NAMES, "none"):
        return None if word.lower() == "none" else word.lower()
    raise MalformedError(f"there is no bot {quoted(word)}: use {', '.join(BOT_NAMES)} or none")


def parse_number(word: str, meaning: str, usual: str = f"from 0 to {MAX_NUMBER}") -> int:
    """Parses a whole number. `usual` only words the error: the rules check the range."""
    if re.fullmatch(r"[0-9]{1,4}", word):
        return int(word)
    raise MalformedError(f"{meaning} must be a whole number {usual}, not {quoted(word)}")


def parse_tile(word: str) -> int:
    return parse_number(word, "a booster's tile", "from 2 to 16")


def parse_seat(text: str, names: Sequence[str]) -> int:
    """The seat of a player, given by seat number or by name. A name's accents may be left out."""
    text = text.strip()
    known = [_folded(name) for name in names]
    if _folded(text) in known:
        return known.index(_folded(text))
    alike = [seat for seat, name in enumerate(known) if _unaccented(name) == _folded(text)]
    if len(alike) == 1:
        return alike[0]
    if re.fullmatch(r"[0-9]{1,4}", text):
        if int(text) < len(names):
            return int(text)
        raise MalformedError(f"there is no seat {text}: they run from 0 to {len(names) - 1}")
    raise MalformedError(
        f"nobody is called {quoted(text)}" if text else "a player's name is missing"
    )


def parse_names(texts: Sequence[str]) -> tuple[str, ...]:
    if len(texts) == 1 and (hint := _commas_hint(texts[0])):
        raise MalformedError(f"put commas between the players' names{hint}")
    names = tuple(_parse_name(text) for text in texts)
    seen = set()
    for name in names:
        if _folded(name) in seen:
            raise MalformedError(f"two players are called {quoted(name)}")
        seen.add(_folded(name))
    return names


def remark_on(names: Sequence[str]) -> str | None:
    """A warning if a name, such as `Ann and Bo`, was probably meant as two. Otherwise None."""
    if odd := [name for name in names if re.search(r" and | & |;", name.lower())]:
        return f"{quoted(odd[0])} counts as one of {len(names)} players: put commas between names"
    return None


def numbered_names(count: int) -> tuple[str, ...]:
    return tuple(f"Player {seat}" for seat in range(count))


def _commas_hint(text: str) -> str:
    parts = text.split(";") if ";" in text else re.split(r" and |[ /&+|]", text)
    names = [part.strip() for part in parts if part.strip()]
    if len(names) in PLAYER_COUNTS and text.isprintable() and len(text) <= 200:
        return did_you_mean([", ".join(names)])
    return ""


def _parse_name(text: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(text.split()))
    if not name.strip(_JOINERS + " "):
        raise MalformedError("a player's name is empty")
    if len(name) > MAX_NAME:
        problem = f"is longer than {MAX_NAME} characters"
    elif name.isdigit():
        problem = "is all digits, and would be taken for a seat"
    elif any(mark in name for mark in ",:#"):
        problem = "holds a comma, a colon or a #"
    elif not all(char.isprintable() or char in _JOINERS for char in name):
        problem = "holds a control character"
    elif name.split()[0].lower() in _VERBS_BEFORE_A_COLON:
        problem = "would be taken for a command"
    else:
        return name
    raise MalformedError(f"the name {quoted(name)} {problem}")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())


def _unaccented(name: str) -> str:
    return "".join(it for it in unicodedata.normalize("NFD", name) if not unicodedata.combining(it))
