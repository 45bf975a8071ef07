"""The form for a game on the computer. It opens filled in, so Enter alone starts a game."""

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import HorizontalGroup
from textual.widgets import Input, Static

from camel_tui.errors import printable
from camel_tui.game import Setup
from camel_tui.game.setup import with_bots_named
from camel_tui.notation.prose import listed
from camel_tui.notation.words import LEVELS
from camel_tui.rivals.cast import names_for
from camel_tui.rules.editions import PLAYER_COUNTS
from camel_tui.storage.settings import settings
from camel_tui.ui.jobs.game import fitting_levels
from camel_tui.ui.paint import MUTED, STRONG, key_link, line, lines
from camel_tui.ui.screens.page import frame
from camel_tui.ui.screens.start.form import Form, StyleChoice
from camel_tui.ui.widgets.fields import Choice, Clickable, TextField, row

_NOBODY, _PERSON = "nobody", "a person"


class SeatRow(HorizontalGroup):
    def __init__(self, number: int, name: str | None, bot: str | None, style: StyleChoice) -> None:
        """A `name` of None makes an empty seat. An empty string gets a default name."""
        super().__init__(classes="row seat")
        self._number, self.name_field = number, TextField(name or "")
        self._named, self.style = bool(name), style
        self._bots = list(dict.fromkeys([*LEVELS, *filter(None, [bot])]))
        kinds = [_NOBODY, _PERSON, *(f"the {it} bot" for it in self._bots)]
        self.kind = Choice(kinds, self._bots.index(bot) + 2 if bot else int(name is not None))

    def compose(self) -> ComposeResult:
        yield Static(f"Seat {self._number}", classes="label")
        yield from (self.name_field, self.kind.add_class("kind"), self.style)

    @property
    def taken(self) -> bool:
        return self.kind.value != _NOBODY

    @property
    def bot(self) -> str | None:
        return self._bots[self.kind.index - 2] if self.kind.index >= 2 else None

    @property
    def player(self) -> str:
        return self.name_field.value.strip() or ("" if self.bot else f"Player {self._number}")

    def seat_bot(self, bot: str) -> None:
        self.kind.action_step(self._bots.index(bot) + 2 - self.kind.index)

    def on_input_changed(self, event: Input.Changed) -> None:
        """Typing a name makes the seat a person's. It can be changed back to a bot afterwards."""
        if event.value.strip() and not self._named:
            self.kind.action_step(1 - self.kind.index)
        self._named = bool(event.value.strip())


class NewPlay(Form):
    BINDINGS = [
        Binding("enter", "start", show=False),
        Binding("f2", "fit", show=False),
        Binding("down", "move_row(1)", priority=True, show=False),
        Binding("up", "move_row(-1)", priority=True, show=False),
    ]

    def __init__(self, draft: Setup, on_phones: bool = False) -> None:
        super().__init__(draft)
        seats: list[tuple[str | None, str | None]] = [
            ("" if bot and name in names_for(bot) else name, bot) for name, bot in draft.seats
        ]
        seats += [(None, None)] * (PLAYER_COUNTS[-1] - len(seats))
        self._seats = [SeatRow(n + 1, *it, StyleChoice(draft, n)) for n, it in enumerate(seats)]
        self._switches = {
            "Advice": Choice(["off", "on, unless friends are looking"], settings.advice),
            "Tutor": Choice(["off", "on: warn me before a costly move"], settings.tutor),
            "Guide": Choice(["off", "on: teach me the five actions"], settings.guide),
        }
        choices = ["not once a die is thrown", "undo and fix anything, even a roll"]
        self._takebacks = Choice(choices, draft.takebacks)
        self._takebacks_row = row("Takebacks", self._takebacks)
        self._levels, self._fitting = Clickable(id="levels"), dict[str, str]()
        self._people: list[str] | None = None  # the people whose levels were last looked up
        self._where = Choice(["everyone at this keyboard", "friends on their phones"], on_phones)

    @property
    def on_phones(self) -> bool:
        return bool(self._where.index)

    def compose(self) -> ComposeResult:
        yield frame(
            "Play",
            {"↑↓ Tab": "move", "←→": "choose", "Enter": "start", "Esc": "cancel"},
            *self._seats,
            self._levels,
            *self.rule_rows(),
            row("Where", self._where),
            self._takebacks_row,
            *(row(label, switch) for label, switch in self._switches.items()),
            self.note,
            self.buttons(),
        )

    def on_mount(self) -> None:
        self._show_seats()
        self._seats[0].name_field.focus()

    def action_move_row(self, step: int) -> None:
        """Moves the focus up or down, staying in the same column among the seats."""
        shown = [it for it in self._seats if it.display]
        styles = [it.style for it in shown if it.style.display]
        for column in ([it.name_field for it in shown], [it.kind for it in shown], styles):
            for index, field in enumerate(column):
                if field.has_focus and index + step >= 0:
                    [*column, self.first][index + step].focus()
                    return
        (self.focus_next if step > 0 else self.focus_previous)()

    @on(Input.Submitted)
    def _submitted(self) -> None:
        self.action_start()

    @on(Input.Changed)
    @on(Choice.Changed)
    def _show_seats(self) -> None:
        taken = [it for it in self._seats if it.taken]
        names = with_bots_named([it.player for it in taken], [it.bot for it in taken])
        friends = sum(not it.bot for it in taken) > 1
        last = self._seats.index(taken[-1]) if taken else 0
        for index, place in enumerate(self._seats):
            place.display = index <= last + 1 or place.has_focus_within
            place.style.display = friends and place.taken and not place.bot
            name = names[taken.index(place)] if place.taken else "add a player"
            place.name_field.placeholder = printable(name)
        self.first.offer([printable(name) for name in names] or ["the first player"])
        self._takebacks_row.display = friends
        self.note.update("")
        if (people := [it.player for it in taken if not it.bot]) != self._people:
            self._people = people
            self._offer_level({})
            self.work(fitting_levels(people), self._offer_level)

    @property
    def _offered(self) -> str | None:
        """The bot level to suggest: the median of the people's levels, rounded down."""
        levels = sorted(self._fitting.values(), key=[*LEVELS].index)
        return levels[(len(levels) - 1) // 2] if levels else None

    def _offer_level(self, fitting: dict[str, str]) -> None:
        self._fitting = fitting
        rows = [line((f"{level:<12}", "bold"), (how, MUTED)) for level, how in LEVELS.items()]
        if level := self._offered:
            who = printable(listed([name for name, it in fitting.items() if it == level]))
            offer = f"suits {who}, by recent games. ", ("F2", STRONG), " seats it"
            row = line((f"{level:<12}", STRONG), *offer)
            rows[[*LEVELS].index(level)] = key_link("F2", row)
        self._levels.update(lines(rows))

    def action_fit(self) -> None:
        """Sets every bot to the suggested level, or seats one if there is no bot."""
        if level := self._offered:
            bots = [it for it in self._seats if it.bot]
            for place in bots or [it for it in self._seats if not it.taken][:1]:
                place.seat_bot(level)

    def filled_in(self, setup: Setup) -> Setup:
        taken = [it for it in self._seats if it.taken]
        setup = setup.seated([it.player for it in taken], [it.bot for it in taken])
        chosen = (bool(switch.index) for switch in self._switches.values())
        settings.advice, settings.tutor, settings.guide = chosen
        styles = tuple(it.style.chosen for it in taken)
        return setup._replace(takebacks=bool(self._takebacks.index), styles=styles)
