"""Who wins, once the race is over and only the face-down cards are left."""

import numpy as np

from camel_tui.analysis.cards import hand_deals
from camel_tui.engine import Floats
from camel_tui.rules.moves import PILES
from camel_tui.rules.scoring import CARD_PRIZES, coins_after_cards
from camel_tui.rules.state import View

DEALS = 4000


def showdown(state: View) -> Floats:
    """Each seat's share of the wins, over likely ways for the cards to turn up."""
    assert state.last_leg
    rng, cards, ranking = np.random.default_rng(0), state.cards, state.position.ranking
    deals = 1 if state.settled else DEALS
    colours = np.zeros((deals, len(cards)), int)
    for seat in sorted({card.seat for card in cards}):
        own = [index for index, card in enumerate(cards) if card.seat == seat]
        ways, chances = hand_deals(tuple(cards[index] for index in own))
        colours[:, own] = rng.choice(ways, deals, p=chances)

    coins = np.tile(state.last_leg.coins, (deals, 1))
    for pile, racer in zip(PILES, (ranking[0], ranking[-1]), strict=True):
        right, paid = colours == state.position.edition.racers.index(racer), np.zeros(deals, int)
        for index, card in enumerate(cards):
            if card.pile == pile:
                payout = np.where(right[:, index], np.take(CARD_PRIZES, paid, mode="clip"), -1)
                coins[:, card.seat] = np.maximum(0, coins[:, card.seat] + payout)
                paid += right[:, index]
    coins += np.subtract([p.coins for p in state.players], coins_after_cards(state))  # corrections
    winners = coins == coins.max(axis=1, keepdims=True)
    shares: Floats = (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)
    return shares
