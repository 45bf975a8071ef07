"""The maxims. Each one's words and its move come from the same thresholds."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from camel_tui.coach.crib.counting import Count, count
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import Bet, Move, Throw
from camel_tui.rules.state import View

SHIPPED = Path(__file__).with_name("crib.json")


class Thresholds(NamedTuple):
    crowd: int
    sure_card: int
    likely_card: int
    shared_face: int
    busy_tile: int
    runner_up: int


class Maxim(NamedTuple):
    name: str
    text: str  # with a field for each threshold
    move: Callable[[Count, Thresholds], Move | None]
    needs_allies: bool = False


class Record(NamedTuple):
    """How a maxim has done."""

    applies: float  # the share of turns on which it gives the move
    right: float  # of those, the share on which that is about as good as the best


class Crib(NamedTuple):
    thresholds: Thresholds
    records: dict[str, dict[str, Record]]  # by the edition's number, and the maxim's name


TERMS = {
    "Reach": "A racer's tile, plus 1 for each unrolled die that can move it: its own, and those of "
    "racers under it. If it can move, add each booster (+1 or -1) on the next three tiles.",
    "Order": "Rank the racers by reach: the favourite, the runner-up, and last the straggler. "
    "A tie goes to the one further back, or on one tile to the higher.",
    "Cards": "For the winner pile, the favourite's card counts its reach plus its lead. For the "
    "loser pile, the straggler's counts the favourite's reach plus twice its own gap to fourth. "
    "Take off {crowd} for each rival's card on that pile.",
}


def _card(it: Count, least: int, crowd: int) -> Move | None:
    counts = {card: points - crowd * rivals for card, (points, rivals) in it.cards.items()}
    best = max(counts, key=counts.__getitem__, default=None)
    return best if best and counts[best] >= least else None


def _ticket(it: Count, racer: str, face: int, wanted: bool = True) -> Move | None:
    return Bet(racer) if wanted and it.faces[racer] == face else None


def _at_least(found: tuple[int, Move] | None, least: int) -> Move | None:
    return found[1] if found and found[0] >= least else None


MAXIMS = [
    Maxim(
        "sure card",
        "Play the card that counts more (the winner on a tie), if it counts {sure_card} or more.",
        lambda it, by: _card(it, by.sure_card, by.crowd),
    ),
    Maxim("the five", "Take the favourite's 5.", lambda it, _: _ticket(it, it.favourite, 5)),
    Maxim(
        "ally",
        "Ally with whoever has the best ticket on the favourite, if it is a {shared_face} or more.",
        lambda it, by: _at_least(it.ally, by.shared_face),
        needs_allies=True,
    ),
    Maxim("the three", "Take the favourite's 3.", lambda it, _: _ticket(it, it.favourite, 3)),
    Maxim(
        "busy tile",
        "Once a leg, lay your booster, -1 up, on a free tile with {busy_tile} or more unrolled "
        "racers on the three tiles behind it. Pick the one with most, and then the later.",
        lambda it, by: _at_least(it.booster, by.busy_tile),
    ),
    Maxim(
        "likely card",
        "Play that card, if it counts {likely_card} or more.",
        lambda it, by: _card(it, by.likely_card, by.crowd),
    ),
    Maxim("the two", "Take the favourite's 2.", lambda it, _: _ticket(it, it.favourite, 2)),
    Maxim(
        "runner-up",
        "Take the runner-up's 5, if it trails by {runner_up} or less.",
        lambda it, by: _ticket(it, it.runner_up, 5, it.lead <= by.runner_up),
    ),
    Maxim("roll", "Otherwise, roll.", lambda *_: Throw()),
]


def first_to_apply(counted: Count, thresholds: Thresholds) -> tuple[Maxim, Move]:
    return next((it, move) for it in MAXIMS if (move := it.move(counted, thresholds)))


def follow(view: View, thresholds: Thresholds | None = None) -> Move:
    return first_to_apply(count(view), thresholds or shipped().thresholds)[1]


def maxims_of(edition: Edition) -> list[Maxim]:
    return [it for it in MAXIMS if edition.has_allies or not it.needs_allies]


@cache
def shipped() -> Crib:
    kept = json.loads(SHIPPED.read_text("utf-8"))
    records = {
        edition: {name: Record(*it) for name, it in by_name.items()}
        for edition, by_name in kept["records"].items()
    }
    return Crib(Thresholds(**kept["thresholds"]), records)


def encode(crib: Crib, command: str) -> bytes:
    kept = {"command": command, "thresholds": crib.thresholds._asdict(), "records": crib.records}
    return f"{json.dumps(kept)}\n".encode()
