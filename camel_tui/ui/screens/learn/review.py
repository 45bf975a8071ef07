"""A game in hindsight, move by move, on the dashboard's board."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import Static

from camel_tui.analysis.totals import own_moves, worst_first
from camel_tui.game import Game, Seat
from camel_tui.notation.moves import format_move
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Action, Move, PlayCard
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep
from camel_tui.ui.jobs.game import Analysis
from camel_tui.ui.jobs.review import odds_only, play_on, review, settled_analysis, with_face_down
from camel_tui.ui.messages import GameWanted
from camel_tui.ui.paint import MUTED, STRONG, line, signed
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.learn.find_the_move import FindTheMove
from camel_tui.ui.screens.learn.review_summary import Destination, ReviewSummary
from camel_tui.ui.screens.page import Page
from camel_tui.ui.screens.reader import table_page
from camel_tui.ui.widgets.board import Board
from camel_tui.ui.widgets.grades import STYLES, GradeStrip
from camel_tui.ui.widgets.history import HistoryPanel
from camel_tui.ui.widgets.key_bar import KeyBar

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_LOOKING = "Looking at it…", MUTED
_WITHHELD = "r tries this move again. Enter shows the answer."


class Review(Page[None]):
    BINDINGS = [
        Binding("left", "step(-1)", show=False),
        Binding("right", "step(1)", "step", key_display="←→"),
        Binding("home", "jump(0)", show=False),
        Binding("end", "jump(-1)", show=False),
        Binding("up", "pick(-1)", show=False),
        Binding("down", "pick(1)", show=False),
        Binding("enter", "reveal", show=False),
        Binding("n", "next_mistake", "next mistake"),
        Binding("r", "retry", "retry"),
        Binding("p", "play_on", "play on"),
        Binding("e", "everyone", "everyone"),
        Binding("s", "summary", "summary"),
        Binding("ctrl+l", "print", show=False),
    ]

    def __init__(self, seat: Seat, start_at: int | None = None) -> None:
        """With `start_at`, it opens on that move and lists everyone's moves."""
        super().__init__()
        self._steps, self._end = seat.steps, seat.view
        self._review = review(seat)
        self._turns = _turns(self._steps)  # this and the next three go by move number
        self._decisions: dict[int, Decision] = {}
        self._analyses: dict[int, Analysis] = {}
        self._revealed: set[int] = set()
        self._you = _own_seat(self._end)
        moved = {turn.seat for turn in self._turns.values()}
        self._subject = (
            self._you if self._you in moved and not start_at else None
        )  # None is everyone
        self._number = start_at or next(iter(self._listed), 0)
        self._summary: ReviewSummary | None = None
        self._title, self._strip, self._verdict = Static(), GradeStrip(), Static(id="verdict")
        self._board = Board(Scene(self._end), bars=5)

    def compose(self) -> ComposeResult:
        yield Horizontal(self._title, self._strip, classes="bar title")
        if self._turns:
            yield from (self._board, self._verdict)
        else:
            yield Static("No moves have been made yet.", classes="instead")
        yield KeyBar()

    def on_mount(self) -> None:
        if self._turns:
            self.work(self._review, self._reviewed, "review")
            self._go_to(self._number)
        else:
            self._title.update(line(("Review", STRONG)))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._turns) or action == "close"

    # Getting about

    @property
    def _listed(self) -> list[int]:
        return [number for number, it in self._turns.items() if self._subject in (None, it.seat)]

    def action_step(self, step: int) -> None:
        index = self._listed.index(self._number) + step
        if index < len(self._listed):
            self.action_jump(max(0, index))
        else:
            self.action_summary()

    def action_jump(self, index: int) -> None:
        self._go_to(self._listed[index])

    def on_grade_strip_clicked(self, clicked: GradeStrip.Clicked) -> None:
        self.action_jump(clicked.index)

    @on(HistoryPanel.Clicked)
    def _go_back(self, clicked: HistoryPanel.Clicked) -> None:
        if clicked.number in self._turns:
            self._visit(
                Destination(
                    self._subject if clicked.number in self._listed else None, clicked.number
                )
            )

    def action_next_mistake(self) -> None:
        """Goes to the next mistake, or to a move with no grade yet, which may be one. When
        everyone's moves are listed, it skips the bots'."""
        later = self._listed[self._listed.index(self._number) + 1 :]
        if self._subject is None and not all(player.bot for player in self._end.players):
            later = [it for it in later if not self._end.players[self._turns[it].seat].bot]
        slips = worst_first(list(self._decisions.values()))
        faulted = {it.number for it in slips if not it.loss.slight}
        for number in later:
            if number not in self._decisions or number in faulted:
                self._go_to(number)
                return
        self.action_summary()

    def action_everyone(self) -> None:
        mover = self._turns[self._number].seat
        own = self._you if any(it.seat == self._you for it in self._turns.values()) else mover
        self._visit(Destination(own if self._subject is None else None, self._number))

    def action_summary(self) -> None:
        seat = self._turns[self._number].seat if self._subject is None else self._subject
        self._summary = ReviewSummary(self._end.names, seat, self._you, len(self._turns))
        self._summary.decisions = list(self._decisions.values())
        self.app.push_screen(self._summary, self._visit)

    def _visit(self, place: Destination | None) -> None:
        self._summary = None
        if place:
            self._subject = place.seat
            self._go_to(min(self._listed, key=lambda number: abs(number - place.number)))

    def _go_to(self, number: int) -> None:
        self._number = number
        self._ask_for_advice()
        self._draw()

    # At a move

    @property
    def _view(self) -> View:
        """The table as the mover saw it. Once reviewed, it has their cards revealed later."""
        if decision := self._decisions.get(self._number):
            return decision.before
        seat = self._turns[self._number].seat
        return self._steps[self._number - 1].before._replace(turn=seat).seen_by(seat)

    @property
    def _answer_withheld(self) -> bool:
        """Whether the best move is hidden, as it is for a person's mistake until they retry it or
        ask for the answer."""
        decision = self._decisions.get(self._number)
        if not decision or self._number in self._revealed:
            return False
        mine = self._you in (None, decision.seat) and not decision.before.mover.bot
        return mine and not decision.loss.slight

    def action_reveal(self) -> None:
        self._revealed.add(self._number)
        self._draw()

    def action_pick(self, step: int) -> None:
        self.action_reveal()
        self._board.moves.pick(step)

    def action_retry(self) -> None:
        def back(_: None) -> None:
            if retry.answered:
                self.action_reveal()

        view, number = self._view, self._number
        title = f"Retry · Leg {view.leg}, move {number}"
        retry = FindTheMove[None](view, title, self._steps[: number - 1].as_known_to(view.turn))
        self.app.push_screen(retry, back)

    def action_print(self) -> None:
        self.app.push_screen(table_page(self._view))

    def action_play_on(self) -> None:
        if self._view.mover.bot:
            self.app.warn("Go to a person's move, and play on from there")
        else:
            self.work(play_on(self._view), self._open, "play on")

    def _open(self, game: Game) -> None:
        self.post_message(GameWanted(game))

    # Results

    def _reviewed(self, decisions: list[Decision]) -> None:
        shown = self._decisions.get(self._number)
        self._decisions = {decision.number: decision for decision in decisions}
        if self._summary:
            self._summary.show(decisions)
        if self._decisions.get(self._number) != shown:
            self._go_to(self._number)
        else:
            self._draw_title()

    def _ask_for_advice(self) -> None:
        if self._number in self._decisions and self._number not in self._analyses:
            self.work(settled_analysis(self._view), partial(self._analysed, self._number))

    def _analysed(self, number: int, analysis: Analysis) -> None:
        if analysis.advice:
            self._analyses[number] = with_face_down(analysis, self._decisions[number])
            self._draw()

    def _draw(self) -> None:
        view, analysis = self._view, self._analyses.get(self._number)
        if self._answer_withheld:
            analysis = odds_only(analysis, _WITHHELD)
        self._board.show(Scene(view, self._steps[: self._number - 1], analysis))
        self._draw_title()
        decision = self._decisions.get(self._number)
        played = _spell((decision or self._turns[self._number]).action, view)
        verdict = _verdict(decision, analysis) if decision else _LOOKING
        stands_in = decision and decision not in own_moves(self._decisions.values(), view.turn)
        who = f"A bot, for {view.mover.name}" if stands_in else view.mover.name
        self._verdict.update(line((f"{who}: {played}. ", "bold"), verdict))

    def _draw_title(self) -> None:
        whose = "everyone" if self._subject is None else self._end.names[self._subject]
        place = f"Leg {self._view.leg}, move {self._number}"
        self._title.update(line(("Review", STRONG), (f" of {whose} · ", MUTED), (place, "bold")))
        decisions = map(self._decisions.get, listed := self._listed)
        self._strip.show([it.grade if it else None for it in decisions], listed.index(self._number))


def _turns(steps: Sequence[SeenStep]) -> dict[int, Turn]:
    numbered = enumerate(steps, start=1)
    return {n: it.entry for n, it in numbered if isinstance(it.entry, Turn) and not it.fault}


def _own_seat(view: View) -> int | None:
    return view.people[0] if view.me is None and len(view.people) == 1 else view.me


def _spell(action: Action | Move, view: View) -> str:
    if isinstance(action, PlayCard) and not action.racer:
        return f"a face-down card on the {action.pile} pile"
    return format_move(action, view.names)


def _verdict(decision: Decision, analysis: Analysis | None) -> Content:
    """The verdict on a move. Once the board shows the settled advice, the words are from that too,
    since the review may have stopped searching sooner, with another good move on top."""
    grade, played = decision.grade, decision.played.move
    best, idea, reason = decision.best.move, decision.idea, decision.why
    if analysis and analysis.advice and analysis.advice.moves:
        best = analysis.advice.moves[0].move
        idea, reason = analysis.ideas.get(played, idea), analysis.reasons[played]
    why = line((f" Idea: {idea}." if idea else "", STRONG), " ", reason)
    if played == best:
        said, why = "The best move.", Content()  # the board gives its reason
    elif grade == "best":
        said = f"About as good as {_spell(best, decision.before)}."
    else:
        said = f"{grade.capitalize()}: it costs {decision.loss}."
    luck = decision.luck[decision.seat]
    dice = f" Luck: {signed(luck, 1)} coins." if abs(luck) >= 0.05 else ""
    return line((said, STYLES[grade]), why, (dice, MUTED))
