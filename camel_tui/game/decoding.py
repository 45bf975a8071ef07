"""Reads a game from the bytes of a file: one of ours, or a save of the old solver."""

from camel_tui.errors import CamelError, MalformedError, blaming
from camel_tui.game.game import Game
from camel_tui.game.history import MAX_FILE_LINES, History
from camel_tui.game.setup import Opening, Setup
from camel_tui.notation.legacy import is_legacy, parse_legacy_save
from camel_tui.rules.corrections import corrections

IMPORT_NOTE = "the old solver did not save whose turn it is, so seat 0 moves; 'turn' changes that"


class DamagedFileError(CamelError):
    """A file has a line that cannot be read or played. `intact` is the game before that line."""

    def __init__(self, source: str, problem: str, intact: Game | None) -> None:
        super().__init__(f"{source}, {problem}")
        self.source, self.intact = source, intact


def read_game(data: bytes, source: str) -> Game:
    if is_imported(data):
        return Game(_import(data, source))
    opening = read_lines(data, source)
    if not (game := opening.game()):
        raise CamelError(f"{source}: this holds no game, since it has no '{opening.needs}' line")
    return game


def read_lines(data: bytes, source: str) -> Opening:
    """Plays a file's lines into an `Opening`, which has no game if they end before `setup`."""
    lines, opening = data.splitlines(), Opening()
    if len(lines) > MAX_FILE_LINES:
        raise CamelError(f"{source}: the file is longer than the limit of {MAX_FILE_LINES:,} lines")
    for number, line in enumerate(lines, start=1):
        try:
            (opening.history or opening).enter(decode_line(line))
        except CamelError as error:
            raise DamagedFileError(source, f"line {number}: {error}", opening.game()) from None
    return opening


def decode_line(line: bytes) -> str:
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise MalformedError("this is not UTF-8 text; save it as UTF-8") from None


def is_imported(data: bytes) -> bool:
    return is_legacy(data.decode("utf-8-sig", errors="replace"))


def _import(data: bytes, source: str) -> History:
    with blaming(source):
        goal = parse_legacy_save(decode_line(data))
        history = Setup.like(goal)._replace(position=goal.position).history()
        for entry in corrections(history.state, goal):
            history.apply(entry)
    return history
