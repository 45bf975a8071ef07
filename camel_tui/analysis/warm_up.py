"""The first compile, shared with other processes, which leave their kernels in the cache.

Each runs an *errand*: everyday work that happens to need those kernels. One that is compiling is
locked, so no two processes compile the same.
"""

import atexit
import functools
import gc
import subprocess
import sys
from random import Random

from camel_tui.analysis.adviser import advise
from camel_tui.engine import is_compiled, race_odds
from camel_tui.expert.search import rank
from camel_tui.notation.positions import parse_position
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import new_state


@functools.cache
def start_compiling() -> bool:
    """The expert's kernels, while this process sees to the odds. Returns whether there was
    anything left to compile."""
    if is_compiled():
        return False
    _compiler("first")
    return True


def compile_the_rest() -> None:
    """What a game will need later on, so that no move has to wait for it."""
    _compiler("late")


def expert_is_compiling() -> bool:
    process = _compiler("first") if start_compiling() else None
    return process is not None and process.poll() is None


@functools.cache
def _compiler(errand: str) -> subprocess.Popen[bytes] | None:
    command, quiet = [sys.executable, "-P", "-m", __name__, errand], subprocess.DEVNULL
    try:
        process = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet)
    except OSError:
        return None  # then each kernel is compiled here, when it is first needed
    atexit.register(process.kill)
    return process


def _rank_an_opening() -> None:
    rank(new_state("AB", throw_start(Edition.SECOND, Random(0))).view(), depth=1)


def _advise_at_the_finish() -> None:
    advise(new_state("AB", parse_position("12:b,g 13:r,y 14:k,w 16:p")).view(), depth=2)
    race_odds(throw_start(Edition.FIRST, Random(0)))


ERRANDS = {"first": _rank_an_opening, "late": _advise_at_the_finish}

if __name__ == "__main__":
    gc.disable()  # numba makes millions of objects, and this process is soon over
    ERRANDS[sys.argv[1]]()
