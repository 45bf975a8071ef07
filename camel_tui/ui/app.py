"""The dashboard app. It holds the current game, and opens the screens that lead to another.

Each screen is imported when it is needed, so that the first paint waits for only one.
"""

from collections.abc import Callable
from pathlib import Path
from random import Random

from textual import events, on

from camel_tui.errors import CamelError, printable
from camel_tui.game import BotTurn, DamagedFileError, Opening, Seat, Setup
from camel_tui.notation.prose import capitalised, listed
from camel_tui.notation.summary import status
from camel_tui.notation.words import remark_on
from camel_tui.room import KEYBOARD, Event, Happening, Room
from camel_tui.rules.editions import Edition
from camel_tui.storage.saves import fresh_path, latest_game
from camel_tui.storage.session import (
    SaveFile,
    Session,
    Unstarted,
    open_awaited,
    open_game,
    recover,
)
from camel_tui.storage.settings import last_players, remember_players, settings
from camel_tui.ui.base_app import WorkingApp
from camel_tui.ui.jobs.game import think
from camel_tui.ui.jobs.worker import Job
from camel_tui.ui.messages import GameWanted, ReviewWanted, StudyWanted
from camel_tui.ui.screens.dialogs import Confirm, OfferToResume
from camel_tui.web.hosting import Hosting, stopped_serving

Found = Session | Unstarted | CamelError | StudyWanted | None
"""What the app opens with: a saved game, a file to start one in, an error, a study, or nothing."""

LONG_WAIT = 5.0  # seconds; a bot takes this long only while the engine compiles

FIRST_TIME = Setup().seating(["Player", "easy", "easy", "medium"])
GUIDED_GAME = Setup(("Player", "Sandy"), (None, "leader"), me=0, allies=True)
"""The `leader` bot bets before it rolls, so the first leg lasts for all five actions."""


class CamelApp(WorkingApp):
    TITLE = "Camel Up"

    def __init__(
        self, found: Found = None, flags: Setup | None = None, address: str | None = None
    ) -> None:
        """`flags` is the new game that the command line asks for, if any. Phones are invited to it
        unless `address` is None; an empty address means the default."""
        super().__init__()
        self.room: Room | None = None
        self._unstarted: Unstarted | None = None  # where the next new game is to be saved
        self._jobs: dict[str, Job] = {}  # by purpose
        self._found, self._flags, self._address = found, flags, address

    @property
    def session(self) -> Session | None:
        return self.room.session if self.room else None

    def on_mount(self) -> None:
        # Textual throws away what is painted before this handler has returned.
        self.call_later(self._open_at_start)

    @on(events.Unmount)
    async def _close_room(self) -> None:
        if self.room:
            self.room.close()
            await stopped_serving()

    def on_review_wanted(self, wanted: ReviewWanted) -> None:
        from camel_tui.ui.screens.learn.review import Review

        self.push_screen(Review(wanted.seat))

    def on_study_wanted(self, wanted: StudyWanted) -> None:
        from camel_tui.ui.screens.game.study import Study

        self._open_door()
        self.push_screen(Study(wanted.game))

    def action_study(self) -> None:
        from camel_tui.ui.screens.game.study import AskStudy

        self.push_screen(AskStudy())

    def action_puzzles(self, only: str = "all") -> None:
        from camel_tui.ui.screens.learn.puzzles import Puzzles

        self.push_screen(Puzzles(only))

    def action_progress(self) -> None:
        from camel_tui.ui.screens.learn.progress import Progress

        self.push_screen(Progress(self.action_puzzles))

    def on_game_wanted(self, wanted: GameWanted) -> None:
        def play() -> None:
            session = Session(wanted.game, SaveFile(fresh_path()))
            session.save()
            self._play(session)

        self._leave_game(play)

    async def action_quit(self) -> None:
        self._leave_game(self.exit)

    def action_karuba(self) -> None:
        from camel_tui.karuba.tracker import Tracker
        from camel_tui.ui.karuba import Karuba

        self.push_screen(Karuba(Tracker()))

    def action_menu(self) -> None:
        from camel_tui.ui.screens.start.front_door import FrontDoor

        self.push_screen(FrontDoor(can_close=self.session is not None))

    def action_new(self) -> None:
        self._ask_for_players(on_computer=bool(self.session and self.session.game.refereed))

    def action_table(self) -> None:
        self._ask_for_players(on_computer=False)

    def action_play(self) -> None:
        self._ask_for_players(on_computer=True)

    def action_guide(self) -> None:
        settings.guide, settings.advice = True, False
        self._leave_game(lambda: self._start(GUIDED_GAME.with_dice()))

    def action_rules(self, edition: int = 0) -> None:
        from camel_tui.ui.screens.reader import rules_page

        self.push_screen(rules_page(self._edition(edition)))

    def action_crib(self) -> None:
        from camel_tui.ui.screens.reader import crib_page

        self.push_screen(crib_page(self._edition(0)))

    def action_drill(self, edition: int = 0) -> None:
        from camel_tui.ui.screens.learn.drill import Drill

        self.push_screen(Drill(Random(), self._edition(edition)))

    def _edition(self, asked_for: int) -> Edition:
        """The edition asked for, or else that of the current game or of the latest save."""
        if asked_for:
            return Edition(asked_for)
        game = self.session.game if self.session else latest_game()
        return game.table.position.edition if game else Edition.SECOND

    def action_games(self) -> None:
        from camel_tui.ui.screens.start.saved_games import SavedGames

        current = self.session.file.path if self.session else None

        def chosen(path: Path | None) -> None:
            if path and path != current:
                self._leave_game(lambda: self._open(try_to_open(path)))
            elif path:
                self._close_screens(keep=1)

        self.push_screen(SavedGames(current), chosen)

    def _ask_for_players(self, *, on_computer: bool) -> None:
        from camel_tui.ui.screens.start.new_play import NewPlay
        from camel_tui.ui.screens.start.new_table import NewTable

        def chosen(setup: Setup | None) -> None:
            if setup:
                remember_players(setup)
                wanted = form.on_phones if isinstance(form, NewPlay) else invited
                self._leave_game(lambda: self._start(setup, wanted))

        draft, invited = self._draft(on_computer), self._expects_phones(on_computer)
        form = (
            NewPlay(draft._replace(position=None).with_dice(draft.seed), invited)
            if on_computer
            else NewTable(draft._replace(seed=None))
        )
        self.push_screen(form, chosen)

    def _expects_phones(self, on_computer: bool) -> bool:
        """Whether the new-game form should start with phones invited."""
        if self.room and self.room.lobby.is_open:
            return self.room.game.refereed == on_computer
        return on_computer and self._address is not None

    def _draft(self, on_computer: bool) -> Setup:
        """What the new-game form starts with: a rematch, or what the flags and the file say, or
        else last time's players."""
        if self.session and (game := self.session.game).refereed == on_computer:
            return Setup.after(game)
        flags = self._flags or Setup()
        draft = (self._unstarted and self._unstarted.opening.setup) or flags
        if not draft.names:
            draft = last_players(on_computer=on_computer) or (FIRST_TIME if on_computer else draft)
            draft = draft if flags.me is None else draft._replace(me=flags.me)
        if not self._flags:
            return draft
        draft = draft._replace(edition=flags.edition, position=flags.position, seed=flags.seed)
        return draft._replace(takebacks=draft.takebacks or flags.takebacks)

    def _open_at_start(self) -> None:
        """Opens the first screen. If phones are waiting for a game that this command began, as
        after a crash, it offers to resume that game."""

        def answered(carry_on: bool | None) -> None:
            if carry_on is False and flags and flags.names:
                self._start(flags, invited=True)
            elif carry_on is False:
                self.action_play()

        flags, found = self._flags, self._found
        if not (self._address is not None and flags and (awaited := open_awaited(flags, found))):
            self._open(found)
            return
        if isinstance(found, Session):
            found.close()
        self._play(awaited, invited=True, show_code=False)
        table = awaited.game.table
        self.push_screen(OfferToResume(f"{listed(table.names)}. {status(table)}."), answered)

    def _open(self, found: Found) -> None:
        self._unstarted = found if isinstance(found, Unstarted) else None
        named, flags = self._unstarted and self._unstarted.opening.setup, self._flags
        if isinstance(found, Session):
            self._play(found, invited=bool(flags) and self._address is not None)
        elif isinstance(found, StudyWanted):
            self.on_study_wanted(found)
        elif isinstance(found, CamelError):
            self._offer_recovery(found)
        elif flags and flags.names and (flags.position or flags.seed) and not named:
            self._start(flags, invited=self._address is not None)
        elif flags or found:
            self._open_door()
            self._ask_for_players(on_computer=bool(flags and flags.seed))
        else:
            self._open_door()

    def _open_door(self) -> None:
        """Opens the front door if no screen is open, so that there is one to go back to."""
        if not self.screen_stack[1:]:
            self.action_menu()

    def _offer_recovery(self, error: CamelError) -> None:
        def answered(yes: bool | None) -> None:
            if yes and isinstance(error, DamagedFileError):
                self._play(recover(error))

        self._open_door()
        if isinstance(error, DamagedFileError) and error.intact:
            moves = len(Seat(error.intact, None).steps)
            offer = f"Play on from the {moves} moves before that line, in a copy?"
            self.push_screen(
                Confirm("This save is damaged", printable(str(error)), "", offer), answered
            )
        else:
            self.warn(str(error))

    def _start(self, setup: Setup, invited: bool = False) -> None:
        file, opening = self._unstarted or (SaveFile(fresh_path()), Opening())
        game, self._unstarted = setup.start(opening.notes), None
        if self.room and self.room.lobby.is_open and invited:
            self.room.begin(game)  # the phones come along
        else:
            session = self.session.followed_by(game) if self.session else Session(game, file)
            session.save()
            self._play(session, invited)
            self._recall_players()
        if remark := remark_on(setup.names):
            self.warn(remark)

    def _play(self, session: Session, invited: bool = False, show_code: bool = True) -> None:
        """Opens the game in a new room. Unless `invited`, it reopens any earlier invitation."""
        if self.room:
            self.room.close()
        refereed, self._flags = session.game.refereed, None
        advice = settings.advice if refereed else not settings.hidden
        self.room = room = Room(session, Hosting, advice=advice, tutor=refereed and settings.tutor)
        room.listen(KEYBOARD, self._heard)
        room.hold_bots(True)  # until the screen is up
        room.open(self._think)
        try:
            if invited:
                room.lobby.invite(self._address or "")
            else:
                self.call_later(self._reopen, room)
        except CamelError as error:
            self.warn(capitalised(str(error)))
        self._show_game(show_code and invited)

    async def _reopen(self, room: Room) -> None:
        await stopped_serving()  # the last game may have used the same port
        if room is self.room:
            room.lobby.reopen()

    def _show_game(self, show_code: bool) -> None:
        assert self.room
        self._close_screens(keep=0)
        if self.room.game.refereed:
            from camel_tui.ui.screens.play.play import PlayScreen

            self.push_screen(PlayScreen(self.room))
        else:
            from camel_tui.ui.screens.game.dashboard import Dashboard

            self.push_screen(Dashboard(self.room))
        if show_code and self.room.lobby.is_open and not self.room.lobby.everyone_came:
            from camel_tui.ui.screens.game.invite import Invite

            self.push_screen(Invite(self.room))

    def _heard(self, event: Event) -> None:
        """Handles the room's events, except for showing moves and saves: the game's screen does."""
        match event.kind:
            case Happening.NEW_GAME:
                self._show_game(show_code=True)
                self._recall_players()
            case Happening.NOTICE:
                self.warn(capitalised(event.words))
            case Happening.JOINED | Happening.LEFT | Happening.INVITED if event.words:
                self._tell_of_a_phone(event)
            case _ if event.report or event.kind is Happening.NOTED:
                self._review_meanwhile()

    def _tell_of_a_phone(self, event: Event) -> None:
        from camel_tui.ui.screens.game.invite import Invite

        if any(isinstance(screen, Invite) for screen in self.screen_stack):
            return  # that screen already shows who has joined
        if event.kind is Happening.JOINED:
            self._close_screens(keep=1)  # other screens may be showing that seat's cards
        self.notify(printable(event.words), markup=False)

    def _work(self, purpose: str, job: Job) -> None:
        """Starts a job, and cancels the earlier one with the same purpose."""
        if earlier := self._jobs.get(purpose):
            earlier.cancelled = True
        self._jobs[purpose] = job
        self.worker.submit(job)

    def _think(self, turn: BotTurn, then: Callable[[BotTurn], None]) -> None:
        def thought(turn: BotTurn) -> None:
            wait.stop()
            then(turn)

        def explain_wait() -> None:
            if not job.cancelled:
                self.notify("The bots' engine takes a while to compile, the first time only")

        wait = self.set_timer(LONG_WAIT, explain_wait)
        self._work("bot", job := Job(think(turn), thought, self.warn))

    def _recall_players(self) -> None:
        """Adds the players' styles from earlier games to the new game, in the background."""
        assert self.room
        pieces = self.room.recall_players()
        self._work("recall", Job(pieces, lambda write: write(), self.warn, in_idle_time=True))

    def _review_meanwhile(self) -> None:
        """Reviews the game in idle time, so that the review is ready at the finish. Errors are
        ignored here, since the review screen reports them."""
        from camel_tui.ui.jobs.review import review_meanwhile

        assert self.room
        moves = review_meanwhile(self.room.game.text)
        job = Job(moves, lambda _: None, lambda _: None, in_idle_time=True)
        if self.room.game.table.over:  # whatever is left must be done while the cards turn over
            job.rest = 0
        self._work("review", job)

    def _close_screens(self, keep: int) -> None:
        """Closes all but the lowest `keep` screens. The current game is always the lowest."""
        while self.screen_stack[1 + keep :]:
            self.pop_screen()

    def _leave_game(self, then: Callable[[], None]) -> None:
        """Calls `then`, but asks first if the current game has unsaved moves."""
        if self.room:
            self.room.save_again()
        if unsaved := self.room and self.room.look(KEYBOARD).unsaved:
            question = Confirm(
                "This game is not saved", f"{capitalised(unsaved)}. Leave it anyway?"
            )
            self.push_screen(question, lambda yes: then() if yes else None)
        else:
            then()


def try_to_open(path: Path) -> Found:
    try:
        return open_game(path)
    except CamelError as error:
        return error
