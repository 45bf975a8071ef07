"""`camel-tui arena`"""

from argparse import Namespace
from functools import partial

from camel_tui.bots.arena import Tournament, play_games
from camel_tui.cli.launch import edition_of
from camel_tui.cli.output import percent, print_columns, print_json, with_progress
from camel_tui.lab.calibration import drift, forecasts, tenths
from camel_tui.lab.checkpoint import resumed
from camel_tui.lab.performance import Result, performances, result_of


def run(arguments: Namespace) -> None:
    tournament = Tournament(tuple(arguments.bots), arguments.seed, edition_of(arguments))
    (_calibrate if arguments.calibration else _compete)(tournament, arguments)


def _compete(tournament: Tournament, arguments: Namespace) -> None:
    bots, about = tournament.bots, f"{tournament.edition}, seed {tournament.seed}"
    play = partial(play_games, tournament, digest=partial(result_of, bots), cores=arguments.cores)
    games = resumed(arguments.checkpoint, f"arena {' '.join(bots)}, {about}", arguments.games, play)
    table = performances(
        bots, [Result(*it) for it in with_progress(games, "Games", arguments.games)]
    )
    if arguments.json:
        print_json({"games": arguments.games, "seats": [row._asdict() for row in table]})
        return
    print_columns(
        f"Games: {arguments.games:,}, {about}",
        ["bot", ">win share", ">95% interval", ">skill", ">95% interval", ">mean coins"],
        (
            [bot, percent(won), _range(interval), percent(skill), _range(around), f"{coins:.1f}"]
            for bot, won, interval, coins, skill, around in table
        ),
    )
    print("Skill is the win share with the luck of the dice taken out.")


def _range(interval: tuple[float, float]) -> str:
    return " to ".join(map(percent, interval))


def _calibrate(tournament: Tournament, arguments: Namespace) -> None:
    games = play_games(
        tournament, range(arguments.games), partial(forecasts, tournament.bots), arguments.cores
    )
    played = list(with_progress(games, "Games", arguments.games))
    table, gap = tenths(played), drift(played)
    if arguments.json:
        rows = [row._asdict() for row in table]
        print_json({"games": arguments.games, "calibration": rows, "drift": gap and gap._asdict()})
        return
    print_columns(
        f"Win chances over {arguments.games:,} games",
        [">forecasts", ">said", ">won"],
        ([f"{count:,}", percent(said), percent(won)] for count, said, won in table),
    )
    if gap:
        print(
            f"After a move, its player's chance is a median of {100 * gap.median:.1f} points "
            f"from the move's, and within {100 * gap.nine_in_ten:.1f} nine times in ten."
        )
