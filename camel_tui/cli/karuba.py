"""`camel-tui karuba`"""

from argparse import Namespace
from collections import Counter

from camel_tui.cli.launch import require_terminal
from camel_tui.cli.output import print_columns, print_json, with_progress
from camel_tui.intervals import wilson_interval
from camel_tui.karuba.game import Game, parse_deck, parse_tiles
from camel_tui.karuba.odds import odds
from camel_tui.karuba.tracker import Tracker


def run(arguments: Namespace) -> None:
    game = Game(parse_deck(arguments.deck or [])).draw(*parse_tiles(arguments.drawn or ""))
    if arguments.odds or arguments.simulate or arguments.json:
        _print_odds(game, arguments)
        return
    require_terminal("'camel-tui karuba --odds'")
    from camel_tui.ui.base_app import OnePage
    from camel_tui.ui.karuba import Karuba

    tracker = Tracker()
    if arguments.drawn is not None or (arguments.deck and game.deck != tracker.game.deck):
        tracker.go_to(game)
    OnePage(lambda: Karuba(tracker)).run()


def _print_odds(game: Game, arguments: Namespace) -> None:
    exact = {end: float(p) for end, p in odds(game).items() if p or end != "undecided"}
    data: dict[str, object] = dict(exact)
    columns, rows = ["ending", ">exact"], {end: [f"{p:.3%}"] for end, p in exact.items()}
    if games := arguments.simulate:
        counts = _simulate(game, games, arguments.seed)
        shares = {end: counts[end] / games for end in exact}
        intervals = {end: wilson_interval(share, games) for end, share in shares.items()}
        data["simulated"] = {"games": games, **shares, "intervals": intervals}
        columns += [f">in {games:,} games", ">95% interval"]
        for end, row in rows.items():
            row += [f"{shares[end]:.3%}", "{:.3%} to {:.3%}".format(*intervals[end])]
    if arguments.json:
        print_json(data)
    else:
        title = f"Karuba Junior, with {sum(game.left.values())} tiles left"
        print_columns(title, columns, ([end, *row] for end, row in rows.items()))


def _simulate(game: Game, games: int, seed: int) -> Counter[str]:
    from camel_tui.karuba.simulation import BATCH, simulate  # numpy would slow the tracker's start

    return sum(with_progress(simulate(game, games, seed), "Batches", -(-games // BATCH)), Counter())
