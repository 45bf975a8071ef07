"""The jobs for a game in play: its advice, a bot's move, and the rule of thumb."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.game import BotTurn
from camel_tui.rules.moves import Move
from camel_tui.rules.position import Position
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice
    from camel_tui.analysis.values import Valued
    from camel_tui.coach.thumb.rule import Score

LOADING = "Loading the engine…"
COMPILING = "Compiling the engine. This happens once, and you can play on."

_REASONS_AT_ONCE = 8  # each piece of work holds the interpreter, and so the screen
_warm = threading.Event()  # the kernels are loaded


class Analysis(NamedTuple):
    advice: Advice | None
    reasons: dict[Move, str]
    waiting: str = ""  # why results are slow to come
    urgent: bool = False  # the worker waits until this is on screen


class Thumb(NamedTuple):
    scores: list[Score]
    pick: str
    chances: dict[str, float]


def analyse(view: View) -> Iterator[Analysis]:
    if not _warm.is_set():
        yield Analysis(None, {}, LOADING, urgent=True)
    from camel_tui.analysis.adviser import advise_live
    from camel_tui.analysis.warm_up import compile_the_rest, expert_is_compiling, start_compiling

    waiting = COMPILING if not _warm.is_set() and start_compiling() else ""
    yield Analysis(None, {}, waiting, urgent=bool(waiting))
    latest, stage = Analysis(None, {}), None
    for advice in advise_live(view):
        is_new_stage, stage = advice.stage != stage, advice.stage
        if waiting:
            compile_the_rest()
        if advice.win_chances:
            waiting = ""
            _warm.set()
        if advice is not latest.advice:
            latest = Analysis(advice, latest.reasons, waiting)
        if is_new_stage:
            # The top move's reason is on show, and the others can follow once the order is known.
            ranked = bool(advice.depth or advice.progress == 1)
            latest = _explained(view, latest, advice, advice.moves[:1])
            yield latest._replace(urgent=bool(waiting) or ranked)
            for first in range(1, len(advice.moves), _REASONS_AT_ONCE) if ranked else ():
                moves = advice.moves[first : first + _REASONS_AT_ONCE]
                yield (latest := _explained(view, latest, advice, moves))
        yield latest
        while waiting and advice.race and expert_is_compiling():
            time.sleep(0.02)
            yield latest


def _explained(view: View, analysis: Analysis, advice: Advice, moves: list[Valued]) -> Analysis:
    from camel_tui.analysis.reasons import explain

    reasons = {it.move: explain(view, advice, it) for it in moves}
    return analysis._replace(reasons=analysis.reasons | reasons)


def before_any_result() -> Analysis | None:
    """The worker may be too busy loading to say so itself."""
    return None if _warm.is_set() else Analysis(None, {}, LOADING)


class LiveAnalysis:
    """The analysis of one position, which can be dropped and taken up again where it stood."""

    def __init__(self, view: View) -> None:
        self.latest: Analysis | None = None
        self._results = analyse(view)

    def results(self) -> Iterator[Analysis]:
        if self.latest:
            yield self.latest._replace(urgent=False)
        for result in self._results:
            self.latest = result
            yield result

    def head_start(self) -> Iterator[bool]:
        """As far as the expert's first ranking. Loading the engine is left to `results`."""
        for result in self.results() if _warm.is_set() else ():
            if result.advice and result.advice.depth:
                return
            yield False


def think(turn: BotTurn) -> Iterator[BotTurn]:
    turn.think()
    yield turn


def score_by_thumb(position: Position) -> Iterator[Thumb]:
    from camel_tui.coach.thumb.rule import pick, scores
    from camel_tui.engine import leg_odds

    chances = zip(position.edition.racers, leg_odds(position).places[:, 0].tolist(), strict=True)
    yield Thumb(scores(position), pick(position), dict(chances))
