"""A whole table on one line, to send in a chat.

The line is a small game file, compressed and spelled in letters and digits. So a chat finds no
smiley or markup in it, a shell needs no quotes, and a checksum tells when a part is lost.
"""

import base64
import re
import zlib
from collections.abc import Iterable, Sequence

from camel_tui.errors import CamelError, MalformedError
from camel_tui.notation.lines import format_entry
from camel_tui.notation.parser import parse_line
from camel_tui.notation.words import parse_names
from camel_tui.rules.corrections import corrections
from camel_tui.rules.editions import Edition
from camel_tui.rules.entries import Afresh, Entry, SetMe, SetPosition, Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import with_allies
from camel_tui.rules.position import Position
from camel_tui.rules.state import State, View, new_state
from camel_tui.rules.steps import SeenStep

VERSION = 2  # version 1 is the same without styles
MAX_SHARE = 4000  # characters
_MAX_LINES, _MAX_BYTES = 200, 20_000  # once unpacked; a table of eight needs about half

_SHARE = re.compile(r"\W*camel([0-9]{1,3})-([\s>│A-Za-z0-9]*)\W*", re.IGNORECASE)

# A preset dictionary for zlib. It is part of the format, so changing it breaks old lines.
_COMMON = (
    b"players allies on\nleg partners owner pyramid turn tickets coins 0: loser\n1: winner\n"
    b"rolled:blue,green,grey,orange,purple,red,yellow edition:1\nsetup 1:black 2:white "
)

_AS_DIGITS = str.maketrans(
    "abcdefghijklmnopqrstuvwxyz2345670189", "0123456789abcdefghijklmnopqrstuv????"
)
_TABLE_LINE = re.compile(r"[0-9]: |(leg|coins|tickets|pyramid|owner|partners|turn) ")


def is_share(text: str) -> bool:
    return bool(re.match(r"\W*camel[0-9]+-", text[:40], re.IGNORECASE))


def format_share(view: View, then: Iterable[Entry] = ()) -> str:
    """The shared line for `view`, followed by the entries in `then`. The race must still be on in
    `view`, but `then` may finish it."""
    seats = [str(seat) for seat in range(len(view.players))]
    lines = [format_entry(entry, seats) for entry in (*_entries_for(view), *then)]
    packer = zlib.compressobj(9, zdict=_COMMON)
    text = "\n".join([f"players {', '.join(view.names)}", *lines])
    packed = base64.b32encode(packer.compress(text.encode()) + packer.flush())
    return f"camel{VERSION}-{packed.decode().rstrip('=').lower()}"


def format_share_after(steps: Sequence[SeenStep], end: View) -> str:
    """The shared line for the table that `steps` lead to, even if its race is over."""
    racing = (n for n in reversed(range(len(steps))) if not steps[n].before.over)
    if not end.over or (finish := next(racing, None)) is None:
        return format_share(end)
    entries = (part for step in steps[finish:] if not step.fault for part in step.entry.parts)
    return format_share(steps[finish].before, entries)


def parse_share(text: str) -> View:
    """The table, as whoever shared it knew it."""
    table, entries = parse_shared_entries(text)
    for entry in entries:
        table = entry.apply(table)
    return table.view()


def parse_shared_entries(text: str) -> tuple[State, list[Entry]]:
    """A new game, and the entries that lead from there to the table."""
    players, *lines = _unpacked(text)
    names = parse_names(players.removeprefix("players ").split(","))
    empty = new_state(names, Position(Edition.SECOND, ()))
    if lines and isinstance(setup := parse_line(lines[0], empty), SetPosition):
        start = _new_table(names, setup.position)
        later = [parse_line(line, start) for line in lines[1:]]
        entries = [entry for entry in later if isinstance(entry, Entry)]
        if entries == later:
            laid_cards = any(isinstance(entry, Turn) for entry in entries)
            return start, [*entries, Afresh()] if laid_cards else entries
    raise MalformedError("this shared line does not describe a table")


def table_key(text: str) -> str:
    """A key for the table in a shared line, ignoring names, settings and earlier positions.

    It stays the same when a release adds more to shared lines, and it needs no replay.
    """
    try:
        lines = _unpacked(text)
    except CamelError:
        return text
    positions = [line for line in lines if line.startswith("setup ")]
    return "\n".join([*positions[-1:], *filter(_TABLE_LINE.match, lines)])


def _new_table(names: Sequence[str], position: Position) -> State:
    """A new table for a shared line. With five players, allies are on unless the line says not."""
    table = new_state(names, position)
    return with_allies(table) if table.allies_undecided else table


def _unpacked(text: str) -> list[str]:
    """The game file in a shared line, which may be wrapped, quoted or framed."""
    if len(text) > MAX_SHARE:
        raise CamelError(f"a shared line has at most {MAX_SHARE:,} characters")
    damaged = MalformedError("this shared line is cut short or altered; copy the whole of it again")
    if not (share := _SHARE.fullmatch(text)):
        raise damaged if is_share(text) else MalformedError("a shared line starts with 'camel2-'")
    if int(share[1]) > VERSION:
        raise CamelError("this line was shared by a newer camel-tui: upgrade to open it")
    letters, unpacker = re.sub(r"\W", "", share[2]), zlib.decompressobj(zdict=_COMMON)
    try:
        # This does what `base64.b32decode` does, which is too slow for thousands of puzzles.
        length, spare_bits = divmod(5 * len(letters), 8)
        packed = (int(letters.lower().translate(_AS_DIGITS), 32) >> spare_bits).to_bytes(length)
        lines = unpacker.decompress(packed, _MAX_BYTES).decode().split("\n")
    except (ValueError, zlib.error):
        raise damaged from None
    if not unpacker.eof or len(lines) > _MAX_LINES:
        raise damaged
    return lines


def _entries_for(view: View) -> list[Entry]:
    """The entries that rebuild `view`. Each card is played in its original position, since that is
    the clue to its colour."""
    entries: list[Entry] = []
    position = None
    for card in view.cards:
        if card.played_at != position:
            entries.append(SetPosition(position := card.played_at))
        entries.append(Turn(card.seat, PlayCard(card.pile, card.racer)))
    first, *later = entries = entries or [SetPosition(view.position)]
    assert isinstance(first, SetPosition)
    table = _new_table(view.names, first.position).seen_by(None)
    for entry in later:
        table = entry.apply(table)
    return [*entries, *corrections(table, view), *([] if view.me is None else [SetMe(view.me)])]
