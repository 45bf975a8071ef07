"""The maxims. Their words and their moves share the same numbers, so the bot plays by the page."""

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
    busy_tile: int  # racers that must be able to land on a booster
    card_tile: int  # that the leader must have reached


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
    "Score": "A racer scores its tile, plus 1 for each unrolled die that can move it: its own, and "
    "those of the racers under it.",
    "Favourite": "The top score. In a tie, it is the racer on the lower tile, or in one stack the "
    "higher racer.",
}


def _ticket(it: Count, face: int) -> Move | None:
    return Bet(it.favourite) if it.ticket == face else None


MAXIMS = [
    Maxim("the five", "Take the favourite's 5 ticket.", lambda it, _: _ticket(it, 5)),
    Maxim(
        "ally",
        "If a rival with no ally holds the favourite's 5 or 3, ally with them. Prefer the 5.",
        lambda it, _: it.ally,
        needs_allies=True,
    ),
    Maxim("the three", "Take the favourite's 3 ticket.", lambda it, _: _ticket(it, 3)),
    Maxim(
        "booster",
        "Once a leg, if {busy_tile} or more unrolled racers are on the front racer's tile or the "
        "two before it, lay -1 on the next tile.",
        lambda it, by: it.booster if it.crowd >= by.busy_tile else None,
    ),
    Maxim(
        "card",
        "Once a racer reaches tile {card_tile}, play the front racer as winner, or if its card is "
        "gone, the last racer as loser.",
        lambda it, by: it.cards[0] if it.cards and it.leader_tile >= by.card_tile else None,
    ),
    Maxim("the two", "Take the favourite's 2 ticket.", lambda it, _: _ticket(it, 2)),
    Maxim("roll", "Roll a die.", lambda *_: Throw()),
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
