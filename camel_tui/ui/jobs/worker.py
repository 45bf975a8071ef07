"""The one background thread that all engine work runs on.

A job is a generator, so it can report progress and be dropped between any two small pieces of work.
The late results of a cancelled job are ignored. Python runs one thread at a time, so after each key
or urgent result this one pauses until the screen is painted. The thread is a daemon, so quitting
never waits for a compile.
"""

import gc
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from textual.message import Message

from camel_tui.ui.key_order import OrderlyApp

_SECONDS_BETWEEN_REPORTS = 0.05
_LONGEST_PAUSE = 0.25  # seconds
QUIET = 0.4  # seconds without other work before idle-time jobs may run
_REST = 2  # so that most keys need not wait


@dataclass(eq=False)
class Job(Message):
    """Work for the engine's thread. A screen starts one by posting it.

    If results come quickly, some are skipped. The last one is always delivered, and so is any whose
    `urgent` is true.
    """

    results: Iterator[Any]
    on_result: Callable[[Any], object]
    on_error: Callable[[str], object]
    ahead_of_others: bool = False  # other jobs wait until this one is done
    in_idle_time: bool = False
    rest: float = _REST  # an idle-time job rests this many times as long as it works
    unreported: Any = None
    last_result: Any = None  # kept so that the same result is not reported twice
    reported: float = field(default_factory=time.monotonic)
    cancelled: bool = False


@dataclass
class Delivery(Message):
    """Carries a result or an error to the app's own thread."""

    job: Job
    callback: Callable[[Any], object]
    value: Any

    def hand_over(self) -> None:
        if not self.job.cancelled:
            self.callback(self.value)


class Worker:
    def __init__(self, app: OrderlyApp) -> None:
        self._app = app
        self._queue: list[Job] = []
        self._wake = threading.Condition()
        self._rests_until = 0.0  # when idle-time jobs may run again
        threading.Thread(target=self._run, name="engine", daemon=True).start()

    @property
    def idle(self) -> bool:
        return all(job.in_idle_time for job in self._queue)

    def submit(self, job: Job) -> None:
        with self._wake:
            self._queue.append(job)
            self._rests_until = time.monotonic() + QUIET
            self._wake.notify()

    def stop(self) -> None:
        with self._wake:
            for job in self._queue:
                job.cancelled = True

    def _run(self) -> None:
        while True:
            for job in self._next_round():
                self._app.caught_up.wait(_LONGEST_PAUSE)
                began = time.monotonic()
                if job.cancelled or not self._advance(job):
                    with self._wake:
                        self._queue.remove(job)
                took = (now := time.monotonic()) - began
                rest = min(job.rest * took, QUIET) if job.in_idle_time else QUIET
                self._rests_until = now + rest

    def _next_round(self) -> list[Job]:
        with self._wake:
            while self.idle:
                if (rest := self._rests_until - time.monotonic()) <= 0 and self._queue:
                    return self._queue[:1]
                self._wake.wait(rest if self._queue else None)
            jobs = [job for job in self._queue if not job.in_idle_time]
            return [job for job in jobs if job.ahead_of_others] or jobs

    def _advance(self, job: Job) -> bool:
        """Do one piece of work. Returns whether there is more."""
        try:
            with _collector_paused():
                result = next(job.results, None)
        except Exception as error:
            self._app.post_message(Delivery(job, job.on_error, f"{type(error).__name__}: {error}"))
            return False
        if result is not None and result is not job.last_result:
            job.unreported = job.last_result = result
        due = time.monotonic() - job.reported > _SECONDS_BETWEEN_REPORTS
        urgent = getattr(job.unreported, "urgent", False)
        if job.unreported is not None and (due or urgent or result is None):
            if urgent:
                self._app.caught_up.clear()
            self._app.post_message(Delivery(job, job.on_result, job.unreported))
            if urgent:
                self._app.call_later(self._app.catch_up)
            job.unreported, job.reported = None, time.monotonic()
        return result is not None


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Pauses the garbage collector, and freezes whatever an import created meanwhile. Loading the
    engine makes so many permanent objects that scanning them would stall the screen."""
    modules = len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        gc.enable()
