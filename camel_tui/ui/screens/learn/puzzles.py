"""One puzzle after another, from my own mistakes and from those that ship with the app."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.analysis.ideas import IDEAS
from camel_tui.coach.practice import SETS, Tally
from camel_tui.coach.puzzles import MINE, THUMB, Puzzle, shipped
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep
from camel_tui.storage.record import load_practice, record_answer
from camel_tui.ui.jobs.lessons import CatchUp
from camel_tui.ui.paint import MUTED, STRONG, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.learn.drill import Drill
from camel_tui.ui.screens.learn.find_the_move import FindTheMove
from camel_tui.ui.screens.page import Dialog, frame

_SET_NAMES = {"all": "A mix of all", MINE: "My own mistakes", THUMB: "The rule of thumb"}
_DRILL_ONE = "Further down, each set drills one idea."


class Puzzles(FindTheMove[None]):
    BINDINGS = [Binding("f3", "sets", "sets")]
    WORDS: ClassVar = (
        FindTheMove.WORDS
        | {"sets": "sets", "quit": "close"}
        | {name: f"choose({name!r})" for name in SETS}
    )
    ONWARD = "Enter for the next."

    def __init__(self, only: str = "all") -> None:
        self._catch_up = CatchUp(unfinished=True)
        self._practice, self._only = load_practice(self.app.warn), only
        self._puzzle = next(it for it in self._line_up() + shipped() if it.kind != THUMB)
        super().__init__(self._puzzle.view, self._label())

    def compose(self) -> ComposeResult:
        title, *rest = super().compose()
        yield from (Horizontal(title, self._catch_up, classes="learning title"), *rest)

    def on_mount(self) -> None:
        if self._line_up()[:1] != [self._puzzle]:  # the set is empty, or starts with a thumb puzzle
            self.call_later(self.action_next)

    def pose(self, view: View, title: str, steps: Sequence[SeenStep] = ()) -> None:
        super().pose(view, title, steps)
        self._posed_as = title
        self._show_record()

    def record(self, right: bool) -> None:
        self._record(self._puzzle, right)

    def action_next(self) -> None:
        if not self._line_up():
            so_far = " so far" if self._catch_up.busy else ""
            lack = "The saved games show no mistake of yours"
            lack = lack if self._only == MINE else f"There is no puzzle on '{self._only}'"
            self.app.warn(f"{lack}{so_far}, so here is a mix.")
            self._only = "all"
        if (puzzle := self._line_up()[0]).kind == THUMB:
            self._ask_thumb(puzzle)
        else:
            self._puzzle = puzzle
            self.pose(puzzle.view, self._label())

    def action_sets(self) -> None:
        tallies = {name: self._practice.tally(self._puzzles(), name) for name in SETS}
        self.app.push_screen(Sets(tallies, self._only), self.action_choose)

    def action_choose(self, only: str | None) -> None:
        if only:
            self._only = only
            self.action_next()

    def _ask_thumb(self, puzzle: Puzzle) -> None:
        def closed(_: None) -> None:
            if question.goes_on:
                self.action_next()
            elif self._only == THUMB:
                self._only = "all"
                self._show_record()

        question = ThumbPuzzle(puzzle, partial(self._record, puzzle))
        self.app.push_screen(question, closed)

    def _record(self, puzzle: Puzzle, right: bool) -> None:
        record_answer(self._practice, puzzle, right, self.app.warn)
        self._show_record()

    @on(CatchUp.Learnt)
    def _show_record(self) -> None:
        tally, streak = self._practice.tally(self._puzzles(), self._only), self._practice.streak
        record = f" · {tally.solved} of {sum(tally)} solved" + f" · streak {streak}" * (streak > 1)
        self._title.update(line((self._posed_as, STRONG), record))

    def _puzzles(self) -> list[Puzzle]:
        return [*self._catch_up.findings.mistakes, *shipped()]

    def _line_up(self) -> list[Puzzle]:
        return self._practice.line_up(self._puzzles(), time.time(), self._only)

    def _label(self) -> str:
        puzzle = self._puzzle
        own = f"{puzzle.view.mover.name}'s own mistake at move {puzzle.move}"
        name = own if puzzle.grade == MINE else f"{puzzle.grade.capitalize()} puzzle"
        drilled = f"{self._only.capitalize()} · " if self._only in IDEAS else ""
        return drilled + name + ", again" * self._practice.has_met(puzzle)


class ThumbPuzzle(Drill):
    """A rule-of-thumb puzzle, asked like a drill question. It counts in the drill's score too."""

    def __init__(self, puzzle: Puzzle, record: Callable[[bool], None]) -> None:
        self._puzzle, self._on_answer, self.goes_on = puzzle, record, False
        super().__init__(Random(), puzzle.view.position.edition)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "switch_edition"

    def action_guess(self, racer: str) -> None:
        if racer in self._edition.racers and not self._guess:
            super()._keep_record(right := racer in self._puzzle.answers)
            self._on_answer(right)
        super().action_guess(racer)

    def action_next(self) -> None:
        if self._guess:
            self.goes_on = True
            self.dismiss(None)

    def _new_scene(self) -> Scene:
        return Scene(self._puzzle.view)

    def _keep_record(self, right: bool) -> None:
        """Does nothing: `action_guess` has already recorded the answer."""


class Sets(Dialog[str]):
    """Asks which set of puzzles to try, and returns one of `SETS`."""

    def __init__(self, tallies: dict[str, Tally], current: str) -> None:
        super().__init__()
        self._names = [name for name, tally in tallies.items() if sum(tally) or name not in IDEAS]
        self._list = OptionList(*(_row(name, tallies[name]) for name in self._names))
        self._list.highlighted = self._names.index(current) if current in self._names else 0
        self._lesson = Static(id="lesson")

    def compose(self) -> ComposeResult:
        hints = {"Enter": "choose", "Esc": "back"}
        yield frame("Which puzzles?", hints, self._list, self._lesson)

    @on(OptionList.OptionHighlighted)
    def _explain(self, event: OptionList.OptionHighlighted) -> None:
        idea = IDEAS.get(self._names[event.option_index])
        self._lesson.update(idea.lesson if idea else line((_DRILL_ONE, MUTED)))

    @on(OptionList.OptionSelected)
    def _choose(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._names[event.option_index])


def _row(name: str, tally: Tally) -> Content:
    counts = f"{tally.solved:>5} solved{tally.missed:>5} missed{tally.new:>5} new"
    title = f" {_SET_NAMES.get(name, name.capitalize()):<22}", "$primary" * (name in IDEAS)
    return line(title, (counts, MUTED))
