"""Dialogs that ask which ticket, ally, tile or card. Each returns a move."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Self

from textual import events, on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.errors import CamelError
from camel_tui.notation.words import COLOURS
from camel_tui.room import KEYBOARD, Room
from camel_tui.room.answers import Show
from camel_tui.rules.editions import TILES
from camel_tui.rules.moves import PILES, Ally, Bet, Boost, Move, Pile, PlayCard
from camel_tui.rules.play import booster_tiles, cards_in_hand, possible_allies
from camel_tui.rules.state import View
from camel_tui.ui.paint import (
    MUTED,
    STRONG,
    chip,
    clickable,
    fit,
    line,
    lines,
    spaced,
    ticket,
    top_ticket,
)
from camel_tui.ui.screens.page import Dialog, complaint, frame
from camel_tui.ui.widgets.fields import Clickable
from camel_tui.ui.widgets.hand import Glance


class Chooser(Dialog[Move]):
    """A dialog that the stylesheet places under the track, so that the track stays in sight."""

    def at(self, first: Move | None) -> Self:
        """Puts the cursor on this move, if it is one of the choices."""
        raise NotImplementedError


class _FromList(Chooser):
    def __init__(self, title: str, about: str, offers: dict[Move, Content]) -> None:
        super().__init__()
        self._heading, self._about, self._moves = title, about, list(offers)
        rows = (line((f" {n} ", STRONG), row) for n, row in enumerate(offers.values(), start=1))
        self._list = OptionList(*rows)

    def at(self, first: Move | None) -> Self:
        self._list.highlighted = self._moves.index(first) if first in self._moves else 0
        return self

    def compose(self) -> ComposeResult:
        hints = {"↑↓": "choose", "Enter": "take it", "Esc": "back"}
        yield frame(self._heading, hints, self._list, Static(self._about, classes="note"))

    def on_mount(self) -> None:
        self._list.focus()

    @on(OptionList.OptionSelected)
    def _selected(self, event: OptionList.OptionSelected) -> None:
        self.dismiss(self._moves[event.option_index])

    def on_key(self, event: events.Key) -> None:
        key = (event.character or "").lower()
        for number, move in enumerate(self._moves, start=1):
            if key == str(number) or move == Bet(COLOURS.get(key, "")):
                self.dismiss(move)


def choose_ticket(view: View) -> Chooser:
    position, offers = view.position, dict[Move, Content]()
    for racer in position.ranking:
        if faces := view.tickets_left()[racer]:
            die = "its die is out" if racer in position.rolled else "yet to move"
            where = f"on tile {position.tile_of(racer)}, {die}"
            offers[Bet(racer)] = line(top_ticket(racer, faces[0]), f" {racer:<8}", (where, MUTED))
    about = (
        "It pays its number if its camel leads when the leg ends, 1 if second, and else costs 1."
    )
    return _FromList("Take a ticket", about, offers)


def choose_ally(view: View) -> Chooser:
    offers: dict[Move, Content] = {}
    for seat in possible_allies(view):
        player = view.players[seat]
        held = [ticket(racer, face) for racer, face in player.tickets]
        held += [line(("▲", "$sand"))] * player.pyramid_tickets
        tickets = spaced(held) if held else line(("no tickets yet", MUTED))
        offers[Ally(seat)] = line(fit(player.name, 25), tickets)
    about = "After this leg, each of you also gets what the other's best ticket pays."
    return _FromList("Choose an ally", about, offers)


class _FromGrid(Chooser):
    """Two rows of moves, with a cursor."""

    BINDINGS = [
        Binding("up", "other_row(0)"),
        Binding("down", "other_row(1)"),
        Binding("left", "along(-1)"),
        Binding("right", "along(1)"),
        Binding("enter", "take"),
    ]

    def __init__(self, title: str, hints: dict[str, str], rows: dict[str, Sequence[Move]]) -> None:
        super().__init__()
        self._labels, self._rows = list(rows), list(rows.values())
        self.row, self.column = 0, 0
        self.shows_cursor = self.marks_row = True
        self._grid, self.note = Clickable(classes="grid"), Static(classes="note")
        self._frame = frame(title, hints, self._grid, self.note)

    def at(self, first: Move | None) -> Self:
        for row, moves in enumerate(self._rows):
            if first in moves:
                self.row, self.column = row, moves.index(first)
        return self

    def face(self, move: Move) -> Content:
        raise NotImplementedError

    def about(self, move: Move) -> Content:
        raise NotImplementedError

    def take(self, move: Move) -> None:
        self.dismiss(move)

    def compose(self) -> ComposeResult:
        yield self._frame

    def on_mount(self) -> None:
        self.draw()

    def draw(self) -> None:
        self._grid.update(lines([self._drawn(0), "", self._drawn(1)]))
        self.note.update(self.about(self._rows[self.row][self.column]))

    def _drawn(self, row: int) -> Content:
        here = row == self.row and self.marks_row
        parts = [line((f"{'▸' if here else ' '} {self._labels[row]:<7}", STRONG if here else ""))]
        for column, move in enumerate(self._rows[row]):
            left, right = "[]" if here and column == self.column and self.shows_cursor else "  "
            cell = line((left, STRONG), self.face(move), (right, STRONG))
            parts.append(clickable(cell, f"screen.click({row}, {column})"))
        return line(*parts)

    def action_row(self, row: int) -> None:
        self.row = row
        self.draw()

    def action_other_row(self, unmarked: int) -> None:
        self.action_row(1 - self.row if self.marks_row else unmarked)

    def action_along(self, step: int) -> None:
        self.column = (self.column + step) % len(self._rows[self.row])
        self.draw()

    def action_take(self) -> None:
        if self.shows_cursor:
            self.take(self._rows[self.row][self.column])

    def action_click(self, row: int, column: int) -> None:
        self.take(self._rows[row][column])


class ChooseTile(_FromGrid):
    BINDINGS = [Binding("plus,equals_sign", "row(0)"), Binding("minus", "row(1)")]

    def __init__(self, view: View, point_at: Callable[[int | None], None]) -> None:
        tiles, self._point_at = booster_tiles(view), point_at
        super().__init__(
            "Lay your booster on tile…",
            {"←→": "tile", "↑↓": "side", "Enter": "lay it", "Esc": "back"},
            {
                "+1 on": [Boost(tile, 1) for tile in tiles],
                "−1 back": [Boost(tile, -1) for tile in tiles],
            },
        )
        leader = view.position.tile_of(view.position.ranking[0])
        self.column = min(range(len(tiles)), key=lambda i: (tiles[i] - leader) % len(TILES))

    def face(self, move: Move) -> Content:
        assert isinstance(move, Boost)
        return line((f"{move.tile:>2}", "$success" if move.side > 0 else "$error"))

    def about(self, move: Move) -> Content:
        assert isinstance(move, Boost)
        self._point_at(move.tile)
        then = "go one tile on, on top" if move.side > 0 else "slip one tile back, underneath"
        return Content(f"Camels that land on {move.tile} pay you 1 coin, and {then}.")


class ChooseCard(_FromGrid):
    """Asks which card to play, and on which pile.

    If others may be looking, it has no cursor, and looks the same whatever is held or chosen. It
    then assumes no pile, and asks for the pile again after any key that it does not know.
    """

    BINDINGS = [Binding("space", "look")]

    def __init__(self, room: Room, pile: Pile | None = None) -> None:
        self._room, self._look = room, room.look(KEYBOARD)
        view, refereed = self._look.seat.view, self._look.refereed
        secret = view.seat is None
        racers = view.position.edition.racers if secret else cards_in_hand(view, view.turn)
        hints = {"Space": "look at my hand"} if secret else {"←→": "card", "Enter": "play it"}
        hints |= {} if refereed else {"?": "don't say"}
        super().__init__(
            "Play a card, face down" if refereed else "Which card did you play?",
            {"w l": "pile", **hints, "Esc": "back"},
            {pile: [PlayCard(pile, racer) for racer in racers] for pile in PILES},
        )
        self.shows_cursor, self.marks_row = not secret, bool(pile) or not secret
        self.row, self._pile_chosen = PILES.index(pile or PILES[0]), bool(pile)
        self._glance = Glance(self, self.draw)

    def face(self, move: Move) -> Content:
        assert isinstance(move, PlayCard)
        assert move.racer
        own = self._glance.view
        if own and move.racer not in cards_in_hand(own, own.turn):
            return line((" played ", MUTED))
        return chip(move.racer, f"{move.racer:^8}")

    def about(self, move: Move) -> Content:
        pays = "The right cards on a pile pay 8, 5, 3, 2 and 1, and a wrong one costs 1."
        how = "" if self.shows_cursor else "Press its colour's first letter: nothing will show. "
        how = how if self.marks_row else "Press w for the winner pile, or l for the loser pile. "
        return line((how, "bold"), pays)

    def action_look(self) -> None:
        with suppress(CamelError):
            if isinstance(hand := self._room.take(KEYBOARD, "hand"), Show):
                self._glance.look(hand.view)

    def action_row(self, row: int) -> None:
        self._pile_chosen = self.marks_row = True
        super().action_row(row)

    def on_key(self, event: events.Key) -> None:
        if event.key != "space":
            self._glance.end()
        key = (event.character or "").lower() if event.is_printable else ""
        is_racer = COLOURS.get(key) in self._look.seat.view.position.edition.racers
        if key in ("w", "l") and not (is_racer and self._pile_chosen):  # white may be a racer
            self.action_row("wl".index(key))
        elif is_racer and self.marks_row:
            self.take(PlayCard(PILES[self.row], COLOURS[key]))
        elif key == "?" and not self._look.refereed:
            self.take(PlayCard(PILES[self.row], None))
        elif key.strip() and not self.shows_cursor:
            self._pile_chosen = self.marks_row = False
            self.draw()

    def take(self, move: Move) -> None:
        try:
            self._look.seat.move_in(self._look.seat.line_for(move))
        except CamelError as error:
            self.note.update(complaint(error))
        else:
            self.dismiss(move)
