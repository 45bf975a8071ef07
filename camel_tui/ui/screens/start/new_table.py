"""The form for following a game at a real table."""

from random import Random

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Button, Input, Static

from camel_tui.errors import CamelError, printable
from camel_tui.game import Setup
from camel_tui.notation.positions import asks_for_a_throw, format_position, parse_position
from camel_tui.notation.reference import EXAMPLES
from camel_tui.notation.words import BOT_NAMES, parse_names
from camel_tui.rules.editions import PLAYER_COUNTS
from camel_tui.rules.movement import throw_start
from camel_tui.rules.position import Position
from camel_tui.rules.state import check_player_count
from camel_tui.ui.paint import MUTED, line
from camel_tui.ui.screens.page import complaint, frame
from camel_tui.ui.screens.start.form import Form
from camel_tui.ui.screens.table.editor import StartEditor
from camel_tui.ui.widgets.fields import Choice, TextField, row

_NOBODY = "nobody: advise whoever is to move"


class NewTable(Form):
    BINDINGS = [Binding("enter", "go_on", show=False), Binding("f4", "place", show=False)]

    def __init__(self, draft: Setup) -> None:
        super().__init__(draft)
        self._names = TextField(", ".join(draft.names), "in turn order: Ann, Bo, Cy, Di")
        bots = [*draft.bots, *[None] * PLAYER_COUNTS[-1]][: PLAYER_COUNTS[-1]]
        kinds = ["a person", *(f"the {bot} bot" for bot in BOT_NAMES)]
        self._seats = [Choice(kinds, BOT_NAMES.index(b) + 1 if b in BOT_NAMES else 0) for b in bots]
        self._me = Choice([_NOBODY, *draft.names], 0 if draft.me is None else draft.me + 1)
        start = format_position(draft.position) if draft.position else ""
        self._start = TextField(start, "leave empty, and the app throws the start")

    def compose(self) -> ComposeResult:
        yield frame(
            "Follow a real table",
            {"↑↓": "move", "←→": "choose", "F4": "place camels", "Enter": "go on"},
            row("Players", self._names),
            *(row("", seat, id=f"seat-{index}") for index, seat in enumerate(self._seats)),
            row("I am", self._me),
            *self.rule_rows(),
            row("Start", self._start),
            self.note,
            self.buttons(Button("Place the camels", action="screen.place", compact=True)),
        )

    def on_mount(self) -> None:
        self._show_seats()
        (self._start if self.draft.names else self._names).focus()

    @on(Input.Changed)
    @on(Choice.Changed)
    def _show_seats(self) -> None:
        names = [name.strip() for name in self._names.value.split(",") if name.strip()]
        names = [printable(name) for name in names[: len(self._seats)]]
        for index in range(len(self._seats)):
            seat = self.query_one(f"#seat-{index}")
            seat.display = index < len(names)
            if seat.display:
                seat.query_one(Static).update(Content(f"  {names[index]}"))
        if names:
            self._me.offer([_NOBODY, *names])
            self.first.offer(names)
        how = "Place the camels as they stand, or type them as tile:camels, bottom first: "
        self.note.update(line((how + EXAMPLES[self.edition], MUTED)))

    @on(Input.Submitted)
    def action_go_on(self) -> None:
        if self._start.has_focus:
            self.action_start()
            return
        try:
            self._players()
            self._start.focus()
        except CamelError as error:
            self.note.update(complaint(error))

    def action_place(self) -> None:
        def placed(position: Position | None) -> None:
            if position:
                self._start.value = format_position(position)
                self._start.focus()

        try:
            so_far = self._position()
        except CamelError:
            so_far = None
        self.app.push_screen(StartEditor(so_far or throw_start(self.edition, Random())), placed)

    def filled_in(self, setup: Setup) -> Setup:
        names, position = self._players(), self._position()
        kinds = (choice.index for choice in self._seats[: len(names)])
        bots = tuple(BOT_NAMES[kind - 1] if kind else None for kind in kinds)
        people = [seat for seat, bot in enumerate(bots) if not bot]
        me = self._me.index - 1 if self._me.index else None
        if me is not None and me not in people:
            raise CamelError(f"{names[me]} cannot be both you and a bot")
        return setup._replace(
            names=names,
            bots=bots,
            styles=(),
            me=people[0] if me is None and len(people) == 1 else me,
            edition=position.edition if position else setup.edition,
            position=position,
        )

    def _players(self) -> tuple[str, ...]:
        names = parse_names([name for name in self._names.value.split(",") if name.strip()])
        check_player_count(len(names))
        return names

    def _position(self) -> Position | None:
        typed = self._start.value.strip()
        return None if not typed or asks_for_a_throw(typed) else parse_position(typed, self.edition)
