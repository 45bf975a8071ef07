"""Reviews a game between its moves, so that the phones have its story at the finish."""

import threading
import time

from camel_tui.archive.reviews import review_ahead
from camel_tui.parallel import on_a_thread

QUIET = 1.0  # seconds without a move before the work starts, so that no phone is kept waiting


class IdleReview:
    def __init__(self) -> None:
        self._latest: bytes | None = None
        self._one_at_a_time = threading.Lock()

    def follow(self, save: str) -> None:
        """Drops the work on any earlier save. What that had finished stays in the cache."""

        def review() -> None:
            time.sleep(QUIET)
            with self._one_at_a_time:
                pieces = review_ahead(data)
                while self._latest is data and next(pieces, None) is not None:
                    pass

        self._latest = data = save.encode()
        on_a_thread(review)

    def stop(self) -> None:
        self._latest = None
