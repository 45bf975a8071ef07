"""What to do on one's own next turn, while a rival is to move."""

from collections.abc import Iterator
from typing import NamedTuple

from camel_tui.analysis.adviser import Advice, advise_live
from camel_tui.expert.search import rank
from camel_tui.rules.moves import Ally, Bet, Boost, Move
from camel_tui.rules.state import Ticket, View


class Plan(NamedTuple):
    view: View  # the table as it stands, but with the viewer to move
    advice: Advice
    fallback: Move | None = None  # in case a rival takes the best move away


def plan_live(view: View) -> Iterator[Plan]:
    """Ever better plans for the seat whose view this is, at the pace of `advise_live`."""
    assert view.seat is not None
    plan = None
    for advice in advise_live(mine := view._replace(turn=view.seat)):
        if not plan or advice.moves is not plan.advice.moves:
            plan = Plan(mine, advice, _fallback(mine, advice, view.turn) if advice.depth else None)
        elif advice is not plan.advice:
            plan = plan._replace(advice=advice)
        yield plan


def _fallback(mine: View, advice: Advice, rival: int) -> Move | None:
    """None for a roll or a card, which nobody can take away."""
    best, *others = (it.move for it in advice.moves)
    match best:
        case Bet(racer):  # the ticket under it may still be the best move
            tickets = *mine.players[rival].tickets, Ticket(racer, mine.tickets_left()[racer][0])
            return rank(mine.with_player(rival, tickets=tickets), 1).verdicts[0].move
        case Boost(tile):
            return next(it for it in others if not isinstance(it, Boost) or abs(it.tile - tile) > 1)
        case Ally():
            return others[0]
    return None
