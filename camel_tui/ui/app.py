"""The dashboard app: which game is on the table, and the screens that lead to another."""

from collections.abc import Callable
from pathlib import Path

from textual import on

from camel_tui.errors import CamelError, printable
from camel_tui.game import DamagedFileError, Opening, Setup
from camel_tui.notation.words import remark_on
from camel_tui.storage import settings
from camel_tui.storage.resuming import Unstarted, open_game, recover
from camel_tui.storage.saves import SaveFile, fresh_path
from camel_tui.storage.session import Session
from camel_tui.ui.base import ThemedApp
from camel_tui.ui.messages import (
    GameWanted,
    NewGameWanted,
    QuitWanted,
    ReviewWanted,
    SavedGamesWanted,
    ThemeWanted,
)
from camel_tui.ui.paint import sentence
from camel_tui.ui.screens.dashboard import Dashboard
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.games import Games
from camel_tui.ui.screens.new_game import NewGame
from camel_tui.ui.screens.review import Review
from camel_tui.ui.worker import Delivery, Job, Worker

Found = Session | Unstarted | CamelError | None
"""A game to resume, a file to start one in, why a save would not open, or nothing."""


class CamelApp(ThemedApp):
    TITLE = "Camel Up"

    def __init__(self, found: Found = None, flags: Setup | None = None) -> None:
        """`flags` is what the command line says about a new game."""
        super().__init__()
        self.session: Session | None = None
        self._unstarted: Unstarted | None = None  # where the next new game is to be saved
        self.worker = Worker(self)
        self._found, self._flags = found, flags or Setup()

    def on_mount(self) -> None:
        self._open(self._found)

    def on_unmount(self) -> None:
        self.worker.stop()
        if self.session:
            self.session.close()

    def on_job(self, job: Job) -> None:
        self.worker.submit(job)

    def on_delivery(self, delivery: Delivery) -> None:
        delivery.hand_over()

    def on_theme_wanted(self, wanted: ThemeWanted) -> None:
        self.choose_theme(wanted.name)

    def on_review_wanted(self, wanted: ReviewWanted) -> None:
        self.push_screen(Review(wanted.game))

    def on_game_wanted(self, wanted: GameWanted) -> None:
        def play() -> None:
            while len(self.screen_stack) > 1 and not isinstance(self.screen, Dashboard):
                self.pop_screen()
            session = Session(wanted.game, SaveFile(fresh_path()))
            session.save()
            self._play(session)

        self._leave_game(play)

    @on(QuitWanted)
    async def action_quit(self) -> None:
        self._leave_game(self.exit)

    @on(NewGameWanted)
    def new_game(self) -> None:
        def chosen(setup: Setup | None) -> None:
            if setup:
                self._leave_game(lambda: self._start(setup))
            elif not self.session:
                self.list_games()

        if self.session:
            game = self.session.game
            draft = Setup.like(game.view)._replace(
                first=(game.start.turn + 1) % len(game.start.names)
            )
        else:
            draft = (self._unstarted and self._unstarted.opening.setup) or self._flags
            draft = draft._replace(edition=self._flags.edition, position=self._flags.position)
        self.push_screen(NewGame(draft), chosen)

    @on(SavedGamesWanted)
    def list_games(self) -> None:
        current = self.session.file.path if self.session else None

        def chosen(path: Path | None) -> None:
            if path and path != current:
                self._leave_game(lambda: self._open(try_to_open(path)))
            elif not self.session:
                self.new_game()

        self.push_screen(Games(current), chosen)

    def _open(self, found: Found) -> None:
        self._unstarted = found if isinstance(found, Unstarted) else None
        named = self._unstarted and self._unstarted.opening.setup
        if isinstance(found, Session):
            self._play(found)
        elif isinstance(found, CamelError):
            self._offer_recovery(found)
        elif self._flags.names and self._flags.position and not self.session and not named:
            self._start(self._flags)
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

    def _start(self, setup: Setup) -> None:
        file, opening = self._unstarted or (SaveFile(fresh_path()), Opening())
        session, self._unstarted = Session(setup.start(opening.notes), file), None
        session.save()
        self._play(session)
        if remark := remark_on(setup.names):
            self.warn(remark)

    def _play(self, session: Session) -> None:
        session.game.bots_play, session.game.hidden = True, settings.recall("hidden", False)
        dashboard = Dashboard(session, list(self.themes))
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


def try_to_open(path: Path) -> Found:
    try:
        return open_game(path)
    except CamelError as error:
        return error
