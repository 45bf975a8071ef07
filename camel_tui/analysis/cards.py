"""What the face-down cards probably are, and what they and any new card would pay.

The model: a player picks among the colours still in hand, in proportion to
`(chance / best chance) ** SHARPNESS + WHIM`, by the race odds of that moment.
"""

import functools
import itertools
from typing import NamedTuple

import numpy as np

from camel_tui.engine import Floats, rough_race_odds
from camel_tui.rules.editions import RACERS
from camel_tui.rules.moves import PILES
from camel_tui.rules.scoring import CARD_PRIZES
from camel_tui.rules.state import Card, View

SHARPNESS = 4
WHIM = 0.02
RACES_FOR_BELIEFS = 4096


class CardTable(NamedTuple):
    """Arrays by [seat, pile, racer], where the racer is the one that wins, or loses, the race."""

    pays: Floats  # the mean of what the seat's cards on the pile bring
    doubt: Floats  # its variance, from the colours that we don't know
    prize: Floats  # the mean payout for the right card, if the seat played it now
    in_hand: Floats  # by [seat, racer]: the chance that the card is not yet played


def card_table(state: View) -> CardTable:
    return _card_table(state.cards, len(state.players))


def colour_beliefs(cards: tuple[Card, ...]) -> Floats:
    """The chances by [card, racer]."""
    beliefs = np.zeros((len(cards), RACERS))
    for seat in {card.seat for card in cards}:
        own = [index for index, card in enumerate(cards) if card.seat == seat]
        beliefs[own] = _hand_beliefs(tuple(cards[index] for index in own))
    return beliefs


@functools.lru_cache(256)
def _hand_beliefs(played: tuple[Card, ...]) -> Floats:
    deals, chances = hand_deals(played)
    beliefs: Floats = np.einsum("d,dcr->cr", chances, np.eye(RACERS)[deals])
    return beliefs


def hand_deals(played: tuple[Card, ...]) -> tuple[np.ndarray, Floats]:
    """Every way to give one player's cards different colours, by [deal, card], and its chance."""
    racers = played[0].played_at.edition.racers
    deals = np.array(list(itertools.permutations(range(RACERS), len(played))))
    colours = np.eye(RACERS)[deals]  # [deal, card, racer]
    hands = 1 - (colours.cumsum(axis=1) - colours)
    weights = np.ones(len(deals))
    for index, card in enumerate(played):
        if card.racer:
            weights *= deals[:, index] == racers.index(card.racer)
        else:
            chances = rough_race_odds(card.played_at, RACES_FOR_BELIEFS).chances
            chances = chances[PILES.index(card.pile)]
            appeal = (chances / chances.max()) ** SHARPNESS + WHIM
            weights *= appeal[deals[:, index]] / (hands[:, index] @ appeal)
    return deals, weights / weights.sum()


@functools.lru_cache(256)
def _card_table(cards: tuple[Card, ...], seats: int) -> CardTable:
    beliefs = colour_beliefs(cards)
    # right[t, seat, pile, racer]: the chance that the seat has the racer on the pile before card t.
    right = np.zeros((len(cards) + 1, seats, 2, RACERS))
    counts = np.zeros((seats, 2, 1))
    for index, card in enumerate(cards):
        right[index + 1, card.seat, PILES.index(card.pile)] = beliefs[index]
        counts[card.seat, PILES.index(card.pile)] += 1
    played, right = right[1:], right.cumsum(axis=0)

    # A right card turns a loss of 1 into its prize. A player has at most one on a pile.
    gains = np.array(CARD_PRIZES[:seats]) + 1.0
    ahead = _right_cards_ahead(right).reshape(seats, -1)
    if_right, squared = (np.array([gains, gains**2]) @ ahead).reshape(2, *right.shape)
    gain = (played * if_right[:-1]).sum(axis=0)
    doubt = (played * squared[:-1]).sum(axis=0) - gain**2
    in_hand = np.clip(1 - right[-1].sum(axis=1), 0, 1)
    return CardTable(gain - counts, np.maximum(doubt, 0), if_right[-1] - 1, in_hand)


def _right_cards_ahead(right: Floats) -> Floats:
    """Puts an axis before `right`: the chance that just so many *other* seats have that card."""
    seats = right.shape[1]
    ahead = np.zeros((seats, *right.shape))
    ahead[0] = 1
    for others in range(1, seats):
        moved = ahead[:others] * right[:, np.arange(seats) - others]
        ahead[:others] -= moved
        ahead[1 : others + 1] += moved
    return ahead
