"""`camel-tui bench`: the engine's CPU time, and then the dashboard's time by the clock."""

import os
import sys
from argparse import Namespace

from camel_tui.cli.odds import as_json
from camel_tui.cli.output import print_columns, print_json, with_progress
from camel_tui.lab import bench
from camel_tui.lab.stopwatch import MEANINGS, time_dashboard


def run(arguments: Namespace) -> None:
    jobs = bench.jobs(as_json)
    seconds = {
        key: bench.seconds_each(job.work)
        for key, job in with_progress(jobs.items(), "Timing", len(jobs))
    }
    has_terminal = hasattr(os, "openpty")
    screen = time_dashboard(arguments.games) if arguments.games and has_terminal else None
    if arguments.json:
        print_json({"seconds": seconds, **({"dashboard": screen._asdict()} if screen else {})})
    else:
        rows = ([jobs[key].meaning, f"{time * 1000:.2f}"] for key, time in seconds.items())
        print_columns(f"CPU time on one core, from {bench.OPENING}", ["work", ">ms"], rows)
    if screen and not arguments.json:
        rows = ([MEANINGS[key], f"{time * 1000:.0f}"] for key, time in screen.seconds.items())
        print_columns("The dashboard, by the clock", ["from", ">ms"], rows)
        print(f"Memory after each game: {', '.join(f'{it:.0f}' for it in screen.megabytes)} MB")
    if arguments.games and not has_terminal:
        print("The dashboard is left out, as this system has no pseudo-terminal.", file=sys.stderr)
