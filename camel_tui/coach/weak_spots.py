"""The ideas that a player missed again and again in a game, each in a sentence with its figure."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from camel_tui.analysis.grades import Loss
from camel_tui.analysis.ideas import IDEAS
from camel_tui.analysis.totals import missed_ideas
from camel_tui.notation.prose import listed

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

MOST_WEAK_SPOTS = 3
_MOST_NUMBERS = 3


def weak_spots(decisions: Iterable[Decision], seat: int, who: str = "You") -> list[str]:
    """Sentences on a seat's weak spots, the costliest first. An idea counts if it was missed at
    least twice, and cost as much as a mistake in all."""
    habits = {idea: it for idea, it in missed_ideas(decisions, seat).items() if len(it) > 1}
    totals = {idea: Loss(sum(it.loss.coins for it in its)) for idea, its in habits.items()}
    worst = sorted(totals, key=lambda idea: -totals[idea].coins)[:MOST_WEAK_SPOTS]
    return [
        f"{who} {IDEAS[idea].slip} {_times(len(habits[idea]))} ({idea}): {totals[idea]}"
        f"{_where(habits[idea])}."
        for idea in worst
        if totals[idea].costly
    ]


def _where(slips: list[Decision]) -> str:
    numbers = [str(it.number) for it in slips]
    return f", at moves {listed(numbers)}" if len(slips) <= _MOST_NUMBERS else " in all"


def _times(count: int) -> str:
    return "twice" if count == 2 else f"{count} times"
