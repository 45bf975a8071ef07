"""The advice at a glance: its distinct choices, and how far the best stands out.

This loads no engine, so a screen may import it.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal

from camel_tui.analysis.grades import Loss
from camel_tui.notation.moves import format_move
from camel_tui.notation.prose import percent
from camel_tui.notation.words import SIGNS
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.state import Table, View

if TYPE_CHECKING:
    from collections.abc import Sequence

    from camel_tui.analysis.adviser import Advice
    from camel_tui.analysis.values import Valued

_CONTENDERS = 4  # the top choices to compare: about as many as a glance takes in


def choices(advice: Advice) -> list[list[Valued]]:
    """The moves in order, grouped so that moves with the same effect follow the best of them.

    A move that the search finds much worse starts a new group.
    """
    folded: list[list[Valued]] = []
    latest: dict[object, list[Valued]] = {}
    for it in advice.moves:
        effect = advice.effects.get(it.move, it.move), it.proof and it.proof.seat
        if effect in latest and not Loss.of(it, latest[effect][0]).costly:
            latest[effect].append(it)
        else:
            latest[effect] = [it]
            folded.append(latest[effect])
    return folded


def is_clear(advice: Advice) -> bool:
    """Whether every other choice is at least an inaccuracy, or the best is proven to win."""
    best, *others = (choice[0] for choice in choices(advice))
    wins = bool(best.proof) and best.win_chance == 1
    return wins or not any(Loss.of(it, best).slight for it in others)


def measure(advice: Advice) -> Literal["cost", "wins"]:
    """Which figure to show beside the moves: "cost", or "wins" if the game is at stake."""
    contenders = [choice[0] for choice in choices(advice)[:_CONTENDERS]]
    return "wins" if any(Loss.of(it, contenders[0]).wins for it in contenders) else "cost"


def with_advice_note(view: View, chance: float) -> str:
    """'49% if you follow the advice', for the viewer."""
    assert view.seat is not None
    who = "you follow" if view.seat == view.me else f"{view.names[view.seat]} follows"
    return f"{percent(chance)} if {who} the advice"


def instruction(table: Table, move: Move) -> str:
    """A move as an instruction to the mover: 'take the blue 3'."""
    match move:
        case Throw():
            return "roll"
        case Bet(racer):
            return f"take the {racer} {table.tickets_left()[racer][0]}"
        case Boost(tile, side):
            return f"lay a {SIGNS[side]}1 booster on {tile}"
        case Ally(partner):
            return f"ally with {table.names[partner]}"
        case PlayCard(pile, racer):
            return f"play {racer or 'a card'} as {pile}"


def format_choice(moves: Sequence[Move], names: Sequence[str]) -> str:
    """A group of alike moves as one label: 'ally Bo or Cy', 'boost 16 + or 13 more'."""
    first = format_move(moves[0], names)
    match moves:
        case [PlayCard(_, None)]:
            return f"{first}, face down"
        case [_]:
            return first
        case [_, Ally() | Bet() as other]:
            return f"{first} or {format_move(other, names).partition(' ')[2]}"
    return f"{first} or {len(moves) - 1} more"
