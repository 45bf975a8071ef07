"""Shuffled games, as a check on the exact odds."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from camel_tui.karuba.game import EFFECTS, PIRATE_STEPS, TREASURES_TO_WIN, Game

BATCH = 20_000


def simulate(game: Game, games: int, seed: int) -> Iterator[Counter[str]]:
    """How the games of each batch ended."""
    rng = np.random.default_rng(abs(seed))
    effects = np.array([EFFECTS[tile] for tile in game.left], np.int16)
    deck = np.repeat(np.arange(len(effects)), list(game.left.values()))
    for done in range(0, games, BATCH):
        size = min(BATCH, games - done)
        if game.ending:
            yield Counter({game.ending: size})
            continue
        draws = effects[rng.permuted(np.tile(deck, (size, 1)), axis=1)]
        treasures, roads, pirates = (draws.cumsum(axis=1, dtype=np.int16) + game.progress).T
        ends = {"win": treasures >= TREASURES_TO_WIN, "blocked": roads <= 0}
        ends["pirates"] = pirates >= PIRATE_STEPS
        # The first ending counts. A third treasure wins even if it closes the last road.
        times = [np.where(met.any(axis=0), met.argmax(axis=0), np.inf) for met in ends.values()]
        first = np.argmin([*times, np.full(size, len(deck))], axis=0)
        yield Counter(dict(zip([*ends, "undecided"], np.bincount(first).tolist(), strict=False)))
