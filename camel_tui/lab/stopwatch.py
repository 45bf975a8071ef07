"""Times the dashboard from outside, as a person sees it: keys go in through a pseudo-terminal, and
the clock stops when their effect comes out."""

import os
import re
import select
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from camel_tui.errors import CamelError
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw, throw_start
from camel_tui.rules.moves import Action, Bet, Throw
from camel_tui.rules.play import legal_moves, play
from camel_tui.rules.state import Table, new_state

SIZE = 36, 120  # rows and columns
LAUNCHES = 5
KEY_GAP, ENTER_GAP = 0.04, 0.15  # seconds: a quick typist's
MEANINGS = {
    "first_paint": "launch to the first paint",
    "typed_ev": "Enter to the first ev",
    "typed_ranking": "Enter to the expert's first ranking",
    "burst_ev": "a line and Enter at once, to the first ev",
    "burst_ranking": "the same, to the first ranking",
    "key": "a key to its letter, while the engine works",
    "slowest_key": "the slowest of those keys",
}

_NAMES = "Ann", "Bo", "Cy", "Di"
_PATIENCE = 600  # seconds, enough for a first compile
_CODES = re.compile(rb"\x1b\[[0-9;?<>=]*[ -/]*[@-~]")
EV = r"\d\.\d\d "
RANKED = r"(<?\d+%|sure|lost|best)"


class Timings(NamedTuple):
    seconds: dict[str, float]  # by the keys of `MEANINGS`; all but the slowest key are medians
    megabytes: list[float]  # after each game


def time_dashboard(games: int, environment: Mapping[str, str] = os.environ) -> Timings:
    """Times the dashboard in a temporary folder, so the user's files are not touched."""
    times, megabytes, dice = defaultdict[str, list[float]](list), [], Random(1)
    for launch in range(LAUNCHES):
        state = new_state(_NAMES, throw_start(Edition.SECOND, dice))
        with launch_dashboard(state, environment) as terminal:
            times["first_paint"].append(terminal.wait_for("to move"))
            for game in range(games if launch == LAUNCHES - 1 else 0):
                terminal.wait_for(f"{EV} *{RANKED}")
                moves = _play_game(terminal, state, dice, times, typing=game == 0)
                megabytes.append(terminal.megabytes())
                terminal.send("\x1a" * moves + "FINIS")
                terminal.wait_for("FINIS")
                state = new_state(_NAMES, throw_start(Edition.SECOND, dice))
                terminal.send(f"\x15setup {format_position(state.position)}\r")
    times["slowest_key"] = [max(times["key"])]
    return Timings({key: statistics.median(times[key]) for key in MEANINGS}, megabytes)


def _play_game(
    terminal: "_Terminal", state: Table, dice: Random, times: dict[str, list[float]], typing: bool
) -> int:
    """Plays a game up to the roll that would end it. Returns the number of moves."""
    moves = 0
    while True:
        others = [move for move in legal_moves(state) if not isinstance(move, Throw)]
        bets = [move for move in others if isinstance(move, Bet)]
        rolls: list[Action] = [throw(state.position, dice)] * 3
        action = dice.choice([*rolls, *bets[:2], *dice.sample(others, min(1, len(others)))])
        before, state = state, play(state, action)
        if state.over:
            return moves
        moves += 1
        line = format_move(action, _NAMES).upper()  # so that nothing else on screen reads the same
        way = "typed" if typing and moves % 2 else "burst"
        if way == "typed":
            times["key"] += terminal.type(line)
        terminal.send("\r" if way == "typed" else f"{line}\r")
        turn = f"(?s){state.mover.name} to move"
        terminal.wait_for(turn)
        if state.leg == before.leg:  # else the leg's summary covers the moves
            times[f"{way}_ev"].append(terminal.wait_for(f"{turn}.*[+−]{EV}"))
            times[f"{way}_ranking"].append(terminal.wait_for(f"{turn}.*[+−]{EV} *{RANKED}"))


class _Terminal:
    def __init__(self, descriptor: int, pid: int, launched: float) -> None:
        self._descriptor, self._pid = descriptor, pid
        self._sent = self._received = launched
        self._shown = b""  # since the last keys

    def send(self, keys: str) -> None:
        self._shown, self._sent = b"", time.perf_counter()
        os.write(self._descriptor, keys.encode())

    def type(self, text: str) -> Iterator[float]:
        """Types the text, and yields how long each letter takes to show. The first two are not
        timed, since they could match other text on screen."""
        for length, char in enumerate(text, start=1):
            self.send(char)
            if length > 2 and char != " ":
                yield self.wait_for(re.escape(text[:length]))
            self.watch(KEY_GAP if length < len(text) else ENTER_GAP)

    def watch(self, seconds: float) -> None:
        """Reads the output until that long after the last keys."""
        while (left := self._sent + seconds - time.perf_counter()) > 0:
            self._read(left)

    def wait_for(self, pattern: str) -> float:
        """Seconds from the last keys until the output matches."""
        while not re.search(pattern, _CODES.sub(b"", self._shown).decode(errors="replace")):
            if not self._read(_PATIENCE):
                raise CamelError("the dashboard stopped answering")
        return self._received - self._sent

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._pid)])) / 1024

    def _read(self, seconds: float) -> bool:
        if not select.select([self._descriptor], [], [], seconds)[0]:
            return False
        try:
            data = os.read(self._descriptor, 1 << 16)
        except OSError:  # it has ended
            data = b""
        self._shown, self._received = self._shown + data, time.perf_counter()
        return bool(data)


@contextmanager
def launch_dashboard(state: Table, environment: Mapping[str, str]) -> Iterator[_Terminal]:
    import termios  # not on Windows

    with tempfile.TemporaryDirectory() as home:
        start = f"players {', '.join(state.names)}\nsetup {format_position(state.position)}\n"
        save = Path(home, "bench.camel")
        save.write_text(start, encoding="utf-8")
        ours, theirs = os.openpty()
        termios.tcsetwinsize(ours, SIZE)
        size = {"LINES": str(SIZE[0]), "COLUMNS": str(SIZE[1])}
        launched = time.perf_counter()
        app = subprocess.Popen(
            [sys.executable, "-m", "camel_tui", "--save-file", save],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**environment, **size, "CAMEL_TUI_HOME": home, "TERM": "xterm-256color"},
        )
        os.close(theirs)
        try:
            yield _Terminal(ours, app.pid, launched)
        finally:
            app.kill()
            app.wait()
            os.close(ours)
