"""The jobs for a game in play: its advice, a bot's move, news, and the rule of thumb."""

from __future__ import annotations

import threading
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.game import BotTurn
from camel_tui.rules.moves import Move
from camel_tui.rules.position import Position
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice
    from camel_tui.analysis.plan import Plan
    from camel_tui.analysis.ticket_news import News
    from camel_tui.analysis.values import Valued
    from camel_tui.coach.thumb import Score

LOADING = "Loading the engine…"
COMPILING = "Compiling the engine. This happens once, and you can play on."

_REASONS_AT_ONCE = 8  # a larger batch would hold the GIL, and stall the screen
_warm = threading.Event()  # set once the kernels are loaded


class Analysis(NamedTuple):
    advice: Advice | None
    reasons: dict[Move, str]
    waiting: str = ""  # why results are slow to come
    urgent: bool = False  # the worker waits until this is on screen
    plan: Plan | None = None
    ideas: dict[Move, str | None] = {}
    expected: dict[Move, str] = {}  # for each move, what is expected to follow it

    @property
    def foremost(self) -> Advice | None:
        """The advice that the screen shows by default: the plan's, if there is a plan."""
        return self.plan.advice if self.plan else self.advice


class Thumb(NamedTuple):
    scores: list[Score]
    pick: str
    chances: dict[str, float]


class TutorsStudy(NamedTuple):
    view: View
    allowed: Sequence[Move] = ()  # the moves that the tutor lets stand, once it knows


def calls_for_a_plan(view: View) -> bool:
    return view.me is not None and view.seat == view.me != view.turn and not view.over


def analyse(view: View) -> Iterator[Analysis]:
    if not _warm.is_set():
        yield Analysis(None, {}, LOADING, urgent=True)
    from camel_tui.analysis.warm_up import compile_the_rest, expert_is_compiling, start_compiling

    waiting = COMPILING if not _warm.is_set() and start_compiling() else ""
    if not _warm.is_set():
        yield Analysis(None, {}, waiting, urgent=bool(waiting))
    latest = Analysis(None, {})
    for advice, plan in _results(view):
        old, foremost = latest, plan.advice if plan else advice
        if waiting:
            compile_the_rest()
        if foremost.win_chances:
            waiting = ""
            _warm.set()
        if advice is not old.advice or plan is not old.plan:
            latest = old._replace(advice=advice, plan=plan, waiting=waiting)
        # Explain the top move first, since its reason is on screen. The others follow.
        unexplained = advice.moves if advice.depth and _has_news(advice, old.advice) else []
        latest = explained(view, latest, unexplained[:1])
        if _has_news(foremost, old.foremost):
            yield latest._replace(urgent=bool(waiting or foremost.depth))
        for first in range(1, len(unexplained), _REASONS_AT_ONCE):
            yield (latest := explained(view, latest, unexplained[first : first + _REASONS_AT_ONCE]))
        yield latest
        while waiting and foremost.race and expert_is_compiling():
            time.sleep(0.02)
            yield latest


def _results(view: View) -> Iterator[tuple[Advice, Plan | None]]:
    """Yields the advice and the plan as they improve.

    On a rival's turn the plan is worked out first. Once it has a ranking, the rival's moves get one
    too, before the plan is searched deeper.
    """
    from camel_tui.analysis.adviser import advise_live
    from camel_tui.analysis.plan import plan_live

    results, plan = iter(advise_live(view)), None
    if calls_for_a_plan(view):
        advice = next(results)
        for plan in plan_live(view):
            yield advice, plan
            while plan.advice.depth and not advice.depth and (better := next(results, None)):
                yield (advice := better), plan
    yield from ((advice, plan) for advice in results)


def _has_news(advice: Advice, old: Advice | None) -> bool:
    return not old or advice.stage != old.stage


def explained(view: View, analysis: Analysis, moves: list[Valued]) -> Analysis:
    """`analysis` with the reason, the idea and the expected replies added for these moves."""
    from camel_tui.analysis.reasons import expectation, explain, idea_of

    if not (advice := analysis.advice) or not moves:
        return analysis
    return analysis._replace(
        reasons=analysis.reasons | {it.move: explain(view, advice, it) for it in moves},
        ideas=analysis.ideas | {it.move: idea_of(view, advice, it) for it in moves},
        expected=analysis.expected | {it.move: expectation(view, it) for it in moves},
    )


def before_any_result() -> Analysis | None:
    """A "loading" notice if the engine is not loaded. The worker may be too busy to send one."""
    return None if _warm.is_set() else Analysis(None, {}, LOADING)


class LiveAnalysis:
    """The analysis of one position. It can be stopped, and later resumed where it left off."""

    def __init__(self, view: View) -> None:
        self.latest: Analysis | None = None
        self._view, self._results = view, analyse(view)

    def so_far(self) -> Analysis | None:
        """The latest result. If there is none yet, a first look is worked out on the caller's
        thread, since that is quicker than painting twice."""
        if self.latest or not _warm.is_set():
            return self.latest
        from camel_tui.analysis.adviser import first_look
        from camel_tui.analysis.plan import Plan

        view = self._view
        mine = view._replace(turn=view.me or 0) if calls_for_a_plan(view) else None
        return Analysis(first_look(view), {}, plan=Plan(mine, first_look(mine)) if mine else None)

    def results(self) -> Iterator[Analysis]:
        if self.latest:
            yield self.latest._replace(urgent=False)
        for result in self._results:
            self.latest = result
            yield result

    def head_start(self) -> Iterator[bool]:
        """Runs the analysis as far as the expert's first ranking, if the engine is loaded."""
        for result in self.results() if _warm.is_set() else ():
            if result.foremost and result.foremost.depth:
                return
            yield False


def study_for_the_tutor(view: View) -> Iterator[TutorsStudy]:
    """Has the tutor study the table while the player does, so that it can answer at once."""
    from camel_tui.analysis.judge import rulings
    from camel_tui.coach.tutor import allowed_moves, study

    under_way = TutorsStudy(view)
    yield from (under_way for _ in rulings(view))
    study(view)
    yield TutorsStudy(view, allowed_moves(view))


def think(turn: BotTurn) -> Iterator[BotTurn]:
    turn.think()
    yield turn


def news_of_tickets(view: View, seat: int) -> Iterator[list[News]]:
    from camel_tui.analysis.ticket_news import ticket_news

    if _is_ready():
        yield ticket_news(view, seat)


def read_styles(view: View) -> Iterator[list[list[str]]]:
    """Phrases for each seat's style, inferred from public moves only."""
    from camel_tui.expert.observing import readings
    from camel_tui.rivals.words import tags

    if _is_ready():
        yield tags(readings(view))


def fitting_levels(names: list[str]) -> Iterator[dict[str, str]]:
    """The bot level that suits each of these people who is in the saves. It yields first from the
    cache, and again after reading any new games."""
    from camel_tui.archive.regulars import recall
    from camel_tui.rivals.cast import fitting_level
    from camel_tui.rivals.memory import is_placeholder

    def levels(read: bool) -> dict[str, str]:
        styles = recall(names, lambda _: None, read=read)
        return {name: fitting_level(style) for name, style in styles.items()}

    if not all(map(is_placeholder, names)):
        yield levels(read=False)
        if _is_ready():
            yield levels(read=True)


def _is_ready() -> bool:
    """Whether the engine is compiled. Optional jobs check this, since a compile on the worker would
    keep the bots waiting."""
    from camel_tui.analysis import adviser  # noqa: F401 (only imported kernels count)
    from camel_tui.engine import is_compiled

    return _warm.is_set() or is_compiled()


def score_by_thumb(position: Position) -> Iterator[Thumb]:
    from camel_tui.coach.thumb import pick, scores
    from camel_tui.engine import leg_odds

    chances = zip(position.edition.racers, leg_odds(position).places[:, 0].tolist(), strict=True)
    yield Thumb(scores(position), pick(position), dict(chances))
