"""How each seat plays, as far as the model cares.

Some players never get round to the overall bets, and against them a card can wait much longer.
The model is trained knowing who they are. At the table that is inferred here, once for a state,
so that no move can look good merely by making the rivals look weak.
"""

import numpy as np

from camel_tui.engine import Floats
from camel_tui.rules.state import View

# How likely it is that all, some or none of a table's players are shy of cards. The prior leans to
# all, since waiting too long against keen rivals costs less than hurrying against shy ones.
_SHY_SHARES = np.array([1.0, 0.3, 0.0])
_PRIOR = np.array([0.85, 0.05, 0.1])

# The chance that a player who does use cards has played none yet, by the leader's tiles to go.
# Measured on `steady`, and softened since an unclear race keeps all of them waiting at once.
_TILES_TO_GO, _STILL_WAITING = (2, 5, 8, 13), (0.2, 0.65, 0.9, 1.0)


def known_styles(shy: list[bool] | Floats, advised: int | None) -> Floats:
    """By [seat]: whether it follows the advice, and whether it is shy of cards."""
    return np.stack([np.arange(len(shy)) == advised, shy], axis=1).astype(float)


def inferred_styles(state: View, advised: int | None = None) -> Floats:
    seats = np.arange(len(state.players))
    judged = seats != advised
    idle = ~np.isin(seats, [card.seat for card in state.cards])
    waiting = np.interp(state.position.tiles_to_go, _TILES_TO_GO, _STILL_WAITING)
    if_idle = _SHY_SHARES + (1 - _SHY_SHARES) * waiting
    tables = _PRIOR * if_idle ** (idle & judged).sum() * (1 - _SHY_SHARES) ** (~idle & judged).sum()
    shy = tables @ (_SHY_SHARES / if_idle) / tables.sum()
    return known_styles(shy * (idle & judged), advised)
