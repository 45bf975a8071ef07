"""The app's advice on one position, in stages from the quickest to the best."""

import os
import time
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

from camel_tui.analysis import judge
from camel_tui.analysis.alike import effects
from camel_tui.analysis.judge import Ruling, rulings, settled, stands_for
from camel_tui.analysis.standings import chance_with_advice, standings
from camel_tui.analysis.values import Appraiser, Valued, expected_gains, value_moves
from camel_tui.engine import LegOdds, RaceOdds, leg_odds, refine_race_odds, rough_race_odds
from camel_tui.expert.observing import readings
from camel_tui.expert.search import MOST_DEPTH
from camel_tui.rivals.words import tags
from camel_tui.rules.moves import Action, Boost, Move, PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.rules.position import Position
from camel_tui.rules.state import View

LEAST_THINK = 0.001  # seconds

RACES_AT_FIRST = 4096
RACES_FOR_SCRIPTS = 1 << 17
"""Enough races to get a card's `ev` within 0.025 coins, in a fifth of the full odds' time."""

_finest: dict[Position, RaceOdds] = {}


class Advice(NamedTuple):
    leg: LegOdds
    moves: list[Valued]
    race: RaceOdds | None = None
    gains: list[float] | None = None  # by seat: what each player's holdings should bring
    win_chances: list[float] | None = None  # by seat: the standings
    styles: list[list[str]] | None = None  # by seat: phrases for the player's style
    depth: int = 0  # of the search; at 0 the moves are ranked by `ev`
    progress: float = 0.0
    stage: str = "done"  # changes whenever something other than `progress` does
    effects: Mapping[Move, Hashable] = {}  # equal for moves that are alike
    with_advice: float | None = None  # the viewer's chance to win, if they follow the advice


def advise(view: View, think: float | None = None, depth: int | None = None) -> Advice:
    """The settled advice, which is the same on any machine.

    To choose the effort, give a `depth`, or `think` in seconds. If either is 0, the moves are
    ranked by `ev` alone.
    """
    started = time.monotonic()
    advice = _priced(view, rough_race_odds(view.position, RACES_FOR_SCRIPTS))._replace(progress=1.0)
    if view.over or depth == 0:
        return advice._replace(win_chances=standings(view))
    if depth or think is None:
        return _ranked(view, advice, settled(view, depth))
    if think < LEAST_THINK:
        return advice._replace(win_chances=standings(view))
    return _ranked(view, advice, _ruling_within(view, started, think))


def first_look(view: View) -> Advice:
    """The quickest advice: the leg's odds, and the `ev` of every move except the cards."""
    moves = [move for move in legal_moves(view) if not isinstance(move, PlayCard)]
    valued, alike = value_moves(view, moves, None), effects(view, moves, None)
    return Advice(leg_odds(view.position), valued, progress=0.1, stage="leg moves", effects=alike)


def advise_live(view: View) -> Iterator[Advice]:
    """Yields better and better advice, every few milliseconds. It works only when asked."""
    yield first_look(view)
    advice = _priced(view, rough_race_odds(view.position, RACES_AT_FIRST))
    if view.over:
        yield advice._replace(win_chances=standings(view), progress=1.0)
        return
    yield (advice := advice._replace(progress=0.1, stage="all moves"))

    search = rulings(view)
    while not (first := next(search)):
        yield advice
    yield (advice := _ranked(view, advice, first)._replace(progress=0.15, stage="depth 1"))

    for race in _finer_race_odds(view.position):
        if race.progress == 1:  # until then, the cards' figures would only flicker
            advice = _ranked(view, _priced(view, race), first)._replace(stage="race")
        yield (advice := advice._replace(progress=0.15 + 0.25 * race.progress))

    for deeper in search:
        if deeper:
            progress = 0.4 + 0.6 * (deeper.depth - 1) / judge.SETTLED_DEPTH
            stage = f"depth {deeper.depth}"
            advice = _ranked(view, advice, deeper)._replace(progress=progress, stage=stage)
        yield advice
    yield advice._replace(progress=1.0, stage="done")


def advice_about(view: View, ruling: Ruling, action: Move | Action) -> Advice:
    """Just enough advice to explain one move and the best one. It skips the other boosters, and the
    precise race odds unless a card needs them, since those take most of the time."""
    moves = [it.move for it in ruling.verdicts]
    spoken_of = {moves[0], next(move for move in moves if stands_for(action, move))}
    of_cards = any(isinstance(move, PlayCard) for move in spoken_of)
    race = rough_race_odds(view.position, RACES_FOR_SCRIPTS if of_cards else RACES_AT_FIRST)
    ev = Appraiser(view, race).ev
    evs = {move: ev(move) for move in moves if move in spoken_of or not isinstance(move, Boost)}
    return Advice(leg_odds(view.position), _in_order(ruling, evs), race, depth=ruling.depth)


def _in_order(ruling: Ruling, evs: Mapping[Move, float]) -> list[Valued]:
    """The moves in `evs` in the judge's order, each with its verdict."""
    return [
        Valued(
            it.move,
            evs[it.move],
            win_chance=it.chance,
            coins_lost=ruling.costs[it.move],
            line=it.line,
            proof=it.proof,
            lead=it.lead,
            chances=tuple(it.chances),
        )
        for it in ruling.verdicts
        if it.move in evs
    ]


def _finer_race_odds(position: Position) -> Iterator[RaceOdds]:
    """Yields more and more precise race odds. The last position's final odds are cached, since most
    moves leave the camels where they are."""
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


def _ruling_within(view: View, started: float, seconds: float) -> Ruling:
    """The deepest ruling that fits in `seconds`. The first depth is always finished, and may have
    to load the engine, so at least half of the time is left for searching after it."""
    search = rulings(view, MOST_DEPTH)
    ruling, finished = next(filter(None, search)), time.monotonic()
    deadline = max(started + seconds, finished + seconds / 2)
    for deeper in search:
        now = time.monotonic()
        ruling = deeper or ruling
        if now >= deadline or (deeper and now + (now - finished) >= deadline):
            break  # the next depth would take at least as long as this one
        finished = now if deeper else finished
    return ruling


def _ranked(view: View, advice: Advice, ruling: Ruling) -> Advice:
    return advice._replace(
        moves=_in_order(ruling, {it.move: it.ev for it in advice.moves}),
        win_chances=standings(view, ruling.verdicts),
        with_advice=chance_with_advice(view, ruling.verdicts),
        depth=ruling.depth,
    )
