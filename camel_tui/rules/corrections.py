"""The entries that turn one state into another, for the board editor and for imports."""

from collections import Counter

from camel_tui.rules import entries
from camel_tui.rules.entries import Entry
from camel_tui.rules.moves import PILES, Pile
from camel_tui.rules.state import Table


def corrections(state: Table, goal: Table) -> list[Entry]:
    """Entries that lead from `state` to `goal`, or an error if `goal` breaks the rules."""
    needed = []
    for entry in _describe(state, goal):
        after = entry.apply(state)
        if _facts(after) != _facts(state):
            needed.append(entry)
            state = after
    return needed


def _describe(state: Table, goal: Table) -> list[Entry]:
    """Entries that set every fact of `goal`, in an order that keeps each of them legal."""
    seats = list(enumerate(goal.players))
    # Tickets and cards that change hands go back first, so that they are free to be taken.
    losers = [
        seat for seat, p in seats if Counter(state.players[seat].tickets) - Counter(p.tickets)
    ]
    losing_pile = Counter(_cards(state, "loser")) - Counter(_cards(goal, "loser"))
    gaining_pile = Counter(_cards(goal, "winner")) - Counter(_cards(state, "winner"))
    return [
        entries.SetPosition(goal.position),
        entries.SetAllies(goal.allies),
        entries.SetLeg(goal.leg),
        *(entries.SetCoins(seat, player.coins) for seat, player in seats),
        *(entries.SetStyle(seat, player.style) for seat, player in seats if player.style),
        *(entries.SetTickets(seat, ()) for seat in losers),
        *(entries.SetTickets(seat, player.tickets) for seat, player in seats),
        *(entries.SetPyramidTickets(seat, player.pyramid_tickets) for seat, player in seats),
        *(entries.SetOwner(tile, goal.booster_owner(tile)) for tile, _ in goal.position.boosters),
        *(entries.SetPartner(seat, player.ally) for seat, player in seats),
        *([entries.SetPile("loser", ())] if losing_pile and gaining_pile else []),
        *(entries.SetPile(pile, _cards(goal, pile)) for pile in PILES),
        entries.SetTurn(goal.turn),
    ]


def _cards(state: Table, pile: Pile) -> tuple[tuple[int, str | None], ...]:
    return tuple((card.seat, card.racer) for card in state.pile(pile))


def _facts(state: Table) -> tuple[object, ...]:
    """What to compare two tables by. The order of the cards matters only within each pile."""
    return state._replace(cards=(), allies_undecided=False), *(
        _cards(state, pile) for pile in PILES
    )
