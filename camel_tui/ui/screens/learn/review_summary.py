"""The end of a review: the chances over time, skill and luck, weak spots, and the worst moves."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap
from typing import TYPE_CHECKING, NamedTuple

from rich.cells import cell_len
from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from camel_tui.analysis.totals import Totals, totals_by_seat, worst_first
from camel_tui.coach.weak_spots import weak_spots
from camel_tui.notation.moves import format_move
from camel_tui.rules.moves import PlayCard
from camel_tui.ui.layout import FRAME
from camel_tui.ui.paint import MUTED, line, lines, progress_bar, signed
from camel_tui.ui.screens.page import Page, title_bar
from camel_tui.ui.widgets.grades import STYLES
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.plot import INKS, Plot

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_SIDE, _IDEA = 40, 18  # columns
_WIDE = 112  # the window's width from which the worst moves show their ideas
_LEAST_MISTAKES = 2  # rows
_HEADINGS = f"{'best':>7}{'coins':>8}{'luck,':>9}", f"{'moves':>7}{'lost':>8}{'in coins':>9}"


class Destination(NamedTuple):
    """Where the review should go: `seat`'s move nearest to `number`. None means any seat."""

    seat: int | None
    number: int


class ReviewSummary(Page[Destination]):
    BINDINGS = [
        Binding("tab", "app.focus_next", "players or moves"),
        Binding("enter", "select", "go there", priority=True),
        Binding("s,left", "close", show=False),
    ]

    def __init__(self, names: Sequence[str], seat: int, you: int | None, turns: int) -> None:
        super().__init__()
        self.decisions: list[Decision] = []  # those reviewed so far, out of `turns`
        self._names, self._seat, self._you, self._turns = names, seat, you, turns
        self._worst: list[Decision] = []
        self._name_width = min(12, max(map(cell_len, names)))
        self._plot, self._weak_spots = Plot(names, turns), Static(id="weak-spots", classes="framed")
        self._players, self._mistakes = OptionList(id="players"), OptionList(id="mistakes")

    def compose(self) -> ComposeResult:
        headings = lines(line((" " * self._name_width + it, MUTED)) for it in _HEADINGS)
        table = Vertical(Static(headings), self._players, id="skill", classes="framed")
        table.border_title = "Skill and luck"
        table.styles.height = len(self._names) + len(_HEADINGS) + 2
        side = Vertical(table, self._mistakes, self._weak_spots, id="side")
        yield title_bar("Review · Summary")
        yield Horizontal(self._plot, side)
        yield KeyBar()

    def on_mount(self) -> None:
        self._mistakes.border_title = "Worst moves"
        self._players.focus()
        self.on_resize()

    @property
    def _wide(self) -> bool:
        return self.app.size.width >= _WIDE

    @property
    def _side_width(self) -> int:
        return _SIDE + _IDEA * self._wide

    def on_resize(self) -> None:
        self.query_one("#side").styles.width = self._side_width
        self.show(self.decisions)

    def show(self, decisions: list[Decision]) -> None:
        self.decisions = decisions
        if self._players.is_attached:
            with self.prevent(OptionList.OptionHighlighted):
                self._players.set_options(
                    map(self._row, enumerate(totals_by_seat(decisions, self._names)))
                )
                self._players.highlighted = self._seat
            self._show_player()

    @on(OptionList.OptionHighlighted, "#players")
    def _choose_player(self, event: OptionList.OptionHighlighted) -> None:
        self._seat = event.option_index
        self._show_player()

    def action_select(self) -> None:
        """Goes to the chosen player or move. Clicking a player only selects them."""
        if self._mistakes.has_focus:
            self._mistakes.action_select()
        elif any(decision.seat == self._seat for decision in self.decisions):
            self.dismiss(Destination(self._seat, 0))

    @on(OptionList.OptionSelected, "#mistakes")
    def _go_to_mistake(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(Destination(self._seat, self._worst[event.option_index].number))

    def _show_player(self) -> None:
        seat, done, name = self._seat, len(self.decisions), self._names[self._seat]
        self._plot.show(self.decisions, seat)
        self._worst = [
            it for it in worst_first(self.decisions) if it.seat == seat and not it.loss.slight
        ]
        reviewed = done == self._turns
        rows: list[Content | Option] = [*map(self._mistake, self._worst)]
        if not rows:
            note = " Not one" if reviewed else " None so far"
            rows = [Option(line((note, MUTED)), disabled=True)]
        self._mistakes.set_options(rows)
        self._mistakes.border_subtitle = "coins lost" if self._worst else ""
        self._mistakes.highlighted = 0 if self._worst else None
        if reviewed:
            who, whose = ("You", "Your") if seat == self._you else (name, f"{name}'s")
            title = f"{whose} weak spots"
            found = self._fitting(weak_spots(self.decisions, seat, who))
        else:
            title = "Reviewing"
            found = line(progress_bar(done / self._turns, 20), f" {done} of {self._turns}")
        self._weak_spots.border_title, self._weak_spots.display = Content(title), bool(found)
        self._weak_spots.update(found)

    def _fitting(self, sentences: list[str]) -> Content:
        """As many whole sentences as fit while leaving room for the worst moves."""
        taken = 2 + len(self._names) + len(_HEADINGS) + 3 * FRAME + _LEAST_MISTAKES
        rows: list[str] = []
        for sentence in sentences:
            longer = rows + wrap(f"· {sentence}", self._side_width - 4, subsequent_indent="  ")
            rows = longer if taken + len(longer) <= self.app.size.height else rows
        return lines(rows)

    def _row(self, seated: tuple[int, Totals]) -> Content:
        seat, it = seated
        name = line((it.name, INKS[seat % len(INKS)]))
        return line(
            name.truncate(self._name_width, ellipsis=True, pad=True),
            f"{f'{it.best_moves}/{it.decisions}':>7}{it.coins_lost:>8.1f}",
            f"{signed(it.luck, 1):>9}",
        )

    def _mistake(self, decision: Decision) -> Content:
        move = decision.played.move
        face_down = isinstance(move, PlayCard) and not move.racer
        played = line(format_move(move, self._names), " card" * face_down)
        return line(
            (f"{decision.number:>3} ", MUTED),
            played.truncate(15, ellipsis=True, pad=True),
            (f" {decision.grade:<10}", STYLES[decision.grade]),
            f"{decision.loss.figure:>5}",
            (f"  {decision.idea}" if decision.idea and self._wide else "", "$primary"),
        )
