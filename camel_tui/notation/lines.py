"""One line of the language that the command bar, the plain prompt and the saves share."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from camel_tui.errors import MalformedError, quoted
from camel_tui.notation.moves import (
    NearMissError,
    UsageError,
    format_move,
    parse_move,
    parse_pile,
)
from camel_tui.notation.phrases import read_phrase
from camel_tui.notation.positions import asks_for_a_throw, format_position, parse_position
from camel_tui.notation.styles import format_style, parse_habits, parse_style
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.words import (
    parse_bot,
    parse_colour,
    parse_number,
    parse_seat,
    parse_tile,
)
from camel_tui.rules import entries
from camel_tui.rules.entries import Entry, Turn
from camel_tui.rules.moves import Action, Move, Throw
from camel_tui.rules.state import Table, Ticket

QUERIES = ("optimal", "hint", "print", "help", "rules", "share", "quit")
"""Lines that change nothing."""

COMMANDS = ("undo", "redo", "redeal", *QUERIES)

_ABOUT_HISTORY = ("change", "insert", "delete", "join", "forget")

USAGE = {
    "reveal": "reveal winner red blue",
    "allies": "allies on",
    "coins": "coins Bo 12",
    "leg": "leg 3",
    "tickets": "tickets Bo, blue 5, red 3",
    "pyramid": "pyramid Bo 2",
    "owner": "owner 7 Bo",
    "partners": "partners Ann, Bo",
    "pile": "pile winner Ann red, Bo ?",
    "bot": "bot Bo expert",
    "style": "style Bo casual",
    "change": "change 12 bet red",
    "insert": "insert 12 bet red",
    "delete": "delete 12",
}


@dataclass(frozen=True)
class OpenRoll:
    """A `roll` with no die given, which the app will throw."""

    seat: int


@dataclass(frozen=True)
class OpenStart:
    """`setup random`: the app will throw the starting position."""


@dataclass(frozen=True)
class Mend:
    """A fix to the entry with this number. `line` is parsed against the table as it was then."""

    verb: str  # change, insert or delete
    number: int
    line: str = ""


@dataclass(frozen=True)
class Command:
    word: str  # one of COMMANDS


@dataclass(frozen=True)
class Join:
    """Joins the last `count` corrections into one step, which one undo takes back."""

    count: int


@dataclass(frozen=True)
class Forget:
    """Makes a card's colour unknown, in the entry with this number. It follows a `Mend`, and is
    undone with it."""

    number: int
    seat: int
    racer: str


Line = Entry | OpenRoll | OpenStart | Mend | Command | Join | Forget


def turn_line(seat: int, move: Move | Action) -> Turn | OpenRoll:
    return OpenRoll(seat) if isinstance(move, Throw) else Turn(seat, move)


def command_word(text: str) -> str | None:
    """The one of `COMMANDS` that a tidied line means, or None."""
    return our_word(text) if our_word(text) in COMMANDS else None


def rewrites_history(text: str) -> bool:
    """Whether a tidied line is a command or a fix to the history. Those can be parsed without the
    current table."""
    return text.partition(" ")[0].lower() in _ABOUT_HISTORY or command_word(text) is not None


def parse_exact(text: str, state: Table) -> Line:
    """Parses a tidied line in its standard spelling. `parser.parse_line` accepts more."""
    verb, _, rest = text.partition(" ")
    match [verb.lower(), *rest.split()]:
        case [word] if command := command_word(word):
            return Command(command)
        case ["setup", _] if asks_for_a_throw(rest):
            return OpenStart()
        case ["setup", *_]:
            return entries.SetPosition(parse_position(rest, state.position.edition))
        case ["change" | "insert" as how, number, _, *_]:
            return Mend(how, parse_number(number, "a move's number"), rest.partition(" ")[2])
        case ["delete", number] if ":" not in text:
            return Mend("delete", parse_number(number, "a move's number"))
        case ["join", count] if count.isdecimal():
            return Join(parse_number(count, "a count"))
        case ["forget", number, *words, racer] if words and ":" not in text:
            seat = parse_seat(" ".join(words), state.names)
            return Forget(parse_number(number, "a move's number"), seat, parse_colour(racer))
    if ":" in text:
        name, _, move = text.partition(":")
        seat = parse_seat(name, state.names)
        try:
            return _parse_turn(seat, move.strip(), state)
        except NearMissError as miss:
            raise NearMissError(text, [f"{state.names[seat]}: {g}" for g in miss.guesses]) from None
    if verb.lower() in ("players", "version", "seed", "takebacks"):
        raise MalformedError(f"'{verb.lower()}' belongs at the start of a game")
    try:
        if entry := _parse_correction(verb.lower(), rest, state.names):
            return entry
        if verb.lower() in USAGE:
            raise UsageError(verb.lower(), USAGE[verb.lower()])
    except MalformedError:
        # These words also begin a move, as in `pyramid ticket` and `leg bet red`.
        if not read_phrase(text, state.names).moves:
            raise
    return _parse_turn(state.turn, text, state)


def format_entry(entry: Entry, names: Sequence[str]) -> str:
    match entry:
        case Turn(seat, action):
            return f"{names[seat]}: {format_move(action, names)}"
        case entries.Reveal(pile, racers):
            return " ".join(["reveal", pile, *racers])
        case entries.SetPosition(position):
            return f"setup {format_position(position)}"
        case entries.SetAllies(on):
            return "allies on" if on else "allies off"
        case entries.SetMe(seat):
            return f"me {names[seat]}"
        case entries.SetBot(seat, bot):
            return f"bot {names[seat]} {bot or 'none'}"
        case entries.SetStyle(seat, style):
            return f"style {names[seat]}{format_style(style)}"
        case entries.Afresh():
            return "afresh"
        case entries.SetTurn(seat):
            return f"turn {names[seat]}"
        case entries.SetLeg(leg):
            return f"leg {leg}"
        case entries.SetCoins(seat, coins):
            return f"coins {names[seat]} {coins}"
        case entries.SetTickets(seat, tickets):
            return ", ".join([f"tickets {names[seat]}", *(f"{r} {face}" for r, face in tickets)])
        case entries.SetPyramidTickets(seat, count):
            return f"pyramid {names[seat]} {count}"
        case entries.SetOwner(tile, owner):
            return f"owner {tile}" if owner is None else f"owner {tile} {names[owner]}"
        case entries.SetPartner(seat, partner):
            return f"partners {names[seat]}" + ("" if partner is None else f", {names[partner]}")
        case entries.SetPile(pile, cards):
            played = ", ".join(f"{names[seat]} {racer or '?'}" for seat, racer in cards)
            return f"pile {pile} {played}".rstrip()
        case entries.Edit():
            return "board edit"  # shown in lists of moves; a file writes the edit's parts instead
    raise TypeError(entry)


def _parse_turn(seat: int, text: str, state: Table) -> Turn | OpenRoll:
    return turn_line(seat, parse_move(text, state.names, state.tickets_left))


def _parse_correction(verb: str, rest: str, names: Sequence[str]) -> Entry | None:
    """Parses a correction or a setting, or returns None if the line is neither.

    Names may contain spaces, so a name always runs to a comma, to the last word or to the end.
    """

    def seat(*words: str) -> int:
        return parse_seat(" ".join(words), names)

    first, *others = [item.split() for item in rest.split(",")]
    match verb, first, others:
        case "reveal", [pile, *colours], _:
            colours += [colour for item in others for colour in item]
            return entries.Reveal(parse_pile(pile), tuple(map(parse_colour, colours)))
        case "allies", [switch], [] if switch.lower() in ("on", "off"):
            return entries.SetAllies(switch.lower() == "on")
        case "afresh", [], []:
            return entries.Afresh()
        case "me", _, _:
            return entries.SetMe(seat(rest))
        case "turn", _, _:
            return entries.SetTurn(seat(rest))
        case "leg", [leg], []:
            return entries.SetLeg(parse_number(leg, "a leg"))
        case "bot", [*name, bot], [] if name:
            return entries.SetBot(seat(*name), parse_bot(bot))
        case "style", [*name, word], [] if name:
            return entries.SetStyle(seat(*name), parse_style(word))
        case "style", name, [[word]]:
            return entries.SetStyle(seat(*name), parse_style(word))
        case "style", name, [_, *_]:
            return entries.SetStyle(seat(*name), parse_habits(others))
        case "coins", [*name, coins], [] if name:
            return entries.SetCoins(seat(*name), parse_number(coins, "coins"))
        case "pyramid", [*name, count], [] if name:
            return entries.SetPyramidTickets(seat(*name), parse_number(count, "a count"))
        case "tickets", name, _:
            return entries.SetTickets(seat(*name), tuple(map(parse_ticket, others)))
        case "owner", [tile, *name], []:
            return entries.SetOwner(parse_tile(tile), seat(*name) if name else None)
        case "partners", name, _ if len(others) <= 1:
            return entries.SetPartner(seat(*name), seat(*others[0]) if others else None)
        case "pile", [pile, *card], _ if all(len(c) > 1 for c in [card, *others] if c):
            return entries.SetPile(parse_pile(pile), parse_cards([card, *others], names))
    return None


def parse_cards(cards: list[list[str]], names: Sequence[str]) -> tuple[tuple[int, str | None], ...]:
    """Parses cards, each given as a list of words: a name, then a colour or `?`."""
    if any(len(words) == 1 for words in cards):
        raise MalformedError("cards are written like 'Ann red, Bo ?'")
    return tuple(
        (parse_seat(" ".join(name), names), None if colour == "?" else parse_colour(colour))
        for *name, colour in filter(None, cards)
    )


def parse_ticket(words: list[str]) -> Ticket:
    if match := re.fullmatch(r"([A-Za-z]+) ?([0-9])", " ".join(words)):
        return Ticket(parse_colour(match[1]), int(match[2]))
    raise MalformedError(f"a ticket is written like 'blue 5', not {quoted(' '.join(words))}")
