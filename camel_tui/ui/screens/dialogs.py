"""Small dialogs: a question, the face of a die, and the side of a booster."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.notation.words import COLOURS
from camel_tui.rules.editions import PIPS
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Boost, Roll, Throw
from camel_tui.rules.position import Position
from camel_tui.ui.paint import MUTED, chip, clickable, letter, line, lines, spaced
from camel_tui.ui.screens.page import Dialog, frame
from camel_tui.ui.widgets.fields import Clickable


class Confirm(Dialog[bool]):
    BINDINGS = [Binding("y", "answer(True)"), Binding("n", "answer(False)")]

    def __init__(self, title: str, *text: Content | str) -> None:
        super().__init__()
        self._heading, self._text = title, lines(text)

    def compose(self) -> ComposeResult:
        yield frame(self._heading, {"y": "yes", "n": "no"}, Static(self._text, classes="prose"))

    def action_answer(self, yes: bool) -> None:
        self.dismiss(yes)


class OfferToResume(Confirm):
    BINDINGS = [Binding("enter", "answer(True)")]

    def __init__(self, game: str) -> None:
        question = "Carry on with it? Otherwise the phones come along to a new game."
        super().__init__("The phones are waiting for this game", game, "", question)


class AskDie(Dialog[Roll | Throw]):
    """Asks what the die shows: a letter, a number and Enter. `t` lets the app throw it."""

    def __init__(self, position: Position) -> None:
        super().__init__()
        self._colours = list(dict.fromkeys(roll.colour for roll, _ in possible_rolls(position)))
        self._colour: str | None = None
        self._pips = ""

    def compose(self) -> ComposeResult:
        hints = {"t": "let the app throw it", "Esc": "cancel"}
        faces = Clickable(self._text(), classes="prose centred")
        yield frame("What does the die show?", hints, faces)

    def on_key(self, event: events.Key) -> None:
        key, problem = (event.character or "").lower(), ""
        if COLOURS.get(key) in self._colours:
            self._colour, self._pips = COLOURS[key], ""
        elif self._colour and key in ("1", "2", "3"):
            self._pips = key
        elif self._colour and self._pips and event.key == "enter":
            self.dismiss(Roll(self._colour, int(self._pips)))
        elif key == "t":
            self.dismiss(Throw())
        elif event.key == "enter":
            self._colour, problem = None, "That is not a roll. For any other move, press Esc first"
        elif event.is_printable:
            problem = f"{key!r} is not on a die in the pyramid"
        self.query_one(Static).update(self._text(problem))

    def _text(self, problem: str = "") -> Content:
        ask = "Press its letter, or click its face"
        if self._colour:
            then = f" {self._pips}: Enter plays it" if self._pips else ": now 1, 2 or 3"
            ask = self._colour.capitalize() + then
        rows = [spaced(self._face(colour, pips) for colour in self._colours) for pips in PIPS]
        return lines([*(it for row in rows for it in (row, "")), ask, line((problem, "$error"))])

    def _face(self, colour: str, pips: int) -> Content:
        text = f"  {letter(colour)}{pips}  "
        open_yet = self._colour in (None, colour) and self._pips in ("", str(pips))
        face = chip(colour, text) if open_yet else line((text, MUTED))
        return clickable(face, f"screen.roll({colour!r}, {pips})")

    def action_roll(self, colour: str, pips: int) -> None:
        self.dismiss(Roll(colour, pips))


class AskSide(Dialog[Boost]):
    BINDINGS = [Binding("plus", "lay(1)"), Binding("minus", "lay(-1)")]

    def __init__(self, tile: int) -> None:
        super().__init__()
        self._tile = tile

    def compose(self) -> ComposeResult:
        sides = OptionList(
            line((" +1 ▶ ", "bold $success"), " A camel goes one tile farther, and lands on top"),
            line((" ◀ −1 ", "bold $error"), " A camel goes one tile back, and slips underneath"),
        )
        yield frame(f"A booster on tile {self._tile}", {"Enter": "lay it", "Esc": "cancel"}, sides)

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        self.action_lay(-1 if selected.option_index else 1)

    def action_lay(self, side: int) -> None:
        self.dismiss(Boost(self._tile, side))
