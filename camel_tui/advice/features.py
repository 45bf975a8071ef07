"""What the value model knows of a state: exact-odds facts about each player.

All functions work on a batch of states from one game. Arrays are by [state, seat, ...].
"""

import functools
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.advice.cards import CardTable, card_table
from camel_tui.advice.values import ally_payouts, leg_stakes
from camel_tui.engine import Floats, leg_odds, quick_race_odds
from camel_tui.rules.editions import GREY, TILES, Edition
from camel_tui.rules.moves import PILES
from camel_tui.rules.position import Position
from camel_tui.rules.state import Player, State

TICKETS_SEEN = 6
WORTH_TAKING = 1.0  # a roll is always on offer


class Features(NamedTuple):
    worth: Floats  # coins in hand, plus the mean of what is held
    spread: Floats  # [state, seat, rival]: the variance of the difference in what they hold
    prospects: Floats  # what tells how many coins a player has yet to gain
    stage: Floats  # what tells how far the game can still swing
    racing: Floats  # [state, 1]: 0 after the finish, and 1 before


class _Track(NamedTuple):
    """The facts of a position, or of a batch of them."""

    podiums: Floats  # [first * 5 + second]
    places: Floats  # [racer, first or second]
    race: Floats  # [pile, racer]
    landings: Floats  # [tile], with a 0 at index 0 for a booster that is not laid
    best_tile: Floats  # the most landings on a tile that is free for a booster
    stage: Floats
    shape: Floats


def extract(states: Sequence[State], expert: int | None) -> Features:
    """`expert` is the seat, if any, that is known to follow the advice from here on."""
    seats = len(states[0].players)
    track = _Track(*_stacked([_track(state.position) for state in states]))
    cards = CardTable(*_stacked([card_table(state) for state in states]))
    stakes, gifts, faces, purses = _stacked([_holdings(state) for state in states])
    coins, pyramid, booster, allied, wait, played, lull = np.moveaxis(purses, 2, 0)
    racing = 1.0 - np.array([[state.over] for state in states])

    tickets = np.einsum("bso,bo->bs", stakes, track.podiums)
    takings = np.take_along_axis(track.landings, booster.astype(int), axis=1)
    card_worth = np.einsum("bspr,bpr->bs", cards.pays, track.race)
    paid = np.array([_paid_piles(state) for state in states])[:, None, :, None]
    unpaid = cards._replace(pays=cards.pays * (1 - paid), doubt=cards.doubt * (1 - paid))
    worth = coins + pyramid + tickets + takings + np.einsum("bspr,bpr->bs", unpaid.pays, track.race)

    leg_spread = _spread(stakes, track.podiums)
    doubt = np.einsum("bspr,bpr->bs", unpaid.doubt, track.race) + 0.8 * takings
    spread = leg_spread + doubt[:, :, None] + doubt[:, None, :]
    spread += sum(_spread(unpaid.pays[:, :, pile], track.race[:, pile]) for pile in range(2))

    # What is on offer: leg tickets to everyone, and cards, a booster and an ally to each.
    first, second = track.places[:, :, :1], track.places[:, :, 1:]
    bets = np.where(faces > 0, first * faces + second - (1 - first - second), 0)
    bets = _descending(np.maximum(bets, 0).reshape(len(states), -1))
    hand = cards.in_hand[:, :, None, :]
    card_evs = _descending(np.maximum(track.race[:, None] * (cards.prize + 1) - 1, 0) * hand)
    best_card = card_evs[..., 0].max(axis=2)
    card_hopes = (track.race[:, None] * cards.prize * hand).sum(axis=3)  # for one who waited
    best_tile = track.best_tile[:, None] * (booster == 0)
    charm = np.einsum("bso,bo->bs", gifts, track.podiums) * (1 - allied)
    best_ally = _best_rival(charm) * (1 - allied)
    offers = np.maximum(np.maximum(best_card, best_tile), best_ally)
    sooner = wait[:, None, :] < wait[:, :, None]  # [state, seat, rival]

    own = _columns(
        *(wait == turns for turns in range(4)),
        *_first_round(bets, offers, wait.astype(int)),
        *np.moveaxis(card_evs[..., :2].reshape(len(states), seats, 4) / 3, 2, 0),
        *np.moveaxis(card_hopes / 4, 2, 0),
        *((sooner * card_evs[:, None, :, pile, 0]).max(axis=2) / 3 for pile in range(2)),
        *(_rivals_mean(card_hopes[..., pile]) / 4 for pile in range(2)),
        wait / 4, played / 3, _rivals_mean(played) / 3, card_worth / 8, _best_rival(best_card) / 3,
        tickets / 4, _rivals_mean(tickets) / 4, np.sqrt(_rivals_mean_of(leg_spread)) / 4,
        booster > 0, _rivals_mean(booster > 0), takings, best_tile,
        1 - allied, charm / 3, best_ally / 3, lull / seats,
    )  # fmt: skip
    table = np.concatenate(
        [
            track.shape,
            bets[:, :TICKETS_SEEN] / 2,
            (first * faces / 4).sum(axis=1),  # how rich the piles are, layer by layer
        ],
        axis=1,
    )
    is_expert = np.arange(seats) == expert
    stage = _joined(
        track.stage[:, None],
        np.array([[[2 / seats, seats == 2, expert is not None]]]),
        is_expert[None, :, None],
        racing[:, :, None],
        card_hopes / 4,
        played[:, :, None] / 3,
    )
    return Features(worth, spread, _joined(stage, own, table[:, None]), stage, racing)


@functools.lru_cache(4096)
def _track(position: Position) -> _Track:
    leg, race = leg_odds(position), quick_race_odds(position).chances
    landings, (winners, losers) = [0.0, *leg.landings.tolist()], np.sort(race).tolist()
    taken = {tile for tile, _ in position.stacks}
    taken |= {tile + step for tile, _ in position.boosters for step in (-1, 0, 1)}
    free = sorted([0, 0, *(landings[tile] for tile in TILES[1:] if tile not in taken)])
    racers = position.edition.racers
    tiles = [tile / TILES.stop for tile, stack in position.stacks for c in stack if c in racers]
    reach = sum(map(operator.mul, landings[1:], TILES)) / max(sum(landings), 1e-9) / TILES.stop
    rolls_left = position.rolls_left
    stage = [
        *(rolls_left == rolls for rolls in range(1, 6)),
        leg.ends, tiles[-1], max(0, 4 * tiles[-1] - 3), tiles[-2], tiles[0], reach,
        position.edition is Edition.FIRST,
    ]  # fmt: skip
    shape = [
        *sorted(leg.places[:, 0].tolist())[-3:], *winners[-2:], *losers[-2:],
        free[-1], free[-2], GREY in position.rolled, len(position.stacks) / 5,
    ]  # fmt: skip
    return _Track(
        leg.podiums.ravel(),
        leg.places[:, :2],
        race,
        np.array(landings),
        np.array(free[-1]),
        np.array(stage, float),
        np.array(shape, float),
    )


def _holdings(state: State) -> tuple[Floats, Floats, Floats, Floats]:
    """Each seat's payouts by podium, the same for an ally of it, the ticket piles, and counts."""
    seats, played = len(state.players), [card.seat for card in state.cards]
    counts = [
        (
            player.coins,
            player.pyramid_tickets,
            player.booster or 0,
            player.ally is not None or not state.allies,
            (seat - state.turn) % seats,
            played.count(seat),
            min(state.lull, seats),
        )
        for seat, player in enumerate(state.players)
    ]
    return *_payouts(state.position.edition, state.players), np.array(counts, float)


@functools.lru_cache(256)
def _payouts(edition: Edition, players: tuple[Player, ...]) -> tuple[Floats, Floats, Floats]:
    table = State(players, Position(edition, ()), allies=True)
    return (
        leg_stakes(edition, players),
        np.array([ally_payouts(edition, player) for player in players]),
        np.array([[*faces, 0, 0, 0, 0][:4] for faces in table.tickets_left().values()], float),
    )


def _paid_piles(state: State) -> list[bool]:
    """After the finish, a pile with no unknown card is already counted in the coins."""
    return [state.over and all(c.racer for c in state.cards if c.pile == pile) for pile in PILES]


def _first_round(bets: Floats, offers: Floats, wait: np.ndarray) -> list[Floats]:
    """If each in turn took the best thing on offer: what each would get, how many would have
    rolled before, and the ticket that would be left for their next turn."""
    rows, order = np.arange(len(bets)), wait.argsort(axis=1)
    gains, rolls_before = np.zeros_like(offers), np.zeros_like(offers)
    taken, rolls = np.zeros(len(bets), int), np.zeros(len(bets))
    for seat in order.T:
        ticket, other = bets[rows, taken], np.maximum(offers[rows, seat], WORTH_TAKING)
        gains[rows, seat], rolls_before[rows, seat] = np.maximum(ticket, other), rolls
        taken += ticket > other
        rolls += np.clip((WORTH_TAKING + 0.4 - gains[rows, seat]) / 0.4, 0, 1)
    in_order, second_helping = bets[rows[:, None], wait], bets[rows[:, None], taken[:, None] + wait]
    return [gains / 2, _rivals_mean(gains) / 2, rolls_before / 2, in_order / 2, second_helping]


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


def _rivals_mean_of(pairs: Floats) -> Floats:
    mean: Floats = pairs.sum(axis=2) / (pairs.shape[1] - 1)
    return mean


def _best_rival(values: Floats) -> Floats:
    best: Floats = (values[:, None, :] * (1 - np.eye(values.shape[1]))).max(axis=2)
    return best


def _descending(values: Floats) -> Floats:
    return np.sort(values)[..., ::-1]


def _stacked(rows: Sequence[tuple[Floats, ...]]) -> list[Floats]:
    return [np.array(column) for column in zip(*rows, strict=True)]


def _columns(*columns: np.ndarray) -> Floats:
    return np.stack(columns, axis=2)


def _joined(*blocks: np.ndarray) -> Floats:
    """Side by side, repeating what all states or all seats share."""
    batch = np.broadcast_shapes(*(block.shape[:2] for block in blocks))
    return np.concatenate([np.broadcast_to(b, (*batch, b.shape[2])) for b in blocks], axis=2)
