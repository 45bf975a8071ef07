"""The odds of the boards that the expert looks at: the leg's by sampling, the race's by a network.

Sampled races would be slow and jumpy. The network is handed the camels as the leg leaves them,
and only has to guess the legs after that.
"""

import numpy as np

from camel_tui.engine.board import FIRST_SLOT, GREY_DIE, LAST_SLOT, RACERS
from camel_tui.engine.jit import kernel
from camel_tui.engine.leg import Floats, Integers
from camel_tui.engine.memo import Memo, mixed
from camel_tui.engine.portable import near_exp, total
from camel_tui.engine.sampled_leg import survey
from camel_tui.engine.table import Struct, Structs
from camel_tui.expert.network import Inputs, Network, as_tensor, named_inputs

ODDS = np.dtype(
    [
        ("podiums", "f4", (RACERS, RACERS)),  # by [first, second]
        ("landings", "f4", LAST_SLOT + 1),  # by slot
        ("race", "f4", (2, RACERS)),  # by [winner or loser, racer]
        ("ends", "f4"),  # the chance that the race ends this leg
        ("to_go", "f4", RACERS),  # mean tiles to the finish after the leg, the least first
    ]
)

# Chances are those of the legs in which the race goes on. Distances are means after the leg.
TRACK_INPUTS = named_inputs(
    to_go=RACERS, firsts=RACERS, lasts=RACERS, crazies=2, ends=1, rolls=1, has_crazies=1, close=2
)
RACER_INPUTS = named_inputs(
    first=1, second=1, last=1, root_first=1, root_last=1, behind_front=1, ahead_of_back=1,
    lead=1, lag=1, above_mean=1, above=2, behind=2, crazies_ahead=2,
)  # fmt: skip

_REMEMBERED = 1 << 15  # boards
_ENOUGH_BATCHES = np.array([0, 2, 4, 16, 32, 32])  # by rolls left: more would change nothing


class BoardOdds:
    """Remembers recent boards, since most moves leave the board as it is."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._memo = Memo(_REMEMBERED, ODDS)

    def __call__(self, tables: Structs) -> Structs:
        """The `ODDS` of each table, whose race must still be on."""

        def work_out(rows: Integers) -> Structs:
            unseen = tables.take(rows)
            unseen["detail"] = np.minimum(unseen["detail"], _ENOUGH_BATCHES[unseen["rolls"]])
            return estimate(self._network, unseen)

        _board_keys(tables, keys := np.empty(len(tables), np.int64))
        return self._memo(keys, work_out)


@kernel
def _board_keys(tables: Structs, keys: Integers) -> None:
    for i in range(len(tables)):
        table: Struct = tables[i]
        detail = min(table.detail, _ENOUGH_BATCHES[table.rolls])
        key = mixed(mixed(1, table.board), table.plus | table.minus << 32)
        keys[i] = mixed(key, table.dice | detail << 32)


def estimate(network: Network, tables: Structs) -> Structs:
    sums, odds = survey(tables), np.empty(len(tables), ODDS)
    legs, settled = sums["legs"][:, None], settled_odds(sums)
    ends = sums["won"].sum(axis=1) / sums["legs"]
    later = shares_later(network(race_inputs(tables, sums))[:, :, :2].astype(float))
    odds["podiums"], odds["landings"] = sums["podiums"] / legs[:, None], sums["landings"] / legs
    odds["race"], odds["ends"] = settled + (1 - ends[:, None, None]) * later, ends
    odds["to_go"] = np.sort(LAST_SLOT + 1 - sums["slot"][:, :RACERS] / legs)
    return odds


def settled_odds(sums: Structs) -> Floats:
    """By [table, winner or loser, racer]: the chance to be that when the race ends this leg."""
    odds: Floats = np.stack([sums["won"], sums["lost"]], axis=1) / sums["legs"][:, None, None]
    return odds


def shares_later(outputs: Floats) -> Floats:
    """The network's outputs as chances, by [table, winner or loser, racer]."""
    weights = near_exp(outputs.transpose(0, 2, 1))
    return weights / total(weights)


def race_inputs(tables: Structs, sums: Structs) -> Inputs:
    track, racers = np.empty(len(sums), TRACK_INPUTS), np.empty((len(sums), RACERS), RACER_INPUTS)
    legs, ended = sums["legs"][:, None], sums["won"].sum(axis=1, keepdims=True)
    going_on, has_crazies = np.maximum(legs - ended, 1), (tables["all_dice"] >> GREY_DIE)[:, None]
    first = (sums["podiums"].sum(axis=2) - sums["won"]) / going_on
    last = (sums["last"] - sums["lost"]) / going_on
    slots = sums["slot"][:, :RACERS] / legs
    ranked, crazies = np.sort(slots), np.sort(sums["slot"][:, RACERS:]) / legs

    track["to_go"] = (LAST_SLOT - ranked) / 8 - 1
    track["firsts"], track["lasts"] = 2 * np.sort(first), 2 * np.sort(last)
    track["crazies"] = (crazies - FIRST_SLOT) / 8 * has_crazies
    track["close"] = np.clip((ranked[:, -1:] - LAST_SLOT + [6, 3]) / 3, 0, 2)
    track["ends"], track["rolls"] = (ended / legs)[:, 0], tables["rolls"] / 5
    track["has_crazies"] = has_crazies[:, 0]

    racers["first"], racers["root_first"] = 2 * first, 2 * np.sqrt(first)
    racers["last"], racers["root_last"] = 2 * last, 2 * np.sqrt(last)
    racers["second"] = 2 * sums["podiums"].sum(axis=1) / legs
    racers["behind_front"] = (ranked[:, -1:] - slots) / 3
    racers["ahead_of_back"] = (slots - ranked[:, :1]) / 3
    racers["lead"] = np.maximum(slots - ranked[:, -2:-1], 0) / 2
    racers["lag"] = np.maximum(ranked[:, 1:2] - slots, 0) / 2
    racers["above_mean"] = (slots - total(slots) / RACERS) / 2
    racers["above"], racers["behind"] = (sums[it] / legs[:, None] for it in ("above", "behind"))
    gaps = np.clip((crazies[:, None, :] - slots[:, :, None]) / 4, -1, 2)
    racers["crazies_ahead"] = np.where(has_crazies[:, :, None], gaps, -1)
    return Inputs(as_tensor(track), as_tensor(racers))
