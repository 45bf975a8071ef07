"""Pick an old move, and change it, delete it or insert one before it."""

from collections.abc import Callable

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Input, OptionList, Static

from camel_tui.errors import CamelError
from camel_tui.game import Seat
from camel_tui.notation.lines import Mend, format_entry
from camel_tui.notation.narration import narrate
from camel_tui.notation.prose import capitalised
from camel_tui.notation.words import tidy
from camel_tui.rules.entries import Turn
from camel_tui.ui.paint import MUTED, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.page import Page, complaint, title_bar
from camel_tui.ui.widgets.fields import TextField
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.track import Track

_OR_THE_BOARD = line(
    ("Not sure which move was wrong? Press e, and make the board match yours.", MUTED)
)


class Mender(Page[Mend | str]):
    """Returns a `Mend`, or "edit" to open the board editor instead."""

    BINDINGS = [
        Binding("c", "begin('change')", "change"),
        Binding("i", "begin('insert')", "insert before"),
        Binding("d,delete", "delete", "delete"),
        Binding("e,f4", "edit", "edit the board", key_display="e"),
    ]

    def __init__(
        self, seat: Seat, is_secret: Callable[[str], bool], number: int | None = None
    ) -> None:
        """Opens on move `number`, or else on the first that is skipped, or the last."""
        super().__init__()
        self._opens_on = number
        self._seat, self._steps, self._verb = seat, seat.steps, "change"
        self._track = Track(Scene(seat.view))
        self._list = OptionList(*map(self._row, range(len(self._steps))))
        self._input, self._note = TextField(), Static(_OR_THE_BOARD, classes="bar")
        self._input.is_secret = is_secret

    def compose(self) -> ComposeResult:
        yield title_bar("Fix a move")
        yield Vertical(self._track, classes="stage")
        yield from (self._list, self._note, self._input)
        yield KeyBar()

    def on_mount(self) -> None:
        steps = self._steps
        faults = (index for index, step in enumerate(steps) if step.fault)
        number = self._opens_on
        self._list.highlighted = number - 1 if number else next(faults, len(steps) - 1)
        self._input.display = False
        self._list.focus()

    @property
    def _number(self) -> int:
        return (self._list.highlighted or 0) + 1

    @on(OptionList.OptionHighlighted)
    def _show_board(self) -> None:
        self._track.border_title = f"Before move {self._number}"
        self._track.show(Scene(self._steps[self._number - 1].before))

    @on(OptionList.OptionSelected)
    def _begin_change(self) -> None:
        self.action_begin("change")

    def action_begin(self, verb: str) -> None:
        self._verb, self._input.value, self._input.display = verb, "", True
        what = "The right move" if verb == "change" else "The missed move"
        self._input.placeholder = f"{what}, such as r2 or bet blue"
        self._note.update()
        self._input.focus()

    def action_edit(self) -> None:
        self.dismiss("edit")

    def action_delete(self) -> None:
        self.dismiss(Mend("delete", self._number))

    def action_close(self) -> None:
        if self._input.display:
            self._input.display = False
            self._note.update(_OR_THE_BOARD)
            self._list.focus()
        else:
            super().action_close()

    @on(Input.Changed)
    @on(Input.Submitted)
    def _try_line(self, event: Input.Changed | Input.Submitted) -> None:
        mend = Mend(self._verb, self._number, tidy(event.value))
        try:
            self._note.update(Content(self._seat.preview_mend(mend) if mend.line else ""))
        except CamelError as error:
            self._note.update(complaint(error))
        else:
            if mend.line and isinstance(event, Input.Submitted):
                self.dismiss(mend)

    def _row(self, index: int) -> Content:
        step = self._steps[index]
        fault = f"  ✗ skipped: {step.fault}" if step.fault else ""
        return line((f"{index + 1:>4} ", MUTED), narrate(step), (fault, "$error"))


def offer_redeal(seat: Seat) -> Confirm:
    """Asks whether to put the later moves back in turn order, and shows the first few."""
    names, later, rows = seat.view.names, seat.preview_redeal(), list[Content | str]()
    for old, new in later:
        if isinstance(old.entry, Turn) and old.entry != new.entry and len(rows) < 6:
            move = format_entry(new.entry, names)
            rows.append(line(f"  {move}", (f"  (was {names[old.entry.seat]})", MUTED)))
    if faults := [new.fault for _, new in later if new.fault]:
        rows.append(line((f"{len(faults)} would be skipped. {capitalised(faults[0])}.", "$error")))
    question = "The later moves are now out of turn order. Deal them out again?"
    return Confirm("Deal again", question, "", *rows)
