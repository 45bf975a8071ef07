"""What the face-down cards probably are, what they should pay, and who wins once they turn over.

A card's colour is guessed from how attractive each colour was when it was played. That is its
chance to be right, plus a `LURE` if its camel was in front, and it is reduced if earlier cards are
likely to take the best prizes. Let `x` be that, as a share of the best colour's. A player picks
from the colours in their hand in proportion to `x ** FOCUS + WHIM * (x + ANY_COLOUR)`. `LURE`,
`FOCUS` and `WHIM` come from the player's style.
"""

import numpy as np

from camel_tui.engine.board import RACERS, racer_ranked
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.memo import distinct
from camel_tui.engine.table import (
    CERTAIN,
    FOCUS,
    LURE,
    MOST_CARDS,
    SEATS,
    UNKNOWN,
    WHIM,
    WINNER,
    Struct,
    Structs,
)
from camel_tui.rules.scoring import CARD_PRIZES

ANY_COLOUR = 0.05
CROWDING = 0.5  # each right card that came first leaves about 1 / (1 + CROWDING) of the prize

EVERY_SEAT = (1 << SEATS) - 1
PRIZES = np.array(CARD_PRIZES)
LAST_PRIZE = CARD_PRIZES.index(1)  # every right card from here on pays the same
HANDS = 1 << RACERS

PILES = np.dtype(
    [
        # The racer in these is the one that wins, or loses, the race.
        ("colours", "f8", (MOST_CARDS, RACERS)),  # the chances of each card's colour
        ("right", "f8", (SEATS, 2, RACERS)),  # the chance that the seat has it on the pile
        ("gain", "f8", (SEATS, 2, RACERS)),  # the mean payout above -1 a card
        ("pays", "f8", (SEATS, 2, RACERS)),  # the mean of what the seat's cards there bring
        ("variance", "f8", (SEATS, 2, RACERS)),  # of the same, from the unknown colours
        ("prize", "f8", (SEATS, 2, RACERS)),  # the mean for the right card, if played now
        ("played", "i8", SEATS),
    ]
)

_SCRATCH = np.dtype(
    [
        ("hands", "f8", (SEATS, HANDS)),  # the chance of each set of colours being the played ones
        ("crowd", "f8", (2, RACERS)),
        ("appeal", "f8", RACERS),
        ("ahead", "f8", (LAST_PRIZE + 1, RACERS)),
    ]
)

_MOST, _WINNERS, _PAID = range(SEATS, SEATS + 3)  # the top purse, who has it, right cards so far
_SHARES = np.array([0, *(840 // winners for winners in range(1, SEATS + 1))])  # whole numbers

DEALS = 256
_STEPS = np.sqrt([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47, 53]).reshape(SEATS, 2, 1)
_LUCK = (np.arange(DEALS) * _STEPS % 1).argsort().argsort().astype(np.uint8)
"""By [seat, pile, deal]: a stand-in for random numbers. Each row has every byte once, and any two
rows are nearly independent."""


def read_piles(tables: Structs, shown: Integers) -> tuple[Structs, Integers]:
    """The distinct `PILES` of some tables, and each table's row among them. `shown` has a bit for
    each seat whose colours may be used."""
    examples, rows = distinct(tables["cards_hash"] + shown)
    piles = np.zeros(len(examples), PILES)
    _read_piles(tables, shown, examples, np.empty(1, _SCRATCH), piles)
    return piles, rows


def showdown(tables: Structs, piles: Structs, rows: Integers) -> tuple[Floats, Floats]:
    """For finished races, by [table, seat]: the share of the win, and the final coins. Both are
    means over `DEALS` ways for the cards to turn up, and exact if all colours are known."""
    wins, coins = np.empty((2, len(tables), int(tables["seats"][0])))
    _showdown(tables, piles, rows, np.empty((SEATS + 3, DEALS), np.int32), wins, coins)
    return wins, coins


@kernel
def _read_piles(
    tables: Structs, shown: Integers, examples: Integers, scratch: Structs, results: Structs
) -> None:
    for i in range(len(examples)):
        table: Struct = tables[examples[i]]
        piles: Struct = results[i]
        _guess_colours(table, scratch[0], piles)
        _use_known_colours(table, shown[examples[i]], piles)
        # After the real cards comes one that each seat might add to each pile.
        for card in range(table.cards + 2 * table.seats):
            real, extra = card < table.cards, card - table.cards
            seat = table.card_seat[card] if real else extra // 2
            pile = table.card_pile[card] if real else extra % 2
            _count_ahead(table, piles, seat, pile, scratch[0])
            _add_card(piles, card if real else -1, seat, pile, scratch[0])


@helper
def _guess_colours(table: Struct, scratch: Struct, piles: Struct) -> None:
    """Guesses each card's colour as an onlooker would, by tracking every hand that each player may
    still hold."""
    for seat in range(table.seats):
        for hand in range(HANDS):
            scratch.hands[seat, hand] = hand == 0
    for racer in range(RACERS):
        scratch.crowd[0, racer] = scratch.crowd[1, racer] = 1
    for card in range(table.cards):
        seat, pile, best = table.card_seat[card], table.card_pile[card], 0.0
        for racer in range(RACERS):
            lure = table.eye[seat, LURE] * (racer == table.card_lure[card])
            worth = table.card_odds[card, racer] / CERTAIN + lure
            scratch.appeal[racer] = worth / scratch.crowd[pile, racer]
            best = max(best, scratch.appeal[racer])
        for racer in range(RACERS):
            share, power = scratch.appeal[racer] / best, 1.0
            for _ in range(int(table.eye[seat, FOCUS])):
                power *= share
            scratch.appeal[racer] = power + table.eye[seat, WHIM] * (share + ANY_COLOUR)
        for played in range(HANDS - 1, -1, -1):  # larger sets first, since smaller ones add to them
            chance, total = scratch.hands[seat, played], 0.0
            if chance:
                scratch.hands[seat, played] = 0
                for racer in range(RACERS):
                    total += scratch.appeal[racer] * (~played >> racer & 1)
                for racer in range(RACERS):
                    picked = chance * scratch.appeal[racer] / total * (~played >> racer & 1)
                    scratch.hands[seat, played | 1 << racer] += picked
                    scratch.crowd[pile, racer] += CROWDING * picked
                    piles.colours[card, racer] += picked


@helper
def _use_known_colours(table: Struct, shown: int, piles: Struct) -> None:
    for card in range(table.cards):
        seat, possible, total = table.card_seat[card], HANDS - 1, 0.0
        piles.played[seat] += 1
        if (shown >> seat) & 1:
            # A card that is only tried out tells nothing of those before it.
            for other in range(max(card, table.real_cards)):
                if table.card_seat[other] == seat:
                    possible &= ~(1 << table.card_colour[other])
            if table.card_colour[card] != UNKNOWN:
                possible = 1 << table.card_colour[card]
            for racer in range(RACERS):
                total += piles.colours[card, racer] * (possible >> racer & 1)
            for racer in range(RACERS):
                piles.colours[card, racer] *= possible >> racer & 1
                piles.colours[card, racer] /= total


@helper
def _count_ahead(table: Struct, piles: Struct, seat: int, pile: int, scratch: Struct) -> None:
    """By [count, racer]: the chance that this many other seats already have it on the pile."""
    for count in range(LAST_PRIZE + 1):
        for racer in range(RACERS):
            scratch.ahead[count, racer] = count == 0
    for other in range(table.seats):
        if other != seat and piles.played[other]:
            for count in range(LAST_PRIZE - 1, -1, -1):
                for racer in range(RACERS):
                    moved = scratch.ahead[count, racer] * piles.right[other, pile, racer]
                    scratch.ahead[count, racer] -= moved
                    scratch.ahead[count + 1, racer] += moved


@helper
def _add_card(piles: Struct, card: int, seat: int, pile: int, scratch: Struct) -> None:
    """A right card turns a loss of 1 into its prize, and a seat has at most one on a pile."""
    for racer in range(RACERS):
        gain = square = 0.0
        for count in range(LAST_PRIZE + 1):
            gain += scratch.ahead[count, racer] * (PRIZES[count] + 1)
            square += scratch.ahead[count, racer] * (PRIZES[count] + 1) * (PRIZES[count] + 1)
        if card < 0:
            piles.prize[seat, pile, racer] = gain - 1
            continue
        right = min(piles.colours[card, racer], 1 - piles.right[seat, pile, racer])
        before = piles.gain[seat, pile, racer]
        piles.right[seat, pile, racer] += right
        piles.gain[seat, pile, racer] += right * gain
        piles.pays[seat, pile, racer] += right * gain - 1
        piles.variance[seat, pile, racer] += right * (square - gain * (2 * before + right * gain))


@kernel
def _showdown(
    tables: Structs, piles: Structs, rows: Integers, purses: Integers, wins: Floats, coins: Floats
) -> None:
    """`purses` has a row of deals for each seat, and three more to count in."""
    for i in range(len(tables)):
        table: Struct = tables[i]
        for seat in range(table.seats):
            for deal in range(DEALS):
                purses[seat, deal] = table.coins[seat]
        for pile in range(2):
            _pay_pile(table, piles[rows[i]], pile, purses)
        for deal in range(DEALS):
            purses[_MOST, deal] = purses[_WINNERS, deal] = 0
        for seat in range(table.seats):
            for deal in range(DEALS):
                most, purse = purses[_MOST, deal], purses[seat, deal]
                purses[_WINNERS, deal] = (
                    1 if purse > most else purses[_WINNERS, deal] + (purse == most)
                )
                purses[_MOST, deal] = max(most, purse)
        for seat in range(table.seats):
            shares = total = 0
            for deal in range(DEALS):
                shares += _SHARES[purses[_WINNERS, deal]] * (
                    purses[seat, deal] == purses[_MOST, deal]
                )
                total += purses[seat, deal]
            wins[i, seat], coins[i, seat] = shares / (_SHARES[1] * DEALS), total / DEALS


@helper
def _pay_pile(table: Struct, piles: Struct, pile: int, purses: Integers) -> None:
    racer = racer_ranked(table.board, 0 if pile == WINNER else RACERS - 1)
    for deal in range(DEALS):
        purses[_PAID, deal] = 0
    for card in range(table.cards):
        if table.card_pile[card] == pile:
            # At most one of a seat's cards is right, so each gets its own range of the seat's luck.
            seat, low = table.card_seat[card], 0.0
            for earlier in range(card):
                if table.card_seat[earlier] == seat and table.card_pile[earlier] == pile:
                    low += piles.colours[earlier, racer]
            start, stop = (
                int(low * DEALS + 0.5),
                int((low + piles.colours[card, racer]) * DEALS + 0.5),
            )
            for deal in range(DEALS):
                right = (start <= _LUCK[seat, pile, deal]) & (_LUCK[seat, pile, deal] < stop)
                payout = PRIZES[purses[_PAID, deal]] if right else -1
                purses[seat, deal] = max(0, purses[seat, deal] + payout)
                purses[_PAID, deal] += right
