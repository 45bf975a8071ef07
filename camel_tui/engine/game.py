"""The rules of the game, played on a `TABLE`. Tests check them against `rules/`, move by move."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import (
    BLACK,
    CAMELS,
    FIRST_SLOT,
    GREY_DIE,
    RACERS,
    TRACK,
    carry,
    crazy_mover,
    place_of,
    racer_ranked,
    unit_at,
)
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import SCRAMBLE, Floats, Integers
from camel_tui.engine.table import (
    ALLY,
    BET,
    BOOST,
    BOOST_SLOT,
    CARD,
    CERTAIN,
    COLOURS,
    DEPTH,
    FACES,
    MOST_ROLLS,
    NOBODY,
    ROLL,
    TABLE,
    THROW,
    UNKNOWN,
    Struct,
    Structs,
)
from camel_tui.rules.editions import ROLLS_PER_LEG

_ONE_PILE = (1 << DEPTH) - 1

# For each set of one racer's tickets: how many they are, the sum of their faces, and the highest.
_HELD = np.arange(_ONE_PILE + 1)[:, None] >> np.arange(DEPTH) & 1
_TICKETS_IN, _FACES_IN, _TOP_FACE_IN = _HELD.sum(axis=1), _HELD @ FACES, (_HELD * FACES).max(axis=1)


class Outcomes(NamedTuple):
    """The tables that some moves can lead to: one for each face after a throw, and else just
    one."""

    tables: Structs
    chances: Floats
    actions: Integers
    sources: Integers  # the index of the move that led to each
    starts: Integers  # [move]: where its outcomes begin


def play_moves(tables: Structs, race_odds: Floats, rows: Integers, moves: Integers) -> Outcomes:
    """Plays each move on the table that `rows` names for it. `race_odds` are by [table, pile,
    racer]. A card stores the odds at which it was played, since they hint at its colour."""
    room = len(moves) + (MOST_ROLLS - 1) * np.count_nonzero(moves == THROW)
    children, chances = np.empty(room, TABLE), np.empty(room)
    (actions, sources), starts = np.empty((2, room), np.int64), np.empty(len(moves), np.int64)
    born = _play_moves(tables, race_odds, rows, moves, children, chances, actions, sources, starts)
    return Outcomes(children[:born], chances[:born], actions[:born], sources[:born], starts)


@kernel
def _play_moves(
    tables: Structs,
    race_odds: Floats,
    rows: Integers,
    moves: Integers,
    children: Structs,
    chances: Floats,
    actions: Integers,
    sources: Integers,
    starts: Integers,
) -> int:
    born = 0
    for i in range(len(moves)):
        table: Struct = tables[rows[i]]
        move, starts[i] = moves[i], born
        for action in range(ROLL, ROLL + MOST_ROLLS) if move == THROW else range(move, move + 1):
            chance = chance_of(table, action) if move == THROW else 1.0
            if chance:
                children[born], chances[born] = table, chance
                actions[born], sources[born] = action, i
                play(children[born], action)
                if CARD <= action < ROLL:
                    _keep_clue(children[born], race_odds, rows[i])
                born += 1
    return born


@helper
def chance_of(table: Struct, roll: int) -> float:
    camel, in_pyramid = (roll - ROLL) // 3, 0
    for die in range(GREY_DIE + 1):
        in_pyramid += (table.dice >> die) & 1
    if not (table.dice >> min(camel, GREY_DIE)) & 1:
        return 0.0
    return 1 / (in_pyramid * (6 if camel >= BLACK else 3))


@helper
def top_ticket(tickets: int, racer: int) -> int:
    """The face of the racer's best ticket in a set, or 0."""
    return int(_TOP_FACE_IN[(tickets >> racer * DEPTH) & _ONE_PILE])


@helper
def open_slots(table: Struct) -> int:
    """A bit for each slot where the mover may lay a booster."""
    taken = table.plus | table.minus
    others = taken & ~(1 << table.booster[table.turn])
    taken |= others << 1 | others >> 1 | 1 << FIRST_SLOT
    for camel in range(CAMELS):
        taken |= 1 << (place_of(table.board, camel) >> 3)
    return int(TRACK & ~taken)


@helper
def moves_off_the_track(table: Struct, face_down: bool) -> int:
    """A bit for each legal bet, ally and card. With `face_down`, the mover's cards have no
    colour."""
    moves, played, hand = 0, 0, (1 << RACERS) - 1
    for racer in range(RACERS):
        if (table.free_tickets >> (racer * DEPTH)) & _ONE_PILE:
            moves |= 1 << (BET + racer)
    if table.allies and table.ally[table.turn] == NOBODY:
        for seat in range(table.seats):
            if seat != table.turn and table.ally[seat] == NOBODY:
                moves |= 1 << (ALLY + seat)
    for card in range(table.cards):
        if table.card_seat[card] == table.turn:
            played += 1
            hand &= ~(1 << table.card_colour[card]) & ~(1 << UNKNOWN)
    if played < RACERS:
        hand = 1 << UNKNOWN if face_down else hand
        moves |= hand << CARD | hand << (CARD + COLOURS)
    return moves


@helper
def play(table: Struct, action: int) -> None:
    """The mover takes a legal action. After the finish, the cards are left unpaid."""
    seat, boosts = table.turn, 0
    if action >= ROLL:
        table.pyramid_tickets[seat] += 1
        _move_camels(table, (action - ROLL) // 3, (action - ROLL) % 3 + 1)
    elif action >= CARD:
        table.card_seat[table.cards] = seat
        table.card_pile[table.cards] = (action - CARD) // COLOURS
        table.card_colour[table.cards] = (action - CARD) % COLOURS
        table.cards += 1
        table.cards_hash = (table.cards_hash + action * 8 + seat) * SCRAMBLE
    elif action >= ALLY:
        table.ally[seat], table.ally[action - ALLY] = action - ALLY, seat
    elif action >= BOOST:
        slot, minus = (action - BOOST_SLOT) >> 1, (action - BOOST_SLOT) & 1
        lifted = 1 << table.booster[seat]
        table.plus = table.plus & ~lifted | (1 - minus) << slot
        table.minus = table.minus & ~lifted | minus << slot
        table.booster[seat], boosts = slot, table.boosts_in_a_row + 1
    else:
        pile = table.free_tickets & _ONE_PILE << ((action - BET) * DEPTH)
        table.tickets[seat] |= pile & -pile  # the lowest bit is the top ticket
        table.free_tickets ^= pile & -pile
    table.turn, table.boosts_in_a_row = seat + 1 if seat + 1 < table.seats else 0, boosts


@helper
def _move_camels(table: Struct, camel: int, pips: int) -> None:
    heading = -1 if camel >= BLACK else 1
    place = place_of(table.board, crazy_mover(table.board, camel) if camel >= BLACK else camel)
    landing = (place >> 3) + heading * pips
    side = ((table.plus >> landing) & 1) - ((table.minus >> landing) & 1)
    slot = landing + heading * side
    table.board = carry(table.board, unit_at(table.board, place), place, slot, side < 0)
    table.dice ^= 1 << min(camel, GREY_DIE)
    table.rolls -= 1
    for seat in range(table.seats):
        table.coins[seat] += side != 0 and table.booster[seat] == landing
    over = not (TRACK >> slot) & 1
    if over or not table.rolls:
        _score_leg(table)
        table.rolls = 0 if over else ROLLS_PER_LEG


@helper
def _score_leg(table: Struct) -> None:
    first, second = racer_ranked(table.board, 0), racer_ranked(table.board, 1)
    for seat in range(table.seats):
        held = table.tickets[seat] + 0
        earned = table.pyramid_tickets[seat] + _FACES_IN[(held >> first * DEPTH) & _ONE_PILE]
        for racer in range(RACERS):
            count = _TICKETS_IN[(held >> racer * DEPTH) & _ONE_PILE]
            earned += 0 if racer == first else count if racer == second else -count
        if table.ally[seat] != NOBODY:
            earned += ally_bonus(table, table.ally[seat], first, second)
        table.coins[seat] = max(0, table.coins[seat] + earned)
    for seat in range(table.seats):
        table.tickets[seat] = table.pyramid_tickets[seat] = table.booster[seat] = 0
        table.ally[seat] = NOBODY
    table.plus = table.minus = 0
    table.dice, table.free_tickets = table.all_dice, table.all_tickets


@helper
def ally_bonus(table: Struct, partner: int, first: int, second: int) -> int:
    tickets = table.tickets[partner] + 0
    one_coin = table.pyramid_tickets[partner] > 0 or (tickets >> (second * DEPTH)) & _ONE_PILE != 0
    return max(top_ticket(tickets, first), 1 if one_coin else 0)


@helper
def _keep_clue(table: Struct, race_odds: NDArray[np.float64], row: int) -> None:
    card = table.cards - 1
    pile = table.card_pile[card]
    table.card_lure[card] = racer_ranked(table.board, pile * (RACERS - 1))
    for racer in range(RACERS):
        clue = int(CERTAIN * race_odds[row, pile, racer] + 0.5)
        table.card_odds[card, racer] = clue
        table.cards_hash = (table.cards_hash + clue) * SCRAMBLE
    table.cards_hash += table.card_lure[card]
