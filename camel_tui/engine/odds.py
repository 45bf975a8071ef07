"""Positions in, odds out. Arrays follow the order of `edition.racers`, and are read only."""

import functools
import itertools
import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

import numpy as np

from camel_tui.engine.board import FIRST_SLOT, LAST_SLOT, SHIFT, pack, pack_endless
from camel_tui.engine.exact_race import solve_race
from camel_tui.engine.lanes import LANES
from camel_tui.engine.leg import Floats, Integers, list_endings, play_legs
from camel_tui.engine.sampled_race import run_races
from camel_tui.engine.table import Struct
from camel_tui.rules.position import Position

MARGIN = 0.001
"""The 95% half-interval to which race odds are sampled."""

_BATCHES_PER_CHUNK = 32  # a few milliseconds of work
_CHUNKS_PER_ROUND = 8  # fixed, so that the result does not depend on the number of cores
_CACHED_POSITIONS = 1024
_TRACK = slice(FIRST_SLOT, LAST_SLOT + 1)


class LegOdds(NamedTuple):
    places: Floats  # [racer, place]
    podiums: Floats  # [first, second]
    landings: Floats  # [tile - 1]: rolls expected to reach it, before any booster acts
    ends: float  # the chance that the race ends this leg


class RaceOdds(NamedTuple):
    chances: Floats  # [0 to win or 1 to lose, racer]
    margin: float  # the widest 95% half-interval, 0 when exact

    @property
    def progress(self) -> float:
        """The share of the work towards `MARGIN` that is done."""
        return 1.0 if self.margin <= MARGIN else (MARGIN / self.margin) ** 2


@functools.lru_cache(_CACHED_POSITIONS)
def leg_odds(position: Position) -> LegOdds:
    odds = _unpack_leg(play_legs(pack(position))[0])
    return odds._replace(ends=1.0) if position.finished else odds


def _unpack_leg(leg: Struct) -> LegOdds:
    return LegOdds(leg["places"], leg["podiums"], leg["landings"][_TRACK], float(leg["ends"]))


class BoosterOdds:
    """The leg as it would be with one more booster, on either side of each of some tiles."""

    def __init__(self, position: Position, tiles: tuple[int, ...]) -> None:
        self.boosters = [(tile, side) for tile in tiles for side in (1, -1)]
        slots = [(tile + SHIFT, side) for tile, side in self.boosters]
        self._legs = play_legs(pack(position), slots)[1:]
        # As in `LegOdds`, after an axis for the booster:
        self.podiums: Floats = self._legs["podiums"]
        self.landings: Floats = self._legs["landings"][:, _TRACK]

    def leg(self, tile: int, side: int) -> LegOdds:
        return _unpack_leg(self._legs[self.boosters.index((tile, side))])


booster_odds = functools.lru_cache(64)(BoosterOdds)


def open_leg_odds(tiles: Sequence[int], unrolled: Sequence[bool]) -> Floats:
    """The chances to win a first-edition leg with no boosters and no finish line, for racers
    listed from last (on tile 0) to first."""
    return _unpack_leg(play_legs(pack_endless(tiles, unrolled))[0]).places[:, 0]


@functools.lru_cache(_CACHED_POSITIONS)
def rough_race_odds(position: Position, races: int) -> RaceOdds:
    """From a fixed number of races. Their dice are the same for every position, so that the
    difference between two positions is more precise than the margin suggests."""
    batches = range(-(-races // LANES))
    return _exact_race_odds(position) or _estimate(run_races(pack(position), batches))


def refine_race_odds(position: Position, cores: int | None = None) -> Iterator[RaceOdds]:
    """Ever better odds, until they are within `MARGIN`. Stop asking, and the work stops."""
    if exact := _exact_race_odds(position):
        yield exact
        return
    run = functools.partial(run_races, pack(position))
    chunks = (range(i, i + _BATCHES_PER_CHUNK) for i in itertools.count(0, _BATCHES_PER_CHUNK))
    results = run(next(chunks))  # compile here, since an exit would wait for the pool's threads
    with ThreadPoolExecutor(cores or os.cpu_count()) as pool:
        while (odds := _estimate(results)).margin > MARGIN:
            yield odds
            results += sum(pool.map(run, itertools.islice(chunks, _CHUNKS_PER_ROUND)))
    yield odds


def race_odds(position: Position, cores: int | None = None) -> RaceOdds:
    """Exact, or within `MARGIN`. Boosters count until the leg ends, and no new ones are laid."""
    *_, odds = refine_race_odds(position, cores)
    return odds


def _exact_race_odds(position: Position) -> RaceOdds | None:
    if (leg := leg_odds(position)).ends == 1:
        return RaceOdds(leg.places[:, [0, -1]].T, 0.0)
    if not position.edition.crazies:
        return RaceOdds(solve_race(list_endings(pack(position))), 0.0)
    return None


def _estimate(results: Integers) -> RaceOdds:
    races = int(results[0].sum())
    # Agresti and Coull's interval, which stays above 0 even if every race went one way.
    shrunk = (results + 2) / (races + 4)
    variance = float((shrunk * (1 - shrunk)).max()) / races
    # A sample proves nothing, so what never came up in it counts as half a race.
    counts = np.maximum(results, 0.5)
    return RaceOdds(counts / counts.sum(axis=1, keepdims=True), 1.96 * variance**0.5)
