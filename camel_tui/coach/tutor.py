"""Warns before a costly move is played. It uses only the mover's view, so it knows no dice."""

from functools import lru_cache
from typing import NamedTuple

from camel_tui.analysis.adviser import Advice, advise
from camel_tui.analysis.attempts import try_move
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.ideas import IDEAS
from camel_tui.analysis.judge import ruling_on, settled
from camel_tui.analysis.reasons import explain
from camel_tui.expert.lines import finish
from camel_tui.notation.moves import format_move
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.play import with_allies
from camel_tui.rules.state import View

_NUDGES = {
    Throw: "Nothing on offer is better than a roll's sure coin.",
    Bet: "Look at the tickets.",
    Boost: "Look for a place for your booster.",
    Ally: "Look at the other players' tickets: an ally would pay.",
    PlayCard: "Look at your cards for the end of the race.",
}


class Objection(NamedTuple):
    loss: Loss
    why: str  # empty among friends
    hints: tuple[str, str]  # the kind of move to look for, and then the move itself
    idea: str | None  # the idea that the move misses; None among friends

    @property
    def verdict(self) -> str:
        verdict = f"That would be a {self.loss.grade}: it costs {self.loss}."
        return f"{verdict} {_reminder(self.idea)}".rstrip()


@lru_cache(1)
def study(view: View) -> Advice:
    """Works out the advice. Calling this early makes `object_to` quick."""
    return advise(view)


def allowed_moves(view: View) -> list[Move]:
    """The moves that the tutor lets stand, the best first."""
    ruling = settled(view)
    return [it.move for it in ruling.verdicts if not Loss(ruling.costs[it.move]).costly]


def object_to(view: View, move: Move, among_friends: bool = False) -> Objection | None:
    """An objection if the move is a mistake or a blunder, or else None.

    Among friends the reason is held back until a hint is asked for, since it may name a card.
    """
    if isinstance(move, Ally):  # at a table of five, the first alliance switches allies on
        view = with_allies(view)
    if not Loss(finish(ruling_on(view, move)).cost_of(move)).costly:
        return None
    advice = study(view)
    attempt, best = try_move(view, advice, move), advice.moves[0]
    if not attempt.loss.costly:
        return None
    alike = type(move) is type(best.move)
    nudge = (
        "It is the right kind of move, but there is a better one."
        if alike
        else _NUDGES[type(best.move)]
    )
    lesson = IDEAS[attempt.idea].lesson if attempt.idea else ""
    answer = f"The best move is {format_move(best.move, view.names)}. {explain(view, advice, best)}"
    if among_friends:
        hint = " ".join(filter(None, [_reminder(attempt.idea), attempt.refutation, nudge]))
        return Objection(attempt.loss, "", (hint, answer), None)
    hints = f"{nudge} {lesson}".rstrip(), answer
    return Objection(attempt.loss, attempt.refutation, hints, attempt.idea)


def _reminder(idea: str | None) -> str:
    return f"The idea is '{idea}'." if idea else ""
