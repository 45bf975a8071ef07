"""The engine's answers for a phone. Even loading it is slow, so they come from a thread."""

import asyncio
import threading
from collections.abc import Callable
from typing import Any, TypeVar

from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.prose import percent
from camel_tui.parallel import on_a_thread
from camel_tui.room.answers import TooLateError
from camel_tui.rules.moves import Ally, Bet, Boost
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View
from camel_tui.web import protocol as sent
from camel_tui.web.messages import button

Answer = TypeVar("Answer")


class Coach:
    """Works each question out once for a table, however many phones ask it."""

    def __init__(self) -> None:
        self._answers: dict[tuple[int, object], asyncio.Future[Any]] = {}
        self._table = 0  # the number of the latest that was asked about
        self._one_at_a_time = threading.Lock()

    async def ask(self, table: int, question: Callable[..., Answer], *about: object) -> Answer:
        key = table, question

        def work() -> Answer | None:
            with self._one_at_a_time:  # by which time the game may have moved on
                return question(*about) if table == self._table else None

        if key not in self._answers:
            self._table = table
            self._answers = {old: it for old, it in self._answers.items() if old[0] == table}
            self._answers[key] = asyncio.wrap_future(on_a_thread(work))
        answer: Answer | None = await asyncio.shield(self._answers[key])
        if answer is None:
            raise TooLateError("the table has changed since you asked")
        return answer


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


def standings(view: View, number: int) -> sent.Standings:
    from camel_tui.analysis.standings import standings as chances_to_win

    return {"number": number, "chances": [_chance(it) for it in chances_to_win(view)]}


def _chance(share: float) -> sent.Chance:
    return {"share": float(share), "text": percent(share)}


def hint(view: View) -> sent.Hint:
    from camel_tui.analysis.adviser import advise
    from camel_tui.analysis.reasons import explain

    advice = advise(view)
    best = advice.moves[0]
    return {"best": button(best.move, view), "why": explain(view, advice, best)}
