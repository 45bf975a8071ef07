"""The `ev` of moves, and of what players hold: coins, if the rest of the leg were only rolls."""

import functools
import itertools
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from camel_tui.analysis.cards import card_values
from camel_tui.engine import BoosterOdds, Floats, LegOdds, RaceOdds, booster_odds, leg_odds
from camel_tui.expert.prover import Proof
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.play import booster_tiles
from camel_tui.rules.scoring import ally_bonus, ticket_pays
from camel_tui.rules.state import Player, Ticket, View


class Valued(NamedTuple):
    move: Move
    ev: float
    # The rest is known once the expert has looked.
    win_chance: float | None = None  # the mover's, after this move, if they follow the advice
    coins_lost: float | None = None  # its cost, compared with the recommended move
    line: tuple[Move, ...] = ()  # the moves to expect next
    proof: Proof | None = None
    lead: float | None = None  # the coins by which the mover should end above the rivals' mean
    chances: tuple[float, ...] = ()  # by seat: each player's chance to win after this move


def value_moves(state: View, moves: Iterable[Move], race: RaceOdds | None) -> list[Valued]:
    """The moves with their `ev`, the highest first. Only cards need `race`."""
    ev = Appraiser(state, race).ev
    # Rounding lets equal values keep the order of the rules, whatever their last bits.
    return sorted((Valued(move, ev(move)) for move in moves), key=lambda it: -round(it.ev, 9))


class Appraiser:
    """Works out the `ev` of the moves on one table, and caches what they share."""

    def __init__(self, state: View, race: RaceOdds | None = None) -> None:
        self.state, self.race = state, race
        self._edition, self._leg = state.position.edition, leg_odds(state.position)
        self._stakes = leg_stakes(self._edition, state.players)

    def ev(self, move: Move) -> float:
        match move:
            case Boost():
                return self._effects[move.tile, move.side][self.state.turn]
            case Throw():
                return 1.0
            case Bet(racer):
                return self._ticket_evs[racer]
            case Ally(partner):
                return self._mean(ally_payouts(self._edition, self.state.players[partner]))
            case PlayCard(pile, racer):
                assert racer
                return self._card_evs[PILES.index(pile)][self._edition.racers.index(racer)]

    def effects(self, boost: Boost) -> list[float]:
        """How a booster changes what each seat's tickets, ally and booster should bring."""
        return list(self._effects[boost.tile, boost.side])

    def leg_after(self, boost: Boost) -> LegOdds:
        return self._boosted.leg(boost.tile, boost.side)

    @functools.cached_property
    def prospects(self) -> list[float]:
        stakes, landings = (self._stakes @ self._leg.podiums.ravel()).tolist(), self._leg.landings
        tiles = [player.booster for player in self.state.players]
        return [s + (landings.item(t - 1) if t else 0) for s, t in zip(stakes, tiles, strict=True)]

    @functools.cached_property
    def _boosted(self) -> BoosterOdds:
        position, lifted = self.state.position, self.state.mover.booster
        others = tuple(booster for booster in position.boosters if booster[0] != lifted)
        return booster_odds(position._replace(boosters=others), tuple(booster_tiles(self.state)))

    @functools.cached_property
    def _effects(self) -> dict[tuple[int, int], list[float]]:
        now, after = self._leg, self._boosted
        effects = (after.podiums - now.podiums).reshape(len(after.boosters), -1) @ self._stakes.T
        for seat, player in enumerate(self.state.players):
            if seat == self.state.turn:
                moved = [after.landings.item(i, it[0] - 1) for i, it in enumerate(after.boosters)]
                effects[:, seat] += moved
            elif player.booster:
                effects[:, seat] += after.landings[:, player.booster - 1]
            if player.booster:
                effects[:, seat] -= now.landings[player.booster - 1]
        return dict(zip(after.boosters, effects.tolist(), strict=True))

    @functools.cached_property
    def _ticket_evs(self) -> dict[str, float]:
        return ticket_evs(self.state, self._leg)

    @functools.cached_property
    def _card_evs(self) -> list[list[float]]:
        assert self.race
        right, prize = self.race.chances, card_values(self.state).prize[self.state.turn]
        evs: list[list[float]] = (right * prize - (1 - right)).tolist()
        return evs

    def _mean(self, payouts: Floats) -> float:
        return float(payouts @ self._leg.podiums.ravel())


def ticket_evs(state: View, leg: LegOdds) -> dict[str, float]:
    """For each racer that has a ticket left, the `ev` of the top one."""
    edition, podiums = state.position.edition, leg.podiums.ravel()
    return {
        racer: float(ticket_payouts(edition, (Ticket(racer, faces[0]),)) @ podiums)
        for racer, faces in state.tickets_left().items()
        if faces
    }


def expected_gains(state: View, race: RaceOdds) -> list[float]:
    """What each player's tickets, ally, booster and cards are expected to bring."""
    if state.over:
        return [0.0] * len(state.players)
    cards = (card_values(state).pays * race.chances).sum(axis=(1, 2))
    rolls = [player.pyramid_tickets for player in state.players]
    gains: list[float] = (cards + rolls + Appraiser(state).prospects).tolist()
    return gains


@functools.lru_cache(256)
def leg_stakes(edition: Edition, players: tuple[Player, ...]) -> Floats:
    """What each player's leg tickets and ally pay, by [seat, podium]."""
    stakes = np.array([ticket_payouts(edition, player.tickets) for player in players])
    for seat, player in enumerate(players):
        if player.ally is not None:
            stakes[seat] += ally_payouts(edition, players[player.ally])
    return stakes


@functools.lru_cache(4096)
def ticket_payouts(edition: Edition, tickets: tuple[Ticket, ...]) -> Floats:
    if len(tickets) > 1:
        return ticket_payouts(edition, tickets[:-1]) + ticket_payouts(edition, tickets[-1:])
    return _by_podium(edition, lambda *podium: sum(ticket_pays(t, *podium) for t in tickets))


def ally_payouts(edition: Edition, partner: Player) -> Floats:
    return _ally_payouts(edition, partner.tickets, partner.pyramid_tickets > 0)


@functools.lru_cache(4096)
def _ally_payouts(edition: Edition, tickets: tuple[Ticket, ...], has_rolled: bool) -> Floats:
    return _by_podium(edition, functools.partial(ally_bonus, tickets, has_rolled))


def _by_podium(edition: Edition, pays: Callable[[str, str], int]) -> Floats:
    """A podium is a first and a second racer, in the order of `LegOdds.podiums.ravel()`."""
    return np.array(
        [pays(*podium) for podium in itertools.product(edition.racers, repeat=2)], float
    )
