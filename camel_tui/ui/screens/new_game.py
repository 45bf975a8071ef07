"""The form for a new game."""

from random import Random
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from camel_tui.errors import CamelError, printable
from camel_tui.notation.positions import format_position, parse_position
from camel_tui.notation.reference import EXAMPLES
from camel_tui.notation.words import BOT_NAMES, parse_names
from camel_tui.rules.editions import PLAYER_COUNTS, Edition
from camel_tui.rules.entries import SetAllies
from camel_tui.rules.movement import throw_start
from camel_tui.rules.position import Position
from camel_tui.rules.state import State, new_state
from camel_tui.ui.paint import MUTED, line
from camel_tui.ui.screens.base import Dialog, complaint, frame
from camel_tui.ui.widgets.fields import Choice, TextField, row

PERSON = "a person"
_NOBODY = "nobody: advise whoever is to move"
_ALLIES = ("from five players", "on", "off")


class Draft(NamedTuple):
    """What the form starts with."""

    names: tuple[str, ...] = ()
    bots: tuple[str | None, ...] = ()
    me: int | None = None
    first: int = 0
    edition: Edition = Edition.SECOND
    allies: bool | None = None
    position: Position | None = None

    @staticmethod
    def like(state: State, first: int) -> "Draft":
        """The same players and settings."""
        usual = new_state(state.names, state.position)
        return Draft(
            names=tuple(state.names),
            bots=tuple(player.bot for player in state.players),
            me=state.me,
            first=first % len(state.players),
            edition=state.position.edition,
            allies=None if state.allies == usual.allies else state.allies,
        )


class NewGame(Dialog[State]):
    BINDINGS = [
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
        Binding("enter", "go_on"),
    ]

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        self._names = TextField(", ".join(draft.names), "Ann, Bo, Cy, Di")
        bots = [*draft.bots, *[None] * PLAYER_COUNTS[-1]][: PLAYER_COUNTS[-1]]
        kinds = [PERSON, *(f"the {bot} bot" for bot in BOT_NAMES)]
        self._seats = [Choice(kinds, BOT_NAMES.index(b) + 1 if b in BOT_NAMES else 0) for b in bots]
        self._me = Choice([_NOBODY, *draft.names], 0 if draft.me is None else draft.me + 1)
        self._first = Choice(draft.names or ["the first player"], draft.first)
        self._edition = Choice(["second (2018)", "first (2014)"], 2 - draft.edition.number)
        self._allies = Choice(_ALLIES, {None: 0, True: 1, False: 2}[draft.allies])
        start = format_position(draft.position) if draft.position else ""
        self._start = TextField(start, "leave empty, and the app throws the start")
        self._note = Static(classes="note")

    def compose(self) -> ComposeResult:
        yield frame(
            "New game",
            {"↑↓": "move", "←→": "choose", "Enter": "go on", "Esc": "cancel"},
            Static("Name the players in turn order, with commas between.", classes="prose"),
            row("Players", self._names),
            *(row("", seat, id=f"seat-{index}") for index, seat in enumerate(self._seats)),
            row("I am", self._me),
            row("First move", self._first),
            row("Edition", self._edition),
            row("Allies", self._allies),
            row("Start", self._start),
            Static(),
            self._note,
        )

    def on_mount(self) -> None:
        self._show_seats()
        (self._start if self._draft.names else self._names).focus()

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
            self._first.offer(names)
        example = EXAMPLES[Edition(2 - self._edition.index)]
        self._note.update(line((f"Type the start as tile:camels, bottom first: {example}", MUTED)))

    @on(Input.Submitted)
    def action_go_on(self) -> None:
        try:
            if self._start.has_focus:
                self.dismiss(self._state())
            else:
                self._players()
                self._start.focus()
        except CamelError as error:
            self._note.update(complaint(error))

    def _players(self) -> State:
        names = parse_names([name for name in self._names.value.split(",") if name.strip()])
        return new_state(names, Position(Edition(2 - self._edition.index), ()))

    def _state(self) -> State:
        table, typed = self._players(), self._start.value.strip()
        edition = table.position.edition
        start = parse_position(typed, edition) if typed else throw_start(edition, Random())
        state = new_state(table.names, start)._replace(turn=self._first.index)
        for seat, choice in enumerate(self._seats[: len(table.names)]):
            state = state.with_player(
                seat, bot=BOT_NAMES[choice.index - 1] if choice.index else None
            )
        people = [seat for seat, player in enumerate(state.players) if not player.bot]
        me = self._me.index - 1 if self._me.index else None
        if me is not None and me not in people:
            raise CamelError(f"{state.names[me]} cannot be both you and a bot")
        state = state._replace(me=people[0] if me is None and len(people) == 1 else me)
        return SetAllies(self._allies.value == "on").apply(state) if self._allies.index else state
