"""Pick an old move, and change it, delete it or insert one before it."""

from random import Random

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from camel_tui.errors import CamelError
from camel_tui.notation.lines import format_entry
from camel_tui.notation.narration import face_down, narrate
from camel_tui.rules.entries import Turn
from camel_tui.storage.history import Change, History
from camel_tui.ui.paint import MUTED, line, sentence
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.base import Page, complaint, hint_bar, title_bar
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.widgets.fields import TextField
from camel_tui.ui.widgets.track import Track


class Mender(Page[str]):
    """Answers with the line that makes the mend."""

    BINDINGS = [
        Binding("c", "begin('change')"),
        Binding("i", "begin('insert')"),
        Binding("d,delete", "delete"),
    ]

    def __init__(self, history: History, viewer: int | None) -> None:
        super().__init__()
        self._history, self._viewer, self._verb = history, viewer, "change"
        self._track = Track(Scene(history.state.seen_by(None)))
        self._list = OptionList(*map(self._row, range(len(history.steps))))
        self._input, self._note = TextField(), Static(classes="bar")

    def compose(self) -> ComposeResult:
        yield title_bar("Mend a move")
        yield Vertical(self._track, classes="stage")
        yield from (self._list, self._note, self._input)
        yield hint_bar(
            {"↑↓": "pick", "Enter": "change", "i": "insert before", "d": "delete", "Esc": "back"}
        )

    def on_mount(self) -> None:
        steps = self._history.steps
        faults = (index for index, step in enumerate(steps) if step.fault)
        self._list.highlighted = next(faults, len(steps) - 1)
        self._input.display = False
        self._list.focus()

    @property
    def _number(self) -> int:
        return (self._list.highlighted or 0) + 1

    @on(OptionList.OptionHighlighted)
    def _show_board(self) -> None:
        self._track.border_title = f"Before move {self._number}"
        self._track.show(Scene(self._history.steps[self._number - 1].before.seen_by(None)))

    @on(OptionList.OptionSelected)
    def _begin_change(self) -> None:
        self.action_begin("change")

    def action_begin(self, verb: str) -> None:
        self._verb, self._input.value, self._input.display = verb, "", True
        what = "The right move" if verb == "change" else "The missed move"
        self._input.placeholder = f"{what}, such as r2 or bet blue"
        self._input.focus()

    def action_delete(self) -> None:
        self.dismiss(f"delete {self._number}")

    def action_close(self) -> None:
        if self._input.display:
            self._input.display = False
            self._note.update()
            self._list.focus()
        else:
            super().action_close()

    @on(Input.Changed)
    @on(Input.Submitted)
    def _try_line(self, event: Input.Changed | Input.Submitted) -> None:
        text, trial = f"{self._verb} {self._number} {event.value}", self._history.copy()
        try:
            outcome = trial.enter(text, Random()) if event.value.strip() else None
        except CamelError as error:
            self._note.update(complaint(error))
            return
        if outcome and isinstance(event, Input.Submitted):
            self.dismiss(text)
        story = narrate(outcome.change.new[0], self._viewer) if outcome else ""
        self._note.update(Content(story))

    def _row(self, index: int) -> Content:
        step = self._history.steps[index]
        fault = f"  ✗ skipped: {step.fault}" if step.fault else ""
        return line((f"{index + 1:>4} ", MUTED), narrate(step, self._viewer), (fault, "$error"))


def offer_redeal(history: History, mend: Change, viewer: int | None) -> Confirm:
    """Shows who would then have made the next few moves."""
    redealt = history.copy().enter("redeal")
    assert redealt
    names, rows = history.state.names, list[Content | str]()
    later = redealt.change.new[-len(mend.later) :]
    for old, new in zip(mend.later, later, strict=True):
        if isinstance(old.entry, Turn) and old.entry != new.entry and len(rows) < 6:
            move = format_entry(
                face_down(new.entry, None if old.entry.seat != viewer else viewer), names
            )
            rows.append(line(f"  {move}", (f"  (was {names[old.entry.seat]})", MUTED)))
    if faults := [step.fault for step in later if step.fault]:
        rows.append(line((f"{len(faults)} would be skipped. {sentence(faults[0])}.", "$error")))
    question = "The later moves are now out of turn order. Deal them out again?"
    return Confirm("Deal again", question, "", *rows)
