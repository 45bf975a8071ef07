"""The verdict on a move that somebody tries, in words that do not give the best one away."""

from typing import NamedTuple

from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.judge import stands_for
from camel_tui.analysis.reasons import Reasons, idea_of
from camel_tui.analysis.values import Valued
from camel_tui.rules.moves import Action, Move
from camel_tui.rules.state import View


class Attempt(NamedTuple):
    move: Move
    loss: Loss
    refutation: str  # its flaw, and the kind of move that it misses; empty if the move is right
    idea: str | None  # the idea that it carries out, or misses

    @property
    def right(self) -> bool:
        return self.loss.slight


def try_move(view: View, advice: Advice, tried: Move | Action) -> Attempt:
    """Judges a move. `advice` must be the expert's for `view`, and `tried` must be legal."""
    valued = as_valued(advice, tried)
    loss, reasons = Loss.of(valued, advice.moves[0]), Reasons(view, advice, view.seat)
    refutation = "" if loss.slight else reasons.why(valued, names_the_best=False)
    return Attempt(valued.move, loss, refutation, idea_of(view, advice, valued))


def as_valued(advice: Advice, action: Move | Action) -> Valued:
    """The advice's entry for a move. A card of unknown colour counts as its pile's best."""
    return next(it for it in advice.moves if stands_for(action, it.move))
