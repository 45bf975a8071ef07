"""What the mover has to choose from, by the ten *kinds*: the moves that an onlooker tells apart.

They are a roll, a ticket of each colour, any booster, any alliance, and any card on each pile.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.board import FIRST_SLOT, LAST_SLOT, RACERS
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.portable import total
from camel_tui.engine.table import (
    ALLY,
    BET,
    BOOST,
    CARD,
    COLOURS,
    DEPTH,
    FACES,
    MOVES,
    SEATS,
    THROW,
    UNKNOWN,
    Structs,
)

KIND_STARTS = np.array([THROW, *range(BET, BOOST), BOOST, ALLY, CARD, CARD + COLOURS])
"""Each kind's first move."""

KIND_OF = np.searchsorted(KIND_STARTS, np.arange(MOVES), side="right") - 1
ROLLS, BOOSTERS, ALLIES = KIND_OF[[THROW, BOOST, ALLY]]
TICKETS, CARDS = slice(BET, BOOST), slice(ALLIES + 1, None)
FACE_DOWN = KIND_STARTS[CARDS] + UNKNOWN

_BUSY_TILES = 2  # on which a player works out what a booster does to their tickets

# What somebody who looks only at the order gives each camel, from the one in front.
_SEEMS_FIRST = np.array([0.5, 0.25, 0.13, 0.08, 0.04])
_SEEMS_SECOND = np.array([0.22, 0.35, 0.22, 0.13, 0.08])

# For each set of one racer's tickets:
_HELD = np.arange(1 << DEPTH)[:, None] >> np.arange(DEPTH) & 1
_TOP_FACE, _SUM_OF_FACES, _COUNT = (_HELD * FACES).max(axis=1), _HELD @ FACES, _HELD.sum(axis=1)


OddsAfter = Callable[[Integers, Integers], Structs]
"""From some tables' rows, and a move on each, to the odds that it leaves."""


class Options(NamedTuple):
    """Each array is by table first."""

    allowed: NDArray[np.bool_]  # by move, with the cards face down
    evs: Floats  # by move, but for the cards
    at_a_glance: Floats  # by kind: what it seems to bring, but for the cards
    leader: NDArray[np.bool_]  # by racer
    card_evs: Floats  # by [pile, racer]
    in_hand: Floats  # by racer: the chance that the mover still has that card
    to_run: Floats  # the share of the race


def list_options(
    tables: Structs, allowed: NDArray[np.bool_], odds: Structs, piles: Structs, after: OddsAfter
) -> Options:
    """`odds` and `piles` have a struct for each table."""
    rows, movers = np.arange(len(tables)), tables["turn"]
    places = tables["board"][:, None] >> 8 * np.arange(RACERS) & 255
    ranks = (places[:, None, :] > places[:, :, None]).sum(axis=2)
    podiums, faces = odds["podiums"].astype(float), _TOP_FACE[_by_racer(tables["free_tickets"])]
    first, second = total(podiums)[..., 0], total(podiums.transpose(0, 2, 1))[..., 0]
    landings = odds["landings"].astype(float)
    takings = landings[:, FIRST_SLOT:] - landings[rows, tables["booster"][rows, movers], None]

    evs = np.zeros((len(tables), MOVES))
    evs[:, THROW] = 1
    evs[:, TICKETS] = (faces + 1) * first + 2 * second - 1
    evs[:, BOOST:ALLY] = takings.repeat(2, axis=1)
    if tables["allies"].any():
        evs[:, ALLY:CARD] = _as_allies(tables, podiums)
    at_a_glance = best_by_kind(evs, allowed)
    at_a_glance[:, TICKETS] = (faces + 1) * _SEEMS_FIRST[ranks] + 2 * _SEEMS_SECOND[ranks] - 1
    _add_what_boosters_do(evs, tables, allowed, podiums, after)

    played = piles["right"][rows, movers]
    return Options(
        allowed,
        evs,
        at_a_glance,
        leader=ranks == 0,
        card_evs=odds["race"] * (piles["prize"][rows, movers] + 1) - 1,
        in_hand=1 - played[:, 0] - played[:, 1],
        to_run=(LAST_SLOT + 1 - (places.max(axis=1) >> 3)) / (LAST_SLOT - FIRST_SLOT),
    )


def best_by_kind(values: Floats, allowed: NDArray[np.bool_]) -> Floats:
    best: Floats = np.maximum.reduceat(np.where(allowed, values, -9), KIND_STARTS, axis=1)
    return best


def _by_racer(tickets: Integers) -> Integers:
    return tickets[..., None] >> DEPTH * np.arange(RACERS) & (1 << DEPTH) - 1


def _mean(payouts: Floats, podiums: Floats) -> Floats:
    """Both end in [first, second]."""
    return total(total(payouts * podiums)[..., 0])[..., 0]


def _as_allies(tables: Structs, podiums: Floats) -> Floats:
    """By [table, seat]: the mean of what that seat's best ticket pays."""
    held = _by_racer(tables["tickets"])
    one_coin = (held > 0) | (tables["pyramid_tickets"] > 0)[..., None]
    best = np.maximum(_TOP_FACE[held][..., None], one_coin[:, :, None, :])
    return _mean(best, podiums[:, None]).reshape(-1, SEATS)


def _add_what_boosters_do(
    evs: Floats,
    tables: Structs,
    allowed: NDArray[np.bool_],
    podiums: Floats,
    after: OddsAfter,
) -> None:
    """To the mover's tickets."""
    held = _by_racer(tables["tickets"][np.arange(len(tables)), tables["turn"]])
    tiles = np.where(allowed, evs, -9)[:, BOOST:ALLY]
    busiest = BOOST + np.argsort(-tiles, kind="stable")[:, : 2 * _BUSY_TILES]
    rows, which = np.nonzero(np.take_along_axis(allowed, busiest, 1) & held.any(1, keepdims=True))
    if len(rows):
        moves, held = busiest[rows, which], held[rows]
        stakes = (_SUM_OF_FACES[held] + _COUNT[held])[:, :, None] + 2 * _COUNT[held][:, None, :]
        evs[rows, moves] += _mean(stakes, after(rows, moves)["podiums"] - podiums[rows])
