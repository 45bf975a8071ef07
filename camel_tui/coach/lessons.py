"""What is worth keeping from one game's review. Only making a lesson loads the engine."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.coach.progress import Scorecard
from camel_tui.coach.puzzles import KINDS, MINE, Puzzle, kind_of
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

PUZZLES_A_GAME = 5  # for each person: their worst mistakes


class Lesson(NamedTuple):
    scorecards: list[Scorecard]  # none until the game is finished
    puzzles: list[Puzzle]  # the worst mistake first


def lesson_of(decisions: Sequence[Decision], end: View) -> Lesson:
    seats = range(len(end.players)) if end.settled else ()
    costly = sorted((it for it in decisions if it.loss.costly), key=lambda it: -it.loss.severity)
    puzzles = {
        puzzle.move: puzzle
        for seat in learners(end)
        for puzzle in islice(_puzzles(costly, seat), PUZZLES_A_GAME)
    }
    return Lesson(
        [_scorecard(decisions, end, seat) for seat in seats],
        [puzzles[it.number] for it in costly if it.number in puzzles],
    )


def learners(end: View) -> list[int]:
    """Whose mistakes are 'mine'. A puzzle shows its mover's cards, so friends who share the
    keyboard get theirs only after the finish."""
    people = [seat for seat, it in enumerate(end.players) if not it.bot and end.me in (None, seat)]
    return people if end.settled or len(people) == 1 else []


def _scorecard(decisions: Sequence[Decision], end: View, seat: int) -> Scorecard:
    own = [decision for decision in decisions if decision.seat == seat]
    lost = dict.fromkeys(KINDS.values(), 0.0)
    for decision in own:
        lost[kind_of(decision.played.move)] += decision.wasted
    # A game that a bot played any part of is not the person's.
    bots = (table.players[seat].bot for table in (end, *(decision.before for decision in own)))
    luck = sum(decision.luck[seat] for decision in decisions)
    bot, won = next(filter(None, bots), None), seat in end.leaders
    return Scorecard(end.names[seat], bot, won, len(own), lost, luck)


def _puzzles(mistakes: Sequence[Decision], seat: int) -> Iterator[Puzzle]:
    from camel_tui.coach.posing import pose

    for decision in mistakes:
        view = decision.before
        knows_hand = all(card.racer for card in view.cards if card.seat == seat)
        if decision.seat == seat and knows_hand and not view.mover.bot:
            yield pose(view, MINE)._replace(move=decision.number)
