"""`camel-tui bench`: CPU time on one core, with the kernels compiled and no result remembered."""

import json
import statistics
import time
from argparse import Namespace
from collections.abc import Callable
from itertools import count

from camel_tui import api
from camel_tui.analysis.values import value_moves
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.cli.odds import as_json
from camel_tui.cli.output import print_json, print_table, with_progress
from camel_tui.engine import leg_odds, race_odds, rough_race_odds
from camel_tui.notation.positions import parse_position
from camel_tui.notation.words import numbered_names
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import new_state

OPENING = "2:purple,red,blue 3:yellow,green 14:black 16:white"


def run(arguments: Namespace) -> None:
    position, numbers = parse_position(OPENING), count()
    state = new_state(numbered_names(6), position).view()
    leg_moves = [move for move in legal_moves(state) if not isinstance(move, PlayCard)]
    classics, experts = Tournament(("classic",) * 4, 1), Tournament(("expert",) * 4, 1)

    def leg_as_text() -> str:
        parsed = api.parse_position(OPENING)
        return json.dumps(as_json(parsed, api.odds(parsed, leg_only=True)))

    jobs: dict[str, tuple[str, Callable[[], float]]] = {
        "leg": (
            "a full leg, all places and landings",
            lambda: _time(301, lambda: leg_odds(position)),
        ),
        "leg_as_text": ("the same, from text to JSON", lambda: _time(301, leg_as_text)),
        "race": ("race odds to ±0.1 point", lambda: _time(5, lambda: race_odds(position, cores=1))),
        "moves": (
            "every bet, ally and booster",
            lambda: _time(21, lambda: value_moves(state, leg_moves, None)),
        ),
        "classic_game": (
            "a game of four classic bots",
            lambda: _time(41, lambda: play_game(classics, next(numbers))),
        ),
        "expert_move": ("a move of the expert, over a game", lambda: _time_a_move(experts)),
    }
    seconds = {key: job() for key, (_, job) in with_progress(jobs.items(), "Timing", len(jobs))}
    if arguments.json:
        print_json({"seconds": seconds})
    else:
        rows = ([jobs[key][0], f"{time * 1000:.2f}"] for key, time in seconds.items())
        print_table(f"CPU time on one core, from {OPENING}", ["work", ">ms"], rows)


def _time(runs: int, job: Callable[[], object]) -> float:
    """The median, which a first run that has to compile does not move."""
    times = []
    for _ in range(runs):
        leg_odds.cache_clear()
        rough_race_odds.cache_clear()
        start = time.process_time()
        job()
        times.append(time.process_time() - start)
    return statistics.median(times)


def _time_a_move(tournament: Tournament) -> float:
    start = time.process_time()
    moves = sum(len(play_game(tournament, number)) for number in range(2))
    return (time.process_time() - start) / moves
