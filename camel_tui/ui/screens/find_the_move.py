"""A position with its advice hidden until the best move, or one about as good, is found."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from camel_tui.errors import CamelError
from camel_tui.notation.moves import format_move, parse_move
from camel_tui.notation.words import tidy
from camel_tui.rules.moves import Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import play
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View
from camel_tui.ui.completion import complete
from camel_tui.ui.paint import MUTED, STRONG, line
from camel_tui.ui.review_jobs import Solution, odds_only, solve
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.base import Page, complaint
from camel_tui.ui.screens.dialogs import AskSide
from camel_tui.ui.widgets.board import Board
from camel_tui.ui.widgets.footer import Keys
from camel_tui.ui.widgets.moves import Moves
from camel_tui.ui.widgets.prompt import CommandBar
from camel_tui.ui.widgets.track import Track

Result = TypeVar("Result")


class FindTheMove(Page[Result]):
    """A subclass may override `record` and `action_next`, and `pose` another position."""

    BINDINGS = [
        Binding("up", "pick(-1)", show=False),
        Binding("down", "pick(1)", show=False),
        Binding("pageup", "pick(-8)", show=False),
        Binding("pagedown", "pick(8)", show=False),
        Binding("f12", "odds", "odds", key_display="F12"),
        Binding("f2", "answer", "answer", key_display="F2"),
    ]
    WORDS: ClassVar = {"odds": "odds", "hint": "odds", "answer": "answer", "back": "close"}
    """What may be typed instead of a key, with the action that it runs."""

    ONWARD: ClassVar = "Enter goes back."

    def __init__(
        self, view: View, title: str, steps: Sequence[SeenStep] = (), depth: int | None = None
    ) -> None:
        """`view` is the mover's, and `depth` that of the search which judges the tries."""
        super().__init__()
        self.view, self._first = view, (title, steps, depth)
        self.answered = False
        self._scene = Scene(view, steps)
        self._solution: Solution | None = None
        self._tries: list[Move] = []
        self._title, self._board = Static(classes="bar title"), Board(self._scene, bars=5)
        self._verdict = Static(id="verdict")
        self._bar = CommandBar(lambda text: complete(text, self.view, self.WORDS), "a move")

    def compose(self) -> ComposeResult:
        yield from (self._title, self._board, self._verdict)
        yield Horizontal(Static(line(("❯ ", STRONG))), self._bar, Keys(), id="try")

    def on_mount(self) -> None:
        self._bar.focus()
        self.pose(self.view, *self._first)

    def pose(
        self, view: View, title: str, steps: Sequence[SeenStep] = (), depth: int | None = None
    ) -> None:
        self.view, self.answered, self._solution, self._tries = view, False, None, []
        self._title.update(line((title, STRONG)))
        self._show(Scene(view, steps, odds_only(None, _UNRANKED)))
        self.say(line((f"Find the best move for {view.mover.name}. ", "bold"), _HOW))
        self.work(solve(view, depth), self._solved)

    def say(self, text: Content) -> None:
        self._verdict.update(text)

    def record(self, right: bool) -> None:
        """Called once for a position: at the first try, or when the answer is asked for."""

    def action_next(self) -> None:
        """For Enter, once the answer is out."""
        self.dismiss(None)

    def action_pick(self, step: int) -> None:
        self._board.moves.pick(step)

    def action_odds(self) -> None:
        if self._solution and not self.answered:
            self._show(self._scene._replace(analysis=odds_only(self._solution.analysis, _UNRANKED)))

    def action_answer(self) -> None:
        if self._solution and not self.answered:
            if not self._tries:
                self.record(False)
            best = self._solution.best
            self._reveal(line((f"The best move is {self._spell(best)}. ", "bold")), best)

    @on(Input.Submitted)
    async def _submit(self, event: Input.Submitted) -> None:
        text, picked = tidy(event.value), self._board.moves.picked
        try:
            if action := self.WORDS.get(text.lower()):
                await self.run_action(action)
            elif self.answered and not text:
                self.action_next()
            else:
                self._try(self._read(text) if text else picked)
        except CamelError as error:
            self.say(complaint(error))
            self._bar.hand_back(event.value)

    def _read(self, text: str) -> Move:
        move = parse_move(text, self.view.names, self.view.tickets_left)
        if isinstance(move, Roll):
            raise CamelError("nobody chooses what the die shows: type 'roll'")
        if isinstance(move, PlayCard) and not move.racer:
            raise CamelError(f"say which card, as in '{move.pile} blue'")
        return move

    @on(Moves.Picked)
    def _clicked_once(self, picked: Moves.Picked) -> None:
        if self._allows(picked.move) and not self.answered:
            self.say(line((f"Click again to try {self._spell(picked.move)}.", MUTED)))

    @on(Moves.Chosen)
    def _clicked_again(self, chosen: Moves.Chosen) -> None:
        self._try(chosen.move)

    @on(Track.Clicked)
    def _offer_booster(self, clicked: Track.Clicked) -> None:
        if self._allows(Boost(clicked.tile, 1)):
            self.app.push_screen(AskSide(clicked.tile), self._try)

    def _allows(self, move: Move) -> bool:
        """If not, says why."""
        try:
            if not isinstance(move, Throw):
                play(self.view, move)
        except CamelError as error:
            self.say(complaint(error))
            return False
        return True

    def _try(self, move: Move | None) -> None:
        if not move or not self._allows(move):
            return
        self._board.moves.unpick()
        self._tries.append(move)
        if self._solution:
            self._judge(len(self._tries) - 1)
        else:
            self.say(line((f"Looking at {self._spell(move)}…", MUTED)))

    def _solved(self, solution: Solution) -> None:
        self._solution = solution
        for index in range(len(self._tries)):  # those of a player who was quicker than the engine
            self._judge(index)

    def _judge(self, index: int) -> None:
        assert self._solution
        attempt, best = self._solution.attempts[self._tries[index]], self._solution.best
        if index == 0 and not self.answered:
            self.record(attempt.right)
        tried = self._spell(attempt.move)
        if attempt.right:
            rank = (
                "the best move" if attempt.move == best else f"about as good as {self._spell(best)}"
            )
            self._reveal(line((f"✓ {tried} is {rank}. ", "bold $success")), attempt.move)
        else:
            verdict = f"✗ {tried} costs {attempt.loss}. ", "bold $error"
            self.say(
                line(
                    verdict,
                    ("Why: ", MUTED),
                    attempt.refutation,
                    (" Try again." * (not self.answered), MUTED),
                )
            )

    def _reveal(self, verdict: Content, move: Move) -> None:
        assert self._solution
        analysis, self.answered = self._solution.analysis, True
        self._show(self._scene._replace(analysis=analysis))
        self.say(line(verdict, analysis.reasons[move], (f" {self.ONWARD}", MUTED)))

    def _show(self, scene: Scene) -> None:
        self._scene = scene
        self._board.show(scene)

    def _spell(self, move: Move) -> str:
        return format_move(move, self.view.names)


_UNRANKED = "In the order of the rules."
_HOW = "Type it, or pick it with ↓, then press Enter.", MUTED
