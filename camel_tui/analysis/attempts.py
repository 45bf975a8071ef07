"""The verdict on a move that somebody tries, in words that do not give the best one away."""

from typing import NamedTuple

from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.reasons import consequences
from camel_tui.analysis.values import Valued
from camel_tui.expert.reading import likeliest_reply
from camel_tui.rules.moves import Action, Move, PlayCard, Roll, Throw
from camel_tui.rules.state import View


class Attempt(NamedTuple):
    move: Move
    loss: Loss
    refutation: str  # empty if the move is right

    @property
    def right(self) -> bool:
        return self.loss.slight


def judge(view: View, advice: Advice, tried: Move | Action) -> Attempt:
    """`advice` is the expert's on `view`, and `tried` is legal there."""
    valued = next(it for it in advice.moves if stands_for(tried, it.move))
    loss = Loss.of(valued, advice.moves[0])
    refutation = "" if loss.slight else consequences(view, advice, _with_reply(view, valued))
    return Attempt(valued.move, loss, refutation)


def stands_for(action: Move | Action, move: Move) -> bool:
    """A card whose colour we don't know stands for any colour, and so is taken for the best."""
    if isinstance(action, PlayCard) and isinstance(move, PlayCard):
        return move.pile == action.pile and action.racer in (None, move.racer)
    return move == (Throw() if isinstance(action, Roll) else action)


def _with_reply(view: View, valued: Valued) -> Valued:
    """The search follows only the good moves, so a poor one has no line yet."""
    if valued.line or isinstance(valued.move, Throw):
        return valued
    return valued._replace(line=(likeliest_reply(view, valued.move),))
