"""The guided first leg: a tip on the first action that no person has tried yet."""

from collections.abc import Sequence
from typing import NamedTuple

from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Ally, Bet, Boost, PlayCard, Roll
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View

_LEGS = 2  # at a big table, one leg has too few turns for each

_TIPS: dict[type, str] = {
    Roll: "Nobody owns a camel: you bet on them, and the richest player wins. Roll a die. Its "
    "camel moves, with all that ride on it.",
    Bet: "Bet on the camel that will lead after five rolls. In a stack the top one is ahead, and "
    "the first tickets pay most.",
    Boost: "Lay your booster just ahead of the camels. Any that land on it pay you a coin, and "
    "go one tile on or back.",
    PlayCard: "Play a card, face down, on the winner or the loser of the whole race. The first "
    "right card pays 8, and a wrong one costs 1.",
    Ally: "Ally with a player who holds a good ticket. When the leg ends, each of you also gets "
    "what the other's best ticket pays.",
}
_LAST_WORD = (
    "Now play as you like. After five rolls the leg is paid, and the next begins. The race ends "
    "when a camel crosses the line."
)


class Tip(NamedTuple):
    text: str
    action: int | None = None  # which of the five it teaches, counted from 0


def next_tip(view: View, steps: Sequence[SeenStep]) -> Tip | None:
    """None once the guide has nothing more to say."""
    if view.over or view.leg > _LEGS:
        return None
    turns = (step.entry for step in steps if isinstance(step.entry, Turn))
    tried = {type(turn.action) for turn in turns if not view.players[turn.seat].bot}
    for index, (kind, text) in enumerate(_TIPS.items()):
        if kind not in tried and (kind is not Ally or view.allies):
            return Tip(text, index)
    return Tip(_LAST_WORD) if view.leg == 1 else None
