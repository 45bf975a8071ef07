"""Signals that ask the program to end. Each unwinds it as ctrl+c does, so that the terminal is
restored, locks are released and workers end."""

import os
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

_NAMES = "SIGINT SIGTERM SIGHUP SIGQUIT SIGBREAK SIGUSR1 SIGUSR2 SIGALRM SIGXCPU"
_ENDINGS = [getattr(signal, name) for name in _NAMES.split() if hasattr(signal, name)]
# Only signals with these handlers are taken over. One that is ignored, as under nohup, stays so.
_UNCLAIMED = signal.SIG_DFL, signal.default_int_handler
_PATIENCE = 3.0  # seconds, after which the program ends whatever it is waiting for

_gentle_ways: list[Callable[[], object]] = []


class Stopped(KeyboardInterrupt):
    def __init__(self, number: int) -> None:
        self.exit_code = 128 + number  # as a shell reports it


@contextmanager
def unwinding() -> Iterator[None]:
    """Within this block, a signal raises `Stopped`. If the signal comes inside `gently`, `Stopped`
    is raised only when this block ends."""
    caught: list[Stopped] = []
    deadline = threading.Timer(_PATIENCE, lambda: os._exit(caught[0].exit_code))

    def stop(number: int, _: object) -> None:
        caught.append(Stopped(number))
        if len(caught) > 1:
            return
        deadline.start()
        if not _gentle_ways:
            raise caught[0]
        if not os.isatty(0):  # the terminal has gone, and trying to restore it would block
            os._exit(caught[0].exit_code)
        _gentle_ways[-1]()

    on_main_thread = threading.current_thread() is threading.main_thread()
    before = {
        number: signal.signal(number, stop)
        for number in _ENDINGS
        if on_main_thread and signal.getsignal(number) in _UNCLAIMED
    }
    try:
        yield
    finally:
        deadline.cancel()
        for number, handler in before.items():
            signal.signal(number, handler)
        if caught:
            raise caught[0]


@contextmanager
def gently(finish: Callable[[], object]) -> Iterator[None]:
    """Within this block, a signal calls `finish`, so that a full-screen app can close itself."""
    _gentle_ways.append(finish)
    try:
        yield
    finally:
        _gentle_ways.pop()
