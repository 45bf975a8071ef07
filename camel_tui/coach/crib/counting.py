"""All that the crib asks a person to count or to look for."""

from typing import NamedTuple

from camel_tui.rules.editions import PIPS
from camel_tui.rules.moves import Ally, Boost, PlayCard
from camel_tui.rules.play import booster_tiles, cards_in_hand, possible_allies
from camel_tui.rules.position import Position
from camel_tui.rules.state import View


class Count(NamedTuple):
    """One turn, as the crib sees it."""

    favourite: str
    ticket: int  # the favourite's top one, or 0
    ally: Ally | None  # with whoever holds the favourite's 5, or else its 3
    booster: Boost | None  # just ahead of the leader, if the mover's is in hand and may go there
    crowd: int  # unrolled racers on the three tiles behind that one
    leader_tile: int
    cards: list[PlayCard]  # the leader's as winner and the last racer's as loser, if in hand


def count(view: View) -> Count:
    position, hand = view.position, cards_in_hand(view, view.turn)
    leader, *_, last = position.ranking
    racer, ahead = favourite(position), position.tile_of(leader) + 1
    may_boost = not view.mover.booster and ahead in booster_tiles(view)
    unrolled = [it for it in position.ranking if it not in position.rolled]
    return Count(
        favourite=racer,
        ticket=max(view.tickets_left()[racer], default=0),
        ally=_ally_on(view, racer),
        booster=Boost(ahead, -1) if may_boost else None,
        crowd=sum(ahead - position.tile_of(it) in PIPS for it in unrolled),
        leader_tile=position.tile_of(leader),
        cards=[
            card
            for card in (PlayCard("winner", leader), PlayCard("loser", last))
            if card.racer in hand
        ],
    )


def dice_for(position: Position) -> dict[str, int]:
    """How many dice in the pyramid can move each racer: its own, and those of racers under it."""
    found, racers = {}, position.edition.racers
    for _, stack in position.stacks:
        dice = 0
        for racer in (camel for camel in stack if camel in racers):
            dice += racer not in position.rolled
            found[racer] = dice
    return found


def favourite(position: Position) -> str:
    """Of two with equal scores, the one with more dice is on the lower tile. In one stack, the
    higher comes first in the ranking, and `max` keeps the first."""
    dice = dice_for(position)
    return max(position.ranking, key=lambda it: (position.tile_of(it) + dice[it], dice[it]))


def _ally_on(view: View, racer: str) -> Ally | None:
    holders = (
        Ally(seat)
        for face in (5, 3)
        for seat in possible_allies(view)
        if (racer, face) in view.players[seat].tickets
    )
    return next(holders, None)
