"""The first compile of the expert, done by two other processes, which leave it in the cache.

So it takes half the time, and the dashboard goes on giving odds meanwhile.
"""

import atexit
import functools
import gc
import os
import subprocess
import sys
from random import Random

import numpy as np

from camel_tui.engine import is_compiled, race_odds
from camel_tui.engine.board import pack
from camel_tui.engine.game import play_moves
from camel_tui.engine.packing import pack_table
from camel_tui.engine.piles import PILES, showdown
from camel_tui.engine.sampled_race import run_races
from camel_tui.engine.table import THROW
from camel_tui.expert.boards import ODDS
from camel_tui.expert.features import describe
from camel_tui.expert.proof import forces_win
from camel_tui.expert.search import rank
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state


@functools.cache
def start_compiling() -> bool:
    """Returns whether there was anything left to compile."""
    if is_compiled():
        return False
    _compiler("first")
    if (os.cpu_count() or 1) > 2:
        compile_the_rest()
    return True


def compile_the_rest() -> None:
    """With only two cores, this waits to be called until the leg's odds are out."""
    _compiler("late")


def expert_is_compiling() -> bool:
    process = _compiler("first") if start_compiling() else None
    return process is not None and process.poll() is None


@functools.cache
def _compiler(kernels: str) -> subprocess.Popen[bytes] | None:
    command, quiet = [sys.executable, "-P", "-m", __name__, kernels], subprocess.DEVNULL
    try:
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    except OSError:
        return None  # then each kernel is compiled here, when it is first needed
    atexit.register(process.kill)
    return process


def _call_the_first_kernels() -> None:
    """Ends once a ranking can be had. The sampled races and legs share most of their code."""
    start = throw_start(Edition.SECOND, Random(0))
    run_races(pack(start), range(1))
    rank(new_state("AB", start).view(), depth=1)


def _call_the_late_kernels() -> None:
    start = throw_start(Edition.FIRST, Random(0))
    table, piles = pack_table(new_state("AB", start).view()), np.zeros(1, PILES)
    first = np.zeros(1, np.int64)
    play_moves(table, np.ones((1, 2, 5)), first, np.array([THROW]))
    describe(table, np.zeros(1, ODDS), piles, first)
    showdown(table, piles, first)
    forces_win(table, THROW, seat=0, turns=1, steps=1)
    race_odds(start)


if __name__ == "__main__":
    gc.disable()  # numba makes millions of objects, and this process is soon over
    {"first": _call_the_first_kernels, "late": _call_the_late_kernels}[sys.argv[1]]()
