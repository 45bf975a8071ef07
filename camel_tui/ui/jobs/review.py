"""The jobs for looking back at a move."""

from __future__ import annotations

from collections.abc import Iterator
from random import Random
from typing import TYPE_CHECKING

from camel_tui.archive.reviews import review_ahead, reviewing
from camel_tui.game import Game, Seat, forks
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import View
from camel_tui.ui.jobs.game import Analysis, explained

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision


def review(seat: Seat) -> Iterator[list[Decision]]:
    """Reviews the game as it is now, and yields the growing list of decisions."""
    return _so_far(reviewing(seat.steps, seat.view))


def _so_far(results: Iterator[Decision | None]) -> Iterator[list[Decision]]:
    decisions: list[Decision] = []
    for decision in results:
        yield (decisions := [*decisions, decision] if decision else decisions)


def review_meanwhile(save: str) -> Iterator[int]:
    """Reviews a save ahead of time. If the engine is not compiled yet, this has other processes
    compile it instead, since compiling here would keep the bots waiting."""
    from camel_tui.analysis.warm_up import compile_the_rest, start_compiling
    from camel_tui.engine import is_compiled

    if is_compiled():
        yield from review_ahead(save.encode())
    elif start_compiling():
        compile_the_rest()


def play_on(view: View) -> Iterator[Game]:
    yield forks.play_on(view, Random())


def odds_only(analysis: Analysis | None, note: str) -> Analysis:
    """The analysis with its odds but no ranked moves, and with `note` shown instead."""
    advice = analysis and analysis.advice
    return Analysis(advice._replace(moves=[]) if advice else None, {}, note)


def with_face_down(analysis: Analysis, decision: Decision) -> Analysis:
    """Adds a row for a played card of unknown colour, above the other cards for that pile."""
    card, advice = decision.played.move, analysis.advice
    if not (advice and isinstance(card, PlayCard) and card.racer is None):
        return analysis
    moves = advice.moves.copy()
    for row, it in enumerate(advice.moves):
        if isinstance(it.move, PlayCard) and it.move.pile == card.pile:
            moves.insert(row, decision.played)
            break
    reasons = analysis.reasons | {card: decision.why}
    return analysis._replace(advice=advice._replace(moves=moves), reasons=reasons)


def settled_analysis(view: View) -> Iterator[Analysis]:
    """Yields empty analyses while the judge works, then the settled advice with every reason."""
    from camel_tui.analysis.adviser import advise
    from camel_tui.analysis.judge import rulings

    nothing_yet = Analysis(None, {})
    yield from (nothing_yet for _ in rulings(view))
    advice = advise(view)
    yield explained(view, Analysis(advice, {}), advice.moves)
