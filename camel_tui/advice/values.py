"""The `ev` of moves, and of what players hold: coins, if the rest of the leg were only rolls."""

import functools
from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np

from camel_tui.advice.cards import card_table
from camel_tui.engine import Floats, LegOdds, RaceOdds, leg_odds
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.position import Position
from camel_tui.rules.scoring import ally_bonus, ticket_pays
from camel_tui.rules.state import Player, State, Ticket


class Valued(NamedTuple):
    move: Move
    ev: float
    win_chance: float | None = None  # the mover's, once the expert has looked


def value_moves(state: State, moves: Iterable[Move], race: RaceOdds | None) -> list[Valued]:
    """The best `ev` first. `race` is needed only for cards."""
    valued = [Valued(move, move_ev(state, move, race)) for move in moves]
    # Rounding lets equal values keep the order of the rules, whatever their last bits.
    return sorted(valued, key=lambda it: -round(it.ev, 9))


def move_ev(state: State, move: Move, race: RaceOdds | None) -> float:
    position, edition = state.position, state.position.edition
    match move:
        case Throw():
            return 1.0
        case Bet(racer):
            ticket = Ticket(racer, state.tickets_left()[racer][0])
            return mean(ticket_payouts(edition, (ticket,)), leg_odds(position))
        case Boost():
            stake = leg_stake(state, state.turn)
            before = mean(stake, leg_odds(position)) + takings(position, state.mover.booster)
            after = boosted(state, move)
            return mean(stake, leg_odds(after)) + takings(after, move.tile) - before
        case Ally(partner):
            return mean(ally_payouts(edition, state.players[partner]), leg_odds(position))
        case PlayCard(pile, racer):
            assert race and racer
            card = PILES.index(pile), edition.racers.index(racer)
            right = race.chances[card]
            return float(right * card_table(state).prize[state.turn][card] - (1 - right))


def expected_gains(state: State, race: RaceOdds) -> list[float]:
    """What each player's tickets, ally, booster and cards are expected to bring."""
    cards = (card_table(state).pays * race.chances).sum(axis=(1, 2))
    return [
        leg_prospects(state, seat, state.position) + player.pyramid_tickets + float(cards[seat])
        for seat, player in enumerate(state.players)
    ]


def leg_prospects(state: State, seat: int, position: Position) -> float:
    """What a player's leg tickets, ally and booster would bring from `position`."""
    stake = mean(leg_stake(state, seat), leg_odds(position))
    return stake + takings(position, state.players[seat].booster)


def effect_on_rivals(state: State, boost: Boost) -> dict[int, float]:
    """How a booster changes each rival's prospects for the leg."""
    after = boosted(state, boost)
    return {
        seat: leg_prospects(state, seat, after) - leg_prospects(state, seat, state.position)
        for seat in range(len(state.players))
        if seat != state.turn
    }


def boosted(state: State, boost: Boost) -> Position:
    """A position with the odds that `boost` leads to."""
    return state.position.with_booster(boost.tile, boost.side, lifted=state.mover.booster)


def takings(position: Position, booster: int | None) -> float:
    return float(leg_odds(position).landings[booster - 1]) if booster else 0.0


def mean(payouts: Floats, odds: LegOdds) -> float:
    return float(np.vdot(payouts, odds.podiums))


def leg_stake(state: State, seat: int) -> Floats:
    """What a player's leg tickets and ally pay, by [first, second]."""
    edition, player = state.position.edition, state.players[seat]
    own = ticket_payouts(edition, player.tickets)
    return own if player.ally is None else own + ally_payouts(edition, state.players[player.ally])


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
    racers = edition.racers
    return np.array([[pays(first, second) for second in racers] for first in racers], float)
