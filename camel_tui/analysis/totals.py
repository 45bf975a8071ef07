"""What a review adds up to. This loads no engine, so a screen may import it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision


class Totals(NamedTuple):
    """One player's game."""

    name: str
    decisions: int
    best_moves: int
    cost: float
    luck: float
    wasted: float


def totals_by_seat(decisions: Sequence[Decision], names: Sequence[str]) -> list[Totals]:
    table = []
    for seat, name in enumerate(names):
        own = [decision for decision in decisions if decision.seat == seat]
        best_moves = sum(decision.grade == "best" for decision in own)
        cost, fortune = sum(d.cost for d in own), sum(d.luck[seat] for d in decisions)
        wasted = sum(decision.wasted for decision in own)
        table.append(Totals(name, len(own), best_moves, cost, fortune, wasted))
    return table


def worst_first(decisions: Sequence[Decision]) -> list[Decision]:
    return sorted((d for d in decisions if d.grade != "best"), key=lambda d: -d.loss.severity)
