"""`camel-tui train`"""

from argparse import Namespace

from camel_tui.bots.training import train
from camel_tui.cli.output import print_json, with_progress
from camel_tui.errors import CamelError
from camel_tui.storage.files import reason


def run(arguments: Namespace) -> None:
    models = train(arguments.rounds, arguments.games, arguments.seed, arguments.cores)
    for model in with_progress(models, "Rounds", arguments.rounds):
        try:
            model.save(arguments.output)
        except OSError as error:
            raise CamelError(f"{arguments.output}: {reason(error)}") from None
    games = arguments.rounds * arguments.games
    if arguments.json:
        print_json({"weights": str(arguments.output), "games": games})
    else:
        print(f"Wrote {arguments.output}, from {games:,} games.")
