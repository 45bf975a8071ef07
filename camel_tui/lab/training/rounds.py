"""A training run. A round depends only on the weights before it and on the seed, so memory stays
flat, and a run that is stopped and resumed ends with the same weights as one that is not."""

import functools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from camel_tui.expert.model import Model
from camel_tui.expert.weights import Weights, load
from camel_tui.lab.training.fit import fit, untrained
from camel_tui.lab.training.selfplay import (
    BOARDS_A_GAME,
    RaceExamples,
    ValueExamples,
    play_games,
)
from camel_tui.parallel import process_pool

TABLE_SIZES = {2: 0.2, 3: 0.13, 4: 0.38, 5: 0.08, 6: 0.13, 7: 0.03, 8: 0.05}
GAMES_IN_STEP = 100
FIRST_RATE, LAST_RATE = 7e-4, 4e-5

# TD's λ. A high one quickly teaches what a move costs a leg or two later. A low one gives steadier
# targets.
FIRST_HINDSIGHT, LAST_HINDSIGHT = 0.93, 0.84


class Plan(NamedTuple):
    rounds: int
    games: int  # a round
    seed: int
    source: Path | None = None  # the weights to start from; None starts from random ones

    @property
    def command(self) -> str:
        flags = f"--rounds {self.rounds} --games {self.games} --seed {self.seed}"
        return f"camel-tui train FILE {flags}" + (
            f" --from {self.source.name}" if self.source else ""
        )

    def start(self) -> Weights:
        rng = np.random.default_rng(abs(self.seed))
        return Weights(load(self.source).model if self.source else untrained(rng), self.command, 0)


def train(plan: Plan, weights: Weights, cores: int | None) -> Iterator[Weights]:
    """Runs the remaining rounds, and yields the weights after each.

    With `plan.source`, the race network is kept as it is, since it does not depend on the players.
    """
    model, boards = weights.model, 0 if plan.source else BOARDS_A_GAME
    with process_pool(cores) as spread:
        for number in range(weights.games // plan.games, plan.rounds):
            rng = np.random.default_rng([abs(plan.seed), number])
            left = 1 - number / plan.rounds
            rate = LAST_RATE + (FIRST_RATE - LAST_RATE) * left
            hindsight = LAST_HINDSIGHT + (FIRST_HINDSIGHT - LAST_HINDSIGHT) * left
            play = functools.partial(_play, model, hindsight, boards)
            lessons = list(spread(play, _groups(plan.games, rng)))
            fitted = fit(model, lessons, rate, int(rng.integers(1 << 60)))
            model = fitted if boards else fitted._replace(race=model.race)
            yield Weights(model, plan.command, (number + 1) * plan.games)


def _groups(games: int, rng: np.random.Generator) -> list[tuple[int, int, int]]:
    """(seats, games, seed) for each group of games that is played in step, the slowest first."""
    sizes = Counter(rng.choice(list(TABLE_SIZES), games, p=list(TABLE_SIZES.values())).tolist())
    return [
        (seats, len(group), int(rng.integers(1 << 60)))
        for seats, count in sorted(sizes.items(), reverse=True)
        for group in np.array_split(range(count), -(-count // GAMES_IN_STEP))
    ]


def _play(
    model: Model, hindsight: float, boards: int, group: tuple[int, int, int]
) -> tuple[ValueExamples, RaceExamples]:
    return play_games(model, *group, hindsight, boards)
