"""What is worth keeping from one game's review. Only making a lesson loads the engine."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from camel_tui.analysis.totals import missed_ideas
from camel_tui.coach.progress import Scorecard
from camel_tui.coach.puzzles import KINDS, MINE, Puzzle, kind_of
from camel_tui.notation.moves import format_move
from camel_tui.rivals.memory import is_placeholder
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

PUZZLES_A_GAME, MOST_OF_A_KIND = 5, 2  # the most puzzles for each person


class Lesson(NamedTuple):
    scorecards: list[Scorecard]  # none until the game is finished
    puzzles: list[Puzzle]  # each person's, the worst mistake first
    movers: Sequence[str] = ()  # the name of the player whose mistake each puzzle is
    me: str | None = None  # the user's name, if the game has a `me` or only one person
    luck_in_coins: bool = False  # releases before 3.0.0 kept it as a chance to win


def lesson_of(decisions: Sequence[Decision], end: View) -> Lesson:
    seats, people = range(len(end.players)) if end.settled else (), learners(end)
    costly = sorted((it for it in decisions if it.loss.costly), key=lambda it: -it.loss.coins)
    posed = [(it, end.names[seat]) for seat in people for it in _puzzles(costly, seat)]
    return Lesson(
        [_scorecard(decisions, end, seat) for seat in seats],
        [puzzle for puzzle, _ in posed],
        [name for _, name in posed],
        end.names[people[0]] if len(people) == 1 else None,
        luck_in_coins=True,
    )


def learners(end: View) -> list[int]:
    """The seats that get puzzles from this game: `me`, or else every person. A puzzle shows its
    mover's cards, so friends who share the keyboard get theirs only after the finish."""
    people = [seat for seat, it in enumerate(end.players) if not it.bot and end.me in (None, seat)]
    return people if end.settled or len(people) == 1 else []


def my_name(lessons: Iterable[Lesson]) -> str | None:
    """The user's name in the newest game that gives it. `lessons` must come newest first."""
    return next((it.me for it in lessons if it.me and not is_placeholder(it.me)), None)


def my_puzzles(lesson: Lesson, name: str | None) -> list[Puzzle]:
    """The user's puzzles from one game. If the game has no `me`, they are found by `name`."""
    me = (lesson.me or name or "").casefold()
    posed = zip(lesson.puzzles, lesson.movers, strict=False)  # a cached one may have no movers
    return [puzzle for puzzle, mover in posed if mover.casefold() == me]


def _scorecard(decisions: Sequence[Decision], end: View, seat: int) -> Scorecard:
    own = [decision for decision in decisions if decision.seat == seat]
    lost = dict.fromkeys(KINDS.values(), 0.0)
    for decision in own:
        lost[kind_of(decision.played.move)] += decision.loss.coins
    # If a bot played any of this seat's moves, the game counts as the bot's.
    bots = (table.players[seat].bot for table in (end, *(decision.before for decision in own)))
    luck = sum(decision.luck[seat] for decision in decisions)
    bot, won = next(filter(None, bots), None), seat in end.leaders
    missed = {
        idea: sum(it.loss.coins for it in its) for idea, its in missed_ideas(own, seat).items()
    }
    return Scorecard(end.names[seat], bot, won, len(own), lost, luck, by_idea=missed)


def _puzzles(mistakes: Sequence[Decision], seat: int) -> list[Puzzle]:
    """Puzzles from a seat's worst mistakes. Only one for each idea, since the same mistake tends to
    be made on turn after turn."""
    from camel_tui.coach.posing import pose

    found: list[Puzzle] = []
    for decision in mistakes:
        view, kind = decision.before, kind_of(decision.best.move)
        if decision.seat != seat or not view.movers_hand_is_known or view.mover.bot:
            continue
        alike = sum(it.kind == kind for it in found)
        if alike < MOST_OF_A_KIND and decision.idea not in (it.idea for it in found):
            puzzle = pose(view, MINE)._replace(move=decision.number, idea=decision.idea)
            # A puzzle has no history, and a run of boosters before it can change the answer.
            if format_move(decision.best.move, view.names) in puzzle.answers:
                found.append(puzzle)
        if len(found) == PUZZLES_A_GAME:
            break
    return found
