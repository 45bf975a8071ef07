"""Errors that are the input's fault. Each message is one sentence, fit to show to a player."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager


class CamelError(ValueError):
    """Bad input of any kind. Whatever raised it has changed nothing."""


class MalformedError(CamelError):
    """Text that cannot be read."""


class IllegalError(CamelError):
    """A move or a position that the rules forbid."""


@contextmanager
def blaming(source: object) -> Iterator[None]:
    """Turns a `CamelError` or an `OSError` into a `CamelError` that starts with `source`."""
    try:
        yield
    except CamelError as error:
        raise CamelError(f"{source}: {error}") from None
    except OSError as error:
        raise CamelError(f"{source}: {reason(error)}") from None


def reason(error: OSError) -> str:
    """Why the system refused, in words."""
    if os.name == "nt" and error.errno == errno.EINVAL and error.filename:
        return "no such file can exist, since Windows forbids a character in that name"
    return (error.strerror or str(error)).lower()


def printable(text: str) -> str:
    """`text` on one line, with anything that a terminal might obey spelled out."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def quoted(text: str) -> str:
    """A short, harmless excerpt of a user's text, for an error message."""
    return f"'{printable(text if len(text) <= 30 else text[:29] + '…')}'"
