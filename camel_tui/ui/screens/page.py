"""What screens share: closing once, a frame for dialogs, and a way to the worker."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from textual import events, getters, on
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Static

from camel_tui.errors import printable
from camel_tui.notation.prose import capitalised
from camel_tui.ui.base_app import ThemedApp
from camel_tui.ui.jobs.worker import Job
from camel_tui.ui.paint import key_hints, line

Result = TypeVar("Result")
Item = TypeVar("Item")


class Page(Screen[Result | None]):
    """A screen that Escape closes."""

    app = getters.app(ThemedApp)
    BINDINGS = [Binding("escape", "close", "back")]

    def __init__(self) -> None:
        super().__init__()
        self._jobs: dict[str, Job] = {}  # by purpose

    @on(events.ScreenResume)
    def _keep_styles(self, resume: events.ScreenResume) -> None:
        """Stops Textual from restyling the screen whenever it comes to the top, which is slow."""
        resume.refresh_styles = False  # a new theme reaches the covered screens anyway

    def action_close(self) -> None:
        self.dismiss(None)

    def dismiss(self, result: Result | None = None) -> AwaitComplete:
        """Closes this screen only if it is on top. Textual's version pops whichever screen is, so a
        second call would close another."""
        return super().dismiss(result) if self.is_active else AwaitComplete()

    def work(
        self,
        results: Iterator[Item],
        on_result: Callable[[Item], object],
        purpose: str = "",
        ahead_of_others: bool = False,
    ) -> None:
        """Start a job, in place of this screen's earlier one for the same purpose."""
        self.stop_work(purpose)
        self._jobs[purpose] = Job(results, self._if_open(on_result), self.failed, ahead_of_others)
        self.post_message(self._jobs[purpose])

    def stop_work(self, purpose: str = "") -> None:
        if job := self._jobs.pop(purpose, None):
            job.cancelled = True

    def failed(self, error: str) -> None:
        self.app.warn(f"The engine failed, but the game goes on. {error}")

    def on_unmount(self) -> None:
        for purpose in list(self._jobs):
            self.stop_work(purpose)

    def _if_open(self, callback: Callable[[Item], object]) -> Callable[[Item], object]:
        return lambda item: self in self.app.screen_stack and callback(item)


class Dialog(Page[Result], ModalScreen[Result | None]):
    """A page in a frame, over the screen that asked for it."""

    def on_paste(self) -> None:
        """Warns about a paste that no field has taken."""
        self.app.warn("Nothing was pasted: close this first")


def frame(title: str, hints: dict[str, str], *children: Widget) -> VerticalScroll:
    box = VerticalScroll(*children, classes="framed", can_focus=False)
    box.border_title, box.border_subtitle = Content(title), key_hints(hints)
    return box


def title_bar(text: str) -> Static:
    return Static(line((text, "bold $primary")), classes="bar title")


def complaint(error: Exception) -> Content:
    return line((capitalised(printable(str(error))), "$error"))
