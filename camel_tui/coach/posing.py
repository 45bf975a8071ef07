"""Asks the expert for the answers to a position."""

from camel_tui.analysis.grades import Loss
from camel_tui.analysis.reasons import idea_of
from camel_tui.analysis.review import weigh
from camel_tui.coach.puzzles import THUMB, Puzzle, kind_of
from camel_tui.expert.observing import with_readings
from camel_tui.expert.search import QUICK_DEPTH, Ranking, rank
from camel_tui.notation.moves import format_move
from camel_tui.notation.sharing import format_share, parse_share
from camel_tui.rules.moves import Move
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View


def pose(view: View, grade: str, depth: int = QUICK_DEPTH) -> Puzzle:
    """The answers are for the shared line, which is all that the solver will get."""
    share = format_share(with_readings(view)._replace(me=None))
    ranking = rank(shared := parse_share(share), depth)
    right = [move for move, loss in losses(ranking).items() if loss.slight]
    answers = [format_move(move, view.names) for move in right]
    idea = _idea(shared, ranking, right[0])
    return Puzzle(share, answers, kind_of(right[0]), grade, depth, idea=idea)


def with_idea(puzzle: Puzzle) -> Puzzle:
    """Names the idea of the first answer, even if today's expert would play another move."""
    if puzzle.kind == THUMB:
        return puzzle
    view = puzzle.view
    answer = next(
        it for it in legal_moves(view) if format_move(it, view.names) == puzzle.answers[0]
    )
    return puzzle._replace(idea=_idea(view, rank(view, QUICK_DEPTH), answer))


def _idea(view: View, ranking: Ranking, answer: Move) -> str | None:
    advice = weigh(view, ranking, answer)
    moves = sorted(advice.moves, key=lambda it: it.move != answer)
    return idea_of(view, advice._replace(moves=moves), moves[0])


def losses(ranking: Ranking) -> dict[Move, Loss]:
    """Of each move, the best first."""
    best = ranking.verdicts[0]
    return {
        it.move: Loss(max(0.0, best.chance - it.chance), max(0.0, best.lead - it.lead))
        for it in ranking.verdicts
    }
