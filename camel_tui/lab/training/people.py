"""The simulated players that the expert is trained among, and what it knows of them at first."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from camel_tui.engine.leg import Floats
from camel_tui.rivals.habits import Styles
from camel_tui.rivals.inference import ALIKE
from camel_tui.rules.style import EXPERT, HABITS, NAMED, UNIT

# Shares of the tables. The rest are ordinary people.
EXPERT_TABLES, CAREFUL_TABLES = 0.33, 0.27
ADVISED_TABLES = 0.88  # the share with an advised player; elsewhere the app only looks on
REGULARS_TABLES = 0.22  # the share with remembered players; elsewhere all are strangers or bots
BOTS_TABLES, EXPERT_BOTS_TABLES = 0.07, 0.3  # the second is a share of the experts' tables

# The highest power of `ALIKE`: at 0 a table's players are identical, and at 1 as alike as the model
# expects.
MOST_UNLIKE = 2
# Shifts from a stranger's style, which has to cover anybody. Most tables are slower with cards than
# its mean, though they differ widely, and most people think less far ahead.
RELUCTANCE, RELUCTANCE_SPREAD, SHORT_SIGHT = 0.7, 0.9, 0.7
DAWDLERS, MOST_DAWDLING = 0.5, 0.07
WARY_TABLES = 0.55
STRAY_EXPERTS, STRAY_STRANGERS = 0.02, 0.15  # shares of the seats

# Careful players, who work out the odds, have weak likings. They differ over cards as much as
# anyone.
_CAREFUL = np.array(NAMED["sharp"].means) / UNIT
_CAREFUL_SPREAD = np.array([0.9 if habit in ("cards", "patience") else 0.55 for habit in HABITS])


class People(NamedTuple):
    """Each array is by [game, seat]."""

    habits: Floats  # the true ones
    priors: Styles
    advised: NDArray[np.bool_]
    wary: NDArray[np.bool_]  # an expert who assumes that all are experts, and reads nobody
    dawdling: Floats  # the chance to win given up to keep a card early on; if negative, to play it


def invite(games: int, seats: int, rng: np.random.Generator) -> People:
    def tables(share: float) -> NDArray[np.bool_]:
        return rng.random((games, 1)) < share

    def players(share: float) -> NDArray[np.bool_]:
        return rng.random((games, seats)) < share

    shape = games, seats, len(HABITS)
    alike = ALIKE ** rng.uniform(0, MOST_UNLIKE, (games, 1, 1))
    habits = np.sqrt(alike) * rng.normal(size=(games, 1, len(HABITS)))
    habits = habits + np.sqrt(1 - alike) * rng.normal(size=shape)
    careful = tables(CAREFUL_TABLES / (1 - EXPERT_TABLES)) & ~players(STRAY_STRANGERS)
    habits[careful] = _CAREFUL + _CAREFUL_SPREAD * habits[careful]
    reluctance = rng.normal(RELUCTANCE, RELUCTANCE_SPREAD, (games, 1))
    habits[..., HABITS.index("cards")] -= reluctance
    habits[..., HABITS.index("patience")] += reluctance
    habits[..., HABITS.index("foresight")] -= SHORT_SIGHT
    of_experts = tables(EXPERT_TABLES)
    expert = of_experts | players(STRAY_EXPERTS)
    habits[expert] = np.array(NAMED["expert"].means) / UNIT + 0.3 * habits[expert]

    # Each prior is drawn so that its error matches its stated uncertainty.
    doubts = np.clip(rng.uniform(0.3, 0.9, (games, seats, 1)) + rng.normal(0, 0.12, shape), 0.2, 1)
    doubts[~tables(REGULARS_TABLES) | players(STRAY_STRANGERS)] = 1
    known = tables(BOTS_TABLES) & ~players(STRAY_STRANGERS)
    known |= of_experts & tables(EXPERT_BOTS_TABLES)
    doubts[known] = 0
    means = (1 - doubts**2) * habits + doubts * np.sqrt(1 - doubts**2) * rng.normal(size=shape)
    priors = (np.stack([means, doubts], axis=2) * UNIT).round().astype(np.int64)

    advised = tables(ADVISED_TABLES) & (rng.integers(seats, size=(games, 1)) == np.arange(seats))
    priors[advised | known & expert] = EXPERT
    habits[advised | expert] = np.array(EXPERT.means) / UNIT
    # Only by playing cards too late and too soon does the expert find out what waiting is worth.
    dawdling = advised * tables(DAWDLERS) * rng.uniform(-MOST_DAWDLING, MOST_DAWDLING, (games, 1))
    return People(
        habits, priors, advised, expert & ~advised & ~known & tables(WARY_TABLES), dawdling
    )
