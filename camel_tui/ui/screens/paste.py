"""Several lines at once: what they will do, before any is played."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.content import Content

from camel_tui.errors import printable
from camel_tui.game import Game, RefusedLineError
from camel_tui.ui.paint import MUTED, fit, line
from camel_tui.ui.screens.base import complaint
from camel_tui.ui.screens.dialogs import Reader

_ROWS_SHOWN = 200


class Paste(Reader[bool]):
    """Answers whether to play them all."""

    BINDINGS = [Binding("enter", "dismiss(True)")]

    def __init__(self, game: Game, lines: Sequence[str]) -> None:
        stories: list[str] = []
        refusal: RefusedLineError | None = None
        try:
            stories.extend(game.preview_all(lines))
        except RefusedLineError as error:
            refusal = error
        width = min(24, max(map(len, lines)))

        def row(number: int, story: Content | str) -> Content:
            typed = fit(printable(lines[number - 1].strip()), width)
            return line((f"{number:>4} ", MUTED), (typed, "bold"), "  ", story)

        rows = [row(number, story) for number, story in enumerate(stories, start=1) if story]
        if refusal:
            title, hints = "Nothing is played", {"Esc": "close"}
            rows = [row(refusal.number, ""), complaint(refusal)]
        else:
            title, hints = f"Play these {len(rows)} lines?", {"Enter": "play all", "Esc": "cancel"}
            if rows[_ROWS_SHOWN:]:
                rows[_ROWS_SHOWN:] = [line((f"     and {len(rows) - _ROWS_SHOWN} more", MUTED))]
        super().__init__(title, ["", *rows, ""], hints)
