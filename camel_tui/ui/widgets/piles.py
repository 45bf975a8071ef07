"""The piles of leg tickets, and the two piles of cards."""

from collections.abc import Iterator

from textual.content import Content
from textual.message import Message

from camel_tui.rules.moves import PILES, Bet
from camel_tui.ui.paint import (
    MUTED,
    card_face,
    fit,
    letter,
    line,
    short_names,
    spaced,
    top_ticket,
)
from camel_tui.ui.widgets.panel import MoveClicked, Panel

_TICKETS = 13  # columns


class Piles(Panel):
    BORDER_TITLE = "Tickets and cards"

    def clicked(self, x: int, y: int) -> Message | None:
        ranking = self.scene.view.position.ranking
        return MoveClicked(Bet(ranking[y - 1])) if x < _TICKETS and 0 < y <= len(ranking) else None

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        view, column = self.scene.view, (width - _TICKETS) // 2
        piles, tickets = (
            [self._cards(pile, column, height - 1) for pile in PILES],
            view.tickets_left(),
        )
        yield line((f"{'leg':{_TICKETS}}{'winner':{column}}loser", MUTED))
        for row, cards in enumerate(zip(*piles, strict=True)):
            left = Content()
            if row < len(tickets):
                racer = view.position.ranking[row]
                top, *rest = tickets[racer] or [0]
                left = top_ticket(racer, top) if top else line((f" {letter(racer)} –", MUTED))
                left = spaced([left, *(line((str(face), MUTED)) for face in rest)])
            yield line(left.pad_right(_TICKETS - left.cell_length), *cards)

    def _cards(self, pile: str, width: int, height: int) -> list[Content]:
        view = self.scene.view
        cards = [card for card in view.cards if card.pile == pile]
        names = short_names(view.names, width - 3)
        rows = [
            line(
                card_face(card.racer) if card.racer else ("?", MUTED),
                " " + fit(names[card.seat], width - 3) + " ",
            )
            for card in cards
        ]
        if len(rows) > height:
            rows[height - 1 :] = [line((fit(f"+{len(rows) - height + 1} more", width), MUTED))]
        return rows + [Content(" " * width)] * (height - len(rows))
