"""Games and moves, from the values of `rules/` to the form that kernels play in, and back."""

import numpy as np

from camel_tui.engine.board import SHIFT, pack
from camel_tui.engine.odds import rough_race_odds
from camel_tui.engine.table import (
    ALLY,
    BET,
    BOOST,
    CARD,
    CERTAIN,
    COLOURS,
    DEPTH,
    FOCUS,
    NOBODY,
    RACE_FIELDS,
    ROLL,
    TABLE,
    THROW,
    UNKNOWN,
    WHIM,
    Struct,
    Structs,
)
from camel_tui.rules.editions import Edition
from camel_tui.rules.moves import PILES, Action, Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.scoring import coins_after_cards
from camel_tui.rules.state import View

RACES_FOR_CLUES = 4096


def pack_table(view: View) -> Structs:
    """An array of one `TABLE`, whose players have no styles yet."""
    tables, edition = np.zeros(1, TABLE), view.position.edition
    table = tables[0]
    race = pack(view.position)
    for field in RACE_FIELDS:
        table[field] = getattr(race, field)
    table["all_dice"] = (1 << len(edition.dice)) - 1
    table["allies"], table["seats"] = view.allies, len(view.players)
    table["turn"], table["boosts_in_a_row"], table["detail"] = view.turn, view.boosts_in_a_row, 1
    for seat, (player, coins) in enumerate(zip(view.players, _coins(view), strict=True)):
        table["coins"][seat] = coins
        table["pyramid_tickets"][seat] = player.pyramid_tickets
        table["booster"][seat] = player.booster + SHIFT if player.booster else 0
        table["ally"][seat] = NOBODY if player.ally is None else player.ally
    table["eye"][:, [FOCUS, WHIM]] = 1
    _pack_tickets(view, table)
    _pack_cards(view, table)
    return tables


def pack_move(move: Move | Action, edition: Edition) -> int:
    match move:
        case Throw():
            return THROW
        case Roll(colour, pips):
            return ROLL + 3 * edition.camels.index(colour) + pips - 1
        case Bet(racer):
            return BET + edition.racers.index(racer)
        case Boost(tile, side):
            return BOOST + 2 * (tile - 1) + (side < 0)
        case Ally(partner):
            return ALLY + partner
        case PlayCard(pile):
            return CARD + COLOURS * PILES.index(pile) + _colour(move.racer, edition)


def unpack_move(move: int, edition: Edition) -> Move:
    if move >= CARD:
        pile, colour = divmod(move - CARD, COLOURS)
        return PlayCard(PILES[pile], None if colour == UNKNOWN else edition.racers[colour])
    if move >= ALLY:
        return Ally(move - ALLY)
    if move >= BOOST:
        tile, minus = divmod(move - BOOST, 2)
        return Boost(tile + 1, -1 if minus else 1)
    return Throw() if move == THROW else Bet(edition.racers[move - BET])


def _colour(racer: str | None, edition: Edition) -> int:
    return edition.racers.index(racer) if racer else UNKNOWN


def _coins(view: View) -> list[int]:
    """Each player's coins. After the finish, the cards' payouts are left out, since the kernels add
    them. Corrections made since the finish still count."""
    coins = [player.coins for player in view.players]
    if view.over and view.last_leg:
        purses = zip(coins, view.last_leg.coins, coins_after_cards(view), strict=True)
        return [now + before_cards - after_cards for now, before_cards, after_cards in purses]
    return coins


def _pack_tickets(view: View, table: Struct) -> None:
    edition = view.position.edition
    free = {
        racer_number * DEPTH + depth: (racer, face)
        for racer_number, racer in enumerate(edition.racers)
        for depth, face in enumerate(edition.tickets)
    }
    table["all_tickets"] = sum(1 << bit for bit in free)
    for seat, player in enumerate(view.players):
        for ticket in player.tickets:
            bit = next(bit for bit in free if free[bit] == ticket)
            table["tickets"][seat] |= 1 << bit
            del free[bit]
    table["free_tickets"] = sum(1 << bit for bit in free)


def _pack_cards(view: View, table: Struct) -> None:
    for index, card in enumerate(view.cards):
        pile = PILES.index(card.pile)
        odds = rough_race_odds(card.played_at, RACES_FOR_CLUES).chances[pile]
        table["card_seat"][index], table["card_pile"][index] = card.seat, pile
        table["card_colour"][index] = _colour(card.racer, view.position.edition)
        table["card_odds"][index] = CERTAIN * odds + 0.5
        table["card_lure"][index] = _colour(card.played_at.ranking[-pile], view.position.edition)
    fields = "card_seat", "card_pile", "card_colour", "card_odds", "card_lure"
    table["cards"] = table["real_cards"] = len(view.cards)
    table["cards_hash"] = hash(tuple(b"".join(table[field].tobytes() for field in fields)))
