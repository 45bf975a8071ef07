"""Several lines at once: what they will do, before any is played."""

from collections.abc import Callable, Sequence

from textual.binding import Binding
from textual.content import Content

from camel_tui.errors import printable
from camel_tui.game import RefusedLineError, Seat
from camel_tui.ui.paint import MUTED, fit, line
from camel_tui.ui.screens.page import complaint
from camel_tui.ui.screens.reader import Reader
from camel_tui.ui.widgets.fields import MASK


class Paste(Reader[bool]):
    """Previews pasted lines, and returns whether to play them all."""

    BINDINGS = [Binding("enter", "answer")]

    def __init__(self, seat: Seat, lines: Sequence[str], is_secret: Callable[[str], bool]) -> None:
        stories: list[str] = []
        refusal: RefusedLineError | None = None
        try:
            stories.extend(seat.preview_all(lines))
        except RefusedLineError as error:
            refusal = error
        lines = [MASK if is_secret(text) else text for text in lines]
        width = min(24, max(map(len, lines)))

        def row(number: int, story: Content | str) -> Content:
            typed = fit(printable(lines[number - 1].strip()), width)
            return line((f"{number:>4} ", MUTED), (typed, "bold"), "  ", story)

        if refusal:
            title, hints = "Nothing is played", {"Esc": "close"}
            rows = [row(refusal.number, ""), line("     ", complaint(refusal))]
        else:
            title, hints = "Play these lines?", {"Enter": "play all", "Esc": "cancel"}
            rows = [row(number, story) for number, story in enumerate(stories, start=1) if story]
        super().__init__(title, ["", *rows, ""], hints)
        self._playable = not refusal

    def action_answer(self) -> None:
        self.dismiss(self._playable)
