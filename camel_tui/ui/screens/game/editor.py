"""The board editor: make the screen match the table, in a game or at its start."""

from collections.abc import Sequence

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, Static

from camel_tui.errors import CamelError
from camel_tui.game import Seat
from camel_tui.notation.board_fields import BoardFields, PlayerFields, format_fields, parse_fields
from camel_tui.notation.words import COLOURS, LETTERS
from camel_tui.rules.editions import TILES
from camel_tui.rules.position import Position
from camel_tui.rules.state import new_state
from camel_tui.ui.paint import MUTED, chip, clickable, line, spaced
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.page import Page, complaint, title_bar
from camel_tui.ui.widgets.fields import Choice, Clickable, TextField, row
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.track import Track

_COLUMNS = ("coins", "tickets: b5 r3", "rolls", "booster", "ally")
_WIDE = _COLUMNS[1], _COLUMNS[4]
_NAMED_KEYS = ("left", "right", "delete", "backspace")


class TrackEditor(Track, can_focus=True):
    cursor: int = TILES[0]

    def on_key(self, event: events.Key) -> None:
        self.press(event.key if event.key in _NAMED_KEYS else (event.character or "").lower())

    def clicked(self, x: int, y: int) -> None:
        self.cursor = next((it for it in TILES if x < sum(self._span(it))), TILES[-1])
        self.redraw()

    def press(self, key: str) -> None:
        position = self.scene.view.position
        stacks, boosters = dict(position.stacks), dict(position.boosters)
        if key in ("left", "right"):
            self.cursor = (self.cursor - (2 if key == "left" else 0)) % len(TILES) + 1
        elif (camel := COLOURS.get(key)) and camel in position.edition.camels:
            stacks = {tile: tuple(c for c in stack if c != camel) for tile, stack in stacks.items()}
            stacks[self.cursor] = (*stacks.get(self.cursor, ()), camel)
            boosters.pop(self.cursor, None)
        elif key in ("+", "-") and self.cursor not in stacks:
            boosters[self.cursor] = 1 if key == "+" else -1
        elif key in ("x", "delete", "backspace"):
            boosters.pop(self.cursor, None)
        else:
            return
        position = position._replace(
            stacks=tuple(sorted(item for item in stacks.items() if item[1])),
            boosters=tuple(sorted(boosters.items())),
        )
        self.scene = Scene(self.scene.view._replace(position=position))
        self.redraw()


def _palette(position: Position) -> Content:
    """The keys that edit the track, as a row that can also be clicked."""
    camels = (_key(chip(camel), LETTERS[camel]) for camel in position.edition.camels)
    faces = {"+": " + ", "-": " - ", "x": " x none "}
    signs = (_key(line((face, "bold on $panel")), key) for key, face in faces.items())
    return line(
        ("←→ tile, then press ", MUTED), spaced(camels), (" booster ", MUTED), spaced(signs)
    )


def _key(face: Content, key: str) -> Content:
    return clickable(face, f"screen.press('{key}')")


class StartEditor(Page[Position]):
    """An editor for the camels' starting position, before a game begins."""

    BINDINGS = [Binding("enter", "apply", "done"), Binding("escape", "close", "cancel")]

    def __init__(self, position: Position) -> None:
        super().__init__()
        self._track = TrackEditor(Scene(new_state(["", ""], position).view()))

    def compose(self) -> ComposeResult:
        how = "Pick a tile with ← and → or a click, and put its camels there, bottom first."
        yield title_bar("Place the camels as they stand on your table")
        yield Vertical(self._track, classes="stage")
        yield Clickable(_palette(self._track.scene.view.position), classes="bar")
        yield from (Static(line((how, MUTED)), classes="note"), KeyBar())

    def on_mount(self) -> None:
        self._track.focus()

    def action_press(self, key: str) -> None:
        self._track.press(key)

    def action_apply(self) -> None:
        self.dismiss(self._track.scene.view.position)


class Editor(Page[None]):
    BINDINGS = [
        Binding("enter", "apply", "apply", priority=True),
        Binding("down", "move_row(1)", "row", key_display="↑↓", priority=True),
        Binding("up", "move_row(-1)", show=False, priority=True),
        Binding("tab", "app.focus_next", "field"),
        Binding("escape", "close", "cancel"),
    ]

    def __init__(self, seat: Seat) -> None:
        super().__init__()
        self._seat, view = seat, seat.view
        filled = format_fields(view)
        self._track = TrackEditor(Scene(view))
        self._track.cursor = view.position.stacks[0][0]
        self._turn = Choice(view.names, view.turn)
        self._rolled = TextField(filled.rolled, "none yet; for example: red, grey")
        self._leg = TextField(filled.leg).add_class("narrow")
        self._piles = [
            TextField(pile, "its cards in order, as in: Ann red, Bo ?") for pile in filled.piles
        ]
        self._players = [[TextField(cell) for cell in cells] for cells in filled.players]
        for fields in self._players:
            for column, field in zip(_COLUMNS, fields, strict=True):
                field.set_class(column not in _WIDE, "narrow")
        self._note = Clickable(_palette(view.position), classes="bar")
        self._rows: list[Sequence[Widget]] = [
            [self._track],
            [self._rolled],
            [self._turn, self._leg],
        ]
        self._rows += [*self._players, *([pile] for pile in self._piles)]

    def compose(self) -> ComposeResult:
        yield title_bar("Make the screen match the table")
        yield Vertical(self._track, classes="stage")
        yield self._note
        with VerticalScroll(can_focus=False):
            yield row(" Dice out", self._rolled)
            yield row(" To move", self._turn, Static("leg", classes="heading narrow"), self._leg)
            headings = (
                Static(c, classes="heading" + " narrow" * (c not in _WIDE)) for c in _COLUMNS
            )
            yield row("", *headings)
            for name, fields in zip(self._seat.view.names, self._players, strict=True):
                yield row(f" {name}", *fields)
            yield from (row(" Winner", self._piles[0]), row(" Loser", self._piles[1]))
        yield KeyBar()

    def on_mount(self) -> None:
        self._track.focus()

    @on(Input.Changed)
    def _clear_complaint(self) -> None:
        self._note.update(_palette(self._seat.view.position))

    def action_press(self, key: str) -> None:
        self._track.press(key)

    def action_move_row(self, step: int) -> None:
        for index, fields in enumerate(self._rows):
            if self.focused in fields:
                target = self._rows[(index + step) % len(self._rows)]
                column = fields.index(self.focused) if len(target) == len(fields) else 0
                target[column].focus()
                return

    def action_apply(self) -> None:
        fields = BoardFields(
            self._track.scene.view.position,
            self._rolled.value,
            self._leg.value,
            self._turn.index,
            [PlayerFields(*(field.value for field in player)) for player in self._players],
            [pile.value for pile in self._piles],
        )
        try:
            self._seat.edit(parse_fields(fields, self._seat.view))
            self.dismiss()
        except CamelError as error:
            self._note.update(complaint(error))
