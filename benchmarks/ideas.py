"""What do simulated ordinary players lose against the expert, and to which idea?

    python benchmarks/ideas.py GAMES [--seed 1] [--cores N]

Each game is reviewed as `camel-tui review` would.
"""

import argparse
from collections import defaultdict

import numpy as np

from camel_tui.analysis.review import decide, moments
from camel_tui.cli.output import print_columns, with_progress
from camel_tui.expert.lines import finish
from camel_tui.lab.ordinary_games import ordinary_game
from camel_tui.parallel import process_pool
from camel_tui.rules.steps import StepOn


def losses(seed):
    game = ordinary_game(seed)
    steps = [StepOn(it.before.seen_by(None), it.entry, it.after.seen_by(None)) for it in game]
    decisions = (finish(decide(it)) for it in moments(steps, game[-1].after.shown_to(None)))
    return [
        ("(about as good)" if it.loss.slight else it.idea or "(no idea)", it.loss)
        for it in decisions
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=int)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cores", type=int)
    options = parser.parse_args()
    seeds = [f"ideas {options.seed} {number}" for number in range(options.games)]
    rows = defaultdict(lambda: np.zeros(2))
    with process_pool(options.cores) as spread:
        for game in with_progress(spread(losses, seeds), "Games", options.games):
            for idea, loss in game:
                rows[idea] += loss.coins, 1
    totals = coins, moves = sum(rows.values())
    print_columns(
        f"{moves:,.0f} moves, which lost {coins / moves:.2f} coins each",
        ["idea", ">of the coins", ">of the moves"],
        (
            [idea, *(f"{share:.1%}" for share in row / totals)]
            for idea, row in sorted(rows.items(), key=lambda it: -it[1][0])
        ),
    )
