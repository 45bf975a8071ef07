"""The engine's CPU time on one core, with the kernels compiled and no result remembered."""

import functools
import json
import statistics
import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from camel_tui import api
from camel_tui.analysis.judge import SETTLED_DEPTH
from camel_tui.analysis.values import value_moves
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.engine import booster_odds, leg_odds, race_odds, rough_race_odds
from camel_tui.expert.search import rank
from camel_tui.expert.weights import evaluator_for, shipped_model
from camel_tui.lab.ordinary_games import ordinary_game
from camel_tui.lab.training.rounds import LAST_HINDSIGHT
from camel_tui.lab.training.selfplay import play_games
from camel_tui.notation.positions import parse_position
from camel_tui.notation.words import numbered_names
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View, new_state

OPENING = "2:purple,red,blue 3:yellow,green 14:black 16:white"
TRAINING_GAMES = 30
SPELLS, SPELL = 3, 0.4  # seconds: long enough for Windows, whose CPU clock ticks every 16 ms


class Job(NamedTuple):
    meaning: str
    work: Callable[[], int]  # returns how many pieces of work it did


def jobs(as_json: Callable[[api.Position, api.Odds], object]) -> dict[str, Job]:
    """`as_json` is how the `odds` command writes its answer."""
    position, numbers = parse_position(OPENING), count()
    state = new_state(numbered_names(6), position).view()
    leg_moves = [move for move in legal_moves(state) if not isinstance(move, PlayCard)]
    classics, experts = Tournament(("classic",) * 4, 1), Tournament(("expert",) * 4, 1)

    def leg_as_text() -> str:
        parsed = api.parse_position(OPENING)
        return json.dumps(as_json(parsed, api.odds(parsed, leg_only=True)))

    def expert_moves() -> int:
        return len(play_game(experts, next(numbers)))

    @functools.cache
    def midgame() -> list[View]:
        steps = ordinary_game("bench")
        return [steps[len(steps) * fifth // 5].before.view() for fifth in range(1, 5)]

    def searches() -> int:
        return len([rank(view, SETTLED_DEPTH) for view in midgame()])

    def training_games() -> int:
        play_games(shipped_model(), 4, TRAINING_GAMES, seed=1, hindsight=LAST_HINDSIGHT)
        return TRAINING_GAMES

    return {
        "leg": Job("a full leg, all places and landings", _once(lambda: leg_odds(position))),
        "leg_as_text": Job("the same, from text to JSON", _once(leg_as_text)),
        "race": Job("race odds to ±0.1 point", _once(lambda: race_odds(position, cores=1))),
        "moves": Job(
            "every bet, ally and booster",
            _once(lambda: value_moves(state, leg_moves, None)),
        ),
        "classic_game": Job(
            "a game of four classic bots",
            _once(lambda: play_game(classics, next(numbers))),
        ),
        "expert_move": Job("a move of the expert bot, over a game", expert_moves),
        "search": Job(f"a search to depth {SETTLED_DEPTH}, in mid-game", searches),
        "training_game": Job("a game of four experts in training", training_games),
    }


def _once(work: Callable[[], object]) -> Callable[[], int]:
    return lambda: (work(), 1)[1]


def seconds_each(job: Callable[[], int]) -> float:
    """CPU seconds for each piece of work that `job` reports. It is the median of a few spells, so a
    compile during the first does not affect it."""
    spells = []
    for _ in range(SPELLS):
        pieces, start = 0, time.process_time()
        while (spent := time.process_time() - start) < SPELL:
            leg_odds.cache_clear()
            booster_odds.cache_clear()
            rough_race_odds.cache_clear()
            evaluator_for.cache_clear()
            pieces += job()
        spells.append(spent / pieces)
    return statistics.median(spells)
