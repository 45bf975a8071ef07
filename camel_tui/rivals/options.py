"""What the mover can choose from, and what each choice is worth to them.

An onlooker tells ten *kinds* of move apart: a roll, a ticket of each colour, any booster, any
alliance, and any card on each pile.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import FIRST_SLOT, LAST_SLOT, RACERS, place_of, rank_of
from camel_tui.engine.game import ally_bonus, top_ticket
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Integers
from camel_tui.engine.table import (
    ALLY,
    BET,
    BOOST,
    BOOST_SLOT,
    CARD,
    COLOURS,
    DEPTH,
    FACES,
    MOVES,
    THROW,
    Struct,
    Structs,
)

KIND_STARTS = np.array([THROW, *range(BET, BOOST), BOOST, ALLY, CARD, CARD + COLOURS])
"""The first move of each kind."""

KINDS = len(KIND_STARTS)
KIND_OF = np.searchsorted(KIND_STARTS, np.arange(MOVES), side="right") - 1
ROLLS, TICKETS, BOOSTERS, ALLIES, CARDS = KIND_OF[[THROW, BET, BOOST, ALLY, CARD]].tolist()
"""The kinds. Add the racer to `TICKETS`, and the pile to `CARDS`."""

OPTIONS = np.dtype(
    [
        ("allowed", "u1", MOVES),  # with the cards face down
        ("open", "u1", KINDS),  # whether any move of the kind is allowed
        ("evs", "f8", MOVES),  # 0 for the cards
        ("best", "f8", KINDS),  # the highest of those in each kind
        ("at_a_glance", "f8", KINDS),  # what that seems to be, to one who does not work it out
        ("leader", "i8"),  # the racer in front
        ("card_evs", "f8", (2, RACERS)),  # by [pile, racer]
        ("in_hand", "f8", RACERS),  # the chance that the mover still has that card
        ("to_run", "f8"),  # the share of the race that is left
        ("stakes", "f8", (RACERS, RACERS)),  # what the mover's tickets gain, by [first, second]
        ("studied", "u1", MOVES),  # the boosters whose effect on those tickets is in `evs`
    ],
    align=True,
)

NOT_ALLOWED = -9.0  # an `ev` below that of any move
_STUDIED_BOOSTERS = 4  # both sides of the two busiest tiles

# The chances that someone who looks only at the order gives each camel, from the one in front.
_SEEMS_FIRST = np.array([0.5, 0.25, 0.13, 0.08, 0.04])
_SEEMS_SECOND = np.array([0.22, 0.35, 0.22, 0.13, 0.08])

OddsAfter = Callable[[Integers, Integers], Structs]
"""Given some tables' rows and a move for each, returns the odds after that move."""


def list_options(
    tables: Structs,
    allowed: NDArray[np.bool_],
    odds: Structs,
    piles: Structs,
    pile_rows: Integers,
    after: OddsAfter,
) -> Structs:
    """The `OPTIONS` at each table. `pile_rows` says which of the `piles` each table has."""
    options = np.zeros(len(tables), OPTIONS)
    options["allowed"] = allowed
    _list_options(tables, odds, piles, pile_rows, options)
    rows, moves = options["studied"].nonzero()
    if len(rows):
        change = after(rows, moves)["podiums"] - odds["podiums"][rows].astype(float)
        options["evs"][rows, moves] += (options["stakes"][rows] * change).sum(axis=(1, 2))
        boosts = np.where(allowed, options["evs"], NOT_ALLOWED)[:, BOOST:ALLY]
        options["best"][:, BOOSTERS] = boosts.max(axis=1)
    return options


@kernel
def _list_options(
    tables: Structs, all_odds: Structs, all_piles: Structs, pile_rows: Integers, results: Structs
) -> None:
    for i in range(len(tables)):
        table: Struct = tables[i]
        odds: Struct = all_odds[i]
        options: Struct = results[i]
        _price_the_moves(table, odds, options)
        for kind in range(KINDS):
            options.best[kind] = options.at_a_glance[kind] = NOT_ALLOWED
        for move in range(MOVES):
            kind = KIND_OF[move]
            if options.allowed[move]:
                options.open[kind] = True
                best = max(options.best[kind], options.evs[move])
                options.best[kind] = options.at_a_glance[kind] = best
        _glance_at_the_race(table, options)
        _price_the_cards(table.turn, odds, all_piles[pile_rows[i]], options)
        if table.tickets[table.turn]:
            _pick_boosters_to_study(table.tickets[table.turn], options)


@helper
def _price_the_moves(table: Struct, odds: Struct, options: Struct) -> None:
    options.evs[THROW] = 1
    for racer in range(RACERS):
        first = second = 0.0
        for other in range(RACERS):
            first += odds.podiums[racer, other]
            second += odds.podiums[other, racer]
            for seat in range(table.seats if table.allies else 0):
                bonus = ally_bonus(table, seat, racer, other)
                options.evs[ALLY + seat] += bonus * odds.podiums[racer, other]
        face = top_ticket(table.free_tickets, racer)
        options.evs[BET + racer] = (face + 1) * first + 2 * second - 1
    given_up = np.float64(odds.landings[table.booster[table.turn]])
    for move in range(BOOST, ALLY):
        options.evs[move] = odds.landings[(move - BOOST_SLOT) >> 1] - given_up


@helper
def _glance_at_the_race(table: Struct, options: Struct) -> None:
    for racer in range(RACERS):
        rank, face = rank_of(table.board, racer), top_ticket(table.free_tickets, racer)
        seems = (face + 1) * _SEEMS_FIRST[rank] + 2 * _SEEMS_SECOND[rank] - 1
        options.at_a_glance[TICKETS + racer] = seems
        if rank == 0:
            to_go = LAST_SLOT + 1 - (place_of(table.board, racer) >> 3)
            options.leader, options.to_run = racer, to_go / (LAST_SLOT - FIRST_SLOT)


@helper
def _price_the_cards(mover: int, odds: Struct, piles: Struct, options: Struct) -> None:
    for racer in range(RACERS):
        options.in_hand[racer] = 1
        for pile in range(2):
            prize = piles.prize[mover, pile, racer]
            options.card_evs[pile, racer] = odds.race[pile, racer] * (prize + 1) - 1
            options.in_hand[racer] -= piles.right[mover, pile, racer]


@helper
def _pick_boosters_to_study(tickets: int, options: Struct) -> None:
    """A player who holds tickets works out what a booster does to them, but only for a few."""
    for ticket in range(RACERS * DEPTH):
        if (tickets >> ticket) & 1:
            for other in range(RACERS):
                options.stakes[ticket // DEPTH, other] += FACES[ticket % DEPTH] + 1
                options.stakes[other, ticket // DEPTH] += 2
    for _ in range(_STUDIED_BOOSTERS):
        busiest, most = 0, NOT_ALLOWED
        for move in range(BOOST, ALLY):
            if options.allowed[move] and not options.studied[move] and options.evs[move] > most:
                busiest, most = move, options.evs[move]
        options.studied[busiest] = busiest != 0
