"""The odds of the boards that the expert looks at: the leg's by sampling, the race's by a network.

Sampled races would be slow and jumpy. The network is handed the camels as the leg leaves them,
and only has to guess the legs after that.
"""

import numpy as np

from camel_tui.engine.board import BLACK, FIRST_SLOT, GREY_DIE, LAST_SLOT, RACERS, WHITE
from camel_tui.engine.jit import helper, kernel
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

_SLOT, _FIRST, _LAST = range(3)
_MEANS = np.dtype(
    [
        ("racers", "f8", (3, RACERS)),  # each racer's slot, and its chances to be first and last
        ("sorted", "f8", (3, RACERS)),  # the same three rows, each in rising order
        ("second", "f8", RACERS),
        ("crazies", "f8", 2),  # their slots, in rising order
        ("ends", "f8"),
    ]
)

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


def race_inputs(tables: Structs, surveys: Structs) -> Inputs:
    """What the race network is told of each table, given its `SURVEY`."""
    track = np.empty(len(tables), TRACK_INPUTS)
    racers = np.empty((len(tables), RACERS), RACER_INPUTS)
    _race_inputs(tables, surveys, np.empty(1, _MEANS), track, racers)
    return Inputs(as_tensor(track), as_tensor(racers))


@kernel
def _race_inputs(
    tables: Structs, surveys: Structs, scratch: Structs, tracks: Structs, racers: Structs
) -> None:
    means: Struct = scratch[0]
    for i in range(len(tables)):
        table: Struct = tables[i]
        track: Struct = tracks[i]
        _take_means(surveys[i], means)
        has_crazies = table.all_dice >> GREY_DIE
        track.ends, track.rolls, track.has_crazies = means.ends, table.rolls / 5, has_crazies
        for k in range(RACERS):
            track.to_go[k] = (LAST_SLOT - means.sorted[_SLOT, k]) / 8 - 1
            track.firsts[k], track.lasts[k] = (
                2 * means.sorted[_FIRST, k],
                2 * means.sorted[_LAST, k],
            )
        for k in range(2):
            track.crazies[k] = (means.crazies[k] - FIRST_SLOT) / 8 * has_crazies
            past_the_mark = means.sorted[_SLOT, RACERS - 1] - LAST_SLOT + (6 - 3 * k)
            track.close[k] = min(max(past_the_mark / 3, 0.0), 2.0)
        for racer in range(RACERS):
            _describe_racer(surveys[i], means, racer, has_crazies, racers[i, racer])


@helper
def _take_means(sums: Struct, means: Struct) -> None:
    ended = 0
    for racer in range(RACERS):
        ended += sums.won[racer]
    means.ends, going_on = ended / sums.legs, max(sums.legs - ended, 1)
    for racer in range(RACERS):
        firsts = seconds = 0
        for other in range(RACERS):
            firsts += sums.podiums[racer, other]
            seconds += sums.podiums[other, racer]
        means.racers[_SLOT, racer] = sums.slot[racer] / sums.legs
        means.racers[_FIRST, racer] = (firsts - sums.won[racer]) / going_on
        means.racers[_LAST, racer] = (sums.last[racer] - sums.lost[racer]) / going_on
        means.second[racer] = seconds / sums.legs
        for row in range(3):  # an insertion sort
            place, value = racer, means.racers[row, racer]
            while place and means.sorted[row, place - 1] > value:
                means.sorted[row, place] = means.sorted[row, place - 1]
                place -= 1
            means.sorted[row, place] = value
    black, white = sums.slot[BLACK] / sums.legs, sums.slot[WHITE] / sums.legs
    means.crazies[0], means.crazies[1] = min(black, white), max(black, white)


@helper
def _describe_racer(
    sums: Struct, means: Struct, racer: int, has_crazies: int, inputs: Struct
) -> None:
    first, last = means.racers[_FIRST, racer], means.racers[_LAST, racer]
    inputs.first, inputs.root_first = 2 * first, 2 * np.sqrt(first)
    inputs.last, inputs.root_last = 2 * last, 2 * np.sqrt(last)
    inputs.second = 2 * means.second[racer]
    slot, all_slots = means.racers[_SLOT, racer], 0.0
    for other in range(RACERS):
        all_slots += means.racers[_SLOT, other]
    inputs.above_mean = (slot - all_slots / RACERS) / 2
    inputs.behind_front = (means.sorted[_SLOT, RACERS - 1] - slot) / 3
    inputs.ahead_of_back = (slot - means.sorted[_SLOT, 0]) / 3
    inputs.lead = max(slot - means.sorted[_SLOT, RACERS - 2], 0.0) / 2
    inputs.lag = max(means.sorted[_SLOT, 1] - slot, 0.0) / 2
    for k in range(2):
        inputs.above[k] = sums.above[racer, k] / sums.legs
        inputs.behind[k] = sums.behind[racer, k] / sums.legs
        gap = min(max((means.crazies[k] - slot) / 4, -1.0), 2.0)
        inputs.crazies_ahead[k] = gap if has_crazies else -1.0
