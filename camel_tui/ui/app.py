"""The dashboard app: which game is on the table, and the screens that lead to another."""

from collections.abc import Callable
from pathlib import Path

from camel_tui.errors import CamelError, printable
from camel_tui.rules.state import State, new_state
from camel_tui.storage import settings
from camel_tui.storage.gamefile import DamagedFileError
from camel_tui.storage.history import History
from camel_tui.storage.lobby import Lobby, start_game
from camel_tui.storage.saves import SaveFile, fresh_path
from camel_tui.storage.session import Session
from camel_tui.storage.start import Unstarted, Wishes, open_game, recover
from camel_tui.ui.base import ThemedApp
from camel_tui.ui.paint import sentence
from camel_tui.ui.screens.dashboard import Dashboard
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.games import Games
from camel_tui.ui.screens.new_game import Draft, NewGame
from camel_tui.ui.screens.review import Review
from camel_tui.ui.table import Table
from camel_tui.ui.worker import Delivery, Worker

Opening = Session | Unstarted | CamelError | None
"""A game to resume, a file to start one in, why a save would not open, or nothing."""


class CamelApp(ThemedApp):
    TITLE = "Camel Up"

    def __init__(self, opening: Opening = None, wishes: Wishes | None = None) -> None:
        super().__init__()
        self.session: Session | None = None
        self._unstarted: Unstarted | None = None  # where the next new game is to be saved
        self.worker = Worker(self)
        self._opening, self._wishes = opening, wishes or Wishes()

    def on_mount(self) -> None:
        self._open(self._opening)

    def on_unmount(self) -> None:
        self.worker.stop()
        if self.session:
            self.session.close()

    def on_delivery(self, delivery: Delivery) -> None:
        delivery.hand_over()

    async def action_quit(self) -> None:
        self._leave_game(self.exit)

    def new_game(self) -> None:
        def chosen(state: State | None) -> None:
            if state:
                self._leave_game(lambda: self._start(state))
            elif not self.session:
                self.list_games()

        if self.session:
            draft = Draft.like(self.session.state, first=self.session.history.start.turn + 1)
        else:
            _, me, edition, position = self._wishes
            table = self._unstarted and self._unstarted.lobby.table
            draft = Draft.like(table, table.turn) if table else Draft(self._wishes.names, me=me)
            draft = draft._replace(edition=edition, position=position)
        self.push_screen(NewGame(draft), chosen)

    def list_games(self) -> None:
        current = self.session.file.path if self.session and self.session.file else None

        def chosen(path: Path | None) -> None:
            if path and path != current:
                self._leave_game(lambda: self._open(try_to_open(path)))
            elif not self.session:
                self.new_game()

        self.push_screen(Games(current), chosen)

    def review(self, history: History) -> None:
        self.push_screen(Review(history))

    def _open(self, opening: Opening) -> None:
        wishes = self._wishes
        self._unstarted = opening if isinstance(opening, Unstarted) else None
        named = self._unstarted and self._unstarted.lobby.table
        if isinstance(opening, Session):
            self._play(opening)
        elif isinstance(opening, CamelError):
            self._offer_recovery(opening)
        elif wishes.names and wishes.position and not self.session and not named:
            self._start(new_state(wishes.names, wishes.position)._replace(me=wishes.me))
        else:
            self.new_game()

    def _offer_recovery(self, error: CamelError) -> None:
        def answered(yes: bool | None) -> None:
            if yes and isinstance(error, DamagedFileError):
                self._play(recover(error))
            elif not self.session:
                self.new_game()

        if isinstance(error, DamagedFileError) and error.intact:
            offer = f"Play on from the {len(error.intact.steps)} moves before that line, in a copy?"
            self.push_screen(
                Confirm("This save is damaged", printable(str(error)), "", offer), answered
            )
        else:
            self.warn(str(error))
            answered(False)

    def _start(self, state: State) -> None:
        file, lobby = self._unstarted or (SaveFile(fresh_path()), Lobby())
        session, self._unstarted = Session(start_game(state, lobby.comments), file), None
        session.save()
        self._play(session)

    def _play(self, session: Session) -> None:
        dashboard = Dashboard(Table(session, settings.recall("hidden", False)))
        if self.session:
            self.session.close()
            self.switch_screen(dashboard)
        else:
            self.push_screen(dashboard)
        self.session = session

    def _leave_game(self, then: Callable[[], None]) -> None:
        """Asks first, if that would lose moves."""
        if self.session and self.session.unsaved:
            self.session.save()
        if self.session and self.session.unsaved:
            question = Confirm(
                "This game is not saved", f"{sentence(self.session.unsaved)}. Leave it anyway?"
            )
            self.push_screen(question, lambda yes: then() if yes else None)
        else:
            then()


def try_to_open(path: Path) -> Opening:
    try:
        return open_game(path)
    except CamelError as error:
        return error
