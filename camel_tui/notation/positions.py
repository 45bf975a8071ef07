"""Positions as text: `2:purple,red,blue 3:yellow,green 5:- 14:black 16:white rolled:red`."""

import re

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.phrases import read_phrase
from camel_tui.notation.synonyms import MEANINGS, our_word
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import (
    COLOURS,
    LETTERS,
    SIDES,
    SIGNS,
    colour_of,
    lowered,
    tidy,
)
from camel_tui.rules.editions import TILES, Edition
from camel_tui.rules.moves import Boost
from camel_tui.rules.position import Position, arrange

_EDITIONS = {"1": 1, "1st": 1, "first": 1, "2": 2, "2nd": 2, "second": 2}
_WORDS = [*LETTERS, *(word for word, ours in MEANINGS.items() if ours in SIDES)]
_LABEL = re.compile(r"^(setup |position[: ])")  # as a save and `print` show a position
_BETWEEN_ITEMS = re.compile(r" |,(?=\w+:)")
_TILE = re.compile(r"-?[0-9]{1,4}")


def parse_position(
    text: str, edition: Edition = Edition.SECOND, *, or_finished: bool = False
) -> Position:
    """Parses a position. It is of `edition`, unless the text has an `edition:` item."""
    items = _items(text)
    if "edition" in items:
        edition = _edition(items.pop("edition"))
    rolled = _colours(items.pop("rolled", ""))
    if len(set(rolled)) < len(rolled):
        raise MalformedError("'rolled:' names a die twice")
    if "pyramid" in items:
        rolled = _out_of(_colours(items.pop("pyramid")), edition, rolled)
    stacks, boosters = {}, {}
    for tile, what in items.items():
        if side := _side(tile, what):
            boosters[int(tile)] = side
        else:
            stacks[int(tile)] = _colours(what)
    return arrange(edition, stacks, boosters, rolled, or_finished=or_finished)


def asks_for_a_throw(text: str) -> bool:
    """Whether `text` asks for a random start, in place of a position."""
    return our_word(text.strip()) in ("random", "roll")


def format_position(position: Position) -> str:
    tiles = [(tile, ",".join(stack)) for tile, stack in position.stacks]
    tiles += [(tile, SIGNS[side]) for tile, side in position.boosters]
    items = [f"{tile}:{what}" for tile, what in sorted(tiles)]
    if position.rolled:
        items.append(f"rolled:{','.join(sorted(position.rolled))}")
    if position.edition is not Edition.SECOND:
        items.append(f"edition:{position.edition.number}")
    return " ".join(items)


def _items(text: str) -> dict[str, str]:
    text = lowered(tidy(text))
    for spaced in (" ,", ", ", " :", ": "):
        text = text.replace(spaced, spaced.strip())
    text = _LABEL.sub("", text, 1)
    if not text:
        raise MalformedError("the position is empty")
    items: dict[str, str] = {}
    for item in _BETWEEN_ITEMS.split(text):
        key, colon, what = item.partition(":")
        if _TILE.fullmatch(key) and what:
            key = str(int(key))
        elif not colon or key not in ("rolled", "pyramid", "edition"):
            known = colour_of(key) or our_word(key) in SIDES
            hint = did_you_mean([f"{what}:{key}"] if known and what in map(str, TILES) else [])
            like = "3:red,blue or 5:+ or rolled:red"
            raise MalformedError(f"{quoted(item)} is not like {like}{hint}")
        if key in items:
            raise MalformedError(f"the position has '{key}:' twice")
        items[key] = what
    return items


def _edition(text: str) -> Edition:
    if text not in _EDITIONS:
        raise MalformedError(f"the edition is 1 or 2, not {quoted(text)}")
    return Edition(_EDITIONS[text])


def _out_of(pyramid: list[str], edition: Edition, rolled: list[str]) -> list[str]:
    if strays := [die for die in pyramid if die not in edition.dice]:
        raise MalformedError(f"the {edition} has no {strays[0]} die")
    out = [die for die in edition.dice if die not in pyramid]
    if rolled and set(rolled) != set(out):
        raise MalformedError("'rolled:' and 'pyramid:' disagree")
    return out


def _side(tile: str, what: str) -> int | None:
    """The side of the booster that `what` names, or None if it names no booster."""
    if what in SIDES or colour_of(what.partition(",")[0]):  # a shortcut for the usual cases
        return SIDES.get(what)
    moves, sure = read_phrase(f"{what} {tile.lstrip('-')}", ())
    if not moves or not isinstance(moves[0], Boost):
        return None
    if not sure:
        hint = did_you_mean(f"{tile}:{sign}" for sign in SIDES)
        raise MalformedError(f"the booster on {tile} needs its side{hint}")
    return moves[0].side


def _colours(text: str) -> list[str]:
    colours = []
    for word in filter(None, text.split(",")):
        if colour := colour_of(word):
            colours.append(colour)
        elif set(word) <= set(COLOURS):
            colours += [COLOURS[letter] for letter in word]
        else:
            hint = did_you_mean(nearest(word, _WORDS))
            raise MalformedError(f"{quoted(word)} is not a colour of this game{hint}")
    return colours
