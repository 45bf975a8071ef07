"""Positions as text: `2:purple,red,blue 3:yellow,green 5:- 14:black 16:white rolled:red`."""

import re

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.words import SIGNS, parse_colour, plain, tidy
from camel_tui.rules.editions import Edition
from camel_tui.rules.position import Position, arrange

_SIDES = {"+": 1, "-": -1, "+1": 1, "-1": -1}


def parse_position(text: str, edition: Edition = Edition.SECOND) -> Position:
    """`edition` holds unless the text names its own."""
    items = _items(text)
    if "edition" in items:
        edition = _edition(items.pop("edition"))
    rolled = _colours(items.pop("rolled", ""))
    if len(set(rolled)) < len(rolled):
        raise MalformedError("'rolled:' names a die twice")
    boosters = {int(tile): _SIDES[what] for tile, what in items.items() if what in _SIDES}
    stacks = {int(tile): _colours(what) for tile, what in items.items() if what not in _SIDES}
    return arrange(edition, stacks, boosters, rolled)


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
    text = re.sub(r" ?([,:]) ?", r"\1", plain(tidy(text)))
    if not text:
        raise MalformedError("the position is empty")
    items: dict[str, str] = {}
    for item in re.split(r" |,(?=\w+:)", text):
        key, colon, what = item.partition(":")
        if re.fullmatch(r"-?[0-9]{1,4}", key) and what:
            key = str(int(key))
        elif not colon or key not in ("rolled", "edition"):
            raise MalformedError(f"{quoted(item)} is not like 3:red,blue or 5:+ or rolled:red")
        if key in items:
            raise MalformedError(f"the position has '{key}:' twice")
        items[key] = what
    return items


def _edition(text: str) -> Edition:
    if text not in ("1", "2"):
        raise MalformedError(f"the edition is 1 or 2, not {quoted(text)}")
    return Edition(int(text))


def _colours(text: str) -> list[str]:
    return [parse_colour(word) for word in text.split(",") if word]
