"""The kinds of mistake that cost a player most, each in a sentence with its figure."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING

from camel_tui.analysis.grades import Loss
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

MOST_WEAK_SPOTS = 3

_DID = {Throw: "rolled", Bet: "took a ticket", Boost: "laid a booster", Ally: "took an ally"}
_INSTEAD = {
    Throw: "a roll",
    Bet: "a ticket",
    Boost: "a booster",
    Ally: "an ally",
    PlayCard: "a card",
}
_WRONG_ONE = {
    Bet: "took the wrong ticket {}",
    Boost: "laid a booster on the wrong tile or side {}",
    Ally: "took the wrong ally {}",
    PlayCard: "played the wrong card {}",
}


def weak_spots(decisions: Iterable[Decision], seat: int, who: str = "You") -> list[str]:
    """The costliest first. Slips that do not add up to one mistake are no weak spot."""
    slips: dict[str, list[Loss]] = defaultdict(list)
    for decision in decisions:
        if decision.seat == seat and not decision.loss.slight:
            slips[_kind_of_slip(decision.played.move, decision.best.move)].append(decision.loss)
    totals = {kind: _total(losses) for kind, losses in slips.items()}
    worst = sorted(totals, key=lambda kind: -totals[kind].severity)[:MOST_WEAK_SPOTS]
    return [
        f"{who} {kind.format(_times(len(slips[kind])))}: {totals[kind]}."
        for kind in worst
        if totals[kind].costly
    ]


def _kind_of_slip(played: Move, best: Move) -> str:
    if type(played) is type(best):
        return _WRONG_ONE[type(played)]
    if isinstance(played, PlayCard):
        return "played a card {} when it was better kept"
    return f"{_DID[type(played)]} {{}} when {_INSTEAD[type(best)]} was worth more"


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _total(losses: list[Loss]) -> Loss:
    """In coins, unless they are few: near the finish, a move can lose the game and no coin."""
    coins = sum(loss.coins for loss in losses)
    return Loss(0, coins) if coins >= 1 else Loss(sum(loss.chance for loss in losses), 0)
