"""The form for a new game."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input, Static

from camel_tui.errors import CamelError, printable
from camel_tui.game import Setup
from camel_tui.notation.positions import asks_for_a_throw, format_position, parse_position
from camel_tui.notation.reference import EXAMPLES
from camel_tui.notation.words import BOT_NAMES, parse_names
from camel_tui.rules.editions import PLAYER_COUNTS, Edition
from camel_tui.rules.state import check_player_count
from camel_tui.ui.paint import MUTED, line
from camel_tui.ui.screens.base import Dialog, complaint, frame
from camel_tui.ui.widgets.fields import Choice, TextField, row

PERSON = "a person"
_NOBODY = "nobody: advise whoever is to move"
_ALLIES = ("from five players", "on", "off")


class NewGame(Dialog[Setup]):
    BINDINGS = [
        Binding("down", "app.focus_next", priority=True),
        Binding("up", "app.focus_previous", priority=True),
        Binding("enter", "go_on"),
    ]

    def __init__(self, draft: Setup) -> None:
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
                self.dismiss(self._setup())
            else:
                self._players()
                self._start.focus()
        except CamelError as error:
            self._note.update(complaint(error))

    def _players(self) -> tuple[str, ...]:
        names = parse_names([name for name in self._names.value.split(",") if name.strip()])
        check_player_count(len(names))
        return names

    def _setup(self) -> Setup:
        names, typed = self._players(), self._start.value.strip()
        edition = Edition(2 - self._edition.index)
        thrown = not typed or asks_for_a_throw(typed)
        position = None if thrown else parse_position(typed, edition)
        kinds = (choice.index for choice in self._seats[: len(names)])
        bots = tuple(BOT_NAMES[kind - 1] if kind else None for kind in kinds)
        people = [seat for seat, bot in enumerate(bots) if not bot]
        me = self._me.index - 1 if self._me.index else None
        if me is not None and me not in people:
            raise CamelError(f"{names[me]} cannot be both you and a bot")
        setup = self._draft._replace(
            names=names,
            bots=bots,
            me=people[0] if me is None and len(people) == 1 else me,
            first=self._first.index,
            edition=position.edition if position else edition,
            allies=self._allies.value == "on" if self._allies.index else None,
            position=position,
        )
        setup.start()  # raises if the settings don't go together
        return setup
