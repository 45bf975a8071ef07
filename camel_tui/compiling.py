"""How a front end hears that the engine is being compiled, without having to import it."""

from collections.abc import Callable
from typing import NamedTuple


class Progress(NamedTuple):
    done: int  # kernels
    total: int


listeners: list[Callable[[Progress | None], None]] = []


def report(progress: Progress | None) -> None:
    """Is called as a kernel begins to compile, and with None when it is ready."""
    for listener in listeners:
        listener(progress)
