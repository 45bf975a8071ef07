"""The engine's answers for a phone. Even loading it is slow, so they come from a thread."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from camel_tui.analysis.totals import worst_first
from camel_tui.archive.reviews import reviewed
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.prose import percent
from camel_tui.parallel import on_a_thread
from camel_tui.rules.moves import Ally, Bet, Boost
from camel_tui.rules.play import legal_moves
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View
from camel_tui.web import protocol as sent
from camel_tui.web.messages import button, in_words

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_COSTLIEST = 3


class Coach:
    """Works each question out once for a table, however many phones ask it."""

    def __init__(self) -> None:
        self._answers: dict[tuple[int, object], asyncio.Future[Any]] = {}
        self._one_at_a_time = threading.Lock()

    async def ask(self, table: int, question: Callable[..., Any], *about: object) -> Any:
        def work() -> Any:
            with self._one_at_a_time:
                return question(*about)

        if (table, question) not in self._answers:
            self._answers = {key: it for key, it in self._answers.items() if key[0] == table}
            self._answers[table, question] = asyncio.wrap_future(on_a_thread(work))
        return await asyncio.shield(self._answers[table, question])


def odds(view: View, number: int) -> sent.Odds:
    """From an onlooker's view, so they tell nothing of anybody's cards."""
    from camel_tui.analysis.adviser import RACES_FOR_SCRIPTS
    from camel_tui.analysis.values import Appraiser
    from camel_tui.engine import leg_odds, rough_race_odds

    position, appraiser = view.position, Appraiser(view)
    leg, race = leg_odds(position).places, rough_race_odds(position, RACES_FOR_SCRIPTS).chances
    return {
        "number": number,
        "position": format_position(position),
        "racers": {
            racer: {
                "wins_leg": _chance(leg[row, 0]),
                "second": _chance(leg[row, 1]),
                "wins_race": _chance(race[0, row]),
                "last": _chance(race[1, row]),
            }
            for row, racer in enumerate(position.edition.racers)
        },
        "worth": {
            format_move(move, view.names): appraiser.ev(move)
            for move in legal_moves(view)
            if isinstance(move, Bet | Boost | Ally)
        },
    }


def _chance(share: float) -> sent.Chance:
    return {"share": float(share), "text": percent(share)}


def hint(view: View) -> sent.Hint:
    from camel_tui.analysis.adviser import advise
    from camel_tui.analysis.reasons import explain

    advice = advise(view)
    best = advice.moves[0]
    return {"best": button(best.move, view), "why": explain(view, advice, best)}


def costliest(steps: Sequence[SeenStep], end: View) -> list[list[sent.Slip]]:
    """By seat, in a game that is over."""
    slips = worst_first(list(reviewed(steps, end)))
    return [
        [_slip(it) for it in slips if it.seat == seat][:_COSTLIEST]
        for seat in range(len(end.players))
    ]


def _slip(decision: "Decision") -> sent.Slip:
    return {
        "leg": decision.before.leg,
        "played": in_words(decision.played.move, decision.before),
        "grade": decision.grade,
        "cost": str(decision.loss),
        "best": in_words(decision.best.move, decision.before),
        "why": decision.best_why,
    }
