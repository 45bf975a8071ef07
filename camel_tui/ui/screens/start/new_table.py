"""The form for following a game at a real table."""

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Button, Input, Static

from camel_tui.errors import CamelError, printable
from camel_tui.game import Setup
from camel_tui.notation.positions import asks_for_a_throw, format_position, parse_position
from camel_tui.notation.reference import EXAMPLES
from camel_tui.notation.words import BOT_NAMES, parse_names
from camel_tui.rules.editions import PLAYER_COUNTS, TILES
from camel_tui.rules.position import Position, arrange
from camel_tui.rules.state import check_player_count
from camel_tui.ui.paint import MUTED, line
from camel_tui.ui.screens.game.editor import StartEditor
from camel_tui.ui.screens.page import complaint, frame
from camel_tui.ui.screens.start.form import Form, StyleChoice
from camel_tui.ui.widgets.fields import Choice, TextField, row

_NOBODY = "nobody: advise whoever is to move"


class _Who(Choice):
    """Chooses a player, also by the first letter of their name."""

    def on_key(self, event: events.Key) -> None:
        letter, count = (event.character or "").lower(), len(self.options)
        for step in range(1, count + 1) if event.is_printable else ():
            index = (self.index + step) % count
            if index and self.options[index].lower().startswith(letter):
                self.action_step(step)
                break


class NewTable(Form):
    """Enter moves through the fields that every table needs: the names, who I am, the start."""

    BINDINGS = [Binding("enter", "go_on", show=False), Binding("f4", "place", show=False)]

    def __init__(self, draft: Setup) -> None:
        super().__init__(draft)
        self._names = TextField(", ".join(draft.names), "in turn order: Ann, Bo, Cy, Di")
        bots = [*draft.bots, *[None] * PLAYER_COUNTS[-1]][: PLAYER_COUNTS[-1]]
        kinds = ["a person", *(f"the {bot} bot" for bot in BOT_NAMES)]
        self._seats = [Choice(kinds, BOT_NAMES.index(b) + 1 if b in BOT_NAMES else 0) for b in bots]
        self._styles = [StyleChoice(draft, seat) for seat in range(len(self._seats))]
        self._me = _Who([_NOBODY, *draft.names], 0 if draft.me is None else draft.me + 1)
        start = format_position(draft.position) if draft.position else ""
        self._start = TextField(start, "Enter places the camels on a track")

    def compose(self) -> ComposeResult:
        seats = enumerate(zip(self._seats, self._styles, strict=True))
        yield frame(
            "Follow a real table",
            {"↑↓": "move", "←→": "choose", "F4": "place camels", "Enter": "go on"},
            row("Players", self._names),
            row("I am", self._me),
            row("Start", self._start),
            self.note,
            *self.rule_rows(),
            *(row("", kind.add_class("kind"), style, id=f"seat-{n}") for n, (kind, style) in seats),
            self.buttons(Button("Throw a start", action="screen.throw", compact=True)),
        )

    def on_mount(self) -> None:
        self._show_seats()
        knows_me = self.draft.me is not None
        (self._names if not self.draft.names else self._start if knows_me else self._me).focus()

    @on(Input.Changed)
    @on(Choice.Changed)
    def _show_seats(self) -> None:
        names = [name.strip() for name in self._names.value.split(",") if name.strip()]
        names = [printable(name) for name in names[: len(self._seats)]]
        for index in range(len(self._seats)):
            seat = self.query_one(f"#seat-{index}")
            seat.display = index < len(names)
            if seat.display:
                seat.query_one(Static).update(Content(names[index]))
                rival = not self._seats[index].index and index != self._me.index - 1
                self._styles[index].display = rival
        if names:
            self._me.offer([_NOBODY, *names])
            self.first.offer(names)
        self._explain()

    @on(events.DescendantFocus)
    def _explain(self) -> None:
        how = "Everyone at the table, in turn order, with commas between."
        if self._me.has_focus:
            how = "Choose with ← and →, or by first letter. The advice is then all for you."
        elif self._start.has_focus:
            how = "Place the camels as they stand, or type them as tile:camels, bottom first: "
            how += EXAMPLES[self.edition]
        elif not self._names.has_focus:
            how = "These can stay as they are."
        self.note.update(line((how, MUTED)))

    @on(Input.Submitted)
    def action_go_on(self) -> None:
        if self._start.has_focus:
            self.action_start()
        elif self._has_players():
            (self._me if self._names.has_focus else self._start).focus()

    def action_start(self) -> None:
        """Starts the game. If no start was typed, it asks for one, since a real board has one."""
        if self._start.value.strip():
            super().action_start()
        elif self._has_players():
            self.action_place()

    def action_throw(self) -> None:
        self._start.value = "random"
        self.action_start()

    def _has_players(self) -> bool:
        """Whether the players' names are valid. If they are not, shows why."""
        try:
            return bool(self._players())
        except CamelError as error:
            self.note.update(complaint(error))
            return False

    def action_place(self) -> None:
        def placed(position: Position | None) -> None:
            if position:
                self._start.value = format_position(position)
                self._start.focus()

        try:
            so_far = self._position()
        except CamelError:
            so_far = None
        lined_up = {TILES[0]: self.edition.racers, TILES[-1]: self.edition.crazies}
        lined_up = {tile: camels for tile, camels in lined_up.items() if camels}
        self.app.push_screen(StartEditor(so_far or arrange(self.edition, lined_up)), placed)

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
            styles=tuple(it.chosen for it in self._styles[: len(names)]),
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
