"""The entries of a game's history. Each makes a new state from the one before.

Only a `Turn` uses up a player's turn. The others are settings, the reveal of the cards, and
corrections, which together can set up any table.
"""

from abc import ABC, abstractmethod
from collections import Counter
from dataclasses import dataclass

from camel_tui.errors import IllegalError
from camel_tui.rules.editions import RACERS, ROLLS_PER_LEG
from camel_tui.rules.moves import Action, Pile
from camel_tui.rules.play import check_racer, check_racing, play, with_allies
from camel_tui.rules.position import Position
from camel_tui.rules.scoring import coins_after_cards
from camel_tui.rules.state import AnyTable, Card, Ticket
from camel_tui.rules.style import Style


class Entry(ABC):
    @abstractmethod
    def apply(self, state: AnyTable) -> AnyTable: ...

    @property
    def parts(self) -> tuple["Entry", ...]:
        """The entries that a game file writes for this one, one to a line."""
        return (self,)


class Setting(Entry):
    """An entry that says who plays and how. It leaves the board and the coins alone."""


@dataclass(frozen=True)
class Turn(Entry):
    seat: int
    action: Action

    def apply(self, state: AnyTable) -> AnyTable:
        in_turn = state if state.turn == self.seat else state._replace(turn=self.seat)
        return play(in_turn, self.action)


@dataclass(frozen=True)
class Reveal(Entry):
    pile: Pile
    racers: tuple[str, ...]

    def apply(self, state: AnyTable) -> AnyTable:
        if not state.over:
            raise IllegalError("cards are revealed only after the race")
        unknown = [card.pile == self.pile and card.racer is None for card in state.cards]
        if sum(unknown) != len(self.racers):
            cards = {0: "no unknown cards", 1: "1 unknown card"}.get(sum(unknown))
            cards = cards or f"{sum(unknown)} unknown cards"
            raise IllegalError(f"the {self.pile} pile has {cards}, not {len(self.racers)}")
        racers = iter(self.racers)
        shown = (
            card._replace(racer=next(racers)) if hidden else card
            for card, hidden in zip(state.cards, unknown, strict=True)
        )
        return _with_cards(state, tuple(shown))


@dataclass(frozen=True)
class SetPosition(Entry):
    position: Position

    def apply(self, state: AnyTable) -> AnyTable:
        check_racing(state)
        if self.position.edition != state.position.edition:
            raise IllegalError(f"this game stays in the {state.position.edition}")
        boosters = dict(self.position.boosters)
        players = (p if p.booster in boosters else p._replace(booster=None) for p in state.players)
        return state._replace(position=self.position, players=tuple(players))


@dataclass(frozen=True)
class SetAllies(Setting):
    on: bool

    def apply(self, state: AnyTable) -> AnyTable:
        if self.on:
            return with_allies(state._replace(allies=True))
        alone = tuple(player._replace(ally=None) for player in state.players)
        return state._replace(allies=False, allies_undecided=False, players=alone)


@dataclass(frozen=True)
class SetMe(Setting):
    seat: int

    def apply(self, state: AnyTable) -> AnyTable:
        return state._replace(me=self.seat)


@dataclass(frozen=True)
class SetBot(Setting):
    seat: int
    bot: str | None

    def apply(self, state: AnyTable) -> AnyTable:
        return state.with_player(self.seat, bot=self.bot)


@dataclass(frozen=True)
class SetStyle(Setting):
    seat: int
    style: Style

    def apply(self, state: AnyTable) -> AnyTable:
        return state.with_player(self.seat, style=self.style)


@dataclass(frozen=True)
class Afresh(Entry):
    """Forgets the moves so far. They only set the table up, and show nobody's style."""

    def apply(self, state: AnyTable) -> AnyTable:
        return state._replace(past=None)


@dataclass(frozen=True)
class SetTurn(Entry):
    seat: int

    def apply(self, state: AnyTable) -> AnyTable:
        return state._replace(turn=self.seat)


@dataclass(frozen=True)
class SetLeg(Entry):
    leg: int

    def apply(self, state: AnyTable) -> AnyTable:
        if self.leg < 1:
            raise IllegalError("legs are counted from 1")
        return state._replace(leg=self.leg)


@dataclass(frozen=True)
class SetCoins(Entry):
    seat: int
    coins: int

    def apply(self, state: AnyTable) -> AnyTable:
        return state.with_player(self.seat, coins=self.coins)


@dataclass(frozen=True)
class SetTickets(Entry):
    seat: int
    tickets: tuple[Ticket, ...]

    def apply(self, state: AnyTable) -> AnyTable:
        check_racing(state)
        piles = state.with_player(self.seat, tickets=()).tickets_left()
        for racer, face in self.tickets:
            check_racer(state, racer)
            if face not in piles[racer]:
                raise IllegalError(f"no {racer} {face} ticket is free")
            piles[racer].remove(face)
        return state.with_player(self.seat, tickets=self.tickets)


@dataclass(frozen=True)
class SetPyramidTickets(Entry):
    seat: int
    count: int

    def apply(self, state: AnyTable) -> AnyTable:
        check_racing(state)
        if self.count >= ROLLS_PER_LEG:
            raise IllegalError("a player holds at most four pyramid tickets during a leg")
        return state.with_player(self.seat, pyramid_tickets=self.count)


@dataclass(frozen=True)
class SetOwner(Entry):
    tile: int
    seat: int | None

    def apply(self, state: AnyTable) -> AnyTable:
        if self.tile not in dict(state.position.boosters):
            raise IllegalError(f"there is no booster on tile {self.tile}")
        if (previous := state.booster_owner(self.tile)) is not None:
            state = state.with_player(previous, booster=None)
        return state if self.seat is None else state.with_player(self.seat, booster=self.tile)


@dataclass(frozen=True)
class SetPartner(Entry):
    seat: int
    partner: int | None

    def apply(self, state: AnyTable) -> AnyTable:
        check_racing(state)
        pair = (self.seat, self.partner)
        for seat, player in enumerate(state.players):
            if seat in pair or player.ally in pair:
                state = state.with_player(seat, ally=None)
        if self.partner is None:
            return state
        state = with_allies(state)
        if self.partner == self.seat:
            raise IllegalError(f"{state.names[self.seat]} cannot be their own ally")
        state = state.with_player(self.seat, ally=self.partner)
        return state.with_player(self.partner, ally=self.seat)


@dataclass(frozen=True)
class SetPile(Entry):
    pile: Pile
    cards: tuple[tuple[int, str | None], ...]  # (seat, racer), in the order played

    def apply(self, state: AnyTable) -> AnyTable:
        old = state.pile(self.pile)
        cards = [card for card in state.cards if card.pile != self.pile]
        for place, (seat, racer) in enumerate(self.cards):
            stays = place < len(old) and old[place].seat == seat
            played_at = old[place].played_at if stays else state.position
            cards.append(Card(seat, self.pile, racer, played_at))
        return _with_cards(state, tuple(cards))


@dataclass(frozen=True)
class Edit(Entry):
    """Several corrections made as one step. If one of them is illegal, none is made."""

    corrections: tuple[Entry, ...]

    @property
    def parts(self) -> tuple[Entry, ...]:
        return self.corrections

    def apply(self, state: AnyTable) -> AnyTable:
        for correction in self.corrections:
            state = correction.apply(state)
        return state


def _with_cards(state: AnyTable, cards: tuple[Card, ...]) -> AnyTable:
    """Replace the cards. After the finish, also pay the difference that this makes."""
    for seat, count in Counter(card.seat for card in cards).items():
        if count > RACERS:
            raise IllegalError(f"{state.names[seat]} has only five cards")
    for (seat, racer), count in Counter((card.seat, card.racer) for card in cards).items():
        if racer:
            check_racer(state, racer)
            if count > 1:
                raise IllegalError(f"{state.names[seat]} has only one {racer} card")
    after = state._replace(cards=cards)
    if state.over:
        paid, owed = coins_after_cards(state), coins_after_cards(after)
        for seat, player in enumerate(state.players):
            after = after.with_player(seat, coins=max(0, player.coins + owed[seat] - paid[seat]))
    return after
