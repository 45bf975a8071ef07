"""What the model is told of a table. The divisors only bring each input to about the same size.

Weights that were trained without an input take no notice of it.
"""

from typing import NamedTuple

import numpy as np

from camel_tui.engine.jit import kernel
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.table import Struct, Structs
from camel_tui.expert.features.holdings import RISKS, measure_spread, value_cards, value_leg
from camel_tui.expert.features.inputs import OUTLINE, SEAT_INPUTS, TABLE_INPUTS
from camel_tui.expert.features.offers import OFFERS, describe_track, list_offers
from camel_tui.expert.features.rivals import compare_with_rivals, play_two_rounds
from camel_tui.expert.features.styles import describe_styles
from camel_tui.expert.network import Inputs, as_tensor


class Features(NamedTuple):
    inputs: Inputs
    worth: Floats  # [table, seat]: coins, and the mean of what the seat holds
    spread: Floats  # [table, seat, rival]: the variance of the difference in what they hold


def describe(tables: Structs, odds: Structs, piles: Structs, rows: Integers) -> Features:
    """The tables must have the same number of seats. `rows` says which `piles` each has."""
    shape = len(tables), int(tables["seats"][0])
    shared, own = np.zeros(len(tables), TABLE_INPUTS), np.zeros(shape, SEAT_INPUTS)
    features = Features(
        Inputs(as_tensor(shared), as_tensor(own)), np.empty(shape), np.zeros((*shape, shape[1]))
    )
    room = np.empty(1, OFFERS), np.empty(1, RISKS)  # a kernel cannot allocate
    _describe(tables, odds, piles, rows, *room, shared, own, features.inputs.own, *features[1:])
    return features


@kernel
def _describe(
    tables: Structs,
    all_odds: Structs,
    all_piles: Structs,
    rows: Integers,
    offers: Structs,
    risks: Structs,
    shared: Structs,
    own: Structs,
    own_numbers: np.ndarray,
    worth: Floats,
    spread: Floats,
) -> None:
    for i in range(len(tables)):
        table: Struct = tables[i]
        odds, piles, inputs = all_odds[i], all_piles[rows[i]], shared[i]
        list_offers(table, odds, offers[0])
        describe_track(table, odds, offers[0], inputs)
        for seat in range(table.seats):
            worth[i, seat] = value_leg(table, odds, seat, offers[0], risks[0], own[i, seat])
            worth[i, seat] += value_cards(odds, piles, seat, offers[0], risks[0], own[i, seat])
        measure_spread(table.seats, odds, risks[0], spread[i])
        for seat in range(table.seats):
            compare_with_rivals(table, seat, worth[i], spread[i], own[i])
        play_two_rounds(table, offers[0], inputs, own[i])
        describe_styles(table, odds, inputs, own[i])
        for k in range(OUTLINE):
            inputs.mover[k] = own_numbers[i, table.turn, k]
            inputs.next_mover[k] = own_numbers[i, (table.turn + 1) % table.seats, k]
            for seat in range(table.seats):
                inputs.average[k] += own_numbers[i, seat, k]
            inputs.average[k] /= table.seats
