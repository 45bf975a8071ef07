"""Proofs that a player wins, whatever the dice show, the rivals do, and their hidden cards are.

No model is asked here. The search is depth first, with its own stack, since numba cannot cache a
kernel that calls itself.
"""

import numpy as np

from camel_tui.engine.board import (
    BLACK,
    CAMELS,
    FIRST_SLOT,
    GREY_DIE,
    LAST_SLOT,
    RACERS,
    die_of,
    place_of,
    racer_ranked,
)
from camel_tui.engine.game import moves_off_the_track, open_slots, play
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.piles import PRIZES
from camel_tui.engine.table import (
    BOOST_SLOT,
    CARD,
    COLOURS,
    ROLL,
    SEATS,
    TABLE,
    THROW,
    UNKNOWN,
    WINNER,
    Struct,
    Structs,
)

MOST_TURNS = 6  # of the player who is to win

_LEVEL = np.dtype(
    [
        ("untried", "i8"),  # a bit for each move, or for each roll
        ("first_action", "i8"),  # that bit 0 stands for
        ("needs_one", "?"),  # one good action settles this level; else one bad action does
        ("turns", "i8"),  # that the player has left
    ],
    align=True,
)
_LEVELS = 2 * SEATS * (MOST_TURNS + 1)  # a turn takes one level, and one more for the die


class Attempt:
    """An attempt to prove that, once the mover has made `move`, `seat` can win outright within so
    many `turns` of its own, this one included. It can be paused, and taken up again."""

    def __init__(self, table: Structs, move: int, seat: int, turns: int) -> None:
        self._tables, self._levels = np.empty(_LEVELS, TABLE), np.empty(_LEVELS, _LEVEL)
        self._seat, self._depth, self.won = seat, 0, False
        if move >= CARD and table["turn"][0] != seat:
            move += UNKNOWN - (move - CARD) % COLOURS
        self._tables[0], self._levels[0] = table[0], (1 << move, 0, True, turns)
        hidden = table["card_seat"][0] != seat  # the player cannot see the others' cards
        self._tables["card_colour"][0, hidden] = UNKNOWN

    @property
    def done(self) -> bool:
        return self._depth < 0

    def go_on(self, steps: int) -> int:
        """Takes at most so many steps, and returns how many it took."""
        self.won, self._depth, taken = _search_for_a_win(
            self._tables, self._levels, self._seat, self._depth, steps
        )
        return taken


@kernel
def _search_for_a_win(
    tables: Structs, levels: Structs, seat: int, depth: int, steps: int
) -> tuple[bool, int, int]:
    """Returns whether the win is proven, the depth to go on from (-1 if done), and the steps."""
    for step in range(steps):
        table: Struct = tables[depth]
        level: Struct = levels[depth]
        below: Struct = levels[depth + 1]
        bit = _next_bit(level.untried)
        level.untried ^= 1 << bit
        action, tables[depth + 1] = level.first_action + bit, table
        below.turns = level.turns - (table.turn == seat and action < ROLL)
        after: Struct = tables[depth + 1]
        if action == THROW:
            below.untried, below.first_action, below.needs_one = 0, ROLL, False
            for camel in range(CAMELS):
                below.untried |= 0b111 << 3 * camel if table.dice & die_of(camel) else 0
            depth += 1
            continue
        play(after, action)
        if after.rolls and below.turns:
            below.first_action, below.needs_one = 0, after.turn == seat
            last_turn = below.needs_one and below.turns == 1
            below.untried = 1 << THROW if last_turn else _distinct_moves(after, seat)
            depth += 1
            continue
        won = not after.rolls and _wins_every_deal(after, seat)
        # A level is done once an action settles it or none is left. Either way its result is that
        # of its last action, so the same result is handed up.
        while won == levels[depth]["needs_one"] or not levels[depth]["untried"]:
            if not depth:
                return won, -1, step + 1
            depth -= 1
    return False, depth, steps


@helper
def _next_bit(untried: int) -> int:
    """The action to try next: a throw first, as it settles most levels, then cards, then the
    rest."""
    bit = CARD if untried >> CARD and not untried & 1 else 0
    while not (untried >> bit) & 1:
        bit += 1
    return bit


@helper
def _distinct_moves(table: Struct, seat: int) -> int:
    """The legal moves. Boosters that cannot affect anything are all alike, so only one is
    listed."""
    moves = 1 << THROW | moves_off_the_track(table, table.turn != seat)
    for card in range(table.cards):
        if table.turn == seat == table.card_seat[card] and table.card_colour[card] == UNKNOWN:
            moves &= (1 << CARD) - 1  # nobody can tell which cards the player has left
    slots, reach, passed = open_slots(table), _slots_in_play(table), False
    for slot in range(FIRST_SLOT, LAST_SLOT + 1):
        if (slots >> slot) & 1:
            moves |= (3 if (reach >> slot) & 1 else int(not passed)) << (BOOST_SLOT + 2 * slot)
            passed = passed or not (reach >> slot) & 1
    return moves


@helper
def _slots_in_play(table: Struct) -> int:
    """The slots where a booster can matter: those that a camel can land on, and two on either side,
    where it could block another. Unless the next roll ends the leg, that is every slot."""
    slots, one_more = 0, True
    for camel in range(CAMELS):
        slot = place_of(table.board, camel) >> 3
        if (table.dice >> min(camel, GREY_DIE)) & 1:
            slots |= 0b1111111 << slot >> (5 if camel >= BLACK else 1)
            one_more = one_more and camel < BLACK and slot == LAST_SLOT
    return slots if one_more or table.rolls == 1 else -1


@helper
def _wins_every_deal(table: Struct, seat: int) -> bool:
    """Whether the player wins even with their worst luck in the hidden cards, against each rival's
    best."""
    winner, loser = racer_ranked(table.board, 0), racer_ranked(table.board, RACERS - 1)
    least = _coins_after_cards(table, winner, loser, seat, False)
    for rival in range(table.seats):
        if rival != seat and _coins_after_cards(table, winner, loser, rival, True) >= least:
            return False
    return True


@helper
def _coins_after_cards(table: Struct, winner: int, loser: int, seat: int, lucky: bool) -> int:
    """The most that the seat can end with if `lucky`, and else the least. Its own hidden cards are
    right in the first case, and the others' in the second."""
    coins = table.coins[seat] + 0
    for pile in range(2):
        racer = winner if pile == WINNER else loser
        paid = ahead = prize = 0  # a bit for each seat with a right card; how many those are
        for card in range(table.cards):
            owner, colour = table.card_seat[card], table.card_colour[card]
            if table.card_pile[card] != pile:
                continue
            right = colour == racer or (colour == UNKNOWN and lucky == (owner == seat))
            right = right and not (paid >> owner) & 1
            if owner == seat and right and lucky:
                prize = PRIZES[ahead]  # paid last, since a loss at 0 coins costs nothing
            elif owner == seat:
                coins = max(0, coins + (PRIZES[ahead] if right else -1))
            paid, ahead = paid | right << owner, ahead + right
        coins += prize
    return int(coins)
