"""What screens share: a frame for dialogs, and a way to the worker."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, TypeVar, cast

from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen, Screen
from textual.widget import Widget
from textual.widgets import Static

from camel_tui.errors import printable
from camel_tui.ui.paint import key_hints, line, sentence

if TYPE_CHECKING:
    from camel_tui.ui.app import CamelApp

Result = TypeVar("Result")
Item = TypeVar("Item")


class Page(Screen[Result | None]):
    """A whole screen that Escape leaves."""

    BINDINGS = [Binding("escape", "close")]

    @property
    def camel_app(self) -> CamelApp:
        return cast("CamelApp", self.app)

    def action_close(self) -> None:
        self.dismiss(None)

    def work(
        self, results: Iterator[Item], on_result: Callable[[Item], object], purpose: str = ""
    ) -> None:
        """Start a job, in place of this screen's earlier one for the same purpose."""
        self.camel_app.worker.submit(
            (self, purpose), results, self._if_open(on_result), self.failed
        )

    def stop_work(self, purpose: str = "") -> None:
        self.camel_app.worker.cancel((self, purpose))

    def failed(self, error: str) -> None:
        self.camel_app.warn(f"The engine failed, but the game goes on. {error}")

    def on_unmount(self) -> None:
        self.stop_work()

    def _if_open(self, callback: Callable[[Item], object]) -> Callable[[Item], object]:
        return lambda item: self in self.app.screen_stack and callback(item)


class Dialog(ModalScreen[Result | None]):
    BINDINGS = [Binding("escape", "close")]

    def action_close(self) -> None:
        self.dismiss(None)


def frame(title: str, hints: dict[str, str], *children: Widget) -> VerticalScroll:
    box = VerticalScroll(*children, classes="framed", can_focus=False)
    box.border_title, box.border_subtitle = Content(title), key_hints(hints)
    return box


def title_bar(text: str) -> Static:
    return Static(line((text, "bold $primary")), classes="bar title")


def hint_bar(hints: dict[str, str]) -> Static:
    return Static(key_hints(hints), classes="bar hints")


def complaint(error: Exception) -> Content:
    return line((sentence(printable(str(error))), "$error"))
