"""Reviews any saved games that are not reviewed yet, while a screen shows the results so far."""

from contextlib import closing
from dataclasses import dataclass
from itertools import takewhile

from textual import getters, on, work
from textual.message import Message
from textual.widgets import Static
from textual.worker import get_current_worker

from camel_tui.archive.lessons import Findings, Lessons
from camel_tui.storage.migration import migrate
from camel_tui.ui.base_app import ThemedApp
from camel_tui.ui.paint import MUTED, line, progress_bar

_BAR = 10  # columns


class CatchUp(Static):
    """A progress bar that shows while games are being reviewed. Worker processes do the work, and
    this waits on a thread of its own, so that the engine's thread stays free."""

    app = getters.app(ThemedApp)

    @dataclass
    class Learnt(Message):
        findings: Findings
        due: int  # how many games needed a review at the start

    def __init__(self, *, unfinished: bool) -> None:
        super().__init__()
        migrate(self.app.warn)
        self._lessons = Lessons(unfinished=unfinished)
        self.findings, self.busy = self._lessons.findings(), True

    def on_mount(self) -> None:
        self.call_after_refresh(self._catch_up)

    @work(thread=True)
    def _catch_up(self) -> None:
        worker, lessons = get_current_worker(), self._lessons
        due = lessons.due()
        if worker.is_cancelled:
            return
        self.post_message(self.Learnt(lessons.findings(len(due)), len(due)))
        try:
            with closing(lessons.catch_up(due)) as games:
                wanted = takewhile(lambda _: not worker.is_cancelled, games)
                for done, _ in enumerate(filter(None, wanted), start=1):
                    self.post_message(self.Learnt(lessons.findings(len(due) - done), len(due)))
        except Exception as error:  # the figures so far still stand
            self.app.warn(f"Not every saved game could be reviewed: {error}")
            self.post_message(self.Learnt(lessons.findings(), len(due)))

    @on(Learnt)
    def _show(self, learnt: Learnt) -> None:
        self.findings, self.busy = learnt.findings, learnt.findings.waiting > 0
        done = learnt.due - learnt.findings.waiting
        note = f" reviewing {done:,}/{learnt.due:,} ", MUTED
        self.update(line(note, progress_bar(done / learnt.due, _BAR)) if self.busy else "")
