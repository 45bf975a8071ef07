"""Lines from standard input."""

import sys
from collections.abc import Iterator

from camel_tui.errors import CamelError, blaming
from camel_tui.game.history import MAX_FILE_BYTES


def input_lines() -> Iterator[bytes]:
    """Yields lines as bytes, so that one that is not UTF-8 does not spoil the rest."""
    while line := _read_line():
        if len(line) == MAX_FILE_BYTES:
            raise CamelError("a line of input is longer than the limit of 1 MB")
        yield from line.splitlines()


def _read_line() -> bytes:
    with blaming("standard input"):
        return sys.stdin.buffer.readline(MAX_FILE_BYTES) if sys.stdin else b""
