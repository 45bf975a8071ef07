"""`camel-tui train`"""

from argparse import Namespace
from contextlib import suppress
from pathlib import Path

from camel_tui.cli.output import print_json, warn, with_progress
from camel_tui.errors import CamelError, blaming
from camel_tui.expert.weights import Weights, encode, load
from camel_tui.lab.training.rounds import Plan, train
from camel_tui.storage.files import write_atomically


def run(arguments: Namespace) -> None:
    path = arguments.output
    plan = Plan(arguments.rounds, arguments.games, arguments.seed, arguments.source)
    start, games = _earlier_run(path, plan) or plan.start(), plan.rounds * plan.games
    if 0 < start.games < games:
        warn(f"{path} has {start.games:,} of its {games:,} games; training goes on from there")
    rounds = train(plan, start, arguments.cores)
    for weights in with_progress(rounds, "Rounds", (games - start.games) // plan.games):
        with blaming(path):
            write_atomically(path, encode(weights))
    if arguments.json:
        print_json({"weights": str(path), "games": games})
    else:
        print(f"{path} holds the weights from {games:,} games.")


def _earlier_run(path: Path, plan: Plan) -> Weights | None:
    with suppress(CamelError):
        weights = load(path)
        if weights.command == plan.command:
            return weights
    return None
