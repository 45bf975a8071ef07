"""The chance of each move, for a player with given habits.

On some turns the player finds the expert's move. On the others, each kind of move has an appeal:
what it seems to bring, plus their liking for it. They mostly take what appeals most. Now and then
they act on a whim, which follows their likings and hardly looks at the odds.
"""

import numpy as np

from camel_tui.engine.board import RACERS
from camel_tui.engine.jit import helper, kernel
from camel_tui.engine.leg import Floats
from camel_tui.engine.portable import near_exp
from camel_tui.engine.table import Struct, Structs
from camel_tui.rivals.options import (
    ALLIES,
    BOOSTERS,
    CARDS,
    KIND_OF,
    KIND_STARTS,
    KINDS,
    NOT_ALLOWED,
    ROLLS,
    TICKETS,
)

_WHIM_CARE, _WHIM_LIKING = 0.5, 1.2  # a whim's `care`, for coins and for likings
_WHIM_BASE = np.array([0.6, *[0] * RACERS, -0.6, -0.6, 0.3, 0.3])  # added to each kind's appeal
_NO_APPEAL = -1000.0


def kind_chances(options: Structs, players: Structs) -> Floats:
    """By [table, kind, guess], for a turn without foresight. `players` are `PLAYER`s by
    [table, guess], or one row of guesses for all the tables."""
    guesses = players.shape[1]
    chances = np.empty((len(options), KINDS, guesses))
    room = np.empty((2, KINDS, guesses)), np.empty((2, guesses))
    _kind_chances(options, players, *room, chances)
    return chances


def move_chances(options: Structs, players: Structs, experts: Floats | float) -> Floats:
    """By [table, move], with the cards face down. `experts` are the same for the expert."""
    foresight = players["foresight"]
    by_kind = (kind_chances(options, players) * (1 - foresight[:, None])).mean(axis=2)
    # A player who has settled on a booster or an ally looks harder at which one to take.
    behind = options["evs"] - options["best"][:, KIND_OF]
    care = 2 + 2 * players["care"].mean(axis=1, keepdims=True)
    weights = near_exp(care * np.minimum(behind, 0)) * options["allowed"]
    per_weight = by_kind / np.maximum(np.add.reduceat(weights, KIND_STARTS, axis=1), 1)
    chances = weights * per_weight[:, KIND_OF] + foresight.mean(axis=1, keepdims=True) * experts
    shares: Floats = chances / chances.sum(axis=1, keepdims=True)
    return shares


@kernel
def _kind_chances(
    all_options: Structs, players: Structs, appeals: Floats, scratch: Floats, chances: Floats
) -> None:
    careful, careless, (moods, kinds, guesses) = appeals[0], appeals[1], appeals.shape
    for i in range(len(all_options)):
        options: Struct = all_options[i]
        row = i % len(players)
        for kind in range(kinds):
            for guess in range(guesses):
                player: Struct = players[row, guess]
                seems, liking = _seems(options, player, kind), _liking(options, player, kind)
                careful[kind, guess] = player.care * (seems + liking)
                careless[kind, guess] = (
                    _WHIM_CARE * seems + _WHIM_LIKING * liking + _WHIM_BASE[kind]
                )
        for mood in range(moods):
            _appeals_to_chances(options, appeals[mood], scratch)
        for kind in range(kinds):
            for guess in range(guesses):
                player = players[row, guess]
                change = careless[kind, guess] - careful[kind, guess]
                chances[i, kind, guess] = careful[kind, guess] + player.whim * change


@helper
def _seems(options: Struct, player: Struct, kind: int) -> float:
    """What the best move of a kind seems to bring, in this player's eyes."""
    if kind < CARDS:
        glance = options.at_a_glance[kind]
        return float(glance + player.insight * (options.best[kind] - glance))
    best = NOT_ALLOWED
    for racer in range(RACERS):
        held = options.in_hand[racer] > player.hand
        best = max(best, options.card_evs[kind - CARDS, racer] if held else NOT_ALLOWED)
    return best


@helper
def _liking(options: Struct, player: Struct, kind: int) -> float:
    liking = 0.0
    if kind == ROLLS:
        liking = player.rolling
    elif kind == TICKETS + options.leader:
        liking = player.leader
    elif kind == BOOSTERS:
        liking = player.boosters
    elif kind == ALLIES:
        liking = player.allies
    elif kind >= CARDS:
        liking = player.late_cards + options.to_run * (player.early_cards - player.late_cards)
    return liking


@helper
def _appeals_to_chances(options: Struct, appeals: Floats, scratch: Floats) -> None:
    """A softmax over the open kinds, in place. `appeals` are by [kind, guess]."""
    highest, total, (kinds, guesses) = scratch[0], scratch[1], appeals.shape
    for guess in range(guesses):
        highest[guess], total[guess] = _NO_APPEAL, 0
    for kind in range(kinds):
        for guess in range(guesses if options.open[kind] else 0):
            highest[guess] = max(highest[guess], appeals[kind, guess])
    for kind in range(kinds):
        is_open = options.open[kind]
        for guess in range(guesses):
            weight = near_exp(appeals[kind, guess] - highest[guess]) if is_open else 0.0
            appeals[kind, guess] = weight
            total[guess] += weight
    for kind in range(kinds):
        for guess in range(guesses):
            appeals[kind, guess] /= total[guess]
