"""All that the crib asks a person to count."""

from typing import NamedTuple

from camel_tui.rules.editions import PIPS
from camel_tui.rules.moves import Ally, Boost, PlayCard
from camel_tui.rules.play import booster_tiles, cards_in_hand, possible_allies
from camel_tui.rules.position import Position
from camel_tui.rules.state import View


class Count(NamedTuple):
    favourite: str
    runner_up: str
    lead: int  # of the one over the other, in reach
    faces: dict[str, int]  # of each racer's top ticket, or 0
    cards: dict[PlayCard, tuple[int, int]]  # if it is in hand: its count, and the rivals' cards
    ally: tuple[int, Ally] | None  # the best ticket on the favourite that can be shared
    booster: tuple[int, Boost] | None  # the most racers that can land on a tile, unless it is laid


def count(view: View) -> Count:
    position, reach = view.position, reaches(view.position)
    # Sorting is stable, so on one tile the higher camel stays ahead.
    order = sorted(position.ranking, key=lambda it: (-reach[it], position.tile_of(it)))
    favourite, runner_up, *_, fourth, straggler = order
    lead, gap = reach[favourite] - reach[runner_up], reach[fourth] - reach[straggler]
    counts = {
        PlayCard("winner", favourite): reach[favourite] + lead,
        PlayCard("loser", straggler): reach[favourite] + 2 * gap,
    }
    cards = {
        card: (points, sum(it.seat != view.turn for it in view.pile(card.pile)))
        for card, points in counts.items()
        if card.racer in cards_in_hand(view, view.turn)
    }
    faces = {racer: max(left, default=0) for racer, left in view.tickets_left().items()}
    holdings = _best_to_share(view, favourite), _busiest(view)
    return Count(favourite, runner_up, lead, faces, cards, *holdings)


def reaches(position: Position) -> dict[str, int]:
    reach, racers = {}, position.edition.racers
    for tile, stack in position.stacks:
        dice = 0
        ahead = sum(side for booster, side in position.boosters if booster - tile in PIPS)
        for racer in (camel for camel in stack if camel in racers):
            dice += racer not in position.rolled
            reach[racer] = tile + dice + (ahead if dice else 0)
    return reach


def _best_to_share(view: View, favourite: str) -> tuple[int, Ally] | None:
    held = (
        (ticket.face, Ally(seat))
        for seat in possible_allies(view)
        for ticket in view.players[seat].tickets
        if ticket.racer == favourite
    )
    return max(held, key=lambda it: it[0], default=None)


def _busiest(view: View) -> tuple[int, Boost] | None:
    position = view.position
    if view.mover.booster:
        return None
    waiting = [position.tile_of(it) for it in position.ranking if it not in position.rolled]
    tiles = (
        (sum(tile - start in PIPS for start in waiting), Boost(tile, -1))
        for tile in reversed(booster_tiles(view))
    )
    return max(tiles, key=lambda it: it[0], default=None)
