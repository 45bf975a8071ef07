"""Odds from numba kernels. The rest of the app needs only the names exported here."""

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
