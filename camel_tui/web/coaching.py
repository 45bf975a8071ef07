"""The engine's answers for a phone. Even loading it is slow, so they come from a thread."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from typing import Any

from camel_tui.analysis.totals import charged_once, worst_first
from camel_tui.archive.reviews import reviewed
from camel_tui.notation.positions import format_position
from camel_tui.notation.prose import percent
from camel_tui.parallel import on_a_thread
from camel_tui.rules.position import Position
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View
from camel_tui.web.messages import Json, in_words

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


def odds(position: Position) -> Json:
    from camel_tui.analysis.adviser import RACES_FOR_SCRIPTS
    from camel_tui.engine import leg_odds, rough_race_odds

    leg, race = leg_odds(position).places, rough_race_odds(position, RACES_FOR_SCRIPTS).chances
    racers = []
    for racer in position.ranking:
        row = position.edition.racers.index(racer)
        shares = [*leg[row, :2].tolist(), *race[:, row].tolist()]
        racers.append({"colour": racer, "chances": [_chance(it) for it in shares]})
    columns = ["Wins leg", "2nd in leg", "Wins race", "Ends last"]
    return {"position": format_position(position), "columns": columns, "racers": racers}


def _chance(share: float) -> Json:
    return {"share": share, "text": percent(share)}


def hint(view: View) -> Json:
    from camel_tui.analysis.adviser import advise
    from camel_tui.analysis.reasons import explain
    from camel_tui.expert.search import QUICK_DEPTH

    advice = advise(view, depth=QUICK_DEPTH)
    best = advice.moves[0]
    return {"best": in_words(best.move, view), "why": explain(view, advice, best)}


def costliest(steps: Sequence[SeenStep], end: View) -> list[list[Json]]:
    """By seat, in a game that is over."""
    slips = worst_first(charged_once(reviewed(steps, end)))
    return [
        [
            {
                "leg": it.before.leg,
                "played": in_words(it.played.move, it.before),
                "grade": it.grade,
                "cost": str(it.loss),
                "best": in_words(it.best.move, it.before),
                "why": it.best_why,
            }
            for it in slips
            if it.seat == seat
        ][:_COSTLIEST]
        for seat in range(len(end.players))
    ]
