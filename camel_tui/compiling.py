"""How a front end hears that the engine is being compiled, without having to import it."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    done: int  # kernels
    total: int


listeners: list[Callable[[Progress | None], None]] = []


def report(progress: Progress | None) -> None:
    """Tells the listeners that a kernel is starting to compile or, with None, that it is done."""
    for listener in listeners:
        listener(progress)
