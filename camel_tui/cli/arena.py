"""`camel-tui arena`"""

from argparse import Namespace
from functools import partial

from camel_tui.bots.arena import Tournament, final_coins, play_games, standings
from camel_tui.cli.launch import edition_of
from camel_tui.cli.output import percent, print_json, print_table, with_progress
from camel_tui.lab.calibration import drift, forecasts, tenths


def run(arguments: Namespace) -> None:
    tournament = Tournament(tuple(arguments.bots), arguments.seed, edition_of(arguments))
    (_calibrate if arguments.calibration else _compete)(tournament, arguments)


def _compete(tournament: Tournament, arguments: Namespace) -> None:
    games = play_games(tournament, arguments.games, final_coins, arguments.cores)
    table = standings(tournament.bots, list(with_progress(games, "Games", arguments.games)))
    if arguments.json:
        print_json({"games": arguments.games, "seats": [row._asdict() for row in table]})
        return
    print_table(
        f"Games: {arguments.games:,}, {tournament.edition}, seed {tournament.seed}",
        ["bot", ">win share", ">95% interval", ">mean coins"],
        (
            [bot, percent(share), " to ".join(map(percent, interval)), f"{coins:.1f}"]
            for bot, share, interval, coins in table
        ),
    )


def _calibrate(tournament: Tournament, arguments: Namespace) -> None:
    games = play_games(
        tournament, arguments.games, partial(forecasts, tournament.bots), arguments.cores
    )
    played = list(with_progress(games, "Games", arguments.games))
    table, gap = tenths(played), drift(played)
    if arguments.json:
        rows = [row._asdict() for row in table]
        print_json({"games": arguments.games, "calibration": rows, "drift": gap and gap._asdict()})
        return
    print_table(
        f"Win chances over {arguments.games:,} games",
        [">forecasts", ">said", ">won"],
        ([f"{count:,}", percent(said), percent(won)] for count, said, won in table),
    )
    if gap:
        print(
            f"After a move, its player's chance is a median of {100 * gap.median:.1f} points "
            f"from the move's, and within {100 * gap.nine_in_ten:.1f} nine times in ten."
        )
