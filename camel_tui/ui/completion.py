"""Completes a line in the command bar."""

from collections.abc import Iterable, Iterator
from itertools import chain

from camel_tui.notation.lines import USAGE
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.synonyms import offered, our_word
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import Table


def complete(text: str, view: Table, commands: Iterable[str]) -> str | None:
    """One word more than `text`. Two letters are left alone, since they may be a whole move."""
    if len(text) < 3:
        return None
    ours = list(_candidates(view, commands))
    for candidate in chain(ours, _in_other_words(ours)):
        if candidate.lower().startswith(text.lower()) and len(candidate) > len(text):
            if our_word(candidate.partition(" ")[0]) == "setup":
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
    yield from ("reveal winner ", "reveal loser ", "allies on", "allies off", "setup random")
    yield from (f"{verb} " for verb in USAGE)


def _in_other_words(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        name, colon, rest = line.rpartition(": ")
        verb, space, rest = rest.partition(" ")
        spellings = [word + space + rest for word in offered(verb)]
        if verb == "boost":
            tile, side = rest.split()
            for word in offered(side):
                spellings.append(f"{word} {tile}")
                spellings += [f"{noun} {tile} {word}" for noun in (verb, *offered(verb))]
        yield from (name + colon + spelling for spelling in spellings)
