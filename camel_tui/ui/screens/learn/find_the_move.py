"""A position with its advice hidden until the best move, or one about as good, is found."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, ClassVar, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Input, Static

from camel_tui.analysis.ideas import IDEAS
from camel_tui.errors import CamelError
from camel_tui.notation.moves import format_move, parse_move
from camel_tui.notation.prose import listed
from camel_tui.notation.words import tidy
from camel_tui.rivals.words import MOST_PHRASES
from camel_tui.room.completion import complete, move_lines
from camel_tui.rules.moves import Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import play
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep
from camel_tui.ui.jobs.game import Analysis
from camel_tui.ui.jobs.review import odds_only, settled_analysis
from camel_tui.ui.paint import MUTED, STRONG, Part, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.dialogs import AskSide
from camel_tui.ui.screens.page import Page, complaint
from camel_tui.ui.screens.reader import table_page
from camel_tui.ui.widgets.board import Board
from camel_tui.ui.widgets.command_area import CommandBar
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.moves import Moves
from camel_tui.ui.widgets.track import Track

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice
    from camel_tui.analysis.attempts import Attempt

Result = TypeVar("Result")


class FindTheMove(Page[Result]):
    """Asks for the best move. Subclasses may override `record` and `action_next`, and call `pose`
    to move on to another position."""

    BINDINGS = [
        Binding("up", "pick(-1)", show=False),
        Binding("down", "pick(1)", show=False),
        Binding("pageup", "pick(-8)", show=False),
        Binding("pagedown", "pick(8)", show=False),
        Binding("f12", "odds", "odds"),
        Binding("f2", "answer", "answer"),
        Binding("ctrl+l", "print", show=False),
    ]
    WORDS: ClassVar = {
        "odds": "odds",
        "hint": "odds",
        "answer": "answer",
        "print": "print",
        "help": "help",
        "back": "close",
    }
    """What may be typed instead of a key, with the action that it runs."""

    ONWARD: ClassVar = "Enter goes back."

    def __init__(self, view: View, title: str, steps: Sequence[SeenStep] = ()) -> None:
        """`view` is the table as the player to move sees it."""
        super().__init__()
        self.view, self._first_posed = view, (title, steps)
        self.answered = self._recorded = self._said_more = False
        self._scene = Scene(view, steps)
        self._analysis: Analysis | None = None
        self._waiting: list[Callable[[Analysis, Advice], None]] = []
        self._title, self._board = Static(classes="bar title"), Board(self._scene, bars=5)
        self._verdict = Static(id="verdict")
        self._bar = CommandBar(lambda text: complete(text, self._lines()), "a move")

    def _lines(self) -> list[str]:
        return [*move_lines(self.view), *self.WORDS]

    def compose(self) -> ComposeResult:
        yield from (self._title, self._board, self._verdict)
        yield Horizontal(Static(line(("❯ ", STRONG))), self._bar, KeyBar(), id="try")

    def on_mount(self) -> None:
        self._bar.focus()
        self.pose(self.view, *self._first_posed)

    def pose(self, view: View, title: str, steps: Sequence[SeenStep] = ()) -> None:
        self.view, self._analysis, self._waiting = view, None, []
        self.answered = self._recorded = False
        self._title.update(line((title, STRONG)))
        self._show(Scene(view, steps, odds_only(None, _UNRANKED)))
        self._ask()
        self.work(settled_analysis(view), self._analysed)

    def _ask(self, about_the_rivals: str = "") -> None:
        question = f"Find the best move for {self.view.mover.name}. ", "bold"
        self.say(line(question, _HOW, f"\n{about_the_rivals}"))
        self._said_more = False

    def say(self, text: Content) -> None:
        self._verdict.update(text)
        self._said_more = True

    def record(self, right: bool) -> None:
        """Called once for each position: at the first try, or when the answer is asked for."""

    def action_next(self) -> None:
        """Called on Enter, once the answer is shown."""
        self.dismiss(None)

    def action_pick(self, step: int) -> None:
        self._board.moves.pick(step)

    def action_help(self) -> None:
        self.say(line(_HOW, f" You can also type: {', '.join(self.WORDS)}."))

    def action_print(self) -> None:
        self.app.push_screen(table_page(self.view))

    def action_odds(self) -> None:
        self._once_analysed(self._show_odds)

    def action_answer(self) -> None:
        self._once_analysed(self._give_up)

    @on(Input.Submitted)
    async def _submit(self, event: Input.Submitted) -> None:
        self._bar.clear()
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
        """Whether the move is legal. If it is not, shows why."""
        try:
            if not isinstance(move, Throw):
                play(self.view._replace(allies_undecided=False), move)  # as the advice sees it
        except CamelError as error:
            self.say(complaint(error))
            return False
        return True

    def _try(self, move: Move | None) -> None:
        if move and self._allows(move):
            self._board.moves.unpick()
            self.say(line((f"Looking at {self._spell(move)}…", MUTED)))
            self._once_analysed(partial(self._judge, move))

    def _once_analysed(self, act: Callable[[Analysis, Advice], None]) -> None:
        """Calls `act` now, or as soon as the analysis is ready."""
        if self._analysis and self._analysis.advice:
            act(self._analysis, self._analysis.advice)
        else:
            self._waiting.append(act)

    def _analysed(self, analysis: Analysis) -> None:
        if not analysis.advice:
            return
        self._analysis, waiting, self._waiting = analysis, self._waiting, []
        seats = enumerate(analysis.advice.styles or [[] for _ in self.view.players])
        styles = [[] if seat == self.view.turn else phrases for seat, phrases in seats]
        self._show(self._scene._replace(styles=styles))
        if not self._said_more:
            self._ask(describe_rivals(self.view, styles))
        for act in waiting:
            self._once_analysed(act)

    def _show_odds(self, analysis: Analysis, _: Advice) -> None:
        if not self.answered:
            self._show(self._scene._replace(analysis=odds_only(analysis, _UNRANKED)))

    def _give_up(self, analysis: Analysis, advice: Advice) -> None:
        self._record_first(False)
        best = self._attempt(advice, advice.moves[0].move)
        self._reveal(analysis, (f"The best move is {self._spell(best.move)}. ", "bold"), best)

    def _judge(self, move: Move, analysis: Analysis, advice: Advice) -> None:
        attempt, best = self._attempt(advice, move), advice.moves[0].move
        self._record_first(attempt.right)
        if attempt.right:
            rank = "the best move" if move == best else f"about as good as {self._spell(best)}"
            self._reveal(analysis, (f"✓ {self._spell(move)} is {rank}. ", "bold $success"), attempt)
        else:
            verdict = f"✗ {self._spell(move)} costs {attempt.loss}. ", "bold $error"
            idea = f"Idea: {attempt.idea}. " if attempt.idea else ""
            again = "" if self.answered else " Try again."
            self.say(line(verdict, (idea, STRONG), attempt.refutation, (again, MUTED)))

    def _attempt(self, advice: Advice, move: Move) -> Attempt:
        from camel_tui.analysis.attempts import try_move  # the engine is loaded by now

        return try_move(self.view, advice, move)

    def _record_first(self, right: bool) -> None:
        if not self._recorded:
            self._recorded = True
            self.record(right)

    def _reveal(self, analysis: Analysis, verdict: Part, attempt: Attempt) -> None:
        """Shows the ranked moves and the lesson. The move's reason is already above the list."""
        self.answered = True
        self._show(self._scene._replace(analysis=analysis))
        lesson = Content(analysis.reasons[attempt.move])
        if idea := attempt.idea:
            lesson = line((f"Idea: {idea}. ", STRONG), IDEAS[idea].lesson)
        self.say(line(verdict, lesson, (f" {self.ONWARD}", MUTED)))

    def _show(self, scene: Scene) -> None:
        self._scene = scene
        self._board.show(scene)

    def _spell(self, move: Move) -> str:
        return format_move(move, self.view.names)


def describe_rivals(view: View, styles: list[list[str]]) -> str:
    """Describes the rivals' styles, with as many phrases as fit in two rows."""
    rivals = [*zip(view.names, styles, strict=True)]
    del rivals[view.turn]
    plain = [name for name, phrases in rivals if not phrases]
    who = listed(plain) if len(plain) < len(rivals) or len(plain) == 1 else "any rival"
    rest = [f"Nothing special is known of {who}."] if plain else []
    for most in range(MOST_PHRASES, 0, -1):
        marked = [f"{name} {listed(phrases[:most])}." for name, phrases in rivals if phrases]
        if len(text := " ".join(marked + rest)) <= _TWO_ROWS:
            return text
    return " ".join(marked)


_TWO_ROWS = 145  # characters, in the smallest window
_UNRANKED = "Unranked, until you find the best."
_HOW = "Type a move, or pick one with ↓ and Enter.", MUTED
