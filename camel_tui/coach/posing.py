"""Asks the judge for the answers to a position."""

from camel_tui.analysis import judge
from camel_tui.analysis.adviser import advice_about
from camel_tui.analysis.grades import Loss
from camel_tui.analysis.reasons import idea_of
from camel_tui.coach.puzzles import Puzzle, kind_of
from camel_tui.expert.observing import with_readings
from camel_tui.notation.moves import format_move
from camel_tui.notation.sharing import format_share, parse_share
from camel_tui.rules.state import View


def pose(view: View, grade: str) -> Puzzle:
    """Makes a puzzle of a view. It is solved from its shared line, as the player will see it."""
    return solved(format_share(with_readings(view)._replace(me=None)), grade)


def solved(share: str, grade: str) -> Puzzle:
    """The puzzle of a shared line, with the answers that the screen will accept."""
    ruling = judge.final_costs(view := parse_share(share))
    right = [it.move for it in ruling.verdicts if Loss(ruling.costs[it.move]).slight]
    answers = [format_move(move, view.names) for move in right]
    advice = advice_about(view, ruling, right[0])
    idea = idea_of(view, advice, advice.moves[0])
    return Puzzle(share, answers, kind_of(right[0]), grade, judge.SETTLED_DEPTH, idea=idea)
