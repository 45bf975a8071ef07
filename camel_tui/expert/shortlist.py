"""Picks the moves that are worth searching, by their `ev` alone."""

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import FIRST_SLOT, LAST_SLOT, RACERS
from camel_tui.engine.game import moves_off_the_track, open_slots, top_ticket
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Integers
from camel_tui.engine.table import BET, BOOST_SLOT, CARD, COLOURS, MOVES, THROW, Struct, Structs
from camel_tui.rules.scoring import CARD_PRIZES

Choices = NDArray[np.bool_]
"""By [table, move]."""

# How many coins a move may fall short of the best ticket. Few best moves in self-play fall further.
TICKET_SLACK, CARD_SLACK, BOOSTER_SLACK = 0.6, 0.3, 1.1
SLACK_AT_THE_FINISH = 2.0  # extra, since a gamble or a hedge may then be worth any price
ROLL_WORTH = 0.9  # a card must also be worth nearly as much as a roll
LEAST_LANDINGS = 0.05
BUSY_TILES = 2


def shortlist(tables: Structs, odds: Structs, face_down: Choices) -> tuple[Choices, Choices]:
    """The promising moves, and all that the expert may choose from. On the tables that
    `face_down` marks, the mover's cards have no colour."""
    sets = np.empty((2, len(tables)), np.int64)
    _shortlist(tables, odds, face_down, sets)
    promising, allowed = (sets[:, :, None] >> np.arange(MOVES) & 1).astype(bool)
    return promising, allowed


@kernel
def _shortlist(tables: Structs, all_odds: Structs, face_down: Choices, sets: Integers) -> None:
    for i in range(len(tables)):
        table: Struct = tables[i]
        odds: Struct = all_odds[i]
        others, slots = 1 << THROW | moves_off_the_track(table, face_down[i]), open_slots(table)
        # Moving a booster is a way to pass. Once everyone has, the game has to go on.
        if table.booster[table.turn] and table.boosts_in_a_row >= table.seats:
            slots = 0
        sets[1, i] = others
        for slot in range(FIRST_SLOT, LAST_SLOT + 1):
            sets[1, i] |= 3 * (slots >> slot & 1) << (BOOST_SLOT + 2 * slot)

        bar = 0.0
        for racer in range(RACERS):
            bar = max(bar, _ticket_ev(table, odds, racer))
        bar -= SLACK_AT_THE_FINISH * odds.ends
        for racer in range(RACERS):
            others &= ~((_ticket_ev(table, odds, racer) < bar - TICKET_SLACK) << (BET + racer))
            for pile in range(2):
                ev = (CARD_PRIZES[0] + 1) * odds.race[pile, racer] - 1
                poor = ev < max(bar, ROLL_WORTH) - CARD_SLACK
                others &= ~(poor << (CARD + COLOURS * pile + racer))
        sets[0, i] = others | _boosts(table, odds, slots, bar - BOOSTER_SLACK)


@helper
def _ticket_ev(table: Struct, odds: Struct, racer: int) -> float:
    face, ev = top_ticket(table.free_tickets, racer), -1.0
    for other in range(RACERS):
        ev += (face + 1) * odds.podiums[racer, other] + 2 * odds.podiums[other, racer]
    return ev if face else -1.0


@helper
def _boosts(table: Struct, odds: Struct, slots: int, least: float) -> int:
    """Both sides of the busiest tiles, and the quietest tile as a way to pass."""
    moves = 0
    for _ in range(BUSY_TILES):
        busiest, most = 0, max(least, LEAST_LANDINGS)
        for slot in range(FIRST_SLOT, LAST_SLOT + 1):
            if (slots >> slot) & 1 and odds.landings[slot] > most:
                busiest, most = slot, odds.landings[slot]
        if busiest:
            moves |= 3 << (BOOST_SLOT + 2 * busiest)
            slots ^= 1 << busiest
    quietest, fewest = 0, np.inf
    for slot in range(FIRST_SLOT, LAST_SLOT + 1):
        if (slots >> slot) & 1 and odds.landings[slot] < fewest:
            quietest, fewest = slot, odds.landings[slot]
    may_pass = quietest and least < 0 and (table.booster[table.turn] or not moves)
    return moves | 1 << (BOOST_SLOT + 2 * quietest) if may_pass else moves
