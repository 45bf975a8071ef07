"""Each player beside the others: who is ahead, and who gets to pick first."""

import numpy as np

from camel_tui.engine.jit import helper
from camel_tui.engine.leg import Floats
from camel_tui.engine.table import LOSER, WINNER, Struct, Structs
from camel_tui.expert.features.inputs import TICKETS_SEEN
from camel_tui.expert.features.offers import TICKETS, TILES


@helper
def compare_with_rivals(
    table: Struct, seat: int, worth: Floats, spread: Floats, own: Structs
) -> None:
    inputs: Struct = own[seat]
    wait, rivals = (seat - table.turn) % table.seats, table.seats - 1
    over_mean = risk = 0.0
    over_best = sureness = np.inf
    for step in range(1, table.seats):
        rival = (seat + step) % table.seats
        other: Struct = own[rival]
        lead = worth[seat] - worth[rival]
        over_mean, over_best = over_mean + lead / rivals, min(over_best, lead)
        risk += spread[seat, rival] / rivals
        sureness = min(sureness, lead / np.sqrt(spread[seat, rival] + 2))
        inputs.best_partner = max(inputs.best_partner, other.as_ally * inputs.can_ally)
        if step == 1:
            inputs.over_next = _squashed(lead / 8)
        if wait + step >= table.seats:  # the rival moves first
            for pile in range(2):
                inputs.rival_card_first[pile] = max(
                    inputs.rival_card_first[pile], other.best_card[pile]
                )
    inputs.over_mean, inputs.over_best = _squashed(over_mean / 8), _squashed(over_best / 6)
    inputs.sureness, inputs.risk = _squashed(sureness / 2), np.sqrt(risk) / 5
    inputs.moves_last, inputs.wait = wait == rivals, wait / 4
    if wait < 4:
        inputs.waits[wait] = 1


@helper
def _squashed(value: float) -> float:
    return 2 * value / (1 + abs(value))


@helper
def play_two_rounds(table: Struct, offers: Struct, inputs: Struct, own: Structs) -> None:
    """Imagines two rounds in which everyone takes the best thing on offer. Notes what each player
    would get, and who would be the first with nothing better to do than roll."""
    tickets = tiles = 0
    rolled, patience = False, 2 - inputs.nearness[0] / 2 - inputs.ends
    for turn in range(2 * table.seats):
        seat: Struct = own[(table.turn + turn) % table.seats]
        again = turn // table.seats
        seat.ticket_in_turn[again] = offers.best[TICKETS, min(turn, TICKETS_SEEN - 1)] / 1.5
        ticket = offers.best[TICKETS, min(tickets, TICKETS_SEEN - 1)]
        tile = other = 0.0
        if not again:
            tile = offers.best[TILES, 2 * min(tiles, 4)] * (1 - seat.booster_laid)
            card = 2.5 * max(seat.best_card[WINNER], seat.best_card[LOSER]) - patience
            other = max(card, 2 * seat.best_partner - seat.as_ally)
        pick = max(ticket, max(tile, other))
        tickets, tiles = tickets + (pick == ticket), tiles + (pick == tile)
        if again:
            seat.pick_after = pick / 1.5
        else:
            seat.next_pick = pick / 1.5
        if pick < 0.6 and not rolled:
            following: Struct = own[(table.turn + turn + 1) % table.seats]
            rolled, seat.rolls_first, following.follows_roll = True, 1, 1
        inputs.picks_before_roll += (not rolled) / 6
