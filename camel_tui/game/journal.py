"""The lines that a save is made of. They are only ever added to, so undo outlives the app."""

import copy
import re
from collections.abc import Sequence

from camel_tui.errors import CamelError
from camel_tui.notation.lines import format_entry
from camel_tui.notation.words import MAX_LINE
from camel_tui.rules.entries import Entry

FORMAT_VERSION = 2
MAX_FILE_BYTES = 1 << 20
MAX_FILE_LINES = 50_000

_LONGEST_PREFIX = len("change 9999 ")
_NEW_BOT = re.compile(r"((change|insert) [0-9]+ )?bot [^#]* (easy|medium|hard)( #|$)")


class Journal:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.version = 1  # the oldest format that has all of these lines
        self.limited = True  # false while a file is read, whose short forms grow when spelled out
        self._bytes = len(self.text())

    def add(self, line: str, note: str = "", version: int = 1) -> None:
        """Refuses a line that would leave the file too long to be read back."""
        if not (line := f"{line} {note}".strip()):
            return
        size = self._bytes + len(line.encode()) + 1
        if self.limited and (size > MAX_FILE_BYTES or len(self.lines) + 2 > MAX_FILE_LINES):
            raise CamelError("this game's file is full; an export of it starts afresh")
        self.lines.append(line)
        self._bytes, self.version = size, max(self.version, version, _version_of(line))

    def add_redo(self, note: str) -> None:
        if self.lines[-1] == "undo" and not note:
            self._bytes -= len(self.lines.pop()) + 1
        else:
            self.add("redo", note)

    def text(self) -> str:
        return file_text(self.lines, self.version)

    def copy(self) -> "Journal":
        twin = copy.copy(self)
        twin.lines = self.lines.copy()
        return twin


def file_text(lines: Sequence[str], version: int | None = None) -> str:
    version = version or max(map(_version_of, lines), default=1)
    return "\n".join([f"version {version}", *lines, ""])


def _version_of(line: str) -> int:
    """Version 1 has the `bot` line, but not the levels."""
    return 2 if _NEW_BOT.match(line) else 1


def spell(entry: Entry, names: Sequence[str]) -> str:
    """An entry as a file has it: by seats, if the names would make the line too long."""
    line = format_entry(entry, names)
    if len(line) + _LONGEST_PREFIX > MAX_LINE:
        return format_entry(entry, [str(seat) for seat in range(len(names))])
    return line
