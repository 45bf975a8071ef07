"""What tickets and cards pay."""

from collections.abc import Sequence

from camel_tui.rules.movement import move_camels
from camel_tui.rules.moves import PILES, Pile, Roll
from camel_tui.rules.state import AnyTable, Card, Earnings, LegResult, Player, Table, Ticket

CARD_PRIZES = (8, 5, 3, 2, 1, 1, 1, 1)
"""What the correct cards of a pile pay, in the order played: at most one for each player."""


def ticket_pays(ticket: Ticket, first: str, second: str) -> int:
    return ticket.face if ticket.racer == first else 1 if ticket.racer == second else -1


def ally_bonus(tickets: Sequence[Ticket], has_rolled: bool, first: str, second: str) -> int:
    """What the best ticket of a player pays to their ally."""
    return max([int(has_rolled), *(ticket_pays(ticket, first, second) for ticket in tickets)])


def score_leg(state: AnyTable) -> AnyTable:
    """Pay the tickets and clear the table for the next leg. At the finish, pay the cards too."""
    ranking = state.position.ranking
    earnings = tuple(_earnings(state, player, *ranking[:2]) for player in state.players)
    coins = tuple(
        max(0, player.coins + sum(earned))
        for player, earned in zip(state.players, earnings, strict=True)
    )
    state = state._replace(
        position=state.position._replace(boosters=(), rolled=frozenset()),
        leg=state.leg if state.over else state.leg + 1,
        last_leg=LegResult(state.leg, tuple(ranking), state.players, earnings, coins),
    )
    players = zip(state.players, coins_after_cards(state) if state.over else coins, strict=True)
    cleared = (Player(p.name, purse, bot=p.bot, style=p.style) for p, purse in players)
    return state._replace(players=tuple(cleared))


def booster_takings(state: Table, leg: int) -> list[int]:
    """The coins that each seat's booster earned during a leg."""
    takings = [0] * len(state.players)
    for past in state.moves:
        if past.before.leg == leg and isinstance(past.action, Roll):
            tile = move_camels(past.before.position, past.action).booster
            if tile and (owner := past.before.booster_owner(tile)) is not None:
                takings[owner] += 1
    return takings


def card_payouts(state: Table, pile: Pile) -> list[tuple[Card, int]]:
    """What each card of a pile pays after the finish. Empty while any colour in it is unknown."""
    cards = state.pile(pile)
    if not all(card.racer for card in cards):
        return []
    right = state.position.ranking[0 if pile == "winner" else -1]
    prizes = iter(CARD_PRIZES)
    return [(card, next(prizes) if card.racer == right else -1) for card in cards]


def coins_after_cards(state: Table) -> list[int]:
    """Each seat's coins once the revealed piles are paid. It starts again from the coins after the
    last leg, so the order in which the piles are revealed cannot change the result."""
    assert state.last_leg
    coins = list(state.last_leg.coins)
    for pile in PILES:
        for card, payout in card_payouts(state, pile):
            coins[card.seat] = max(0, coins[card.seat] + payout)
    return coins


def _earnings(state: Table, player: Player, first: str, second: str) -> Earnings:
    bonus = 0
    if player.ally is not None:
        ally = state.players[player.ally]
        bonus = ally_bonus(ally.tickets, ally.pyramid_tickets > 0, first, second)
    tickets = sum(ticket_pays(ticket, first, second) for ticket in player.tickets)
    return Earnings(tickets, player.pyramid_tickets, bonus)
