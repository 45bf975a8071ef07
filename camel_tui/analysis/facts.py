"""A batch of states from one game, as arrays by [state, ...] that the features are made from."""

import functools
import operator
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.analysis.cards import CardTable, card_table
from camel_tui.analysis.values import ally_payouts, leg_stakes
from camel_tui.engine import Floats, leg_odds, quick_race_odds
from camel_tui.rules.editions import GREY, ROLLS_PER_LEG, TILES, Edition
from camel_tui.rules.moves import PILES
from camel_tui.rules.position import Position
from camel_tui.rules.state import Player, View


class Track(NamedTuple):
    podiums: Floats  # [podium]
    places: Floats  # [racer, first or second]
    race: Floats  # [pile, racer]
    landings: Floats  # [tile], with a 0 at index 0 for a booster that is not laid
    tiles_to_go: Floats
    best_tile: Floats  # the most landings on a tile that is free for a booster
    stage: Floats  # how far the leg and the race have got
    shape: Floats  # how clear they are


class Tickets(NamedTuple):
    stakes: Floats  # [seat, podium]: what a seat's tickets and ally pay
    gifts: Floats  # [seat, podium]: what an ally of the seat would get
    faces: Floats  # [racer, depth]: the piles, padded with 0


class Seats(NamedTuple):
    coins: Floats
    pyramid_tickets: Floats
    booster: Floats
    can_ally: Floats
    wait: Floats  # turns until the seat's own
    cards_played: Floats
    lull: Floats


class Facts(NamedTuple):
    track: Track
    cards: CardTable
    tickets: Tickets
    seats: Seats
    racing: Floats  # [1]: 0 after the finish
    unpaid: Floats  # [pile]: 0 once a pile's payouts are in the coins


def gather(states: Sequence[View]) -> Facts:
    return Facts(
        Track(*_stacked([_track(state.position) for state in states])),
        CardTable(*_stacked([card_table(state) for state in states])),
        Tickets(*_stacked([_tickets(state.position.edition, state.players) for state in states])),
        Seats(*np.array([_seats(state) for state in states], float).transpose(2, 0, 1)),
        np.array([[not state.over] for state in states], float),
        np.array([_unpaid(state) for state in states], float),
    )


@functools.lru_cache(1024)
def _track(position: Position) -> Track:
    leg, race = leg_odds(position), quick_race_odds(position).chances
    landings, (winners, losers) = [0.0, *leg.landings.tolist()], np.sort(race).tolist()
    taken = {tile for tile, _ in position.stacks}
    taken |= {tile + step for tile, _ in position.boosters for step in (-1, 0, 1)}
    free = sorted([0, 0, *(landings[tile] for tile in TILES[1:] if tile not in taken)])
    racers, rolls_left = position.edition.racers, position.rolls_left
    tiles = [tile for tile, stack in position.stacks for camel in stack if camel in racers]
    last, *_, second, lead = (tile / TILES.stop for tile in tiles)
    reach = sum(map(operator.mul, landings[1:], TILES)) / max(sum(landings), 1e-9) / TILES.stop

    stage: list[float] = [rolls_left == rolls + 1 for rolls in range(ROLLS_PER_LEG)]
    stage += [leg.ends, lead, max(0, 4 * lead - 3), second, last, reach]
    stage += [position.edition is Edition.FIRST]
    shape = [*sorted(leg.places[:, 0].tolist())[-3:], *winners[-2:], *losers[-2:]]
    shape += [free[-1], free[-2], GREY in position.rolled, len(position.stacks) / len(racers)]
    figures = landings, TILES.stop - tiles[-1], free[-1], stage, shape
    return Track(
        leg.podiums.ravel(), leg.places[:, :2], race, *(np.array(it, float) for it in figures)
    )


@functools.lru_cache(256)
def _tickets(edition: Edition, players: tuple[Player, ...]) -> Tickets:
    piles = View(players, Position(edition, ()), allies=True).tickets_left().values()
    return Tickets(
        leg_stakes(edition, players),
        np.array([ally_payouts(edition, player) for player in players]),
        np.array([[*faces, 0, 0, 0, 0][:4] for faces in piles], float),
    )


def _seats(state: View) -> list[tuple[int, ...]]:
    count, played = len(state.players), [card.seat for card in state.cards]
    return [
        (
            player.coins,
            player.pyramid_tickets,
            player.booster or 0,
            state.allies and player.ally is None,
            (seat - state.turn) % count,
            played.count(seat),
            min(state.lull, count),
        )
        for seat, player in enumerate(state.players)
    ]


def _unpaid(state: View) -> list[bool]:
    if not state.over:
        return [True, True]
    return [not all(card.racer for card in state.pile(pile)) for pile in PILES]


def _stacked(rows: Sequence[tuple[Floats, ...]]) -> list[Floats]:
    return [np.array(column) for column in zip(*rows, strict=True)]
