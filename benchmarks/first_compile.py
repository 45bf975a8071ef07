"""How long the dashboard and `advise` take to give results, when no kernel has been compiled yet.

    python benchmarks/first_compile.py

It starts the dashboard on an empty cache, so it needs a pseudo-terminal.
"""

import os
import subprocess
import sys
import tempfile
import time
from random import Random

from camel_tui.lab.bench import OPENING
from camel_tui.lab.stopwatch import EV, RANKED, launch_dashboard
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state

MILESTONES = {"the board": "to move", "the leg's odds": r"\d%", "the ranking": f"{EV} *{RANKED}"}

if __name__ == "__main__":
    state = new_state(("Ann", "Bo", "Cy", "Di"), throw_start(Edition.SECOND, Random(1)))
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache,
        launch_dashboard(state, {**os.environ, "NUMBA_CACHE_DIR": cache}) as terminal,
    ):
        for milestone, pattern in MILESTONES.items():
            print(f"{terminal.wait_for(pattern):5.1f} s  {milestone}", flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as cache:
        command = [sys.executable, "-m", "camel_tui", "advise", OPENING, "--depth", "2"]
        started = time.monotonic()
        subprocess.check_output(command, env={**os.environ, "NUMBA_CACHE_DIR": cache})
        print(f"{time.monotonic() - started:5.1f} s  advise --depth 2")
