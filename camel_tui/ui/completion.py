"""Completes a line in the command bar."""

from collections.abc import Iterable, Iterator

from camel_tui.notation.lines import USAGE
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import Table


def complete(text: str, view: Table, commands: Iterable[str]) -> str | None:
    """One word more than `text`. Two letters are left alone, since they may be a whole move."""
    if len(text) < 3:
        return None
    for candidate in _candidates(view, commands):
        if candidate.lower().startswith(text.lower()) and len(candidate) > len(text):
            if candidate.startswith("setup "):
                return text + candidate[len(text) :]
            word, space, _ = candidate[len(text) :].partition(" ")
            return text + word + space
    return None


def _candidates(view: Table, commands: Iterable[str]) -> Iterator[str]:
    moves = [format_move(move, view.names) for move in legal_moves(view)]
    if not view.over:
        moves += [format_move(roll, view.names) for roll, _ in possible_rolls(view.position)]
    yield from moves
    yield from ("undo", "redo", "redeal", *commands, f"setup {format_position(view.position)}")
    for name in view.names:
        yield from (f"{verb} {name}" for verb in ("turn", "me", "coins", "tickets", "pyramid"))
        yield from (f"{name}: {move}" for move in moves)
    yield from ("reveal winner ", "reveal loser ", "allies on", "allies off")
    yield from (f"{verb} " for verb in USAGE)
