"""What the model is told of a table. The divisors only bring each input to about the same size.

A change to the inputs needs new weights.
"""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.board import FIRST_SLOT, GREY_DIE, LAST_SLOT, RACERS
from camel_tui.engine.game import ally_bonus, open_slots
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.table import DEPTH, FACES, LOSER, NOBODY, SEATS, WINNER, Record, Records
from camel_tui.expert.network import Inputs, as_tensor, named_inputs
from camel_tui.rules.editions import ROLLS_PER_LEG

TICKETS_SEEN, TILES_SEEN, RACERS_SEEN = 10, 4, 3

# What also matters about the mover, the next player and the average player. These come first among
# a seat's inputs, and are copied from there.
_OUTLINE = {
    "booster_laid": 1, "takings": 1, "can_ally": 1, "as_ally": 1, "tickets": 1, "best_card": 2,
    "card_hopes": 2, "over_best": 1, "cards_played": 1, "next_pick": 1,
}  # fmt: skip
OUTLINE = sum(_OUTLINE.values())

SEAT_INPUTS = named_inputs(
    **_OUTLINE,
    waits=4, moves_last=1, wait=1,
    over_mean=1, over_next=1, sureness=1, risk=1, poverty=1,
    has_rolled=1, allied=1, best_partner=1, on_favourites=2,
    cards=1, second_card=2, cards_on_favourites=2, holds_favourites=2, rival_card_first=2,
    ticket_in_turn=2, pick_after=1, rolls_first=1, follows_roll=1,
)  # fmt: skip
TABLE_INPUTS = named_inputs(
    average=OUTLINE, mover=OUTLINE, next_mover=OUTLINE,
    rolls_left=ROLLS_PER_LEG, grey_in=1, has_crazies=1, few_seats=1, seats=3, allies=1,
    boosts_in_a_row=1, stalled=1, ends=1, may_end=1, to_go=3, nearness=2,
    tickets=TICKETS_SEEN, tiles=TILES_SEEN, picks_before_roll=1,
    first=RACERS_SEEN, second=RACERS_SEEN, top_face=RACERS_SEEN, pile_left=RACERS_SEEN,
    winner=RACERS_SEEN, loser=RACERS_SEEN,
)  # fmt: skip

_PODIUMS = RACERS * RACERS
_OUTCOMES = _PODIUMS + 2 * RACERS  # of the leg, then of the race's winner, then of its loser
_LISTS = 5
_TICKETS, _TILES, _LEG, _WINNERS, _LOSERS = range(_LISTS)

_SCRATCH = np.dtype(
    [
        ("first", "f8", RACERS),
        ("second", "f8", RACERS),
        ("top_face", "f8", RACERS),
        ("pile_left", "f8", RACERS),
        ("pays_first", "f8", RACERS),  # what one seat's tickets gain if the racer is first
        ("pays_second", "f8", RACERS),
        ("chance", "f8", _OUTCOMES),
        ("swing", "f8", (SEATS, _OUTCOMES)),  # what a seat gets in each outcome, less the mean
        ("alone", "f8", SEATS),  # the variance that no outcome explains
        ("best", "f8", (_LISTS, TICKETS_SEEN)),  # lists in falling order
        ("who", "i8", (_LISTS, TICKETS_SEEN)),
    ]
)


class Features(NamedTuple):
    inputs: Inputs
    worth: Floats  # [table, seat]: coins, and the mean of what the seat holds
    spread: Floats  # [table, seat, rival]: the variance of the difference in what they hold


def describe(tables: Records, odds: Records, piles: Records, rows: Integers) -> Features:
    """The tables must have the same number of seats. `rows` says which `piles` each has."""
    shape = len(tables), int(tables["seats"][0])
    shared, own = np.zeros(len(tables), TABLE_INPUTS), np.zeros(shape, SEAT_INPUTS)
    features = Features(
        Inputs(as_tensor(shared), as_tensor(own)), np.empty(shape), np.zeros((*shape, shape[1]))
    )
    scratch = np.empty(1, _SCRATCH)
    _describe(tables, odds, piles, rows, scratch, shared, own, features.inputs.own, *features[1:])
    return features


@kernel
def _describe(
    tables: Records,
    all_odds: Records,
    all_piles: Records,
    rows: Integers,
    scratches: Records,
    shared: Records,
    own: Records,
    own_numbers: np.ndarray,
    worth: Floats,
    spread: Floats,
) -> None:
    scratch: Record = scratches[0]
    for i in range(len(tables)):
        table: Record = tables[i]
        odds, piles, inputs = all_odds[i], all_piles[rows[i]], shared[i]
        _list_offers(table, odds, scratch)
        _describe_track(table, odds, scratch, inputs)
        for seat in range(table.seats):
            worth[i, seat] = _value_leg(table, odds, seat, scratch, own[i, seat])
            worth[i, seat] += _value_cards(odds, piles, seat, scratch, own[i, seat])
        _measure_spread(table.seats, scratch, spread[i])
        for seat in range(table.seats):
            _compare_with_rivals(table, seat, worth[i], spread[i], own[i])
        _play_two_rounds(table, scratch, inputs, own[i])
        for k in range(OUTLINE):
            inputs.mover[k] = own_numbers[i, table.turn, k]
            inputs.next_mover[k] = own_numbers[i, (table.turn + 1) % table.seats, k]
            for seat in range(table.seats):
                inputs.average[k] += own_numbers[i, seat, k]
            inputs.average[k] /= table.seats


@helper
def _insert(scratch: Record, row: int, value: float, who: int) -> None:
    """Put a value in its place in one of the lists."""
    place = TICKETS_SEEN - 1
    if value > scratch.best[row, place]:
        while place and value > scratch.best[row, place - 1]:
            scratch.best[row, place] = scratch.best[row, place - 1]
            scratch.who[row, place] = scratch.who[row, place - 1]
            place -= 1
        scratch.best[row, place], scratch.who[row, place] = value, who


@helper
def _list_offers(table: Record, odds: Record, scratch: Record) -> None:
    """The best tickets and tiles, and the favourites of the leg and of the race."""
    for row in range(_LISTS):
        for place in range(TICKETS_SEEN):
            scratch.best[row, place] = 0 if row == _TILES else -0.5
    for racer in range(RACERS):
        first = second = top_face = left = 0.0
        for other in range(RACERS):
            first += odds.podiums[racer, other]
            second += odds.podiums[other, racer]
            scratch.chance[racer * RACERS + other] = odds.podiums[racer, other]
        for depth in range(DEPTH):
            if (table.free_tickets >> (racer * DEPTH + depth)) & 1:
                _insert(scratch, _TICKETS, first * (FACES[depth] + 1) + 2 * second - 1, racer)
                top_face, left = max(top_face, FACES[depth]), left + 1
        scratch.first[racer], scratch.second[racer] = first, second
        scratch.top_face[racer], scratch.pile_left[racer] = top_face, left
        _insert(scratch, _LEG, first + second / 4, racer)
        for pile in range(2):
            _insert(scratch, _WINNERS + pile, float(odds.race[pile, racer]), racer)
            scratch.chance[_PODIUMS + pile * RACERS + racer] = odds.race[pile, racer]
    slots = open_slots(table)
    for slot in range(FIRST_SLOT, LAST_SLOT + 1):
        if (slots >> slot) & 1:
            _insert(scratch, _TILES, float(odds.landings[slot]), slot)


@helper
def _describe_track(table: Record, odds: Record, scratch: Record, inputs: Record) -> None:
    inputs.rolls_left[table.rolls - 1] = 1
    inputs.grey_in, inputs.has_crazies = table.dice >> GREY_DIE, table.all_dice >> GREY_DIE
    inputs.few_seats, inputs.allies = 4 / table.seats - 1, table.allies
    inputs.boosts_in_a_row = min(table.boosts_in_a_row / table.seats, 1)
    inputs.stalled = table.boosts_in_a_row >= table.seats
    inputs.ends, inputs.may_end = odds.ends, min(1, 8 * odds.ends)
    for k in range(3):
        inputs.seats[k] = table.seats == k + 2
        inputs.to_go[k] = odds.to_go[k * k] / 6 - 1  # the first, the second and the last racer
    for k in range(2):
        inputs.nearness[k] = min(2, max(0, 2 + k - odds.to_go[0] / 2))
    for k in range(TICKETS_SEEN):
        inputs.tickets[k] = scratch.best[_TICKETS, k] / 1.5
    for k in range(TILES_SEEN):
        inputs.tiles[k] = scratch.best[_TILES, k] * 1.5
    for k in range(RACERS_SEEN):
        racer = scratch.who[_LEG, k]
        inputs.first[k], inputs.second[k] = 2 * scratch.first[racer], 2 * scratch.second[racer]
        inputs.top_face[k] = scratch.top_face[racer] / 4
        inputs.pile_left[k] = scratch.pile_left[racer] / 4
        inputs.winner[k] = 2 * scratch.best[_WINNERS, k]
        inputs.loser[k] = 2 * scratch.best[_LOSERS, k]


@helper
def _value_leg(table: Record, odds: Record, seat: int, scratch: Record, inputs: Record) -> float:
    """The seat's coins, with the mean of what this leg will add."""
    held = 0
    for racer in range(RACERS):
        pays_first = count = 0
        for depth in range(DEPTH):
            has = (table.tickets[seat] >> (racer * DEPTH + depth)) & 1
            pays_first, count = pays_first + has * (FACES[depth] + 1), count + has
        scratch.pays_first[racer], scratch.pays_second[racer] = pays_first, 2 * count
        held += count
    ally, can_ally = table.ally[seat], table.allies and table.ally[seat] == NOBODY
    tickets = as_ally = 0.0
    for first in range(RACERS):
        for second in range(RACERS):
            pays = scratch.pays_first[first] + scratch.pays_second[second] - held
            if table.allies:
                bonus = ally_bonus(table, seat if can_ally else ally, first, second)
                pays += 0 if can_ally else bonus
                as_ally += odds.podiums[first, second] * bonus * can_ally
            scratch.swing[seat, first * RACERS + second] = pays
            tickets += odds.podiums[first, second] * pays
    for podium in range(_PODIUMS):
        scratch.swing[seat, podium] -= tickets
    takings = odds.landings[table.booster[seat]]
    scratch.alone[seat] = 0.8 * takings  # landings are nearly a Poisson count

    inputs.booster_laid, inputs.takings = table.booster[seat] > 0, takings
    inputs.can_ally, inputs.allied, inputs.as_ally = can_ally, ally != NOBODY, as_ally / 2
    inputs.tickets, inputs.has_rolled = tickets / 4, table.pyramid_tickets[seat] > 0
    inputs.poverty = max(0, 3 - table.coins[seat]) / 3
    for k in range(2):
        inputs.on_favourites[k] = scratch.pays_first[scratch.who[_LEG, k]] / 6
    return float(table.coins[seat] + table.pyramid_tickets[seat] + tickets + takings)


@helper
def _value_cards(odds: Record, piles: Record, seat: int, scratch: Record, inputs: Record) -> float:
    """The mean of what the seat's cards will pay. Also notes what a further card offers."""
    cards = 0.0
    for pile in range(2):
        mean = best = second = hopes = 0.0
        for racer in range(RACERS):
            chance, prize = odds.race[pile, racer], piles.prize[seat, pile, racer]
            in_hand = max(0, 1 - piles.right[seat, WINNER, racer] - piles.right[seat, LOSER, racer])
            mean += chance * piles.pays[seat, pile, racer]
            scratch.alone[seat] += chance * piles.variance[seat, pile, racer]
            offer = max(0, chance * (prize + 1) - 1) * in_hand
            best, second = max(best, offer), max(second, min(best, offer))
            hopes += chance * prize * in_hand  # for one who could wait until the race is decided
            if racer == scratch.who[_WINNERS + pile, 0]:
                inputs.holds_favourites[pile] = in_hand
                inputs.cards_on_favourites[pile] = piles.gain[seat, pile, racer] / 6
        # As far as the race ends this leg, a winner card swings with the leg's tickets.
        with_leg = odds.ends if pile == WINNER else 0.0
        for racer in range(RACERS):
            swing = piles.pays[seat, pile, racer] - mean
            scratch.swing[seat, _PODIUMS + pile * RACERS + racer] = swing * np.sqrt(1 - with_leg**2)
            for other in range(RACERS):
                scratch.swing[seat, racer * RACERS + other] += swing * with_leg
        inputs.best_card[pile], inputs.second_card[pile] = best / 2.5, second / 1.5
        inputs.card_hopes[pile] = hopes / 4
        cards += mean
    inputs.cards, inputs.cards_played = cards / 6, piles.played[seat] / 3
    return cards


@helper
def _measure_spread(seats: int, scratch: Record, spread: Floats) -> None:
    for seat in range(seats):
        for rival in range(seat):
            variance = max(0.0, scratch.alone[seat] + scratch.alone[rival])
            for outcome in range(_OUTCOMES):
                difference = scratch.swing[seat, outcome] - scratch.swing[rival, outcome]
                variance += scratch.chance[outcome] * difference * difference
            spread[seat, rival] = spread[rival, seat] = variance


@helper
def _squashed(value: float) -> float:
    return 2 * value / (1 + abs(value))


@helper
def _compare_with_rivals(
    table: Record, seat: int, worth: Floats, spread: Floats, own: Records
) -> None:
    inputs: Record = own[seat]
    wait, rivals = (seat - table.turn) % table.seats, table.seats - 1
    over_mean = risk = 0.0
    over_best = sureness = np.inf
    for step in range(1, table.seats):
        rival = (seat + step) % table.seats
        other: Record = own[rival]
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
def _play_two_rounds(table: Record, scratch: Record, inputs: Record, own: Records) -> None:
    """If each in turn took the best thing on offer: what each would get, and who would be the
    first with nothing better to do than roll."""
    tickets = tiles = 0
    rolled, patience = False, 2 - inputs.nearness[0] / 2 - inputs.ends
    for turn in range(2 * table.seats):
        seat: Record = own[(table.turn + turn) % table.seats]
        again = turn >= table.seats
        seat.ticket_in_turn[int(again)] = scratch.best[_TICKETS, min(turn, TICKETS_SEEN - 1)] / 1.5
        ticket = scratch.best[_TICKETS, min(tickets, TICKETS_SEEN - 1)]
        tile = other = 0.0
        if not again:
            tile = scratch.best[_TILES, 2 * min(tiles, 4)] * (1 - seat.booster_laid)
            card = 2.5 * max(seat.best_card[WINNER], seat.best_card[LOSER]) - patience
            other = max(card, 2 * seat.best_partner - seat.as_ally)
        pick = max(ticket, max(tile, other))
        tickets, tiles = tickets + (pick == ticket), tiles + (pick == tile)
        if again:
            seat.pick_after = pick / 1.5
        else:
            seat.next_pick = pick / 1.5
        if pick < 0.6 and not rolled:
            following: Record = own[(table.turn + turn + 1) % table.seats]
            rolled, seat.rolls_first, following.follows_roll = True, 1, 1
        inputs.picks_before_roll += (not rolled) / 6
