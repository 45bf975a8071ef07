"""The saved games."""

from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import OptionList, Static

from camel_tui.errors import CamelError, printable
from camel_tui.storage.saves import (
    SavedGame,
    delete_game,
    export_game,
    games_folder,
    load_game,
    saved_games,
    seat_in_save,
)
from camel_tui.storage.settings import settings
from camel_tui.ui.layout import SMALLEST
from camel_tui.ui.messages import ReviewWanted
from camel_tui.ui.paint import MUTED, fit, line
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.page import Page, complaint, title_bar
from camel_tui.ui.widgets.key_bar import KeyBar


class SavedGames(Page[Path]):
    """Lists the saved games, and returns the path of the one to resume."""

    BINDINGS = [
        Binding("enter", "resume", "resume", priority=True),
        Binding("r", "review", "review"),
        Binding("e", "export", "export"),
        Binding("d,delete", "delete", "delete"),
        Binding("escape", "close", "back"),
    ]

    def __init__(self, current: Path | None) -> None:
        super().__init__()
        self._current = current
        self._games: list[SavedGame] = []
        self._list = OptionList()
        self._none = Static("None yet: every game is saved here as you play.", classes="instead")
        self._note = Static(line((printable(f"Kept in {games_folder()}"), MUTED)), classes="note")

    def compose(self) -> ComposeResult:
        yield from (title_bar("Saved games"), self._list, self._none, self._note)
        yield KeyBar()

    def on_mount(self) -> None:
        self._list_games()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return bool(self._games) or action not in ("resume", "review", "export", "delete")

    def _list_games(self) -> None:
        self._list.clear_options()
        batches = _growing_list()
        self._show(next(batches, []))  # at once, so that keys typed ahead find a list
        self.work(batches, self._show)

    def _show(self, games: list[SavedGame]) -> None:
        new, width = games[self._list.option_count :], self.app.size.width
        self._list.add_options(_row(game, width) for game in new)
        self._list.display, self._none.display = bool(games), not games
        self._games = games
        self.refresh_bindings()
        if games and self._list.highlighted is None:
            self._list.highlighted = 0

    @property
    def _chosen(self) -> SavedGame | None:
        return None if self._list.highlighted is None else self._games[self._list.highlighted]

    def on_click(self, click: events.Click) -> None:
        """A double click resumes a game. One click only selects it, to review or delete."""
        if click.widget is self._list and click.chain == 2:
            self.action_resume()

    def action_resume(self) -> None:
        if game := self._chosen:
            self.dismiss(game.path)

    def action_review(self) -> None:
        if (game := self._chosen) and game.summary:
            try:
                loaded = load_game(game.path)
            except CamelError as error:
                self._note.update(complaint(error))
            else:
                seat = seat_in_save(game.path, loaded)
                looked_over = settings.hidden and len(loaded.people) != 1
                self.post_message(ReviewWanted(seat.as_onlooker() if looked_over else seat))

    def action_export(self) -> None:
        if game := self._chosen:
            try:
                self._note.update(Content(printable(f"Exported to {export_game(game.path)}")))
            except CamelError as error:
                self._note.update(complaint(error))

    def action_delete(self) -> None:
        def delete(sure: bool | None) -> None:
            try:
                if sure and game:
                    delete_game(game.path)
                    self._list_games()
            except CamelError as error:
                self._note.update(complaint(error))

        if (game := self._chosen) and game.path == self._current:
            self._note.update("This is the game on the table. Start or resume another first.")
        elif game:
            which = _row(game, SMALLEST.width)
            question = Confirm("Delete this game?", which, "", "This cannot be undone.")
            self.app.push_screen(question, delete)


def _growing_list() -> Iterator[list[SavedGame]]:
    """Yields a screenful of games, then doubles the list each time, since layout is slow."""
    games: list[SavedGame] = []
    unread = saved_games()
    while batch := list(islice(unread, max(20, len(games)))):
        yield (games := [*games, *batch])


def _row(game: SavedGame, width: int) -> Content:
    status = (printable(game.status), "" if game.summary else "$error")
    players = fit(game.players, 28 + (width - SMALLEST.width) * 2 // 3)
    return line((f" {game.saved:%Y-%m-%d %H:%M}  ", MUTED), players, "  ", status)
