"""The app's advice on one state, in stages from the quickest to the best."""

import time
from collections.abc import Iterator
from typing import NamedTuple

from camel_tui.analysis import expert
from camel_tui.analysis.values import Appraiser, Valued, expected_gains, value_moves
from camel_tui.engine import LegOdds, RaceOdds, leg_odds, refine_race_odds, rough_race_odds
from camel_tui.rules.moves import Move, PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View

DEFAULT_THINK = 1.0
"""Seconds. The expert rarely needs a tenth of that."""

RACES_FOR_SCRIPTS = 1 << 17
"""Puts a card's `ev` within 0.025 coins, in a fifth of the time that the finest odds take."""


class Advice(NamedTuple):
    leg: LegOdds
    moves: list[Valued]
    race: RaceOdds | None = None
    gains: list[float] | None = None  # by seat: what each player's holdings should bring
    win_chances: list[float] | None = None
    progress: float = 0.0
    stage: str = "done"  # changes whenever there is more to say than progress


def advise(view: View, think: float = DEFAULT_THINK) -> Advice:
    """The expert's ranking if it is ready within `think` seconds, and else the ranking by `ev`."""
    race = rough_race_odds(view.position, RACES_FOR_SCRIPTS)
    moves = value_moves(view, legal_moves(view), race)
    gains, chances = expected_gains(view, race), expert.win_chances(view)
    started = time.monotonic()

    def ready_within(seconds: float, wanted: list[Move]) -> bool:
        return all(time.monotonic() - started < seconds for _ in expert.prepare(view, wanted))

    # Scoring follows the preparation, and for all the moves it needs time of its own.
    if moves and think > 0 and ready_within(think, expert.shortlist(view)):
        moves = expert.rank_moves(view, moves, thorough=ready_within(think / 3, legal_moves(view)))
    return Advice(leg_odds(view.position), moves, race, gains, chances, 1.0)


def advise_live(view: View) -> Iterator[Advice]:
    """Ever better advice, after each few milliseconds of work. Stop asking, and the work stops."""
    legal, appraiser = legal_moves(view), Appraiser(view)
    advice = Advice(leg_odds(view.position), [], stage="leg odds")
    leg_moves = [move for move in legal if not isinstance(move, PlayCard)]
    for done, move in enumerate(leg_moves):
        appraiser.ev(move)  # the engine remembers the legs that this takes
        yield advice._replace(progress=0.2 * done / len(leg_moves))
    yield advice._replace(moves=value_moves(view, leg_moves, None), progress=0.2, stage="leg moves")

    race = rough_race_odds(view.position, expert.RACES)
    advice = advice._replace(
        moves=value_moves(view, legal, race),
        race=race,
        gains=expected_gains(view, race),
        win_chances=expert.win_chances(view),
        stage="all moves",
    )
    for share in expert.prepare(view, legal):
        yield advice._replace(progress=0.2 + 0.3 * share)
    ranked = expert.rank_moves(view, advice.moves) if legal else []

    for race in refine_race_odds(view.position):
        appraiser = Appraiser(view, race)
        yield advice._replace(
            moves=[it._replace(ev=appraiser.ev(it.move)) for it in ranked],
            race=race,
            gains=expected_gains(view, race),
            progress=0.5 + 0.5 * race.progress,
            stage="expert" if race.progress < 1 else "done",
        )
