"""The guided first leg: a tip on the first action that no person has tried yet."""

from collections.abc import Sequence
from typing import NamedTuple

from camel_tui.notation.words import SIGNS
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep

_LEGS = 2  # the guide may take two legs, since a big table gives each player few turns

_AIM = "Nobody owns a camel: you bet on them, and the richest player wins."
_COURSE = (
    "After five rolls the leg is paid, and the next begins. The race ends when a camel crosses "
    "the line."
)
_TIPS: dict[type, tuple[str, str]] = {
    Throw: ("Roll a die.", "Its camel moves, with all that ride on it, and you earn a coin."),
    Bet: (
        "Bet on the camel that will lead after five rolls.",
        "In a stack the top one is ahead, and the first tickets pay most.",
    ),
    Boost: (
        "Lay your booster just ahead of the pack.",
        "Camels that land on it pay you a coin, and go one tile on or back.",
    ),
    PlayCard: (
        "Play a card, face down, on the winner or the loser of the race.",
        "The first right card pays 8, and a wrong one costs 1.",
    ),
    Ally: (
        "Ally with a player who holds a good ticket.",
        "When the leg ends, each of you also gets what the other's best ticket pays.",
    ),
}
"""For each kind of move: what to do, and what comes of it."""


class Tip(NamedTuple):
    text: str
    action: int | None = None  # which of the five it asks for, counted from 0
    move: Move | None = None  # the very move, if it names one


def next_tip(
    view: View, steps: Sequence[SeenStep], allowed: Sequence[Move] | None = None
) -> Tip | None:
    """The next tip, or None once the guide has nothing more to say.

    With the tutor on, pass the moves that it has `allowed`, best first, and the tip names one of
    those. That list is empty until the tutor has studied the table.
    """
    if view.over or view.leg > _LEGS:
        return None
    turns = (step.entry for step in steps if isinstance(step.entry, Turn))
    actions = [turn.action for turn in turns if not view.players[turn.seat].bot]
    tried = {Throw if isinstance(action, Roll) else type(action) for action in actions}
    untried = [kind for kind in _TIPS if kind not in tried and (kind is not Ally or view.allies)]
    if not untried:
        return Tip(f"Now play as you like. {_COURSE}") if view.leg == 1 else None
    kind, move = untried[0], None
    if allowed is not None:
        if not allowed:
            return Tip(_COURSE if tried else _AIM)
        move = next((it for kind in untried for it in allowed if type(it) is kind), allowed[0])
        kind = type(move)
    deed, result = _TIPS[kind]
    deed = _exactly(move, view) or deed
    return Tip(f"{deed} {result}" if tried else f"{_AIM} {deed}", list(_TIPS).index(kind), move)


def _exactly(move: Move | None, view: View) -> str | None:
    match move:
        case Bet(racer):
            return f"Bet on {racer} to lead after five rolls."
        case Boost(tile, side):
            return f"Lay your booster on tile {tile}, {SIGNS[side]}1 side up."
        case PlayCard(pile, racer):
            return f"Play your {racer} card, face down, as the {pile} of the race."
        case Ally(partner):
            return f"Ally with {view.names[partner]}."
    return None
