"""Textual's footer, without a key cut in half at its end."""

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.widgets import Footer
from textual.widgets._footer import FooterKey


class Keys(Footer):
    """Shows the first of the bindings, as many as fit."""

    _width = 0

    def __init__(self) -> None:
        super().__init__(show_command_palette=False)

    def compose(self) -> ComposeResult:
        room = self._width = self.size.width
        for key in super().compose():
            if isinstance(key, FooterKey):
                room -= cell_len(f" {key.key_display} {key.description} ")
            if room >= 0:
                yield key

    def on_resize(self) -> None:
        if self.children and self.size.width != self._width:
            self.refresh(recompose=True)
