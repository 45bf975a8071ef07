"""The expert: plays each move, and each face of the dice, and asks the model who then wins."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.advice.features import extract
from camel_tui.advice.model import Forecast, Model, shipped_model
from camel_tui.advice.values import Valued
from camel_tui.engine import Floats
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Action, Boost, Move, Throw
from camel_tui.rules.play import play
from camel_tui.rules.state import State

RACES = 4096
"""Sampled for each position that the expert looks at."""

WIN_CHANCE_PER_COIN = 0.002
"""Keeps the play sensible when the game is as good as won or lost."""


class Branch(NamedTuple):
    """One thing that a move can lead to."""

    action: Action
    chance: float
    state: State


def branches(state: State, move: Move) -> list[Branch]:
    actions = possible_rolls(state.position) if isinstance(move, Throw) else [(move, 1.0)]
    return [Branch(action, chance, play(state, action)) for action, chance in actions]


def forecast(
    states: Sequence[State], expert: int | None, races: int = RACES, model: Model | None = None
) -> Forecast:
    result = (model or shipped_model()).forecast(extract(states, races, expert))
    for index, state in enumerate(states):
        if state.settled:
            result.wins[index] = final_shares(state)
    return result


def final_shares(state: State) -> Floats:
    shares = np.zeros(len(state.players))
    shares[state.leaders] = 1 / len(state.leaders)
    return shares


def win_chances(state: State) -> list[float]:
    """Each player's chance to win, with nothing assumed about who plays best."""
    chances: list[float] = forecast([state], None).wins[0].tolist()
    return chances


def look_ahead(
    state: State, moves: Sequence[Move], races: int = RACES, model: Model | None = None
) -> Forecast:
    """A row for each move: the mean of the forecasts after it."""
    trees = [branches(state, move) for move in moves]
    leaves = [branch for tree in trees for branch in tree]
    after = forecast([leaf.state for leaf in leaves], state.turn, races, model)
    chances = np.array([[leaf.chance] for leaf in leaves])
    starts = np.cumsum([0, *map(len, trees[:-1])])
    return Forecast(*(np.add.reduceat(values * chances, starts) for values in after))


def merits(state: State, moves: Sequence[Move], outlook: Forecast) -> Floats:
    """What the expert maximises."""
    lead = outlook.coins[:, state.turn] - outlook.coins.mean(axis=1)
    # Moving a booster is a way to pass. Once everyone has, somebody must get on with the game.
    stalled = state.lull >= len(state.players) and state.mover.booster is not None
    stalling = np.array([stalled and isinstance(move, Boost) for move in moves])
    scores: Floats = outlook.wins[:, state.turn] + WIN_CHANCE_PER_COIN * lead - stalling
    return scores


def rank_moves(state: State, valued: Sequence[Valued], races: int = RACES) -> list[Valued]:
    """The same moves, the expert's choice first, each with the mover's chance to win after it."""
    moves = [it.move for it in valued]
    outlook = look_ahead(state, moves, races)
    order = np.argsort(-merits(state, moves, outlook), kind="stable")
    return [valued[i]._replace(win_chance=float(outlook.wins[i, state.turn])) for i in order]
