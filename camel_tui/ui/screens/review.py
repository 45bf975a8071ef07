"""A game in hindsight: the chances over time, the mistakes, and the luck."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.game import Game
from camel_tui.notation.moves import format_move
from camel_tui.ui import jobs
from camel_tui.ui.paint import MUTED, coat, fit, line, lines, progress_bar, signed
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.base import Page, hint_bar, title_bar
from camel_tui.ui.widgets.plot import SEAT_COLOURS, Plot
from camel_tui.ui.widgets.track import Track

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_GRADE_STYLES = {"blunder": "bold $error", "mistake": "$error", "inaccuracy": "$warning"}


class Review(Page[None]):
    BINDINGS = [
        Binding("left", "step(-1)", priority=True),
        Binding("right", "step(1)", priority=True),
        Binding("o", "reorder"),
    ]

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._steps, self._end, self._names = game.steps, game.view, game.view.names
        self._turns = sum(step.is_decision for step in self._steps)
        self._reviewed = jobs.Reviewed([], [], [])
        self._worst_first = True
        self._listed: list[Decision] = []
        self._track = Track(Scene(self._end))
        self._reports = Static(id="reports", classes="framed")
        self._plot = Plot()
        self._list, self._note = OptionList(), Static(classes="note")

    def compose(self) -> ComposeResult:
        yield title_bar("Review")
        yield Horizontal(self._track, self._reports, classes="stage")
        yield from (Horizontal(self._plot, self._list), self._note)
        yield hint_bar({"↑↓": "pick", "←→": "step through the game", "o": "order", "Esc": "back"})

    def on_mount(self) -> None:
        self._reports.border_title = "Skill and luck"
        self._reports.border_subtitle = "in points of chance"
        self._list.focus()
        self._note.update(
            "Looking at each move…" if self._turns else "No moves have been made yet."
        )
        self.work(jobs.review(self._steps, self._end), self._show)

    def _show(self, reviewed: jobs.Reviewed) -> None:
        self._reviewed, done = reviewed, len(reviewed.decisions)
        rows = [line((f"{'best':>15}{'lost':>5}{'luck':>5}", MUTED))]
        for seat, (name, made, best, cost, luck, _) in enumerate(reviewed.reports):
            label = (f"{seat} {fit(name, 7)}", f"bold {coat(SEAT_COLOURS[seat])}")
            rows.append(
                line(label, f"{f'{best}/{made}':>6}{cost * 100:>5.0f}{signed(luck * 100, 0):>5}")
            )
        self._reports.update(lines(rows))
        if done < self._turns:
            self._draw_plot()
            self._note.update(
                line(progress_bar(done / self._turns, 30), f" {done} of {self._turns}")
            )
        else:
            self._fill_list(None)

    def _fill_list(self, keep: Decision | None) -> None:
        decisions, worst = self._reviewed.decisions, self._reviewed.worst
        flawless = [decision for decision in decisions if decision.grade == "best"]
        self._listed = [*worst, *flawless] if self._worst_first else decisions
        self._list.border_title = "Worst mistakes first" if self._worst_first else "Move by move"
        self._list.set_options(map(self._row, self._listed))
        self._list.highlighted = self._listed.index(keep) if keep else 0

    @property
    def _chosen(self) -> Decision | None:
        return None if self._list.highlighted is None else self._listed[self._list.highlighted]

    def action_reorder(self) -> None:
        if chosen := self._chosen:
            self._worst_first = not self._worst_first
            self._fill_list(chosen)

    def action_step(self, step: int) -> None:
        if chosen := self._chosen:
            decisions = self._reviewed.decisions
            index = max(0, min(decisions.index(chosen) + step, len(decisions) - 1))
            self._list.highlighted = self._listed.index(decisions[index])

    @on(OptionList.OptionHighlighted)
    def _show_decision(self) -> None:
        if not (decision := self._chosen):
            return
        self._track.border_title = f"Leg {decision.before.leg}, before move {decision.number}"
        self._track.show(Scene(decision.before))
        self._draw_plot(decision)
        played = f"{format_move(decision.action, self._names)} (ev {signed(decision.played.ev)})"
        best = f"{format_move(decision.best.move, self._names)} (ev {signed(decision.best.ev)})"
        verdict = "the best move" if decision.grade == "best" else f"best was {best}"
        luck = decision.luck[decision.seat]
        verdict += f"; luck {signed(luck * 100, 1)}" if luck else ""
        head = f"{self._names[decision.seat]}: {played}, {verdict}. "
        self._note.update(line((head, "bold"), (decision.best_why, MUTED)))

    def _draw_plot(self, marked: Decision | None = None) -> None:
        decisions = self._reviewed.decisions
        chances = [decision.win_chances for decision in decisions]
        self._plot.show(chances, decisions.index(marked) if marked else None)

    def _row(self, decision: Decision) -> Content:
        roomy = self.size.width >= 110
        played = format_move(decision.action, self._names)
        text = f"{fit(self._names[decision.seat], 8 if roomy else 4)} {fit(played, 13)}"
        if decision.grade == "best":
            return line((f"{decision.number:>3} ", MUTED), text, ("   ✓", "$success"))
        style, best = _GRADE_STYLES.get(decision.grade, MUTED), decision.best.move
        cost = f"{signed(-100 * decision.cost, 1):>5}" + f" {decision.grade:<11}" * roomy
        better = f" {format_move(best, self._names)}"
        return line((f"{decision.number:>3} ", MUTED), text, (cost, style), better)
