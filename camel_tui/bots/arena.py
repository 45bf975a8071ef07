"""Tournaments between bots. One seed gives one result, on any number of cores."""

import functools
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from camel_tui.bots.loading import check_bot_name, load_bot
from camel_tui.bots.strategies import Bot, ask
from camel_tui.errors import CamelError
from camel_tui.notation.words import numbered_names
from camel_tui.parallel import process_pool
from camel_tui.rules.editions import PLAYER_COUNTS, Edition
from camel_tui.rules.entries import Turn
from camel_tui.rules.movement import throw_start
from camel_tui.rules.play import carry_out, play
from camel_tui.rules.position import Position
from camel_tui.rules.state import State, new_state
from camel_tui.rules.steps import Step

T = TypeVar("T")


class Tournament(NamedTuple):
    bots: tuple[str, ...]
    seed: int
    edition: Edition = Edition.SECOND


def play_game(tournament: Tournament, number: int) -> list[Step]:
    bots = [load_bot(name) for name in tournament.bots]
    state, dice = opening(tournament, number)
    return play_from(state, bots, dice)


def opening(tournament: Tournament, number: int) -> tuple[State, random.Random]:
    """The starting table and the dice of game `number`. The bots sit in the order given and know
    nothing of each other. Each game starts with the next seat."""
    seats, dice = len(tournament.bots), random.Random(f"dice {tournament.seed} {number}")
    random.seed(f"bots {tournament.seed} {number}")  # makes bots that use chance repeatable too
    state = new_state(numbered_names(seats), throw_start(tournament.edition, dice))
    return state._replace(turn=number % seats), dice


def play_from(state: State, bots: Sequence[Bot], dice: random.Random) -> list[Step]:
    steps = []
    while not state.over:
        action = carry_out(state, ask(bots[state.turn], state), dice)
        steps.append(Step(state, Turn(state.turn, action), state := play(state, action)))
    return steps


def play_games(
    tournament: Tournament,
    numbers: Iterable[int],
    digest: Callable[[list[Step]], T],
    cores: int | None = None,
) -> Iterator[T]:
    """Plays the games, and yields `digest` of each in order. `digest` runs in the worker."""
    if len(tournament.bots) not in PLAYER_COUNTS:
        raise CamelError(f"the arena takes 2 to 8 bots, not {len(tournament.bots)}")
    for name in tournament.bots:
        check_bot_name(name)
    try:
        with process_pool(cores) as spread:
            yield from spread(functools.partial(_play, tournament, digest), numbers)
    except ChildProcessError:
        raise CamelError(f"a game between {', '.join(tournament.bots)} crashed Python") from None


def final_coins(game: list[Step]) -> list[int]:
    return [player.coins for player in game[-1].after.players]


def positions(game: list[Step]) -> list[Position]:
    return list(dict.fromkeys(step.before.position for step in game))


def _play(tournament: Tournament, digest: Callable[[list[Step]], T], number: int) -> T:
    return digest(play_game(tournament, number))
