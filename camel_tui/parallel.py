"""Work spread over all cores, or done beside the main thread."""

import gc
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr, suppress
from multiprocessing.connection import wait
from typing import Any, TypeVar

from camel_tui import compiling

Result = TypeVar("Result")
Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


def on_a_thread(work: Callable[[], Result]) -> Future[Result]:
    """Starts the work on a daemon thread, so that quitting never waits for it."""
    future = Future[Result]()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future


@contextmanager
def process_pool(cores: int | None) -> Iterator[Spread]:
    """Gives a `map` that runs on worker processes, and keeps the order."""
    with workers(cores) as pool:
        yield pool.map


@contextmanager
def workers(cores: int | None, *, in_background: bool = False) -> Iterator[Executor]:
    """A pool of worker processes, at a low priority if they are `in_background`. Raises
    `ChildProcessError` if one of them dies."""
    # The workers inherit these. Our matrices are tiny, and more threads would only fight.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    # Workers end when this pipe closes, which it does even if this process is killed outright.
    lifeline, our_end = multiprocessing.Pipe(duplex=False)
    news, reporter = multiprocessing.Pipe(duplex=False)
    threading.Thread(target=_pass_on, args=[news], daemon=True).start()
    spawn = multiprocessing.get_context("spawn")
    with redirect_stderr(sys.__stderr__):  # the pool needs a real file, which Textual's is not
        pool = ProcessPoolExecutor(
            cores, spawn, _prepare_worker, (lifeline, reporter, in_background)
        )
    try:
        yield pool
    except BaseException as error:
        our_end.close()  # ends the workers at once, since nobody wants their results
        if isinstance(error, BrokenExecutor):
            raise ChildProcessError("a worker process was killed, or crashed") from None
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        our_end.close()
        lifeline.close()
        reporter.close()


def _pass_on(news: Any) -> None:
    """Relays the workers' progress with compiling, until the last of them has ended."""
    with news, suppress(EOFError, OSError):
        while True:
            compiling.report(news.recv())
    compiling.report(None)


def _prepare_worker(lifeline: Any, reporter: Any, in_background: bool) -> None:
    def end_with_parent() -> None:
        with suppress(OSError):
            wait([lifeline])
        os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()
    compiling.listeners.append(reporter.send)
    if in_background and sys.platform != "win32":
        os.nice(10)
    gc.set_threshold(50_000)  # games make many tuples and no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    sys.stdout = sys.stderr  # what a user's bot prints must not spoil the JSON
