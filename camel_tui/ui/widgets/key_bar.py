"""Textual's footer, without a key cut in half at its end."""

from itertools import accumulate, islice

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer


class KeyBar(Footer):
    """Shows as many of the bindings as fit, in order.

    `Footer` rebuilds its keys whenever the focus moves, which takes longer than a whole paint. This
    rebuilds them only if they have changed.
    """

    def __init__(self) -> None:
        super().__init__(show_command_palette=False, compact=True)
        self._labels: list[str] = []

    def compose(self) -> ComposeResult:
        yield from islice(super().compose(), len(self._labels))

    def on_resize(self) -> None:
        self.bindings_changed(self.screen)

    def bindings_changed(self, screen: Screen[object]) -> None:
        if (labels := self._labels_that_fit(screen)) != self._labels:
            self._labels = labels
            super().bindings_changed(screen)
            if not self.app.app_focus:  # `Footer` skips this while the window is unfocused
                self.call_after_refresh(self.recompose)

    def _labels_that_fit(self, screen: Screen[object]) -> list[str]:
        labels: dict[str, str] = {}  # one for each action
        for it in (active.binding for active in screen.active_bindings.values()):
            if it.show:
                labels.setdefault(it.action, f" {self.app.get_key_display(it)} {it.description} ")
        ends, room = accumulate(map(cell_len, labels.values())), self.size.width
        return [label for label, end in zip(labels.values(), ends, strict=True) if end <= room]
