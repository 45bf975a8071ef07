"""Games between simulated ordinary people, from which the crib and the ideas are measured."""

from functools import partial
from random import Random

from camel_tui.bots.arena import play_from
from camel_tui.bots.strategies import Bot
from camel_tui.expert.acting import play_as
from camel_tui.notation.words import numbered_names
from camel_tui.rivals.inference import ALIKE
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state
from camel_tui.rules.steps import Step
from camel_tui.rules.style import HABITS, Style

_SEATS = 3, 4, 4, 4, 5, 6, 6


def ordinary_game(
    seed: str, edition: Edition = Edition.SECOND, guest: Bot | None = None
) -> list[Step]:
    """Plays a game between people with random habits, which every seat is told. A `guest` bot takes
    the first seat."""
    chance = Random(f"people {seed}")
    seats = _SEATS[chance.randrange(len(_SEATS))]
    state = new_state(numbered_names(seats), throw_start(edition, chance))
    curves = {
        habit: (chance.gauss(0, alike**0.5), (1 - alike) ** 0.5)
        for habit, alike in zip(HABITS, ALIKE.tolist(), strict=True)
    }
    bots: list[Bot] = []
    for seat in range(seats):
        style = Style.of(0, **{habit: chance.gauss(*curve) for habit, curve in curves.items()})
        state = state.with_player(seat, style=style)
        bots.append(guest if guest and not seat else partial(play_as, style))
    return play_from(state._replace(turn=chance.randrange(seats)), bots, chance)
