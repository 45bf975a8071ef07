"""Asks the expert for the answers to a position."""

from camel_tui.analysis.grades import Loss
from camel_tui.coach.puzzles import Puzzle, kind_of
from camel_tui.expert.reading import with_readings
from camel_tui.expert.search import QUICK_DEPTH, Ranking, rank
from camel_tui.notation.moves import format_move
from camel_tui.notation.sharing import format_share, parse_share
from camel_tui.rules.moves import Move
from camel_tui.rules.state import View


def pose(view: View, grade: str, depth: int = QUICK_DEPTH) -> Puzzle:
    """The answers are for the shared line, which is all that the solver will get."""
    share = format_share(with_readings(view)._replace(me=None))
    right = [move for move, loss in losses(rank(parse_share(share), depth)).items() if loss.slight]
    answers = [format_move(move, view.names) for move in right]
    return Puzzle(share, answers, kind_of(right[0]), grade, depth)


def losses(ranking: Ranking) -> dict[Move, Loss]:
    """Of each move, the best first."""
    best = ranking.verdicts[0]
    return {
        it.move: Loss(max(0.0, best.chance - it.chance), max(0.0, best.lead - it.lead))
        for it in ranking.verdicts
    }
