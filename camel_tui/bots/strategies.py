"""The built-in bots. Each is a function from what its seat may see to a move."""

import random
from collections.abc import Callable

from camel_tui.advice.expert import RACES, rank_moves
from camel_tui.advice.thumb import pick
from camel_tui.advice.values import Valued, effect_on_rivals, value_moves
from camel_tui.engine import leg_odds, rough_race_odds
from camel_tui.rules.editions import TILES
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.play import booster_tiles, legal_moves, possible_allies
from camel_tui.rules.state import State

Bot = Callable[[State], Move]

PATIENCE = 4
"""After this many rounds of nothing but boosters, a bot has to roll. So every game ends."""


def ask(bot: Bot, state: State) -> Move:
    """The move of the bot whose turn it is."""
    if state.lull >= PATIENCE * len(state.players):
        return Throw()
    return bot(state.seen_by(state.turn)._replace(me=state.turn))


def at_random(state: State) -> Move:
    return random.choice(legal_moves(state))


def roller(state: State) -> Move:
    return Throw()


def leader(state: State) -> Move:
    racer = state.position.ranking[0]
    return Bet(racer) if state.tickets_left()[racer] else Throw()


def thumb(state: State) -> Move:
    """Takes the 5 or the 3 of the camel that the rule of thumb names."""
    racer = pick(state.position)
    return Bet(racer) if max(state.tickets_left()[racer], default=0) >= 3 else Throw()


def classic(state: State) -> Move:
    """The old solver's method: one booster tile, and no cards."""
    moves: list[Move] = [Throw(), *(Bet(r) for r, faces in state.tickets_left().items() if faces)]
    if tiles := booster_tiles(state):
        landings = leg_odds(state.position).landings
        busiest = max(tiles, key=lambda tile: round(landings[tile - 1], 9))
        moves += [Boost(busiest, 1), Boost(busiest, -1)]
    return value_moves(state, [*moves, *map(Ally, possible_allies(state))], None)[0].move


def greedy(state: State) -> Move:
    return _by_ev(state)[0].move


def steady(state: State) -> Move:
    """`greedy`, with three crude corrections."""
    to_go = TILES.stop - state.position.tile_of(state.position.ranking[0])

    def corrected(valued: Valued) -> float:
        match valued.move:
            case Throw():
                return 0.9
            case Boost() as boost:
                effects = effect_on_rivals(state, boost).values()
                return valued.ev - sum(effects) / len(effects)
            case PlayCard():
                return valued.ev - 3 * min(1, to_go / 8)
        return valued.ev

    return max(_by_ev(state), key=corrected).move


def expert(state: State) -> Move:
    return rank_moves(state, _by_ev(state))[0].move


def _by_ev(state: State) -> list[Valued]:
    return value_moves(state, legal_moves(state), rough_race_odds(state.position, RACES))


BOTS: dict[str, Bot] = {
    "random": at_random,
    "roller": roller,
    "leader": leader,
    "thumb": thumb,
    "classic": classic,
    "greedy": greedy,
    "steady": steady,
    "expert": expert,
}
