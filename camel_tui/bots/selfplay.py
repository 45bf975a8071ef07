"""One training game, recorded for the value model.

Each move's *noise* is recorded with it: the luck of a roll (the forecast after it, less the mean
over all faces), and the cost of an exploring move. Luck has a mean of zero, so taking it out of
the targets biases nothing, and what is left is nearly all signal.
"""

import random
from typing import NamedTuple

import numpy as np

from camel_tui.analysis import expert
from camel_tui.analysis.features import Features, extract
from camel_tui.analysis.model import Model
from camel_tui.analysis.styles import known_styles
from camel_tui.bots.strategies import BOTS, ask
from camel_tui.engine import Floats
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.moves import Move, Roll
from camel_tui.rules.play import carry_out, legal_moves, play
from camel_tui.rules.state import State, View, new_state

EXPLORATION = 0.1
TABLE_SIZES = {2: 15, 3: 10, 4: 53, 5: 7, 6: 10, 7: 2, 8: 3}

# Who else sits at the table, and how often. The expert should be at home among all of them.
COMPANY = {
    ("expert", "expert", "steady"): 14,
    ("steady",): 38,
    ("classic",): 32,
    ("expert", "steady", "greedy", "classic"): 16,
}


class Trace(NamedTuple):
    """A game as one viewer saw it."""

    features: Features  # of every state, from the start to the finish
    noise: Floats  # [move, coins or wins, seat]
    result: Floats  # [coins or wins, seat]


def play_game(model: Model, seed: int, stand_in: str | None = None) -> list[Trace]:
    """`stand_in` is a bot that plays for the expert while the model knows nothing."""
    rng = random.Random(seed)
    random.seed(seed + 1)  # for the bot of that name
    state, bots = _seat_players(rng)
    states, noise = [state], []
    while not state.over:
        view, bot = state.seen_by(state.turn), bots[state.turn]
        if bot == "expert" and not stand_in:
            move, slip = _explore(view, model, rng)
        else:
            move = ask(BOTS[stand_in if stand_in and bot == "expert" else bot], state)
            slip = np.zeros((2, len(bots)))
        action = carry_out(state, move, rng)
        if isinstance(action, Roll):
            slip = slip + np.array(expert.luck(view, action, model))
        noise.append(slip)
        states.append(state := play(state, action))

    # The game as an expert saw it, and as an onlooker who knows one hand, or all of them.
    advised = rng.choice([seat for seat, bot in enumerate(bots) if bot == "expert"])
    watched = rng.randrange(len(bots) + 1)
    shy = [bot == "classic" for bot in bots]
    watching = [
        state.seen_by(watched) if watched < len(bots) else View._make(state) for state in states
    ]
    views = [
        extract([state.seen_by(advised) for state in states], known_styles(shy, advised)),
        extract(watching, known_styles(shy, None)),
    ]
    result = np.array([[player.coins for player in state.players], expert.final_shares(state)])
    compact = (Features._make(column.astype(np.float32) for column in view) for view in views)
    return [Trace(features, np.array(noise), result) for features in compact]


def _seat_players(rng: random.Random) -> tuple[State, list[str]]:
    (seats,) = rng.choices(list(TABLE_SIZES), list(TABLE_SIZES.values()))
    (company,) = rng.choices(list(COMPANY), list(COMPANY.values()))
    bots = ["expert", *rng.choices(company, k=seats - 1)]
    rng.shuffle(bots)
    edition = Edition.FIRST if rng.random() < 0.15 else Edition.SECOND
    state = new_state([str(seat) for seat in range(seats)], throw_start(edition, rng))
    if edition.has_allies and rng.random() < 0.06:
        state = state._replace(allies=not state.allies)
    return state, bots


def _explore(view: View, model: Model, rng: random.Random) -> tuple[Move, Floats]:
    """The expert's move, or now and then another, with what that changes in the forecast."""
    moves = expert.shortlist(view)
    best_of, exploring = len(moves), rng.random() < EXPLORATION
    if exploring:
        moves.append(rng.choice(moves if rng.random() < 0.7 else legal_moves(view)))
    outlook = expert.look_ahead(view, moves, model)
    best = int(expert.merits(view, moves, outlook)[:best_of].argmax())
    chosen, rows = -1 if exploring else best, np.array(outlook)
    return moves[chosen], rows[:, chosen] - rows[:, best]
