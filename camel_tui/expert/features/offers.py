"""What any player could take: the best tickets and tiles, and the favourites."""

import numpy as np

from camel_tui.engine.board import FIRST_SLOT, GREY_DIE, LAST_SLOT, RACERS
from camel_tui.engine.game import open_slots
from camel_tui.engine.jit import helper
from camel_tui.engine.table import DEPTH, FACES, Struct
from camel_tui.expert.features.inputs import RACERS_SEEN, TICKETS_SEEN, TILES_SEEN

_LISTS = 5
TICKETS, TILES, LEG, WINNERS, LOSERS = range(_LISTS)

OFFERS = np.dtype(
    [
        ("first", "f8", RACERS),
        ("second", "f8", RACERS),
        ("top_face", "f8", RACERS),
        ("pile_left", "f8", RACERS),
        ("best", "f8", (_LISTS, TICKETS_SEEN)),  # lists in falling order
        ("who", "i8", (_LISTS, TICKETS_SEEN)),  # the racer or slot that each value is for
    ]
)


@helper
def list_offers(table: Struct, odds: Struct, offers: Struct) -> None:
    for row in range(_LISTS):
        for place in range(TICKETS_SEEN):
            offers.best[row, place] = 0 if row == TILES else -0.5
    for racer in range(RACERS):
        first = second = 0.0
        top_face = left = 0
        for other in range(RACERS):
            first += odds.podiums[racer, other]
            second += odds.podiums[other, racer]
        for depth in range(DEPTH):
            if (table.free_tickets >> (racer * DEPTH + depth)) & 1:
                _insert(offers, TICKETS, first * (FACES[depth] + 1) + 2 * second - 1, racer)
                top_face, left = max(top_face, FACES[depth]), left + 1
        offers.first[racer], offers.second[racer] = first, second
        offers.top_face[racer], offers.pile_left[racer] = top_face, left
        _insert(offers, LEG, first + second / 4, racer)
        for pile in range(2):
            _insert(offers, WINNERS + pile, np.float64(odds.race[pile, racer]), racer)
    slots = open_slots(table)
    for slot in range(FIRST_SLOT, LAST_SLOT + 1):
        if (slots >> slot) & 1:
            _insert(offers, TILES, np.float64(odds.landings[slot]), slot)


@helper
def _insert(offers: Struct, row: int, value: float, who: int) -> None:
    """Put a value in its place in one of the lists."""
    place = TICKETS_SEEN - 1
    if value > offers.best[row, place]:
        while place and value > offers.best[row, place - 1]:
            offers.best[row, place] = offers.best[row, place - 1]
            offers.who[row, place] = offers.who[row, place - 1]
            place -= 1
        offers.best[row, place], offers.who[row, place] = value, who


@helper
def describe_track(table: Struct, odds: Struct, offers: Struct, inputs: Struct) -> None:
    inputs.rolls_left[table.rolls - 1] = 1
    inputs.grey_in, inputs.has_crazies = table.dice >> GREY_DIE, table.all_dice >> GREY_DIE
    inputs.few_seats, inputs.allies = 4 / table.seats - 1, table.allies
    inputs.boosts_in_a_row = min(table.boosts_in_a_row / table.seats, 1.0)
    inputs.stalled = table.boosts_in_a_row >= table.seats
    inputs.ends, inputs.may_end = odds.ends, min(1.0, 8 * odds.ends)
    for k in range(3):
        inputs.seats[k] = table.seats == k + 2
        inputs.to_go[k] = odds.to_go[k * k] / 6 - 1
    for k in range(2):
        inputs.nearness[k] = min(2.0, max(0.0, 2 + k - odds.to_go[0] / 2))
    for k in range(TICKETS_SEEN):
        inputs.tickets[k] = offers.best[TICKETS, k] / 1.5
    for k in range(TILES_SEEN):
        inputs.tiles[k] = offers.best[TILES, k] * 1.5
    for k in range(RACERS_SEEN):
        racer = offers.who[LEG, k]
        inputs.first[k], inputs.second[k] = 2 * offers.first[racer], 2 * offers.second[racer]
        inputs.top_face[k] = offers.top_face[racer] / 4
        inputs.pile_left[k] = offers.pile_left[racer] / 4
        inputs.winner[k] = 2 * offers.best[WINNERS, k]
        inputs.loser[k] = 2 * offers.best[LOSERS, k]
