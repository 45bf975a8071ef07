"""The front door: everything that the app does, as lists of entries."""

from collections.abc import Sequence
from typing import NamedTuple

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Center, VerticalGroup
from textual.content import Content
from textual.widgets import OptionList

from camel_tui.ui.paint import MUTED, STRONG, line
from camel_tui.ui.screens.page import Page
from camel_tui.ui.widgets.banner import Banner
from camel_tui.ui.widgets.key_bar import KeyBar


class MenuItem(NamedTuple):
    title: str
    about: str  # at most 48 columns
    leads_to: "str | list[MenuItem]"  # an action of the app, or another list


LEARN = [
    MenuItem("A guided first leg", "try the five actions, one by one", "guide"),
    MenuItem("The rules", "the whole game on two screens", "rules"),
    MenuItem("The rule of thumb", "a drill: spot the leg's favourite", "drill"),
    MenuItem("Puzzles", "find the best move, also in your own games", "puzzles"),
    MenuItem("Progress", "who plays best, and who is getting better", "progress"),
    MenuItem("The crib", "one page of tips to take to a real table", "crib"),
]

ENTRIES = [
    MenuItem("Play", "against bots, or friends here or on their phones", "play"),
    MenuItem("Follow a real table", "odds and advice beside your own box", "table"),
    MenuItem("Study a position", "from a shared line, or the board editor", "study"),
    MenuItem("Learn", "from the first roll to playing well", LEARN),
    MenuItem("Saved games", "resume, review or export one", "games"),
    MenuItem("Karuba Junior", "a treasure hunt for a small child", "karuba"),
]


class FrontDoor(Page[None]):
    BINDINGS = [
        Binding("enter", "open", "open", priority=True),
        Binding("escape", "close", "back"),
        Binding("ctrl+t", "app.next_theme", "theme"),
        Binding("q", "app.quit", "quit"),
        *(Binding(str(number), f"open({number - 1})", show=False) for number in range(1, 10)),
    ]

    def __init__(
        self, entries: Sequence[MenuItem] = ENTRIES, title: str = "", *, can_close: bool = True
    ) -> None:
        super().__init__()
        self._entries, self._can_close = entries, can_close
        self._list = OptionList(*(_row(*it) for it in enumerate(entries, start=1)))
        self._list.border_title = title

    def compose(self) -> ComposeResult:
        yield VerticalGroup(Banner(), Center(self._list))
        yield KeyBar()

    def on_mount(self) -> None:
        self._list.highlighted = 0
        self._list.focus()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "close" or self._can_close

    @on(OptionList.OptionSelected)
    def _clicked(self, event: OptionList.OptionSelected) -> None:
        self.action_open(event.option_index)

    def action_open(self, index: int | None = None) -> None:
        index = (self._list.highlighted or 0) if index is None else index
        if index < len(self._entries):
            self._list.highlighted = index
            title, _, leads_to = self._entries[index]
            if isinstance(leads_to, str):
                self.app.run_next(leads_to)
            else:
                self.app.push_screen(FrontDoor(leads_to, title))


def _row(number: int, entry: MenuItem) -> Content:
    return line((f" {number}  ", STRONG), (f"{entry.title:<21}", "bold"), (entry.about, MUTED))
