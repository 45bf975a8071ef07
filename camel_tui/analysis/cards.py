"""What the cards on the piles should pay, and what one more would, judged from one view."""

import functools
from typing import NamedTuple

import numpy as np

from camel_tui.engine import Floats
from camel_tui.engine.piles import EVERY_SEAT, read_piles
from camel_tui.expert.observing import table_of
from camel_tui.rules.state import View


class CardValues(NamedTuple):
    """`pays` and `prize` are by [seat, pile, racer], given that this racer wins or loses."""

    colours: Floats  # by [card, racer]: the chances of each card's colour
    pays: Floats  # the mean of what the seat's cards on the pile bring
    prize: Floats  # the mean payout for the right card, if the seat played it now


@functools.lru_cache(16)
def card_values(view: View) -> CardValues:
    (piles,), _ = read_piles(table_of(view), np.array([EVERY_SEAT]))
    seats = len(view.players)
    return CardValues(
        piles["colours"][: len(view.cards)], piles["pays"][:seats], piles["prize"][:seats]
    )
