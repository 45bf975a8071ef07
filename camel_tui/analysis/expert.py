"""The expert: plays each move, and each face of the dice, and asks the model who then wins."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from camel_tui.analysis.features import Features, extract
from camel_tui.analysis.model import Forecast, Model, shipped_model
from camel_tui.analysis.showdown import showdown
from camel_tui.analysis.styles import inferred_styles
from camel_tui.analysis.values import Appraiser, Valued
from camel_tui.engine import Floats, leg_odds, quick_race_odds, rough_race_odds
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.moves import Action, Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import legal_moves, play
from camel_tui.rules.state import Table, View

RACES = 4096
"""Sampled for the position on the table, to tell which cards are worth a look."""

SHORTLIST = {Throw: 1, Bet: 3, Boost: 5, Ally: 2, PlayCard: 2}
"""How many moves of each kind are candidates for the best."""

WIN_CHANCE_PER_COIN = 0.004
"""Keeps the play sensible when the game is as good as won or lost."""

TRUST_IN_RISK = 0.3
"""How much of the risk that a move adds or sheds is counted, until the race may end this leg. The
model knows coins better than risk: trusted in full, it gives away coins on early gambles."""


class Branch(NamedTuple):
    """One thing that a move can lead to."""

    action: Action
    chance: float
    state: View


def branches(state: View, move: Move) -> list[Branch]:
    actions = possible_rolls(state.position) if isinstance(move, Throw) else [(move, 1.0)]
    return [Branch(action, chance, play(state, action)) for action, chance in actions]


def forecast(states: Sequence[View], styles: Floats, model: Model | None = None) -> Forecast:
    return _forecast(states, extract(states, styles), model)


def _forecast(states: Sequence[View], features: Features, model: Model | None) -> Forecast:
    result = (model or shipped_model()).forecast(features)
    for index, state in enumerate(states):
        if state.settled:
            result.wins[index] = final_shares(state)
    return result


def final_shares(state: Table) -> Floats:
    shares = np.zeros(len(state.players))
    shares[state.leaders] = 1 / len(state.leaders)
    return shares


def win_chances(state: View) -> list[float]:
    """Each player's chance to win, with nothing assumed about who plays best."""
    wins = showdown(state) if state.over else forecast([state], inferred_styles(state)).wins[0]
    chances: list[float] = wins.tolist()
    return chances


def look_ahead(state: View, moves: Sequence[Move], model: Model | None = None) -> Forecast:
    """A row for each move: the mean of the forecasts after it."""
    model, trees = model or shipped_model(), [branches(state, move) for move in moves]
    leaves = [branch for tree in trees for branch in tree]
    states = [*(leaf.state for leaf in leaves), state]
    features = extract(states, inferred_styles(state, state.turn))
    chances = np.array([[leaf.chance] for leaf in leaves])
    starts = np.cumsum([0, *map(len, trees[:-1])])
    after = _forecast(states, features, model)
    coins, wins = (np.add.reduceat(values[:-1] * chances, starts) for values in after)

    # A second opinion: the same coins, with the risk as it is now.
    by_coins = model.wins(coins, Features(*(column[[-1] * len(moves)] for column in features)))
    trust = TRUST_IN_RISK + (1 - TRUST_IN_RISK) * leg_odds(state.position).ends
    return Forecast(coins, trust * wins + (1 - trust) * by_coins)


def prepare(state: View, moves: Sequence[Move]) -> Iterator[float]:
    """The slow part of `look_ahead`, in small pieces that the engine remembers. Yields progress."""
    leaves = [leaf for m in moves if isinstance(m, Throw | Boost) for leaf in branches(state, m)]
    for done, leaf in enumerate(leaves):
        yield done / len(leaves)
        quick_race_odds(leaf.state.position)


def luck(state: View, roll: Roll, model: Model | None = None) -> Forecast:
    """One row: the forecast after a roll, less the mean over all the rolls that could have come."""
    faces = branches(state, Throw())
    surprise = np.array([(face.action == roll) - face.chance for face in faces])
    after = forecast([face.state for face in faces], inferred_styles(state), model)
    return Forecast(surprise @ after.coins, surprise @ after.wins)


def merits(state: View, moves: Sequence[Move], outlook: Forecast) -> Floats:
    """What the expert maximises."""
    lead = outlook.coins[:, state.turn] - outlook.coins.mean(axis=1)
    # Moving a booster is a way to pass. Once everyone has, somebody must get on with the game.
    stalled = state.lull >= len(state.players) and state.mover.booster is not None
    stalling = np.array([stalled and isinstance(move, Boost) for move in moves])
    scores: Floats = outlook.wins[:, state.turn] + WIN_CHANCE_PER_COIN * lead - stalling
    return scores


def shortlist(state: View) -> list[Move]:
    """The most promising moves of each kind. A booster's promise includes its harm to rivals."""
    appraiser, rivals = (
        Appraiser(state, rough_race_odds(state.position, RACES)),
        len(state.players) - 1,
    )

    def promise(move: Move) -> float:
        if not isinstance(move, Boost):
            return appraiser.ev(move)
        effects = appraiser.effects(move)
        return effects[state.turn] - (sum(effects) - effects[state.turn]) / rivals

    moves, seen = [], Counter[type]()
    for move in sorted(legal_moves(state), key=promise, reverse=True):
        seen[type(move)] += 1
        if seen[type(move)] <= SHORTLIST[type(move)]:
            moves.append(move)
    return moves


def best_move(state: View) -> Move:
    moves = shortlist(state)
    return moves[int(merits(state, moves, look_ahead(state, moves)).argmax())]


def rank_moves(state: View, valued: Sequence[Valued], thorough: bool = True) -> list[Valued]:
    """The same moves with the mover's chance to win after each, and `best_move` first.

    Unless `thorough`, those that are not on the shortlist just follow, as they were.
    """
    moves, by_move = shortlist(state), {it.move: it for it in valued}
    candidates = len(moves)
    moves += [move for move in by_move if move not in moves and thorough]
    outlook = look_ahead(state, moves)
    scores, chances = merits(state, moves, outlook), outlook.wins[:, state.turn].tolist()
    best = scores[:candidates].argmax()
    order = sorted(range(len(moves)), key=lambda i: (i != best, -round(chances[i], 3), -scores[i]))
    ranked = [by_move.pop(moves[i])._replace(win_chance=chances[i]) for i in order]
    return [*ranked, *by_move.values()]
