"""One training game, turned into examples for the value model.

Targets are TD(λ) returns with the luck taken out: for each roll, the difference between the
forecast after it and the mean forecast over all faces is known, has a mean of zero, and is
subtracted. So is the cost of each exploring move. What is left is nearly all signal.
"""

import random
from typing import NamedTuple

import numpy as np

from camel_tui.advice import expert
from camel_tui.advice.features import Features, extract
from camel_tui.advice.model import Forecast, Model
from camel_tui.advice.values import value_moves
from camel_tui.bots.strategies import BOTS, ask
from camel_tui.engine import Floats, leg_odds, rough_race_odds
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Roll, Throw
from camel_tui.rules.play import carry_out, legal_moves, play
from camel_tui.rules.state import State, new_state

RACES = 1024
LAMBDA = 0.85
EXPLORATION = 0.07
TABLE_SIZES = {2: 14, 3: 10, 4: 50, 5: 8, 6: 11, 7: 3, 8: 4}
SHORTLIST = {Throw: 1, Bet: 3, Boost: 6, Ally: 2, PlayCard: 2}

# Who else sits at the table, and how often. The expert should be at home among all of them.
COMPANY = {
    ("expert",): 36,
    ("steady",): 22,
    ("classic",): 12,
    ("expert", "steady", "greedy", "classic"): 24,
    ("steady", "greedy", "classic", "leader", "thumb", "roller", "random"): 6,
}


class Examples(NamedTuple):
    features: Features
    coins: Floats
    wins: Floats


def play_game(model: Model, seed: int) -> Examples:
    rng = random.Random(seed)
    random.seed(seed + 1)  # for the bot of that name
    state, bots = _seat_players(rng)
    states, luck = [state], []
    while not state.over:
        view = state.seen_by(state.turn)
        if bots[state.turn] == "expert":
            move, slip = _explore(view, model, rng)
        else:
            move, slip = ask(BOTS[bots[state.turn]], state), np.zeros((2, len(bots)))
        action = carry_out(state, move, rng)
        luck.append(slip + (_luck(view, action, model) if isinstance(action, Roll) else 0))
        states.append(state := play(state, action))

    # The game as an expert saw it, and as an onlooker who knows one hand, or all of them.
    advised = rng.choice([seat for seat, bot in enumerate(bots) if bot == "expert"])
    watched = rng.randrange(len(bots) + 1)
    views = [
        ([state.seen_by(advised) for state in states], advised),
        ([state.seen_by(watched) if watched < len(bots) else state for state in states], None),
    ]
    return joined([_examples(seen, seat, luck, state, model) for seen, seat in views])


def joined(batches: list[Examples]) -> Examples:
    """Batches of the same table size, as one."""
    features, coins, wins = zip(*batches, strict=True)
    columns = (np.concatenate(column, dtype=np.float32) for column in zip(*features, strict=True))
    return Examples(Features(*columns), np.concatenate(coins), np.concatenate(wins))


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


def _explore(view: State, model: Model, rng: random.Random) -> tuple[Move, Floats]:
    """The expert's move, or now and then another, with what that changes in the forecast."""
    moves = _shortlist(view, rng)
    outlook = expert.look_ahead(view, moves, RACES, model)
    best = chosen = int(expert.merits(view, moves, outlook).argmax())
    if rng.random() < EXPLORATION:
        chosen = rng.randrange(len(moves))
    rows = np.array(outlook)
    return moves[chosen], rows[:, chosen] - rows[:, best]


def _shortlist(view: State, rng: random.Random) -> list[Move]:
    """The likely moves of each kind, and one stray, which makes training three times as fast."""
    legal, landings = legal_moves(view), leg_odds(view.position).landings
    boosts = [move for move in legal if isinstance(move, Boost)]
    moves: list[Move] = [*sorted(boosts, key=lambda boost: -landings[boost.tile - 1])]
    others = [move for move in legal if not isinstance(move, Boost)]
    moves += [it.move for it in value_moves(view, others, rough_race_odds(view.position, RACES))]
    kinds = (([m for m in moves if isinstance(m, kind)], most) for kind, most in SHORTLIST.items())
    return [*(move for kind, most in kinds for move in kind[:most]), rng.choice(legal)]


def _luck(view: State, roll: Roll, model: Model) -> Floats:
    faces = expert.branches(view, Throw())
    rows = np.array(expert.forecast([face.state for face in faces], None, RACES, model))
    surprise = np.array([(face.action == roll) - face.chance for face in faces])
    luck: Floats = surprise @ rows
    return luck


def _examples(
    seen: list[State], seat: int | None, luck: list[Floats], end: State, model: Model
) -> Examples:
    features = extract(seen, RACES, seat)
    forecasts = np.array(model.forecast(features))  # [coins or wins, state, seat]
    targets = np.empty_like(forecasts)
    targets[:, -1] = Forecast(np.array([p.coins for p in end.players]), expert.final_shares(end))
    for turn in reversed(range(len(luck))):
        ahead = LAMBDA * targets[:, turn + 1] + (1 - LAMBDA) * forecasts[:, turn + 1]
        targets[:, turn] = ahead - luck[turn]
    return Examples(features, *targets)
