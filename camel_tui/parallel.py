"""Work spread over all cores."""

import gc
import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

Spread = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]


@contextmanager
def process_pool(cores: int | None) -> Iterator[Spread]:
    """Gives a `map` that runs on worker processes, and keeps the order."""
    # The workers inherit these. Our matrices are tiny, and more threads would only fight.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1")
    pool = ProcessPoolExecutor(cores, multiprocessing.get_context("spawn"), _prepare_worker)
    try:
        yield pool.map
    finally:
        pool.shutdown(cancel_futures=True)


def _prepare_worker() -> None:
    gc.set_threshold(50_000)  # games make many tuples and no cycles
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides when to stop
    sys.stdout = sys.stderr  # what a user's bot prints must not spoil the JSON
