"""`camel-tui rollouts`"""

from argparse import Namespace
from collections.abc import Iterator
from functools import partial

from camel_tui.bots.loading import check_bot_name
from camel_tui.cli.launch import edition_of
from camel_tui.cli.output import percent, print_columns, print_json, with_progress
from camel_tui.coach.puzzles import KINDS
from camel_tui.lab import rollouts
from camel_tui.lab.checkpoint import resumed
from camel_tui.lab.rollouts import STAGES, Compared, Difference, Estimate, Gain
from camel_tui.parallel import process_pool


def run(arguments: Namespace) -> None:
    new, old, edition = arguments.new, arguments.old, edition_of(arguments)
    playouts, horizon = arguments.playouts, arguments.horizon
    comparison = rollouts.Comparison(new, old, playouts, horizon, arguments.seed, edition)
    for name in (new, old):
        check_bot_name(name)

    def play(numbers: list[int]) -> Iterator[Compared]:
        with process_pool(arguments.cores) as spread:
            yield from spread(partial(rollouts.compare, comparison), numbers)

    about = f"{new} against {old}, {edition}, seed {arguments.seed}"
    heading = f"rollouts of {about}, {playouts} playouts, horizon {horizon}"
    played = resumed(arguments.checkpoint, heading, arguments.games, play)
    games = [
        Compared(turns, [Difference(*it) for it in differences])
        for turns, differences in with_progress(played, "Games", arguments.games)
    ]
    gains = {part: rollouts.gain(games, part) for part in (*KINDS.values(), *STAGES)}
    whole = rollouts.gain(games)
    if arguments.json:
        by_kind = {kind: _as_json(gains[kind]) for kind in KINDS.values()}
        by_stage = {stage: _as_json(gains[stage]) for stage in STAGES}
        print_json(
            {"games": len(games), **_as_json(whole), "by_kind": by_kind, "by_stage": by_stage}
        )
        return
    rows = {
        "all": whole,
        **{f"instead of: {kind}": gains[kind] for kind in KINDS.values()},
        **{f"stage: {stage}": gains[stage] for stage in STAGES},
    }
    print_columns(
        f"The gain in a game, over {len(games):,} games: {about}",
        ["turns", ">differ", ">chance to win, points", ">final lead, coins"],
        (
            [name, percent(it.differ), _with_margin(it.chance, 100), _with_margin(it.coins, 1)]
            for name, it in rows.items()
        ),
    )
    print("Each ± gives the 95% interval.")


def _with_margin(estimate: Estimate, scale: int) -> str:
    return f"{scale * estimate.mean:+.2f} ± {scale * (estimate.interval[1] - estimate.mean):.2f}"


def _as_json(gain: Gain) -> dict[str, object]:
    return {
        "differ": gain.differ,
        "chance": gain.chance.mean,
        "chance_interval": gain.chance.interval,
        "coins": gain.coins.mean,
        "coins_interval": gain.coins.interval,
    }
