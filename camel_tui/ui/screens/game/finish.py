"""After the race: the reveal of the face-down cards, and the podium."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Static

from camel_tui.archive.evening import running_score
from camel_tui.notation.words import COLOURS, LETTERS
from camel_tui.rules.entries import Reveal
from camel_tui.rules.moves import PILES
from camel_tui.rules.state import View
from camel_tui.storage.session import Session
from camel_tui.ui.paint import MUTED, STRONG, chip, fit, key_link, line, lines, spaced, window
from camel_tui.ui.screens.page import Dialog, frame
from camel_tui.ui.widgets.ceremony import Ceremony
from camel_tui.ui.widgets.fields import Clickable
from camel_tui.ui.widgets.results import finishing_order

_CARDS_SHOWN = 10


class TurnUp(Dialog[Reveal | str]):
    """Asks for one pile's unknown colours. Returns them as a `Reveal`, or returns a command."""

    BINDINGS = [Binding("ctrl+z", "dismiss('undo')")]

    def __init__(self, view: View) -> None:
        super().__init__()
        self._view = view
        self._pile = next(p for p in PILES if not all(card.racer for card in view.pile(p)))
        self._cards = view.pile(self._pile)
        self._unknown = [index for index, card in enumerate(self._cards) if not card.racer]
        self._named: dict[int, str] = {}  # by place in the pile

    def compose(self) -> ComposeResult:
        hints = {"Backspace": "go back", "ctrl+z": "undo", "Esc": "see the board"}
        yield frame(
            f"Turn up the {self._pile} pile", hints, Clickable(self._text(), classes="prose")
        )

    def on_key(self, event: events.Key) -> None:
        racer, problem = COLOURS.get((event.character or "").lower()), ""
        done = len(self._named) == len(self._unknown)
        if event.key == "backspace" and self._named:
            self._named.popitem()
        elif event.key == "enter" and done:
            self.dismiss(Reveal(self._pile, tuple(self._named.values())))
        elif racer in self._view.position.edition.racers and racer and not done:
            index = self._unknown[len(self._named)]
            seat = self._cards[index].seat
            used = [card.racer for card in self._view.cards if card.seat == seat]
            used += [colour for i, colour in self._named.items() if self._cards[i].seat == seat]
            if racer in used:
                problem = f"{self._view.names[seat]} has only one {racer} card"
            else:
                self._named[index] = racer
        self.query_one(Static).update(self._text(problem))

    def _text(self, problem: str = "") -> Content:
        assert self._view.last_leg
        waiting = self._unknown[len(self._named) :]
        rows: list[Content | str] = [finishing_order(self._view.last_leg), ""]
        for index in window(len(self._cards), (waiting or self._unknown[-1:])[0], _CARDS_SHOWN):
            card = self._cards[index]
            racer, name = card.racer or self._named.get(index), self._view.names[card.seat]
            marker = "▸" if [index] == waiting[:1] else " "
            face = line(chip(racer), f" {racer}") if racer else line((" ? ", MUTED))
            rows.append(line((f"{marker} {index + 1:>2}. ", STRONG), fit(name, 24), " ", face))
        ask = key_link("Enter", line(("Enter", STRONG), (" pays the pile", MUTED)))
        if waiting:
            racers = self._view.position.edition.racers
            faces = spaced(key_link(LETTERS[racer], chip(racer)) for racer in racers)
            ask = line(faces, ("  Press each card's letter, in the order played", MUTED))
        return lines([*rows, "", ask, line((problem, "$error"))])


class Podium(Dialog[str]):
    """Shows the result, and returns a command for the dashboard."""

    BINDINGS = [
        Binding("s", "dismiss('story')"),
        Binding("r", "dismiss('rematch')"),
        Binding("n,ctrl+n", "dismiss('new')"),
        Binding("v,f6", "dismiss('review')"),
        Binding("ctrl+z", "dismiss('undo')"),
        Binding("m,ctrl+o", "dismiss('menu')"),
        Binding("q", "dismiss('quit')"),
    ]

    def __init__(self, view: View, session: Session) -> None:
        super().__init__()
        self._ceremony = Ceremony(view, running_score(session))

    def compose(self) -> ComposeResult:
        hints = {"Enter": "story", "r": "rematch", "v": "review", "m": "menu", "q": "quit"}
        hints |= {"Esc": "board", "^z": "undo"}
        yield frame("The finish", hints, self._ceremony)

    def on_key(self, event: events.Key) -> None:
        """Enter opens the story, unless that key has just cut the ceremony short."""
        if event.key == "enter" and not self._ceremony.in_suspense:
            self.dismiss("story")
        self._ceremony.in_suspense = False
