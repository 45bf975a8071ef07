"""The game's rules and odds as fast numba kernels.

The names exported here give the odds of a `Position`, which is all that the front ends need.
`rivals` and `expert` also import the modules below, to play whole games in the kernels' own form.
"""

from camel_tui.engine.jit import is_compiled
from camel_tui.engine.leg import Floats
from camel_tui.engine.odds import (
    BoosterOdds,
    LegOdds,
    RaceOdds,
    booster_odds,
    leg_odds,
    open_leg_odds,
    race_odds,
    refine_race_odds,
    rough_race_odds,
)

__all__ = [
    "BoosterOdds",
    "Floats",
    "LegOdds",
    "RaceOdds",
    "booster_odds",
    "is_compiled",
    "leg_odds",
    "open_leg_odds",
    "race_odds",
    "refine_race_odds",
    "rough_race_odds",
]
