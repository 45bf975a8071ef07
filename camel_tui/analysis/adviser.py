"""The app's advice on one position, in stages from the quickest to the best."""

import os
import time
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from camel_tui.analysis.alike import effects
from camel_tui.analysis.values import Valued, expected_gains, value_moves
from camel_tui.engine import LegOdds, RaceOdds, leg_odds, refine_race_odds, rough_race_odds
from camel_tui.expert.chances import standings
from camel_tui.expert.observing import readings
from camel_tui.expert.search import MOST_DEPTH, Ranking, deepen, rank
from camel_tui.rivals.words import tags
from camel_tui.rules.moves import Move, PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.rules.position import Position
from camel_tui.rules.state import View

DEFAULT_THINK = 1.0  # seconds
LEAST_THINK = 0.001

LIVE_DEPTH = 6
"""The dashboard stops here, after about a second, so that a laptop stays cool and quiet."""

RACES_AT_FIRST = 4096
RACES_FOR_SCRIPTS = 1 << 17
"""Puts a card's `ev` within 0.025 coins, in a fifth of the time that the finest odds take."""

_finest: dict[Position, RaceOdds] = {}


class Advice(NamedTuple):
    leg: LegOdds
    moves: list[Valued]
    race: RaceOdds | None = None
    gains: list[float] | None = None  # by seat: what each player's holdings should bring
    win_chances: list[float] | None = None
    styles: list[list[str]] | None = None  # by seat: what has been read of the player, in phrases
    depth: int = 0  # of the search that ranked the moves; at 0 they are in the order of their `ev`
    progress: float = 0.0
    stage: str = "done"  # changes whenever there is more to say than progress
    effects: Mapping[Move, Hashable] = {}  # equal for moves that are alike


def advise(view: View, think: float = DEFAULT_THINK, depth: int | None = None) -> Advice:
    """Search to `depth`, or else for `think` seconds. With 0 of either, rank the moves by `ev`."""
    started = time.monotonic()
    advice = _priced(view, rough_race_odds(view.position, RACES_FOR_SCRIPTS))._replace(progress=1.0)
    if view.over or depth == 0 or (depth is None and think < LEAST_THINK):
        return advice._replace(win_chances=standings(view))
    return _ranked(view, advice, rank(view, depth) if depth else _rank_within(view, started, think))


def first_look(view: View) -> Advice:
    """The leg's odds, and the `ev` of each move that needs no others."""
    moves = [move for move in legal_moves(view) if not isinstance(move, PlayCard)]
    valued, alike = value_moves(view, moves, None), effects(view, moves, None)
    return Advice(leg_odds(view.position), valued, progress=0.1, stage="leg moves", effects=alike)


def advise_live(view: View) -> Iterator[Advice]:
    """Ever better advice, after each few milliseconds of work. Stop asking, and the work stops."""
    yield first_look(view)
    advice = _priced(view, rough_race_odds(view.position, RACES_AT_FIRST))
    if view.over:
        yield advice._replace(win_chances=standings(view), progress=1.0)
        return
    yield (advice := advice._replace(progress=0.1, stage="all moves"))

    search = deepen(view, LIVE_DEPTH)
    while not (first := next(search)):
        yield advice
    yield (advice := _ranked(view, advice, first)._replace(progress=0.15, stage="depth 1"))

    for race in _finer_race_odds(view.position):
        if race.progress == 1:  # until then, the cards' figures would only flicker
            advice = _ranked(view, _priced(view, race), first)._replace(stage="race")
        yield (advice := advice._replace(progress=0.15 + 0.25 * race.progress))

    for deeper in search:
        if deeper:
            progress, stage = 0.4 + 0.6 * (deeper.depth - 1) / LIVE_DEPTH, f"depth {deeper.depth}"
            advice = _ranked(view, advice, deeper)._replace(progress=progress, stage=stage)
        yield advice
    yield advice._replace(progress=1.0, stage="done")


def in_order(ranking: Ranking, evs: Mapping[Move, float]) -> list[Valued]:
    """The moves that have an `ev`, each with the expert's verdict."""
    best_lead = max(verdict.lead for verdict in ranking.verdicts)
    return [
        Valued(
            it.move,
            evs[it.move],
            it.chance,
            best_lead - it.lead,
            it.line,
            it.proof,
            it.lead,
            tuple(it.chances),
        )
        for it in ranking.verdicts
        if it.move in evs
    ]


def _finer_race_odds(position: Position) -> Iterator[RaceOdds]:
    """Most moves leave the camels where they stand, so the finest of the last position are kept."""
    if race := _finest.get(position):
        yield race
        return
    cores = max(1, (os.cpu_count() or 1) - 1)  # one is left for the screen
    for race in refine_race_odds(position, cores):
        if race.progress == 1:
            _finest.clear()
            _finest[position] = race
        yield race


def _priced(view: View, race: RaceOdds) -> Advice:
    legal = legal_moves(view)
    moves, alike = value_moves(view, legal, race), effects(view, legal, race)
    gains, styles = expected_gains(view, race), tags(readings(view))
    return Advice(leg_odds(view.position), moves, race, gains, styles=styles, effects=alike)


def _rank_within(view: View, started: float, seconds: float) -> Ranking:
    """The odds and the first depth are always finished, and may have the engine to load, so the
    clock counts at most half of the time for them."""
    search = deepen(view, MOST_DEPTH)
    ranking, finished = next(filter(None, search)), time.monotonic()
    deadline = max(started + seconds, finished + seconds / 2)
    for deeper in search:
        now = time.monotonic()
        ranking = deeper or ranking
        if now >= deadline or (deeper and now + (now - finished) >= deadline):
            break  # no depth is quicker than the one before
        finished = now if deeper else finished
    return ranking


def _ranked(view: View, advice: Advice, ranking: Ranking) -> Advice:
    moves = in_order(ranking, {it.move: it.ev for it in advice.moves})
    return advice._replace(moves=moves, win_chances=standings(view, ranking), depth=ranking.depth)
