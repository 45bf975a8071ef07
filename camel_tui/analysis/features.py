"""What the value model knows of each player. Arrays are by [state, seat, ...].

The divisors only bring each feature to about the same size. A change to the features, or to their
order, needs new weights.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.analysis.facts import Facts, gather
from camel_tui.engine import Floats
from camel_tui.rules.state import View

TICKETS_SEEN = 6
ROLL = 1.0  # is always on offer


class Features(NamedTuple):
    worth: Floats  # coins in hand, plus the mean of what is held
    spread: Floats  # [rival]: the variance of the difference in what the two hold
    prospects: Floats  # what tells how many coins a player has yet to gain
    stage: Floats  # by [state, 1]: what tells how far the game can still swing
    racing: Floats  # by [state, 1]: 0 after the finish


class _Held(NamedTuple):
    """What each seat's holdings should bring."""

    tickets: Floats
    takings: Floats
    cards: Floats  # paid or not
    ticket_spread: Floats  # [rival]


class _Offers(NamedTuple):
    """The `ev` of what each seat could take."""

    bets: Floats  # by [state]: every ticket left, the best first
    cards: Floats  # [pile, card]: the best first
    hopes: Floats  # [pile]: for one who could wait until the race is decided
    booster: Floats
    charm: Floats  # as an ally, to others


def extract(states: Sequence[View], styles: Floats) -> Features:
    """`styles` come from `styles.py`, for each state or for all of them."""
    facts = gather(states)
    track, seats = facts.track, facts.seats
    held, offers, count = _held(facts), _offers(facts), seats.coins.shape[1]
    advised, shy = np.broadcast_to(styles, (*seats.coins.shape, 2)).transpose(2, 0, 1)

    stage = _joined(
        track.stage[:, None],
        np.array([[[2 / count, count == 2]]]),
        facts.racing[:, :, None],
        offers.hopes.mean(axis=1, keepdims=True) / 4,
        shy.mean(axis=1)[:, None, None],
    )
    prospects = _joined(
        stage,
        _columns(advised, _rivals_mean(advised) > 0, shy, _rivals_mean(shy)),
        offers.hopes * (1 - shy[:, :, None]) / 4,
        _columns(*(seats.wait == turns for turns in range(4))),
        _next_round(facts, offers, 1 - shy),
        _card_prospects(facts, held, offers, 1 - shy),
        _leg_prospects(facts, held, offers),
        track.shape[:, None],
        offers.bets[:, None, :TICKETS_SEEN] / 2,
        (track.places[:, :, :1] * facts.tickets.faces / 4).sum(axis=1)[:, None],
    )
    return Features(*_worth_and_spread(facts, held), prospects, stage, facts.racing)


def _held(facts: Facts) -> _Held:
    track, stakes = facts.track, facts.tickets.stakes
    return _Held(
        np.einsum("bso,bo->bs", stakes, track.podiums),
        np.take_along_axis(track.landings, facts.seats.booster.astype(int), axis=1),
        np.einsum("bspr,bpr->bs", facts.cards.pays, track.race),
        _spread(stakes, track.podiums),
    )


def _worth_and_spread(facts: Facts, held: _Held) -> tuple[Floats, Floats]:
    race, unpaid = facts.track.race, facts.unpaid[:, None, :, None]
    pays, doubt = facts.cards.pays * unpaid, facts.cards.doubt * unpaid
    worth = facts.seats.coins + facts.seats.pyramid_tickets + held.tickets + held.takings
    worth += np.einsum("bspr,bpr->bs", pays, race)
    # Hidden colours and landings vary for each player alone, the latter nearly as a Poisson count.
    alone = np.einsum("bspr,bpr->bs", doubt, race) + 0.8 * held.takings
    spread = held.ticket_spread + alone[:, :, None] + alone[:, None, :]
    return worth, spread + sum(_spread(pays[:, :, pile], race[:, pile]) for pile in range(2))


def _offers(facts: Facts) -> _Offers:
    track, faces, prize = facts.track, facts.tickets.faces, facts.cards.prize
    first, second = track.places[:, :, :1], track.places[:, :, 1:]
    bets = np.where(faces > 0, first * faces + second - (1 - first - second), 0)
    right, hand = track.race[:, None], facts.cards.in_hand[:, :, None, :]
    return _Offers(
        _descending(np.maximum(bets, 0).reshape(len(bets), -1)),
        _descending(np.maximum(right * (prize + 1) - 1, 0) * hand),
        (right * prize * hand).sum(axis=3),
        track.best_tile[:, None] * (facts.seats.booster == 0),
        np.einsum("bso,bo->bs", facts.tickets.gifts, track.podiums) * facts.seats.can_ally,
    )


def _next_round(facts: Facts, offers: _Offers, keen: Floats) -> Floats:
    """If each in turn took the best thing on offer: what each would get, how many would have
    rolled before, and the ticket that would be left for their next turn."""
    patience = 1.5 * np.minimum(1, facts.track.tiles_to_go[:, None] / 8)
    card = offers.cards[..., 0].max(axis=2) * keen - patience
    ally = _best_rival(offers.charm) * facts.seats.can_ally
    other = np.maximum(np.maximum(card, offers.booster), np.maximum(ally, ROLL))

    bets, wait, rows = offers.bets, facts.seats.wait.astype(int), np.arange(len(other))
    gains, rolls_before = np.zeros_like(other), np.zeros_like(other)
    taken, rolls = np.zeros(len(rows), int), np.zeros(len(rows))
    for seat in wait.argsort(axis=1).T:
        ticket = bets[rows, taken]
        gains[rows, seat], rolls_before[rows, seat] = np.maximum(ticket, other[rows, seat]), rolls
        taken += ticket > other[rows, seat]
        rolls += np.clip((ROLL + 0.4 - gains[rows, seat]) / 0.4, 0, 1)
    in_order, left_over = bets[rows[:, None], wait], bets[rows[:, None], taken[:, None] + wait]
    return _columns(gains / 2, _rivals_mean(gains) / 2, rolls_before / 2, in_order / 2, left_over)


def _card_prospects(facts: Facts, held: _Held, offers: _Offers, keen: Floats) -> Floats:
    wait, played = facts.seats.wait, facts.seats.cards_played
    sooner = wait[:, None, :] < wait[:, :, None]  # [state, seat, rival]
    threats = offers.cards[..., 0] * keen[:, :, None]
    return _joined(
        offers.cards[..., :2].reshape(*wait.shape, 4) / 3,
        offers.hopes / 4,
        (sooner[..., None] * threats[:, None]).max(axis=2) / 3,
        _rivals_mean(offers.hopes * keen[:, :, None]) / 4,
        _columns(wait / 4, played / 3, _rivals_mean(played) / 3, held.cards / 8),
        _columns(_best_rival(threats.max(axis=2)) / 3),
    )


def _leg_prospects(facts: Facts, held: _Held, offers: _Offers) -> Floats:
    seats, count = facts.seats, facts.seats.wait.shape[1]
    exposure = np.sqrt(held.ticket_spread.sum(axis=2) / (count - 1))
    return _joined(
        _columns(held.tickets, _rivals_mean(held.tickets), exposure) / 4,
        _columns(seats.booster > 0, _rivals_mean(seats.booster > 0), held.takings, offers.booster),
        _columns(seats.can_ally, offers.charm / 3, _best_rival(offers.charm) * seats.can_ally / 3),
        _columns(seats.lull / count),
    )


def _spread(payouts: Floats, chances: Floats) -> Floats:
    """The variance of the difference between each two seats' payouts."""
    centred = payouts - payouts @ chances[:, :, None]
    covariance = (centred * chances[:, None, :]) @ centred.transpose(0, 2, 1)
    variance = np.einsum("bss->bs", covariance)
    spread: Floats = np.maximum(variance[:, :, None] + variance[:, None, :] - 2 * covariance, 0)
    return spread


def _rivals_mean(values: np.ndarray) -> Floats:
    mean: Floats = (values.sum(axis=1, keepdims=True) - values) / (values.shape[1] - 1)
    return mean


def _best_rival(values: Floats) -> Floats:
    best: Floats = (values[:, None, :] * (1 - np.eye(values.shape[1]))).max(axis=2)
    return best


def _descending(values: Floats) -> Floats:
    return np.sort(values)[..., ::-1]


def _columns(*columns: np.ndarray) -> Floats:
    return np.array(columns, float).transpose(1, 2, 0)


def _joined(*blocks: np.ndarray) -> Floats:
    """Side by side, repeating what all states or all seats share."""
    states, seats = (max(block.shape[axis] for block in blocks) for axis in (0, 1))
    joined, column = np.empty((states, seats, sum(block.shape[2] for block in blocks))), 0
    for block in blocks:
        joined[:, :, column : (column := column + block.shape[2])] = block
    return joined
