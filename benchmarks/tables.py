"""How often does the advice win at a table of bots, and is that the chance that it showed?

    python benchmarks/tables.py GAMES RIVAL RIVAL… [--known 5] [--seed 1] [--edition 1]

The advised player searches to depth 2, and is not told who the rivals are. With `--known`, it has
met them in so many earlier games, as an onlooker. The dice are the same either way.
"""

import argparse
import functools
import statistics

from camel_tui.bots.arena import Tournament, final_coins, opening, play_from, play_game
from camel_tui.bots.loading import load_bot
from camel_tui.expert.observing import readings
from camel_tui.expert.search import QUICK_DEPTH, rank
from camel_tui.intervals import wilson_interval
from camel_tui.parallel import process_pool
from camel_tui.rivals.memory import remembered
from camel_tui.rules.editions import Edition

GAMES_ON_ONE_MEMORY = 25
FIRST_TURNS = 3  # the chances shown on these first turns are not counted


@functools.cache
def memories(tournament, known):
    """Each seat's remembered style, from `known` earlier games without the advised player."""
    earlier = tournament._replace(bots=(tournament.bots[1], *tournament.bots[1:]))
    games = [readings(play_game(earlier, number)[-1].after) for number in range(known)]
    return [remembered(seat) for seat in zip(*games, strict=True)]


def one_game(tournament, known, number):
    """Plays a game. Returns the advised player's share of the win, and mean chance shown."""
    shown = []

    def advised(view):
        best = rank(view, QUICK_DEPTH).verdicts[0]
        shown.append(best.chance)
        return best.move

    state, dice = opening(tournament, number)
    earlier = tournament._replace(seed=-1 - number // GAMES_ON_ONE_MEMORY)
    for seat, style in enumerate(memories(earlier, known)):
        state = state.with_player(seat, style=style)
    coins = final_coins(play_from(state, [advised, *map(load_bot, tournament.bots[1:])], dice))
    won = (coins[0] == max(coins)) / coins.count(max(coins))
    return won, statistics.mean(shown[FIRST_TURNS:] or shown)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int)
    parser.add_argument("rivals", nargs="+")
    for flag, default in {"known": 0, "seed": 1, "edition": 2, "cores": None}.items():
        parser.add_argument(f"--{flag}", type=int, default=default)
    options = parser.parse_args()
    table = Tournament(("expert", *options.rivals), options.seed, Edition(options.edition))
    with process_pool(options.cores) as spread:
        results = spread(functools.partial(one_game, table, options.known), range(options.games))
        won, shown = map(statistics.mean, zip(*results, strict=True))
    low, high = wilson_interval(won, options.games)
    print(f"{' '.join(options.rivals)}: won {won:.1%} ({low:.1%} to {high:.1%}), shown {shown:.1%}")
