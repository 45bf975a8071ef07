"""Everything on the table at one moment of a game."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from camel_tui.errors import IllegalError
from camel_tui.rules.editions import ALLIES_FROM_PLAYERS, PLAYER_COUNTS, STARTING_COINS
from camel_tui.rules.moves import Pile
from camel_tui.rules.position import Position


class Ticket(NamedTuple):
    racer: str
    face: int


class Player(NamedTuple):
    name: str
    coins: int = STARTING_COINS
    tickets: tuple[Ticket, ...] = ()
    pyramid_tickets: int = 0
    ally: int | None = None  # a seat
    booster: int | None = None  # a tile
    bot: str | None = None  # who plays this seat in a practice game


class Card(NamedTuple):
    seat: int
    pile: Pile
    racer: str | None
    played_at: Position  # public, and the best clue to a hidden colour


class Earnings(NamedTuple):
    tickets: int
    pyramid: int
    ally: int


class LegResult(NamedTuple):
    leg: int
    ranking: tuple[str, ...]
    players: tuple[Player, ...]  # as they stood before scoring
    earnings: tuple[Earnings, ...]
    coins: tuple[int, ...]  # after scoring, and before any card is paid


class State(NamedTuple):
    players: tuple[Player, ...]
    position: Position
    allies: bool
    turn: int = 0
    leg: int = 1
    cards: tuple[Card, ...] = ()  # both piles, in the order played
    me: int | None = None
    lull: int = 0  # turns in a row on which only boosters were laid
    last_leg: LegResult | None = None

    @property
    def over(self) -> bool:
        return self.position.finished

    @property
    def settled(self) -> bool:
        """The race is over, and every card has been turned up and paid."""
        return self.over and all(card.racer for card in self.cards)

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def mover(self) -> Player:
        return self.players[self.turn]

    @property
    def viewer(self) -> int:
        """The seat whose knowledge the odds and the advice may use."""
        return self.turn if self.me is None else self.me

    @property
    def leaders(self) -> list[int]:
        most = max(player.coins for player in self.players)
        return [seat for seat, player in enumerate(self.players) if player.coins == most]

    def pile(self, pile: Pile) -> list[Card]:
        return [card for card in self.cards if card.pile == pile]

    def tickets_left(self) -> dict[str, list[int]]:
        """Each racer's pile of leg tickets, top first."""
        edition = self.position.edition
        piles = {racer: list(edition.tickets) for racer in edition.racers}
        for player in self.players:
            for racer, face in player.tickets:
                piles[racer].remove(face)
        return piles

    def booster_owner(self, tile: int) -> int | None:
        owners = (seat for seat, player in enumerate(self.players) if player.booster == tile)
        return next(owners, None)

    def seen_by(self, seat: int | None) -> "State":
        """The table with all other seats' cards face down."""
        hidden = (card if card.seat == seat else card._replace(racer=None) for card in self.cards)
        return self._replace(cards=tuple(hidden))

    def view(self) -> "State":
        """What may be shown and used now. At the finish, the cards are no longer secret."""
        return self if self.over else self.seen_by(self.viewer)

    def with_player(self, seat: int, **changes: Any) -> "State":
        changed = self.players[seat]._replace(**changes)
        return self._replace(players=(*self.players[:seat], changed, *self.players[seat + 1 :]))


def new_state(names: Sequence[str], position: Position) -> State:
    if len(names) not in PLAYER_COUNTS:
        raise IllegalError(f"a game takes 2 to 8 players, not {len(names)}")
    allies = position.edition.has_allies and len(names) >= ALLIES_FROM_PLAYERS
    return State(tuple(Player(name) for name in names), position, allies)
