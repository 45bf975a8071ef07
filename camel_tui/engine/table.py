"""The form in which kernels play: a table as one struct, and a move as one number.

As in `rules/`, a *table* is the whole state of a game at one moment.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import RACERS, SHIFT, TRACK, Race
from camel_tui.rules.editions import PIPS, PLAYER_COUNTS, TILES, Edition
from camel_tui.rules.style import HABITS

Struct = Any
"""One element of a structured array, whose fields a kernel reads as attributes."""

Structs = NDArray[np.void]

SEATS = PLAYER_COUNTS[-1]
MOST_CARDS = SEATS * RACERS
WINNER, LOSER = 0, 1
NOBODY = -1
UNKNOWN = RACERS  # the colour of a card that lies face down
CERTAIN = 255  # a card's odds are kept in bytes

FACES = np.array(Edition.SECOND.tickets)
"""A set of leg tickets has the bit `racer * DEPTH + depth` for each, counted from a pile's top."""
DEPTH = len(FACES)

STYLE_UNIT = 25  # one standard deviation, in the bytes that a table keeps styles in

LURE, FOCUS, WHIM = range(3)
"""A player's *eye*: how they pick a card's colour. See `piles`."""

TABLE = np.dtype(
    [
        ("board", "i8"),
        ("dice", "i8"),  # a bit for each die in the pyramid
        ("rolls", "i8"),  # left in this leg, and 0 after the finish
        ("plus", "i8"),  # a bit for each slot with a +1 booster
        ("minus", "i8"),
        ("detail", "i8"),  # batches of samples to spend on this board's odds
        ("all_dice", "i8"),
        ("all_tickets", "i8"),
        ("free_tickets", "i8"),
        ("allies", "i8"),
        ("seats", "i8"),
        ("turn", "i8"),
        ("boosts_in_a_row", "i8"),
        ("cards", "i8"),
        ("real_cards", "i8"),  # how many were really played. The rest are only being tried out
        ("cards_hash", "i8"),  # lets tables with the same cards share the work on them
        ("coins", "i4", SEATS),
        ("tickets", "i4", SEATS),
        ("pyramid_tickets", "i1", SEATS),
        ("booster", "i1", SEATS),  # a slot, or 0
        ("ally", "i1", SEATS),
        ("card_seat", "i1", MOST_CARDS),
        ("card_pile", "i1", MOST_CARDS),
        ("card_colour", "i1", MOST_CARDS),
        ("card_odds", "u1", (MOST_CARDS, RACERS)),  # when it was played, with `CERTAIN` for 1
        ("card_lure", "i1", MOST_CARDS),  # the racer that was then first, or last for a loser card
        ("style", "i1", (SEATS, 2, len(HABITS))),
        ("eye", "f4", (SEATS, 3)),
    ],
    align=True,
)

# Each kind of move takes a run of numbers. All of them fit in the bits of one integer.
THROW = 0
BET = THROW + 1  # + racer
BOOST = BET + RACERS  # + 2 * (tile - 1), + 1 for the -1 side
ALLY = BOOST + 2 * len(TILES)  # + seat
CARD = ALLY + SEATS  # + COLOURS * pile + colour
COLOURS = RACERS + 1
MOVES = CARD + 2 * COLOURS
ROLL = MOVES  # + 3 * camel + pips - 1: the result of a throw
MOST_ROLLS = len(Edition.SECOND.camels) * len(PIPS)

BOOST_SLOT = BOOST - 2 * (TILES[0] + SHIFT)  # + 2 * slot


RACE_FIELDS = Race._fields[:-1]


def race_of(table: Struct) -> Race:
    return Race._make([*(int(table[field]) for field in RACE_FIELDS), TRACK])
