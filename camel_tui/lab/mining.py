"""Finds puzzles in simulated games. One seed gives one set, on any machine.

A quick search screens each position. Only one that passes, and is of a kind and grade that are
still wanted, is searched deeper.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random

from camel_tui.analysis.adviser import advise
from camel_tui.analysis.judge import Ruling, final_costs, settled
from camel_tui.coach.posing import solved
from camel_tui.coach.puzzles import GRADES, KINDS, THUMB, Puzzle, kind_of
from camel_tui.coach.thumb import pick
from camel_tui.engine import leg_odds
from camel_tui.expert.acting import play_as
from camel_tui.notation.moves import format_move
from camel_tui.notation.sharing import format_share, parse_share
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_position, throw_start
from camel_tui.rules.moves import Move
from camel_tui.rules.play import carry_out, legal_moves, play
from camel_tui.rules.state import View, new_state
from camel_tui.rules.style import NAMED, Style

# Costs in coins. A move under 0.375 is accepted, so puzzles keep clear of that line: every move
# must cost under RIGHT or at least WRONG.
RIGHT, WRONG = 0.175, 0.75
MOST_ANSWERS = 2

# A puzzle's grade, by how many coins the answer's `ev` falls short of the highest.
MEDIUM_FROM, HARD_FROM = 0.1, 0.8

_NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")
_SEATS = (2, 3, 4, 4, 5, 6, 6, 6)  # big tables come often, since only they have allies
_STYLES = (
    [NAMED["casual"]] * 4
    + [NAMED["sharp"]] * 2
    + [NAMED["expert"]]
    + [
        Style.of(0.5, foresight=-1, **{habit: value})
        for habit, value in [
            ("leader", 1.8),
            ("rolling", 1.3),
            ("patience", 1.3),
            ("patience", -1.3),
        ]
    ]
)
_LEAST_HOPE = 0.1  # a puzzle's mover has at least this chance to win


def mine(games: int, each: int, seed: int) -> Iterator[list[Puzzle]]:
    """Yields the puzzles found in each game, until there are `each` of every kind and grade."""
    wanted = Counter({(kind, grade): each for kind in KINDS.values() for grade in GRADES})
    for number in range(games):
        # One of a kind for each leg, since the next player often faces much the same choice.
        found: dict[tuple[int, str], Puzzle] = {}
        for view, ruling in _play(Random(f"puzzles {seed} {number}")):
            answers = clear_answers(ruling)
            if not answers or (key := (view.leg, kind := kind_of(answers[0]))) in found:
                continue
            grades = [grade for grade in GRADES if wanted[kind, grade]]
            if grades and (puzzle := confirm(view, answers, grades)):
                found[key] = puzzle
                wanted[kind, puzzle.grade] -= 1
        yield list(found.values())
        if not wanted.total():
            return


def clear_answers(ruling: Ruling) -> list[Move]:
    """The best moves, if they are few, of one kind and far ahead of the rest. Else none."""
    near = {move: cost for move, cost in ruling.costs.items() if cost < WRONG}
    clear = len(near) <= MOST_ANSWERS and max(near.values()) < RIGHT
    is_open = ruling.best.chance >= _LEAST_HOPE and len(near) < len(ruling.verdicts)
    return list(near) if clear and is_open and len(set(map(kind_of, near))) == 1 else []


def confirm(view: View, answers: list[Move], grades: list[str]) -> Puzzle | None:
    """The puzzle, if it has one of these grades and a full search finds the same answers."""
    view = parse_share(share := format_share(view))
    if not (grade := grade_of(view, answers)) or grade not in grades:
        return None
    return solved(share, grade) if set(clear_answers(final_costs(view))) == set(answers) else None


def renewed(puzzle: Puzzle) -> Puzzle | None:
    """An old puzzle with the current expert's answers, or None if it now has too many."""
    if puzzle.kind == THUMB:
        return puzzle
    today = solved(puzzle.share, puzzle.grade)
    if len(today.answers) > MOST_ANSWERS + 1:
        return None
    if today.answers[0] in puzzle.answers:
        return today
    view = puzzle.view
    answers = [it for it in legal_moves(view) if format_move(it, view.names) in today.answers]
    return today._replace(grade=grade_of(view, answers) or "medium")


def grade_of(view: View, answers: list[Move]) -> str | None:
    """A puzzle's grade: easy if the highest `ev` is an answer, and None if too close to say."""
    by_ev = advise(view, depth=0).moves
    if by_ev[0].move in answers:
        return "easy"
    short = by_ev[0].ev - max(it.ev for it in by_ev if it.move in answers)
    return "hard" if short >= HARD_FROM else "medium" if short >= MEDIUM_FROM else None


def thumb_puzzles(each: int, seed: int) -> list[Puzzle]:
    """Puzzles in which the rule of thumb picks a clear favourite. The grade says whether that is
    the leader, the second camel or one further back."""
    found: dict[str, list[Puzzle]] = {grade: [] for grade in GRADES}
    dice = Random(f"thumb {seed}")
    while any(len(puzzles) < each for puzzles in found.values()):
        position = throw_position(Edition.FIRST, dice)
        chances, racer = leg_odds(position).places[:, 0].tolist(), pick(position)
        own = chances.pop(position.edition.racers.index(racer))
        grade = GRADES[min(position.ranking.index(racer), len(GRADES) - 1)]
        if own - max(chances) >= 0.05 and own < 0.8 and len(found[grade]) < each:
            share = format_share(new_state(_NAMES[:2], position).view())
            found[grade].append(Puzzle(share, [racer], THUMB, grade, 0))
    return [puzzle for puzzles in found.values() for puzzle in puzzles]


def _play(dice: Random) -> Iterator[tuple[View, Ruling]]:
    """Plays a game, and yields each table with a quick ruling. The ruling uses only the players'
    styles, since a puzzle has no history."""
    edition = Edition.FIRST if dice.random() < 0.15 else Edition.SECOND
    state = new_state(_NAMES[: dice.choice(_SEATS)], throw_start(edition, dice))
    styles = dice.choices(_STYLES, k=len(state.players))
    for seat, style in enumerate(styles):
        state = state.with_player(seat, style=style)
    while not state.over:
        view = state._replace(past=None).seen_by(state.turn)
        yield view, settled(view, depth=1)
        state = play(state, carry_out(state, play_as(styles[state.turn], view), dice))
