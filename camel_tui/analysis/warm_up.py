"""Shares the first compile with two more processes, which leave their kernels in the cache.

Each runs an *errand*: ordinary work that needs those kernels. The errands take them in different
orders, and a kernel is locked while it compiles, so none is compiled twice.
"""

import atexit
import functools
import gc
import subprocess
import sys
from random import Random

from camel_tui.analysis.adviser import advise
from camel_tui.engine import is_compiled, race_odds
from camel_tui.engine.leg import compile_the_tally
from camel_tui.expert.acting import play_as
from camel_tui.expert.chances import win_chances
from camel_tui.expert.search import rank
from camel_tui.notation.positions import parse_position
from camel_tui.rivals.cast import bot_style
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.rules.state import View, new_state


@functools.cache
def start_compiling() -> bool:
    """Starts on the expert's kernels, while this process compiles those for the odds. Returns
    whether there was anything left to compile."""
    if is_compiled():
        return False
    _compiler("first")
    return True


def compile_the_rest() -> None:
    """Starts on what a game will need later, so that no move has to wait for it."""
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


def _for_the_first_ranking() -> None:
    view = _opening()
    compile_the_tally()
    win_chances(view)
    rank(view, depth=1)


def _for_the_rest_of_the_game() -> None:
    view = _opening()
    play_as(bot_style("easy"), view)
    rank(view, depth=1)  # waits for the other errand, so that what follows does not slow it down
    advise(new_state("AB", parse_position("12:b,g 13:r,y 14:k,w 16:p")).view(), depth=2)
    race_odds(throw_start(Edition.FIRST, Random(0)))


def _opening() -> View:
    return new_state("AB", throw_start(Edition.SECOND, Random(0))).view()


ERRANDS = {"first": _for_the_first_ranking, "late": _for_the_rest_of_the_game}

if __name__ == "__main__":
    gc.disable()  # numba makes millions of objects, and this process is soon over
    ERRANDS[sys.argv[1]]()
