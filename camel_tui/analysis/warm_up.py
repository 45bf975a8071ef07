"""Gets the first compile over with sooner, by doing half of it in a second process.

That one takes the kernels that advice needs last, and leaves them in the cache.
"""

import atexit
import functools
import subprocess
import sys
from contextlib import suppress
from random import Random

import numpy as np

from camel_tui.engine import is_compiled, race_odds
from camel_tui.engine.game import play_moves
from camel_tui.engine.packing import pack_table
from camel_tui.engine.piles import PILES, showdown
from camel_tui.engine.table import THROW
from camel_tui.expert.boards import ODDS
from camel_tui.expert.features import describe
from camel_tui.expert.proof import forces_win
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state


@functools.cache
def start_compiling() -> bool:
    """Returns whether there was anything left to compile."""
    if is_compiled():
        return False
    with suppress(OSError):  # then each kernel is compiled here, when it is first needed
        quiet = subprocess.DEVNULL
        command = [sys.executable, "-P", "-m", __name__]
        atexit.register(subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet).kill)
    return True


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
    _call_the_late_kernels()
