"""At tables where nobody has the advice, do players who stand at 30% win 30% of the time?

    python benchmarks/standings.py GAMES [BOT…] [--seed 1] [--cores N]

Each game seats three to six strangers: simulated ordinary people, or else bots drawn from those
named. The luck of the later dice is taken out of each result, which leaves its mean as it is.
"""

import argparse
import functools
from random import Random

import numpy as np

from camel_tui.analysis.standings import standings
from camel_tui.bots.arena import Tournament, play_game
from camel_tui.cli.output import percent, print_columns, with_progress
from camel_tui.lab.ordinary_games import ordinary_game
from camel_tui.lab.skill import luck_by_move
from camel_tui.parallel import process_pool
from camel_tui.rules.play import play

EVERY = 5  # sample one move in this many, since forecasts change slowly


def forecasts(bots, seed, number):
    """Plays a game. Returns two rows: the chances that were shown, and what was then won."""
    if bots:
        chance = Random(f"tables {seed} {number}")
        seated = tuple(chance.choices(bots, k=chance.randint(3, 6)))
        game = play_game(Tournament(seated, seed), number)
    else:
        game = ordinary_game(f"standings {seed} {number}")
        seated = ["stranger"] * len(game[0].before.players)
    start = game[0].before
    tables = [start._replace(players=tuple(it._replace(style=None) for it in start.players))]
    for step in game:
        tables.append(play(tables[-1], step.entry.action))
    luck_to_come = luck_by_move(seated, game)[::-1].cumsum(axis=0)[::-1]
    moves = range(number % EVERY, len(game), EVERY)
    said = [standings(tables[move].seen_by(None)) for move in reversed(moves)][::-1]
    won = standings(tables[-1].shown_to(None)) - luck_to_come[moves]
    return np.stack([np.ravel(said), won.ravel()])


def tenths(games):
    """For each tenth of the chances: the count, the mean shown, the share won, and its margin."""
    sums = np.zeros((len(games), 3, 10))
    for row, (said, won) in zip(sums, games, strict=True):
        tenth = np.minimum(said * 10, 9).astype(int)
        row[:] = [np.bincount(tenth, weights, 10) for weights in (None, said, won)]
    for counts, said, won in sums.transpose(2, 1, 0):
        if count := counts.sum():
            gaps = won - said - counts * (won - said).sum() / count  # games are independent
            yield count, said.sum() / count, won.sum() / count, 1.96 * np.linalg.norm(gaps) / count


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int)
    parser.add_argument("bots", nargs="*")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cores", type=int)
    options = parser.parse_args()
    with process_pool(options.cores) as spread:
        one_game = functools.partial(forecasts, options.bots, options.seed)
        games = list(with_progress(spread(one_game, range(options.games)), "Games", options.games))
    print_columns(
        f"The standings in {options.games:,} games",
        [">forecasts", ">said", ">won", ">95% margin"],
        ([f"{count:,.0f}", *map(percent, shares)] for count, *shares in tenths(games)),
    )
