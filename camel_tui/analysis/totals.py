"""What a review adds up to. This loads no engine, so a screen may import it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision


class Totals(NamedTuple):
    """One player's game."""

    name: str
    decisions: int
    best_moves: int
    coins_lost: float  # the sum of their moves' costs
    luck: float  # in coins
    chance_lost: float


def own_moves(decisions: Iterable[Decision], seat: int) -> list[Decision]:
    """A seat's moves, less any that a bot made while it stood in for a person."""
    decisions = list(decisions)
    always_a_bot = all(it.before.players[seat].bot for it in decisions)
    return [it for it in decisions if it.seat == seat and (always_a_bot or not it.before.mover.bot)]


def totals_by_seat(decisions: Sequence[Decision], names: Sequence[str]) -> list[Totals]:
    table = []
    for seat, name in enumerate(names):
        losses = [decision.loss for decision in own_moves(decisions, seat)]
        best_moves = sum(loss.grade == "best" for loss in losses)
        coins, chance = sum(it.coins for it in losses), sum(it.chance for it in losses)
        luck = sum(decision.luck[seat] for decision in decisions)
        table.append(Totals(name, len(losses), best_moves, coins, luck, chance))
    return table


def missed_ideas(decisions: Iterable[Decision], seat: int) -> dict[str, list[Decision]]:
    """A player's inaccuracies and worse, by the idea that each missed."""
    missed: dict[str, list[Decision]] = {}
    for decision in own_moves(decisions, seat):
        if decision.idea and not decision.loss.slight:
            missed.setdefault(decision.idea, []).append(decision)
    return missed


def worst_first(decisions: Sequence[Decision]) -> list[Decision]:
    """The moves that cost something, less any that a bot made while it stood in for a person."""
    own = (it for seat in {it.seat for it in decisions} for it in own_moves(decisions, seat))
    slips = (it for it in own if it.grade != "best")
    return sorted(slips, key=lambda it: (-it.loss.coins, it.number))
