"""What a review adds up to. This loads no engine, so a screen may import it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from camel_tui.analysis.grades import Loss
    from camel_tui.analysis.review import Decision


class Totals(NamedTuple):
    """One player's game."""

    name: str
    decisions: int
    best_moves: int
    cost: float
    luck: float
    wasted: float


def charged_once(decisions: Iterable[Decision]) -> list[Decision]:
    """A card that was the best move on several turns is held against its player only where missing
    it cost most. On the other turns, the move is set against the best that is not a card."""
    decisions = list(decisions)
    missed = sorted((it for it in decisions if it.but_for_cards), key=lambda it: it.loss.severity)
    charged = {(it.seat, it.best.move): it.number for it in missed}.values()
    return [it if it.number in charged else it.but_for_cards or it for it in decisions]


def totals_by_seat(decisions: Sequence[Decision], names: Sequence[str]) -> list[Totals]:
    table = []
    for seat, name in enumerate(names):
        own = [decision for decision in decisions if decision.seat == seat]
        best_moves = sum(decision.grade == "best" for decision in own)
        cost, fortune = sum(d.cost for d in own), sum(d.luck[seat] for d in decisions)
        wasted = sum(decision.wasted for decision in own)
        table.append(Totals(name, len(own), best_moves, cost, fortune, wasted))
    return table


def missed_ideas(decisions: Iterable[Decision], seat: int) -> dict[str, list[Loss]]:
    """What each of a player's inaccuracies and worse gave away, by its idea."""
    missed: dict[str, list[Loss]] = {}
    for decision in decisions:
        if decision.seat == seat and decision.idea and not decision.loss.slight:
            missed.setdefault(decision.idea, []).append(decision.loss)
    return missed


def worst_first(decisions: Sequence[Decision]) -> list[Decision]:
    return sorted((d for d in decisions if d.grade != "best"), key=lambda d: -d.loss.severity)
