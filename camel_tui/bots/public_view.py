"""What one seat may see, in the form that users' programs and bots get it."""

from dataclasses import dataclass

from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View


@dataclass(frozen=True)
class PlayerView:
    name: str
    coins: int
    tickets: tuple[tuple[str, int], ...]  # (racer, face)
    pyramid_tickets: int
    ally: int | None  # a seat
    booster: int | None  # a tile


class PublicView:
    """A game as one seat knows it: without the colours of rivals' cards."""

    def __init__(self, view: View) -> None:
        self._state = view

    @property
    def position(self) -> str:
        return format_position(self._state.position)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._state.turn

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def players(self) -> list[PlayerView]:
        return [
            PlayerView(name, coins, tuple((r, face) for r, face in tickets), pyramid, ally, booster)
            for name, coins, tickets, pyramid, ally, booster, *_ in self._state.players
        ]

    @property
    def cards(self) -> list[tuple[int, str, str | None]]:
        """(seat, "winner" or "loser", colour or None), in the order played."""
        return [(card.seat, card.pile, card.racer) for card in self._state.cards]

    @property
    def history(self) -> list[str]:
        """The moves so far, such as "Bo: winner". A card has a colour if it has one in `cards`."""
        names, cards, lines = self._state.names, list(self._state.cards), []
        for past in self._state.moves:
            seat, action = past.before.turn, past.action
            if isinstance(action, PlayCard):
                laid = seat, action.pile, past.before.position
                if card := next((c for c in cards if (c.seat, c.pile, c.played_at) == laid), None):
                    cards.remove(card)
                    action = PlayCard(card.pile, card.racer)
            lines.append(f"{names[seat]}: {format_move(action, names)}")
        return lines

    @property
    def tickets_left(self) -> dict[str, list[int]]:
        """Each racer's pile of leg tickets, top first."""
        return self._state.tickets_left()

    @property
    def legal_moves(self) -> list[str]:
        return [format_move(move, self._state.names) for move in legal_moves(self._state)]
