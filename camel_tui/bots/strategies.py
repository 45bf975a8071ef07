"""The built-in bots. Each is a function from what its seat may see to a move."""

import random
from collections.abc import Callable
from functools import partial

from camel_tui.analysis.adviser import RACES_AT_FIRST
from camel_tui.analysis.values import Appraiser
from camel_tui.coach.crib.maxims import follow
from camel_tui.coach.thumb import pick
from camel_tui.engine import leg_odds, rough_race_odds
from camel_tui.expert.acting import play_as
from camel_tui.expert.model import Model
from camel_tui.expert.search import QUICK_DEPTH, rank
from camel_tui.rivals.cast import LEVELS, bot_style
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.play import booster_tiles, legal_moves, possible_allies
from camel_tui.rules.state import Table, View
from camel_tui.rules.style import EXPERT

Bot = Callable[[View], Move]

PATIENCE = 4
"""After this many rounds of nothing but boosters, a bot has to roll. So every game ends."""


def ask(bot: Bot, state: Table) -> Move:
    """The move of the bot whose turn it is."""
    if state.boosts_in_a_row >= PATIENCE * len(state.players):
        return Throw()
    return bot(state.seen_by(state.turn)._replace(me=state.turn))


def at_random(state: View) -> Move:
    return random.choice(legal_moves(state))


def roller(state: View) -> Move:
    return Throw()


def leader(state: View) -> Move:
    racer = state.position.ranking[0]
    return Bet(racer) if state.tickets_left()[racer] else Throw()


def thumb(state: View) -> Move:
    """Takes the 5 or the 3 of the camel that the rule of thumb names."""
    racer = pick(state.position)
    return Bet(racer) if max(state.tickets_left()[racer], default=0) >= 3 else Throw()


def classic(state: View) -> Move:
    """The old solver's method: one booster tile, and no cards."""
    moves: list[Move] = [Throw(), *(Bet(r) for r, faces in state.tickets_left().items() if faces)]
    if tiles := booster_tiles(state):
        landings = leg_odds(state.position).landings.round(9).tolist()
        busiest = max(tiles, key=lambda tile: landings[tile - 1])
        moves += [Boost(busiest, 1), Boost(busiest, -1)]
    return _best([*moves, *map(Ally, possible_allies(state))], Appraiser(state).ev)


def greedy(state: View) -> Move:
    return _best(legal_moves(state), _appraiser(state).ev)


def steady(state: View) -> Move:
    """`greedy`, with three crude corrections."""
    appraiser, to_go = _appraiser(state), state.position.tiles_to_go

    def corrected(move: Move) -> float:
        match move:
            case Throw():
                return 0.9
            case Boost():
                effects = appraiser.effects(move)
                own = effects.pop(state.turn)
                return own - sum(effects) / len(effects)
            case PlayCard():
                return appraiser.ev(move) - 3 * min(1, to_go / 8)
        return appraiser.ev(move)

    return _best(legal_moves(state), corrected)


def in_character(level: str, state: View) -> Move:
    return play_as(bot_style(level, state.mover.name), state)


def expert(state: View, model: Model | None = None, depth: int = QUICK_DEPTH) -> Move:
    return rank(state, depth, model).verdicts[0].move


def _appraiser(state: View) -> Appraiser:
    """An appraiser that ignores the players' styles, and assumes experts played the cards."""
    players = tuple(player._replace(bot=None, style=EXPERT) for player in state.players)
    state = state._replace(players=players, past=None)
    return Appraiser(state, rough_race_odds(state.position, RACES_AT_FIRST))


def _best(moves: list[Move], value: Callable[[Move], float]) -> Move:
    return max(moves, key=lambda move: round(value(move), 9))


BOTS: dict[str, Bot] = {
    "random": at_random,
    "roller": roller,
    "leader": leader,
    "thumb": thumb,
    "classic": classic,
    "greedy": greedy,
    "crib": follow,
    "steady": steady,
    **{level: partial(in_character, level) for level in LEVELS},
    "expert": expert,
}
