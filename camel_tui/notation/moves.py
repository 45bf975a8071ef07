"""Moves as text, long (`roll red 2`) and short (`r2`)."""

import re
from collections.abc import Sequence

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.words import (
    COLOURS,
    LETTERS,
    SIGNS,
    parse_colour,
    parse_number,
    parse_seat,
    plain,
)
from camel_tui.rules.editions import GREY
from camel_tui.rules.moves import Action, Ally, Bet, Boost, Move, Pile, PlayCard, Roll, Throw

_LETTER = f"([{''.join(COLOURS)}])"
_SHORT_FORMS = [
    (re.compile(pattern), long)
    for pattern, long in [
        (rf"{_LETTER} ?([0-9]+)", r"roll \1 \2"),
        (rf"b ?{_LETTER}", r"bet \1"),
        (r"([+-]) ?([0-9]+)", r"boost \2 \1"),
        (rf"w ?{_LETTER}?", r"winner \1"),
        (rf"l ?{_LETTER}?", r"loser \1"),
        (r"boost ([0-9]+) ?([+-])1?", r"boost \1 \2"),
        (r"boost ([+-]) ?([0-9]+)", r"boost \2 \1"),
    ]
]
_EXAMPLES = {
    "roll": "roll red 2",
    "bet": "bet red",
    "boost": "boost 7 +",
    "winner": "winner red",
    "loser": "loser red",
}


def parse_move(text: str, names: Sequence[str]) -> Move | Action:
    verb, _, rest = text.partition(" ")
    if verb.lower() == "ally":
        return Ally(parse_seat(rest, names))
    match _spelled_out(plain(text)).split():
        case ["roll"]:
            return Throw()
        case ["roll", colour, pips]:
            if parse_colour(colour) == GREY:
                raise MalformedError("say which face the grey die shows: black or white")
            return Roll(parse_colour(colour), parse_number(pips, "a roll"))
        case ["bet", colour]:
            return Bet(parse_colour(colour))
        case ["boost", tile, "+" | "-" as sign]:
            return Boost(parse_number(tile, "a tile"), 1 if sign == "+" else -1)
        case ["winner" | "loser" as pile, *colours] if len(colours) <= 1:
            return PlayCard(parse_pile(pile), parse_colour(colours[0]) if colours else None)
        case [verb, *_] if verb in _EXAMPLES:
            raise MalformedError(f"'{verb}' is written like '{_EXAMPLES[verb]}'")
    raise MalformedError(f"{quoted(text)} is not a move or a command; 'help' lists them")


def parse_pile(word: str) -> Pile:
    if word.lower() not in ("winner", "loser"):
        raise MalformedError(f"a pile is 'winner' or 'loser', not {quoted(word)}")
    return "winner" if word.lower() == "winner" else "loser"


def format_move(move: Move | Action, names: Sequence[str]) -> str:
    match move:
        case Throw():
            return "roll"
        case Roll(colour, pips):
            return f"roll {colour} {pips}"
        case Bet(racer):
            return f"bet {racer}"
        case Boost(tile, side):
            return f"boost {tile} {SIGNS[side]}"
        case Ally(partner):
            return f"ally {names[partner]}"
        case PlayCard(pile, racer):
            return f"{pile} {racer}" if racer else pile


def short_form(move: Move) -> str:
    """The quickest way to type a move, if it has one."""
    match move:
        case Bet(racer):
            return f"b{LETTERS[racer]}"
        case Boost(tile, side):
            return f"{SIGNS[side]}{tile}"
        case PlayCard(pile, racer):
            return pile[0] + LETTERS.get(racer or "", "")
    return ""


def _spelled_out(text: str) -> str:
    for pattern, long in _SHORT_FORMS:
        if match := pattern.fullmatch(text):
            return match.expand(long)
    return text
