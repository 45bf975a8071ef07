"""Which puzzle comes next. A missed one soon comes back, and a solved one less and less often."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from camel_tui.analysis.ideas import IDEAS
from camel_tui.coach.puzzles import GRADES, MINE, THUMB, Puzzle
from camel_tui.notation.sharing import table_key

SETS = ("all", MINE, *GRADES, THUMB, *IDEAS)

_DAY = 86_400
RESTS = (600, _DAY, 3 * _DAY, 9 * _DAY, 27 * _DAY, 81 * _DAY, 243 * _DAY)
"""Seconds until a puzzle returns. Each success moves it one step on, and a miss resets it."""

FIRST_STEP = 3  # the step of `RESTS` for a puzzle that is solved at first sight
MISS_RETURNS_AFTER = 5  # a missed puzzle returns after this many others, or after its rest
SOLVED_A_GRADE = 5  # new puzzles to solve for the next grade; a miss takes two off
THUMB_EVERY = 8  # one new puzzle in this many is on the rule of thumb

_key = cache(table_key)
"""A puzzle's key is its table, so its record survives changes to the shared line's format."""


class Answer(NamedTuple):
    """The first try at a puzzle, each time that it is asked."""

    share: str
    at: float  # in seconds since 1970
    solved: bool


class Tally(NamedTuple):
    solved: int  # puzzles that were solved when last asked
    missed: int
    new: int


class _Memory(NamedTuple):
    step: int  # in `RESTS`
    due: float
    number: int  # its last answer's number among all the answers


class Practice:
    def __init__(self, answers: Iterable[Answer], drills: bool = False) -> None:
        """Rule-of-thumb puzzles are mixed in only if `drills` says the player has tried it."""
        self.answered = self.streak = 0
        self._drills = drills
        self._memories: dict[str, _Memory] = {}
        self._first_sights: dict[str, bool] = {}  # whether each was solved, in the order met
        for answer in answers:
            self.note(answer)

    def note(self, answer: Answer) -> None:
        if not answer.solved:
            step = 0
        elif known := self._memories.get(_key(answer.share)):
            rested = not known.step or answer.at >= known.due  # an early repeat does not count
            step = min(known.step + rested, len(RESTS) - 1)
        else:
            step = FIRST_STEP
        self.answered, self.streak = self.answered + 1, self.streak + 1 if answer.solved else 0
        self._memories[_key(answer.share)] = _Memory(step, answer.at + RESTS[step], self.answered)
        self._first_sights.setdefault(_key(answer.share), answer.solved)

    def has_met(self, puzzle: Puzzle) -> bool:
        return _key(puzzle.share) in self._memories

    def tally(self, puzzles: Iterable[Puzzle], only: str) -> Tally:
        memories = [self._memories.get(_key(it.share)) for it in self._of_set(puzzles, only)]
        steps = [memory.step for memory in memories if memory]
        return Tally(len(steps) - steps.count(0), steps.count(0), len(memories) - len(steps))

    def line_up(self, puzzles: Iterable[Puzzle], now: float, only: str = "all") -> list[Puzzle]:
        """The puzzles in the order to ask them: missed ones that are due, the player's own new
        mistakes, solved ones that are due, new ones, and last those that are not due yet."""
        chosen, memories = self._of_set(puzzles, only), self._memories
        met = sorted(filter(self.has_met, chosen), key=lambda it: memories[_key(it.share)].due)
        solved = [it for it in met if memories[_key(it.share)].step]
        line = [
            *(it for it in chosen if it.grade == MINE and not self.has_met(it)),
            *(it for it in solved if memories[_key(it.share)].due <= now),
            *self._new([it for it in chosen if it.grade != MINE]),
            *(it for it in solved if memories[_key(it.share)].due > now),
        ]
        for earlier, puzzle in enumerate(it for it in met if not memories[_key(it.share)].step):
            _, due, number = memories[_key(puzzle.share)]
            to_go = 0 if due <= now else number + MISS_RETURNS_AFTER - self.answered
            line.insert(max(earlier, to_go), puzzle)
        return line

    def _of_set(self, puzzles: Iterable[Puzzle], only: str) -> list[Puzzle]:
        def belongs(puzzle: Puzzle) -> bool:
            if puzzle.kind == THUMB:
                return only == THUMB or (only == "all" and self._drills)
            return only in ("all", puzzle.grade, puzzle.idea)

        return list({_key(puzzle.share): puzzle for puzzle in puzzles if belongs(puzzle)}.values())

    def _new(self, shipped: Sequence[Puzzle]) -> list[Puzzle]:
        """The puzzles not yet met, starting with the grade that the player has reached."""
        keys, level = {_key(puzzle.share) for puzzle in shipped}, 0
        results = [solved for key, solved in self._first_sights.items() if key in keys]
        for solved in results:
            level = min(max(0, level + (1 if solved else -2)), SOLVED_A_GRADE * len(GRADES) - 1)
        new = sorted(
            (puzzle for puzzle in shipped if not self.has_met(puzzle)),
            key=lambda puzzle: abs(GRADES.index(puzzle.grade) - level // SOLVED_A_GRADE),
        )
        line = [puzzle for puzzle in new if puzzle.kind != THUMB]
        first = THUMB_EVERY - 1 - len(results) % THUMB_EVERY
        for count, puzzle in enumerate(it for it in new if it.kind == THUMB):
            line.insert(first + count * THUMB_EVERY, puzzle)
        return line
