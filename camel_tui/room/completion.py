"""Finishes a line that has been typed in part."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.synonyms import offered, our_word
from camel_tui.notation.words import split_note
from camel_tui.room.words import Circumstances, words_for
from camel_tui.rules.movement import possible_rolls
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import Table

_SHORTEST = 3  # letters needed before completing; two may be a whole move already
_FIXES = "change ", "insert ", "delete ", "redeal", "leg ", "owner ", "partners ", "pile "


def complete(text: str, lines: Iterable[str]) -> str | None:
    """`text`, completed by one word from the first of these lines that begins with it."""
    for line in _beginning_with(text, lines):
        if our_word(line.partition(" ")[0]) == "setup":
            return text + line[len(text) :]
        word, space, _ = line[len(text) :].partition(" ")
        return text + word + space
    return None


def only_completion(text: str, lines: Iterable[str]) -> str | None:
    """The one line that begins with `text`, if it lacks only the end of its last word."""
    found = _beginning_with(text, lines)
    line = next(found, None)
    if not line or " " in line[len(text) :] or any(it.lower() != line.lower() for it in found):
        return None
    return line


def with_whole_name(text: str, names: Sequence[str]) -> str:
    """Expands `ally m` to `ally Maya`, if no other name starts with an m."""
    line, note = split_note(text)
    alliances = [f"ally {name}" for name in names]
    if not line.lower().startswith("ally ") or line.lower() in map(str.lower, alliances):
        return text
    begun = [it for it in alliances if it.lower().startswith(line.lower())]
    is_a_seat = line.partition(" ")[2].isdigit()
    return f"{begun[0]} {note}" if len(begun) == 1 and not is_a_seat else text


def move_lines(view: Table) -> list[str]:
    """The mover's legal moves, as lines to type."""
    return [format_move(move, view.names) for move in legal_moves(view)]


def room_lines(view: Table, it: Circumstances) -> Iterator[str]:
    """Every line that applies, or its first word. The likeliest come first."""
    moves = move_lines(view)
    if not (view.over or it.refereed):
        moves += [format_move(roll, view.names) for roll, _ in possible_rolls(view.position)]
    yield from (*moves, "undo", "redo", *(word.name for word in words_for(it)))
    verbs = ["bot", "style", *["me"] * (not it.among_friends)]
    if it.may_fix:
        yield from (f"setup {format_position(view.position)}", "setup random", *_FIXES)
        verbs += "turn", "coins", "tickets", "pyramid"
    for name in view.names:
        yield from (f"{verb} {name}" for verb in verbs)
        yield from () if it.refereed else (f"{name}: {move}" for move in moves)
    yield from ("allies on", "allies off")
    if view.over and not view.settled:
        yield from ("reveal winner ", "reveal loser ")


def _beginning_with(text: str, lines: Iterable[str]) -> Iterator[str]:
    """The lines that begin with `text`: our own spellings first, then their synonyms."""
    ours = list(lines) if len(text) >= _SHORTEST else []
    for line in chain(ours, _in_other_words(ours)):
        if line.lower().startswith(text.lower()) and len(line) > len(text):
            yield line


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
