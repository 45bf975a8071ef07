"""A player's cards. Among friends they lie face down, except for a glance."""

from collections.abc import Callable, Iterator

from textual.content import Content
from textual.message import Message
from textual.message_pump import MessagePump
from textual.timer import Timer

from camel_tui.rules.moves import PILES
from camel_tui.rules.play import cards_in_hand
from camel_tui.rules.state import View
from camel_tui.ui.paint import (
    MUTED,
    card_face,
    chip,
    line,
    short_names,
    spaced,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, Panel

GLANCE = 1.5  # seconds; a held key repeats, since a terminal never reports its release


class Glance:
    """Holds a view for a moment after each `look`."""

    def __init__(self, owner: MessagePump, redraw: Callable[[], None]) -> None:
        self.view: View | None = None
        self._owner, self._redraw = owner, redraw
        self._timer: Timer | None = None

    def look(self, view: View | None) -> None:
        if self._timer:
            self._timer.stop()
        self._timer = self._owner.set_timer(GLANCE, self.end) if view else None
        if view != self.view:
            self.view = view
            self._redraw()

    def end(self) -> None:
        self.look(None)


class Hand(Panel):
    class Clicked(Message):
        pass

    def __init__(self, scene: Scene) -> None:
        super().__init__(scene)
        self.glance = Glance(self, self.redraw)

    @property
    def _view(self) -> View:
        return self.glance.view or self.scene.view

    def show(self, scene: Scene) -> None:
        if scene.view != self.scene.view:
            self.glance.end()
        super().show(scene)

    def clicked(self, x: int, y: int) -> Message:
        return self.Clicked()

    def labels(self) -> tuple[Label, Label]:
        view = self.scene.view
        mine = view.seat is not None or view.mover.bot or view.over
        return "My hand" if mine else f"{short_names(view.names, 20)[view.turn]}'s hand", ""

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view = self._view
        margin = (" Hand  " if self.has_class("bare") else " ", MUTED)
        if view.over:
            yield line((" Only the cards on the piles count now", MUTED))
        elif view.seat is not None:
            held = [chip(racer) for racer in cards_in_hand(view, view.seat)]
            yield line(margin, spaced(held) if held else ("no cards are left", MUTED))
            yield from [""] * (height > 3)
            yield from self._played(view, rows_each=height > 3)
        elif view.mover.bot:
            yield line((" Cards stay face down until your turn", MUTED))
        else:
            played = sum(card.seat == view.turn for card in view.cards)
            backs = [line(("▒▒▒", "$sand-dark"))] * (len(view.position.edition.racers) - played)
            yield line(margin, spaced(backs))
            on_a_phone = view.turn in self.scene.away
            yield line(
                (" On their phone" if on_a_phone else " Hold Space, or click, to look", MUTED)
            )

    def _played(self, view: View, rows_each: bool) -> Iterator[Content]:
        piles = []
        for pile in PILES:
            racers = [it.racer for it in view.pile(pile) if it.seat == view.seat]
            cards = [card_face(it) if it else Content("?") for it in racers]
            piles += [line((f" {pile} ", MUTED), spaced(cards), " ")] * bool(cards)
        if not piles:
            yield line((" none played yet", MUTED))
        yield from piles if rows_each else [line(*piles)]
