"""Reads moves as people say them: in any order, in the rulebook's terms, with filler words.

`oasis 5`, `spectator tile on 5, cheering side up` and `5:+` all mean `boost 5 +`.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from camel_tui.errors import IllegalError, MalformedError
from camel_tui.notation.synonyms import FILLERS, our_word
from camel_tui.notation.words import SIDES, colour_of, lowered, parse_seat
from camel_tui.rules.editions import GREY, PIPS
from camel_tui.rules.moves import PILES, Action, Ally, Bet, Boost, Move, PlayCard, Roll, Throw

Tickets = Callable[[], Mapping[str, Sequence[int]]]
"""Gives each racer's pile of leg tickets, top first."""

_VERBS = ("roll", "pyramid", "bet", "leg", "tickets", "boost", "race", *PILES)
_CARD_WORDS = {"card", "pile"}
_ALLY_WORDS = ("ally", "allies", "partners")
_TOKEN = re.compile(r"[^\W\d_]+|[0-9]+|[^\s,:.!='\"`]")


class Reading(NamedTuple):
    """The moves that a phrase may mean. Unless it is `sure`, they are only suggested."""

    moves: Sequence[Move | Action] = ()
    sure: bool = False


class _Facts(NamedTuple):
    verbs: set[str]
    colours: list[str]
    numbers: list[int]
    sides: set[int]
    words: list[str]  # as typed


def read_phrase(text: str, names: Sequence[str], tickets: Tickets | None = None) -> Reading:
    """What a phrase may mean. With `tickets`, a bet may give the top ticket's value too."""
    if (partner := _partner(text, names)) is not None:
        return _surely(Ally(partner))
    facts = _facts(text)
    if not facts or len(facts.colours) > 1:
        return Reading()
    if facts.colours and facts.sides and not facts.verbs - {"roll"}:  # `black -2`, `red +2`
        return Reading(_roll(facts).moves if facts.numbers else ())
    only_a_tile = "tile" in facts.words and not facts.verbs and not facts.colours
    if facts.sides or "boost" in facts.verbs or only_a_tile:
        return _booster(facts)
    only_a_card = _CARD_WORDS & {*facts.words} and not facts.verbs and not facts.numbers
    if facts.verbs & {"race", *PILES} or only_a_card:
        return _card(facts)
    if facts.verbs & {"bet", "leg", "tickets"} and "pyramid" not in facts.verbs:
        return _bet(facts, tickets)
    return _roll(facts)


def _surely(move: Move | Action) -> Reading:
    return Reading([move], sure=True)


def _partner(text: str, names: Sequence[str]) -> int | None:
    """The seat that the phrase allies with, if any. A name can be any word, so this tries the rest
    of the line as a name after each of the opening words."""
    words, allying = re.sub("^& ?", "ally ", text).split(), False
    for count, word in enumerate(map(our_word, words), start=1):
        allying = allying or word in _ALLY_WORDS
        if word not in (*_ALLY_WORDS, "bet", *FILLERS):
            break
        with suppress(MalformedError):
            if allying:
                return parse_seat(" ".join(words[count:]), names)
    return None


def _facts(text: str) -> _Facts | None:
    # The history writes a hidden card with `?`.
    words = _TOKEN.findall(lowered(text).removesuffix("?"))
    facts = _Facts(set(), [], [], set(), words)
    for word in map(our_word, facts.words):
        if word in _VERBS:
            facts.verbs.add(word)
        elif word in SIDES:
            facts.sides.add(SIDES[word])
        elif re.fullmatch("[0-9]{1,4}", word):
            facts.numbers.append(int(word))
        elif colour := colour_of(word):
            facts.colours.append(colour)
        elif word not in FILLERS:
            return None
    if GREY in facts.colours and {"black", "white"} & {*facts.colours}:
        facts.colours.remove(GREY)  # `grey black 2` names the die and its face
    return facts


def _booster(facts: _Facts) -> Reading:
    tiles, sides = facts.numbers.copy(), facts.sides
    if len(tiles) == 2 and 1 in tiles:  # no booster lies on tile 1, so the 1 is from +1 or -1
        sides = sides or ({1} if tiles[1] == 1 else set())
        tiles.remove(1)
    if facts.colours or facts.verbs - {"boost"} or len(tiles) != 1:
        return Reading()
    if len(sides) == 1:
        return _surely(Boost(tiles[0], *sides))
    return Reading([Boost(tiles[0], 1), Boost(tiles[0], -1)])


def _card(facts: _Facts) -> Reading:
    piles, racer = [pile for pile in PILES if pile in facts.verbs], next(iter(facts.colours), None)
    if facts.numbers or piles[1:] or facts.verbs & {"roll", "pyramid"}:
        return Reading()
    if "leg" in facts.verbs:  # the winner of a leg takes a ticket, not a card
        return _surely(Bet(racer)) if racer and piles == ["winner"] else Reading()
    if not piles:
        return Reading([PlayCard(pile, racer) for pile in PILES]) if racer else Reading()
    of_the_race = "race" in facts.verbs or {*_CARD_WORDS, *PILES} & {*facts.words}
    if racer and "bet" in facts.verbs and piles == ["winner"] and not of_the_race:
        return Reading([Bet(racer), PlayCard("winner", racer)])  # to win the leg, or the race?
    return _surely(PlayCard(piles[0], racer))


def _bet(facts: _Facts, tickets: Tickets | None) -> Reading:
    if not facts.colours or "roll" in facts.verbs or facts.numbers[1:]:
        return Reading()
    racer = facts.colours[0]
    # `leg` and `tickets` begin corrections too, so they are not enough for a move.
    if "bet" not in facts.verbs or (facts.numbers and not tickets):
        return Reading([Bet(racer)])
    pile = tickets().get(racer) if tickets else None
    if facts.numbers and pile and facts.numbers[0] != pile[0]:
        raise IllegalError(
            f"the top {racer} ticket is the {pile[0]}, not the {facts.numbers[0]}; "
            f"'bet {racer}' takes it"
        )
    return _surely(Bet(racer))


def _roll(facts: _Facts) -> Reading:
    may_be_a_bet = not facts.verbs and not {GREY, "black"} & {*facts.colours}
    takes = bool({"take", "takes", "took"} & {*facts.words})
    match facts.colours, facts.numbers:
        case [], [] if facts.verbs:  # `pyramid` alone may also be an unfinished correction
            return Reading([Throw()], sure=facts.words != ["pyramid"])
        case [colour], [pips] if colour == GREY:
            return Reading([Roll("black", pips), Roll("white", pips)] if pips in PIPS else [])
        case [colour], [5] if may_be_a_bet:
            return Reading([Bet(colour)])
        case [colour], [pips]:
            return _surely(Roll(colour, pips))  # the rules refuse a number that no die shows
        case [colour], [] if facts.words == ["r"]:  # `r` may mean red or roll
            return Reading([Throw(), Bet(colour), Roll(colour, 2)])
        case [colour], [] if may_be_a_bet:
            return Reading([Bet(colour)] if takes else [Bet(colour), Roll(colour, 2)])
    return Reading()
