"""Moves as text, long (`roll red 2`) and short (`r2`)."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.phrases import Tickets, read_phrase
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.typos import did_you_mean
from camel_tui.notation.words import (
    COLOURS,
    LETTERS,
    SIGNS,
    lowered,
    parse_colour,
    parse_number,
    parse_seat,
    parse_tile,
    tidy,
)
from camel_tui.rules.editions import GREY
from camel_tui.rules.moves import PILES, Action, Ally, Bet, Boost, Move, Pile, PlayCard, Roll, Throw

_LETTER = f"([{''.join(COLOURS)}])"
_COLOUR = f"({'|'.join([*LETTERS, *COLOURS])})"
_SHORT_FORMS = [
    (re.compile(pattern), long)
    for pattern, long in [
        (rf"{_LETTER} ?([0-9]+)", r"roll \1 \2"),
        (rf"b ?{_COLOUR}", r"bet \1"),
        (r"([+-]) ?([0-9]+)", r"boost \2 \1"),
        (rf"w ?{_COLOUR}?", r"winner \1"),
        (rf"l ?{_COLOUR}?", r"loser \1"),
        (r"boost ([0-9]+) ?([+-])1?", r"boost \1 \2"),
        (r"boost ([+-]) ?([0-9]+)", r"boost \2 \1"),
    ]
]
_EXAMPLES = {
    "roll": "roll red 2",
    "bet": "bet red",
    "boost": "boost 7 +",
    "+": "boost 7 +",
    "-": "boost 7 -",
    "ally": "ally Bo",
    "winner": "winner red",
    "loser": "loser red",
}


class NearMissError(MalformedError):
    """The line is an incomplete or ambiguous move. The message suggests complete ones."""

    def __init__(self, text: str, guesses: Sequence[str]) -> None:
        super().__init__(f"{quoted(text)} is not quite a move{did_you_mean(guesses)}")
        self.guesses = guesses


class UsageError(MalformedError):
    def __init__(self, verb: str, example: str) -> None:
        super().__init__(f"'{verb}' is written like '{example}'")


class UnknownLineError(MalformedError):
    def __init__(self, text: str, hint: str = "") -> None:
        hint = hint or "; 'help' lists them"
        super().__init__(f"{quoted(text)} is not a move or a command{hint}")


def parse_move(text: str, names: Sequence[str], tickets: Tickets | None = None) -> Move | Action:
    """Parses a move in our own spelling or, failing that, as people say it."""
    try:
        return _parse_exact(text, names)
    except MalformedError:
        moves, sure = read_phrase(text, names, tickets)
        if sure:
            return moves[0]
        if moves:
            raise NearMissError(text, [format_move(move, names) for move in moves]) from None
        raise


def _parse_exact(text: str, names: Sequence[str]) -> Move | Action:
    verb, _, rest = text.partition(" ")
    if our_word(verb) == "ally" and rest:
        return Ally(parse_seat(rest, names))
    return _parse_nameless(text)


@lru_cache(maxsize=256)  # saves repeat the same few moves
def _parse_nameless(text: str) -> Move | Action:
    match _spelled_out(lowered(text)).split():
        case ["roll"]:
            return Throw()
        case ["roll", colour, pips]:
            if parse_colour(colour) == GREY:
                raise MalformedError("say which face the grey die shows: black or white")
            return Roll(parse_colour(colour), parse_number(pips, "a roll", "from 1 to 3"))
        case ["bet", colour]:
            return Bet(parse_colour(colour))
        case ["boost", tile, "+" | "-" as sign]:
            return Boost(parse_tile(tile), 1 if sign == "+" else -1)
        case ["winner" | "loser" as pile, *colours] if len(colours) <= 1:
            return PlayCard(parse_pile(pile), parse_colour(colours[0]) if colours else None)
        case [verb, *_] if example := _EXAMPLES.get(our_word(verb)):
            raise UsageError(verb, example)
        case []:
            raise MalformedError("the move is missing")
    raise UnknownLineError(text)


def parse_pile(word: str) -> Pile:
    if our_word(word) not in PILES:
        raise MalformedError(f"a pile is 'winner' or 'loser', not {quoted(word)}")
    return "winner" if our_word(word) == "winner" else "loser"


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


def pile_alone(text: str, names: Sequence[str]) -> Pile | None:
    """The pile, if the line plays a card without giving its colour. Otherwise None."""
    with suppress(MalformedError):
        if isinstance(move := parse_move(tidy(text), names), PlayCard) and not move.racer:
            return move.pile
    return None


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
