"""Other readings of a line that does not parse as typed: synonyms, other forms, and typos."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import product

from camel_tui.errors import MalformedError
from camel_tui.notation.synonyms import FILLERS, MEANINGS, our_word
from camel_tui.notation.typos import nearest
from camel_tui.notation.words import BOT_NAMES, LETTERS, lowered, parse_seat
from camel_tui.rules.style import NAMED

_MOVES = ("roll", "bet", "boost", "ally", "winner", "loser")
_CORRECTIONS = ("allies", "coins", "setup", "change", "delete")
_NOUNS = ("bet", "tickets", "tile", "tiles", "boost", "+", "-", "race")
_LONGEST_GUESS = 8  # words


def without_step(text: str) -> str:
    """Rewrites `5:+1` as `boost 5 +`. It would otherwise read as seat 5 boosting tile 1."""
    step = re.fullmatch(r"([0-9]+) ?: ?([+-])1", text)
    return f"boost {step[1]} {step[2]}" if step else text


def may_start_with_a_name(move: str) -> bool:
    """Whether the first word could be a player's name, as in `Violet wins`. That is never so in our
    own spelling of a move."""
    first = move.partition(" ")[0].lower()
    return ":" not in move and len(first) > 1 and first not in _MOVES


def respellings(text: str, names: Sequence[str]) -> Iterator[str]:
    """Lines in the standard spelling that `text` may mean."""
    verb, _, rest = text.partition(" ")
    ours = our_word(verb.removesuffix(":"))
    if ours in _CORRECTIONS or (verb.endswith(":") and ours in _MOVES):
        yield f"{ours} {rest}"
    noun, _, after = rest.partition(" ")
    if ours in ("pyramid", "owner", "reveal", "pile") and our_word(noun) in _NOUNS and after:
        yield f"{ours} {after}"  # `pyramid tickets Bo 2`, `reveal overall winner red`
    if ours == "leg" and noun.lower() == "tickets" and after:
        yield rest
    if ours == "ally" and rest.lower() in ("on", "off"):
        yield f"allies {rest}"
    if ours in ("ally", "allies", "partners") and (pair := re.split(",| and | & ", rest))[1:]:
        yield f"partners {','.join(pair)}"
    tile, _, what = (part.strip() for part in lowered(text).partition(":"))
    if tile.isdigit() and our_word(what.removesuffix("1")) in ("+", "-", "boost"):
        yield f"boost {tile} {what}"  # as in a position
    yield from _with_a_colon(text, names)
    if numbered := re.fullmatch(r"[0-9]+(?:([.)]) ?| )([^\s0-9].*)", text):  # as in the history
        dotted, line = numbered.groups()
        if dotted or ":" in line:
            yield line
        yield from respellings(line, names) if dotted else _with_a_colon(line, names)


def without_typos(text: str, names: Sequence[str], verbs: Iterable[str]) -> Iterator[str]:
    """Guesses at the line with up to two misspelt words corrected."""
    parts = re.split(r"([^\W\d_]+)", text)  # every other one is a word
    if len(parts) > 2 * _LONGEST_GUESS + 1:
        return
    known = [*MEANINGS, *LETTERS, *verbs, "turn", "me", "none", "on", "off", *BOT_NAMES, *NAMED]
    known += [word for name in names for word in name.split()]
    spelt_right = {word.lower() for word in known} | FILLERS
    unknown = [i for i in range(1, len(parts), 2) if parts[i].lower() not in spelt_right]
    if not unknown and parts[1:] and parts[1].lower() == "bot":  # a likely typo for `bet`
        yield text.replace(parts[1], "bet", 1)
    if 0 < len(unknown) <= 2:
        for words in product(*(nearest(parts[i], known) or [parts[i]] for i in unknown)):
            fixed = dict(zip(unknown, words, strict=True))
            yield "".join(fixed.get(i, part) for i, part in enumerate(parts))


def _with_a_colon(text: str, names: Sequence[str]) -> Iterator[str]:
    """Adds the colon after a player's name: `Bo rolls red 2` becomes `Bo: rolls red 2`. A seat's
    number is not accepted here, since it could be a tile."""
    words = text.split()
    for count in range(1, min(len(words), _LONGEST_GUESS + 5)):
        name = " ".join(words[:count])
        with suppress(MalformedError):
            if ":" not in text and not name.isdigit():
                parse_seat(name, names)
                yield f"{name}: {' '.join(words[count:])}"
