"""The table at one moment of a game: all of it (`State`), or what one seat sees (`View`)."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from camel_tui.errors import IllegalError
from camel_tui.rules.editions import PLAYER_COUNTS, STARTING_COINS
from camel_tui.rules.moves import Action, Pile, PlayCard
from camel_tui.rules.position import Position
from camel_tui.rules.style import Style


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
    bot: str | None = None  # the bot that plays this seat, or None for a person
    style: Style | None = None  # how they are expected to play, if the save says so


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


@dataclass(frozen=True, slots=True)
class Past:
    """A move as an onlooker saw it. `before.past` is the move before, and so on to the start."""

    before: "View" = field(compare=False, repr=False)
    action: Action = field(compare=False)
    digest: int  # a hash of all the moves so far, so that comparing two is quick

    @staticmethod
    def of(table: "Table", action: Action) -> "Past":
        before = table.seen_by(None)
        seen = PlayCard(action.pile, None) if isinstance(action, PlayCard) else action
        return Past(before, seen, hash((before, type(seen), seen)))


AnyTable = TypeVar("AnyTable", bound="Table")


class Table(NamedTuple):
    """The base of `State` and `View`. They are separate types so that mypy catches a `State`, with
    its secrets, being passed where a `View` is wanted."""

    players: tuple[Player, ...]
    position: Position
    allies: bool
    turn: int = 0
    leg: int = 1
    cards: tuple[Card, ...] = ()  # both piles, in the order played
    me: int | None = None
    boosts_in_a_row: int = 0  # how long the game has stalled
    last_leg: LegResult | None = None
    allies_undecided: bool = False  # allies are off, but the first alliance switches them on
    seat: int | None = None  # whose `View` this is; None for an onlooker's, and in a `State`
    past: Past | None = None  # the latest move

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
    def movers_hand_is_known(self) -> bool:
        """Whether every card that the mover has played has a colour here."""
        return all(card.racer for card in self.cards if card.seat == self.turn)

    @property
    def people(self) -> list[int]:
        """The seats that no bot plays."""
        return [seat for seat, player in enumerate(self.players) if not player.bot]

    @property
    def leaders(self) -> list[int]:
        most = max(player.coins for player in self.players)
        return [seat for seat, player in enumerate(self.players) if player.coins == most]

    @property
    def moves(self) -> list[Past]:
        """The moves so far, oldest first."""
        moves, past = [], self.past
        while past:
            moves.append(past)
            past = past.before.past
        return moves[::-1]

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

    def seen_by(self, seat: int | None) -> "View":
        """The table with all other seats' cards face down."""
        hidden = (card if card.seat == seat else card._replace(racer=None) for card in self.cards)
        return View._make(self._replace(cards=tuple(hidden), seat=seat))

    def with_player(self: AnyTable, seat: int, **changes: Any) -> AnyTable:
        changed = self.players[seat]._replace(**changes)
        return self._replace(players=(*self.players[:seat], changed, *self.players[seat + 1 :]))


class View(Table):
    """The table as `seat` knows it. A card whose colour it may not know has `racer` None."""

    __slots__ = ()


class State(Table):
    """The whole table, with every colour that was recorded."""

    __slots__ = ()

    @property
    def viewer(self) -> int | None:
        """The seat whose cards the keyboard may show: `me`, or else the mover. None for a bot."""
        seat = self.turn if self.me is None else self.me
        return None if self.players[seat].bot else seat

    def shown_to(self, seat: int | None) -> View:
        """As `seen_by`, except that the finish turns every card face up."""
        return View._make(self._replace(seat=seat)) if self.over else self.seen_by(seat)

    def view(self) -> View:
        return self.shown_to(self.viewer)


def check_player_count(count: int) -> None:
    if count not in PLAYER_COUNTS:
        raise IllegalError(f"a game takes 2 to 8 players, not {count}")


def new_state(names: Sequence[str], position: Position) -> State:
    check_player_count(len(names))
    players, allies_at = tuple(Player(name) for name in names), position.edition.allies_at
    allies = allies_at(len(names))
    undecided = not allies and allies_at(len(names) + 1)  # many tables of five play with them
    return State(players, position, allies, allies_undecided=undecided)
