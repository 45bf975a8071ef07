"""Small dialogs: a question, the face of a die, and pages of text."""

import textwrap
from collections.abc import Iterable

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.style import Style
from textual.widgets import OptionList, Static

from camel_tui.notation.reference import LANGUAGE, LETTERS_NOTE, ODDS_NOTE
from camel_tui.notation.rulebook import rulebook
from camel_tui.notation.words import COLOURS
from camel_tui.rules.editions import PIPS, Edition
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Boost, Roll, Throw
from camel_tui.rules.position import Position
from camel_tui.ui.commands import COMMANDS
from camel_tui.ui.paint import MUTED, STRONG, chip, letter, line, lines, spaced
from camel_tui.ui.screens.base import Dialog, Result, frame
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


class AskDie(Dialog[Roll | Throw]):
    """A letter, a number and Enter, as in the command bar. Or leaves it to the app."""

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
        return face.stylize(Style.from_meta({"@click": f"screen.roll({colour!r}, {pips})"}))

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


class Reader(Dialog[Result]):
    BINDINGS = [Binding("enter,f1,q", "close")]

    def __init__(
        self, title: str, rows: Iterable[Content | str], hints: dict[str, str] | None = None
    ) -> None:
        super().__init__()
        self._heading, self._text = title, lines(rows)
        self._hints = hints or {"↑↓": "scroll", "Esc": "close"}

    def compose(self) -> ComposeResult:
        yield frame(self._heading, self._hints, Static(self._text))

    def on_mount(self) -> None:
        box = self.query_one(VerticalScroll)
        box.can_focus = True
        box.focus()


def help_rows() -> list[Content | str]:
    def entry(example: str, meaning: str) -> Content:
        return line((f" {example:<26}", "bold"), ("\n" + " " * 27).join(textwrap.wrap(meaning, 48)))

    keys = [
        ("↑ ↓ Enter", "pick a move from the list, and play it"),
        ("a click", "pick a move, a ticket, a racer or the pyramid; a second click plays it"),
        ("paste", "see what several lines will do, and play them all"),
        ("Tab", "accept the completion"),
        ("undo    ctrl+z", "take back a move"),
        ("redo    ctrl+y", "play it again"),
        *(
            (f"{it.word:<8}{it.key.upper() if it.key[:1] == 'f' else it.key}", it.meaning)
            for it in COMMANDS.values()
        ),
    ]
    columns = [
        ("ev", "the coins that a move should bring"),
        ("wins", "a player's chance to win the game: now, or after that move"),
        ("cost", "coins of the final lead that a move gives away"),
        ("depth", "how far the expert has searched"),
        ("1st, 2nd; winner, loser", "a racer's chances in this leg; in the race"),
        ("bet 5›››", "the top leg ticket, with three more under it"),
        ("extra", "the coins that tickets, booster and cards should add"),
        ("B5 ▲ +7 &Bo", "a leg ticket, a pyramid ticket, a booster, an ally"),
        ("wB l?", "cards on the winner and loser piles"),
        ("▃▅ under the track", "how many rolls should land there this leg"),
    ]
    moves, *others = LANGUAGE.items()
    rows: list[Content | str] = []
    for topic, entries in [
        moves,
        ("Commands: type the word, or press the key", keys),
        *others,
        ("On screen", columns),
    ]:
        rows += [line((topic, STRONG)), *(entry(*it) for it in entries)]
        rows += [line((f" {LETTERS_NOTE}", MUTED)), ""] if topic == "Moves" else [""]
    return [*rows, ODDS_NOTE]


def share_rows(shared: str) -> list[Content | str]:
    return [
        "It is on the clipboard, if your terminal allows that. Else copy it from here.",
        "",
        *(line((part, "bold")) for part in textwrap.wrap(shared, 72, break_on_hyphens=False)),
        "",
        line(("Pasted into camel-tui, it opens as a study. It has no secret colours.", MUTED)),
    ]


def rules_rows(edition: Edition) -> list[Content | str]:
    rows: list[Content | str] = []
    for chapter, rules in rulebook(edition).items():
        rows.append(line((chapter, STRONG)))
        for heading, text, typed in rules:
            wrapped = textwrap.wrap(text, 60)
            margin = [(f" {heading}", "bold"), (f" {typed}", MUTED), *[("", "")] * len(wrapped)]
            for (label, style), words in zip(margin, wrapped, strict=False):
                rows.append(line((f"{label:<15}", style), words))
        rows.append("")
    return rows[:-1]
