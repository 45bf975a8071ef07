"""The bytes of a game file, ours or the old solver's, into a game."""

import math

from camel_tui.errors import CamelError, MalformedError, blaming
from camel_tui.game.game import Game
from camel_tui.game.history import History
from camel_tui.game.journal import MAX_FILE_LINES
from camel_tui.game.setup import Opening, Setup
from camel_tui.notation.legacy import is_legacy, parse_legacy_save
from camel_tui.notation.lines import rewrites_history
from camel_tui.rules.corrections import corrections

IMPORT_NOTE = "the old solver did not save whose turn it is, so seat 0 moves; 'turn' changes that"

_ALLOWANCE = 500
"""A line after a mend can be checked only by replaying up to it. Reading does that for this many
moves, which is plenty for a real game, and once more after the last mend. Any other line is taken
on trust, and shows as a skipped move if it is illegal. So the time is in step with the file."""


class DamagedFileError(CamelError):
    """A line that cannot be read or played. `intact` is the game up to there, if it had begun."""

    def __init__(self, message: str, intact: Game | None) -> None:
        super().__init__(message)
        self.intact = intact


def read_game(data: bytes, source: str) -> Game:
    return Game(read_history(data, source))


def read_history(data: bytes, source: str) -> History:
    if is_imported(data):
        return _import(data, source)
    opening = read_lines(data, source)
    if not opening.history:
        raise CamelError(f"{source}: this holds no game, since it has no '{opening.needs}' line")
    return opening.history


def read_lines(data: bytes, source: str) -> Opening:
    """The opening, which has no game yet if the lines end before one begins."""
    lines, opening = data.splitlines(), Opening()
    if len(lines) > MAX_FILE_LINES:
        raise CamelError(f"{source}: the file is longer than the limit of {MAX_FILE_LINES:,} lines")
    opening.journal.limited = False
    last_mend = next((n for n in range(len(lines), 0, -1) if _is_mend(lines[n - 1])), 0)
    try:
        for number, line in enumerate(lines, start=1):
            if history := opening.history:
                history.timeline.allowance += len(lines) * (number == last_mend)
                history.enter(decode_line(line))
                continue
            opening.enter(decode_line(line))
            if opening.history:
                opening.history.timeline.allowance = _ALLOWANCE
    except CamelError as error:
        raise DamagedFileError(f"{source}, line {number}: {error}", opening.game()) from None
    finally:
        opening.journal.limited = True
        if opening.history:
            opening.history.timeline.allowance = math.inf
    return opening


def decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MalformedError("this is not UTF-8 text; save it as UTF-8") from None


def is_imported(data: bytes) -> bool:
    return is_legacy(data.decode("utf-8-sig", errors="replace"))


def _is_mend(line: bytes) -> bool:
    return rewrites_history(line.decode(errors="replace").strip())


def _import(data: bytes, source: str) -> History:
    with blaming(source):
        goal = parse_legacy_save(decode_line(data))
        history = Setup.like(goal)._replace(position=goal.position).history()
        for entry in corrections(history.state, goal):
            history.apply(entry)
    return history
