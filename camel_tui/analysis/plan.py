"""What to do on one's own next turn, while a rival is to move.

The plan is made for the camels as they stand, but without the tickets that the rivals will
probably take first.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from camel_tui.analysis.adviser import Advice, advise_live
from camel_tui.engine.packing import pack_move
from camel_tui.expert.observing import table_of
from camel_tui.expert.rivals import likely_moves
from camel_tui.expert.search import rank
from camel_tui.expert.weights import evaluator_for
from camel_tui.rules.moves import Ally, Bet, Boost, Move, Throw
from camel_tui.rules.state import Ticket, View


class Plan(NamedTuple):
    view: View  # the table that the viewer can expect, with the viewer to move
    advice: Advice
    fallback: Move | None = None  # what to do if a rival takes the best move away
    gone: tuple[Ticket, ...] = ()  # the tickets that the rivals should take first
    leg_ends_first: bool = False  # the leg will probably end before the viewer's turn


def plan_live(view: View) -> Iterator[Plan]:
    """Yields better and better plans for the viewer's seat, as `advise_live` does advice."""
    assert view.seat is not None
    # Foreseeing the rivals needs the expert, which may be slow to load. The odds come first.
    for advice in advise_live(mine := view._replace(turn=view.seat)):
        yield (plan := Plan(mine, advice))
        if advice.race:
            break
    mine, gone, leg_ends_first = _foresee(view)
    for advice in advise_live(mine):
        if advice.depth and advice.moves is not plan.advice.moves:
            plan = Plan(mine, advice, _fallback(mine, advice, view.turn), gone, leg_ends_first)
        elif advice.depth and advice is not plan.advice:
            plan = plan._replace(advice=advice)
        yield plan


def _foresee(view: View) -> tuple[View, tuple[Ticket, ...], bool]:
    """Predicts the table at the viewer's turn, the tickets taken by then, and whether the leg will
    have ended.

    It adds up the rivals' chances of each move. A ticket counts as taken once they reach a half.
    """
    expected, gone = Counter[Move](), list[Ticket]()
    counted: list[Move] = [Throw(), *map(Bet, view.position.edition.racers)]
    while view.turn != view.seat:
        (chances,) = likely_moves(evaluator_for(), table_of(view))
        for move in counted:
            expected[move] += chances[pack_move(move, view.position.edition)]
        left = (racer for racer, faces in view.tickets_left().items() if faces)
        wanted = max(left, key=lambda racer: expected[Bet(racer)], default=None)
        if wanted and expected[Bet(wanted)] >= 0.5:
            expected[Bet(wanted)] -= 1
            view = _taken(view, view.turn, wanted)
            gone.append(view.mover.tickets[-1])
        view = view._replace(turn=(view.turn + 1) % len(view.players))
    return view, tuple(gone), bool(expected[Throw()] >= view.position.rolls_left - 0.25)


def _taken(view: View, seat: int, racer: str) -> View:
    ticket = Ticket(racer, view.tickets_left()[racer][0])
    return view.with_player(seat, tickets=(*view.players[seat].tickets, ticket))


def _fallback(mine: View, advice: Advice, rival: int) -> Move | None:
    """The move to make if a rival takes the best one away. None for a roll or a card."""
    best, *others = (it.move for it in advice.moves)
    match best:
        case Bet(racer):  # the ticket under it may still be the best move
            return rank(_taken(mine, rival, racer), 1).verdicts[0].move
        case Boost(tile):
            return next(it for it in others if not isinstance(it, Boost) or abs(it.tile - tile) > 1)
        case Ally():
            return others[0]
    return None
