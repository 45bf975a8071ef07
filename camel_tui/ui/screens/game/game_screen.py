"""The base of the dashboard. It takes lines, gives the board a `Scene`, and runs the jobs."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.widgets import Input

from camel_tui.errors import CamelError, MalformedError
from camel_tui.game import Report, Seat
from camel_tui.game.conflicts import ConflictError
from camel_tui.game.forks import read_shared
from camel_tui.notation.lines import Line
from camel_tui.notation.masking import may_name_a_card
from camel_tui.notation.prose import capitalised
from camel_tui.notation.reference import COLUMNS_NOTE
from camel_tui.notation.sharing import is_share
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.words import tidy
from camel_tui.room import KEYBOARD, Event, Happening, Look, Room
from camel_tui.room.completion import complete, only_completion
from camel_tui.rules.entries import Reveal
from camel_tui.rules.moves import Action, Boost, Move, Throw
from camel_tui.storage.settings import settings
from camel_tui.ui import messages
from camel_tui.ui.commands import ALL_WORDS, SCREEN_WORDS
from camel_tui.ui.jobs.game import (
    LiveAnalysis,
    TutorsStudy,
    before_any_result,
    calls_for_a_plan,
    news_of_tickets,
    score_by_thumb,
    study_for_the_tutor,
)
from camel_tui.ui.paint import MUTED, key_link, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.dialogs import AskDie, AskSide
from camel_tui.ui.screens.page import Page, complaint
from camel_tui.ui.widgets.board import Board
from camel_tui.ui.widgets.command_area import CommandArea, CommandBar
from camel_tui.ui.widgets.history import HistoryPanel
from camel_tui.ui.widgets.moves import Moves
from camel_tui.ui.widgets.news import news_line
from camel_tui.ui.widgets.title import Title
from camel_tui.ui.widgets.track import Track

LAST_PAYOUT = 3.0  # seconds that the last leg's payout shows, in a game with phones
POSITIONS_KEPT = 6  # analyses kept, for previewed moves and for undo
TALL = 30  # the window's height from which the footer gets its own row


class GameScreen(Page[None]):
    """Shows one game of a room. A rematch gets a new screen."""

    BINDINGS = [
        Binding("escape", "close"),
        Binding("up", "pick(-1)"),
        Binding("down", "pick(1)"),
        Binding("pageup", "pick(-8)"),
        Binding("pagedown", "pick(8)"),
    ]
    GREETING = "Type each move: r2 rolls red 2, bb bets on blue, +7 lays a spectator tile"

    def __init__(self, room: Room) -> None:
        super().__init__()
        self.room, self._game = room, room.game
        self._podium_seen, self._detailed = False, settings.details
        self._conflict: int | None = None  # the earlier move that caused the last refusal
        self.scene = self._bare_scene()
        tall = self.app.size.height >= TALL
        # Set now, since a later change restyles everything.
        self.set_class(tall, "tall", update=False)
        self._title = Title(self.look, self.scene.view)
        self._board = self._new_board(4 + tall)
        self._prompt = CommandArea(self._complete, "" if self.scene.view.over else self.GREETING)
        self._analysis_of = lru_cache(POSITIONS_KEPT)(LiveAnalysis)
        self._thumb = self._tutor_is_loaded = False
        self._columns_are_new = True  # until a move has been made with the advice on screen
        self._prompt.bar.is_secret = self._is_secret
        self._stop_listening = room.listen(KEYBOARD, self._heard)

    @property
    def look(self) -> Look:
        return self.room.look(KEYBOARD)

    @property
    def seat(self) -> Seat:
        return self.look.seat

    def _new_board(self, bars: int) -> Board:
        return Board(self.scene, bars)

    def compose(self) -> ComposeResult:
        yield from (self._title, self._board, self._prompt)

    def on_mount(self) -> None:
        self._prompt.bar.focus()
        self._offer_keys()
        # The engine starts only after the first paint, which it would otherwise slow down.
        self.call_after_refresh(self._changed)
        if not self._watchers_wait:
            self._show_finish()

    def on_unmount(self) -> None:
        self._stop_listening()

    def on_resize(self) -> None:
        self.set_class(self.app.size.height >= TALL, "tall")
        self._offer_keys()

    def on_screen_resume(self) -> None:
        self.set_class(self.app.size.height >= TALL, "tall")
        self._hold_bots()

    def on_screen_suspend(self) -> None:
        self._hold_bots()

    # Typed lines

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        self._prompt.bar.clear()
        if event.value.strip():
            try:
                self._carry_out(self._as_offered(event.value))
            except CamelError as error:
                self._refuse(error)
                if not self.look.refereed:  # at a real table, the typist is not watching the screen
                    self.app.bell()
                self._prompt.bar.hand_back(event.value)
        elif self._close_summary() or self.seat.view.over:
            self._show_finish()
        elif move := self._board.moves.picked:
            self._play_picked(move)
        else:
            self._prompt.preview(line(("Type a move, or pick one with ↑ and ↓", MUTED)))

    @on(Input.Changed)
    def _typing(self, event: Input.Changed) -> None:
        if event.value:
            self._close_summary()
            self._board.moves.unpick()
        if not (event.value and self.app.typing_goes_on):  # no preview while more keys are waiting
            self._prompt.preview(self._preview_of(self._as_offered(event.value)))

    @on(CommandBar.Pasted)
    def _offer_paste(self, pasted: CommandBar.Pasted) -> None:
        def play(yes: bool | None) -> None:
            if yes:
                with self._saying_refusals():
                    if self.seat.enter_all(pasted.lines) and (last := self.seat.latest):
                        self._prompt.say(f"All played. {last.story}")

        self._unpick()
        if is_share(text := "\n".join(pasted.lines)):
            self._study(text)
        else:
            from camel_tui.ui.screens.game.paste import Paste  # imported late

            self.app.push_screen(Paste(self.seat, pasted.lines, self._is_secret), play)

    def _study(self, shared_line: str) -> None:
        with self._saying_refusals():
            self.post_message(messages.StudyWanted(read_shared(shared_line)))

    def _preview_of(self, typed: str) -> Content | None:
        if not (text := tidy(typed)):
            return None
        if self._is_secret(text):
            return line(("Hidden as you type, in case it names a card", MUTED))
        try:
            story = self.seat.preview(text)
            self._work_ahead(text)
            return line(("⏎ ", MUTED), story)
        except CamelError as error:
            return line((capitalised(str(error)) if len(text) > 1 else "", MUTED))

    def _complete(self, text: str) -> str | None:
        return None if self._is_secret(text) else complete(text, self._lines())

    def _as_offered(self, text: str) -> str:
        """The line to carry out. If the typed text does not parse and has just one completion, that
        is used, since the screen shows the two as one line."""
        if not text or self._is_secret(text) or not (whole := only_completion(text, self._lines())):
            return text
        try:
            self.seat.preview(text)
        except MalformedError:
            return text if our_word(tidy(text)) in ALL_WORDS else whole
        except CamelError:
            pass
        return text

    def _lines(self) -> list[str]:
        """Every line that can be typed now, for completion."""
        circumstances = self.room.circumstances
        words = (name for name, word in SCREEN_WORDS.items() if word.applies(circumstances))
        return [*self.room.lines(), *words, *(f"theme {name}" for name in self.app.themes)]

    def _is_secret(self, text: str) -> bool:
        known = [*self.scene.view.names, *ALL_WORDS, *self.app.themes]
        return self._game.among_friends and may_name_a_card(text, known)

    def action_run(self, given: str | Line | None) -> None:
        """Carries out a word or a line from a key or a dialog, and shows any refusal."""
        if given:
            with self._saying_refusals():
                self._carry_out(given)

    @contextmanager
    def _saying_refusals(self) -> Iterator[None]:
        try:
            yield
        except CamelError as error:
            self._refuse(error)

    def _refuse(self, error: CamelError) -> None:
        said = complaint(error)
        if isinstance(error, ConflictError):
            self._conflict = error.number
            said = line(said, (". ", "$error"), key_link("F3", Content(error.offer("F3 fixes it"))))
        self._prompt.say(said)

    def _carry_out(self, given: str | Line) -> None:
        """Every line that is typed, picked or clicked goes in here."""
        raise NotImplementedError

    # What the room tells

    def _heard(self, event: Event) -> None:
        if self.room.game is not self._game or event.kind is Happening.CLOSED:
            return
        if event.report and event.what_if == self.look.what_if:
            self._tell(event.report)
        else:
            self._changed()

    def _tell(self, report: Report) -> None:
        """Shows a change to the game, whoever made it."""
        played, self._conflict = report.played, None
        self._columns_are_new &= self.scene.hidden
        self._board.hide_summary()
        if played and played.ends_leg:
            self._board.show_summary(played.after)
        self._prompt.say(report.story)
        self._prompt.preview(self._preview_of(self._as_offered(self._prompt.bar.value)))
        self._changed()
        if played:
            self._board.act_out(played)
        if report.shifts_turns:
            from camel_tui.ui.screens.game.mender import offer_redeal

            question = offer_redeal(self.seat)
            self.app.push_screen(question, lambda yes: self.action_run("redeal" if yes else None))
        elif played and not played.ends_leg:
            if isinstance(played.entry, Reveal) or not self._watchers_wait:
                self._show_finish()
        elif played and played.after.over and self.look.on_phones:  # maybe nobody is at the keys
            self.set_timer(LAST_PAYOUT, self._go_on_to_the_podium)

    # Picked moves

    def action_pick(self, step: int) -> None:
        self._close_summary()
        self._board.moves.pick(step)
        if move := self._board.moves.picked:
            self._preview_move(move)

    @on(Moves.Picked)
    def _clicked_once(self, picked: Moves.Picked) -> None:
        self._close_summary()
        with self.prevent(Input.Changed):
            self._prompt.bar.clear()
        self._preview_move(picked.move, then="  Click again to play it")

    @on(Moves.Chosen)
    def _clicked_again(self, chosen: Moves.Chosen) -> None:
        self._play_picked(chosen.move)

    @on(Track.Clicked)
    def _offer_booster(self, clicked: Track.Clicked) -> None:
        self._unpick()
        if any(self._preview_move(Boost(clicked.tile, side)) for side in (1, -1)):
            self._prompt.preview(None)
            self.app.push_screen(AskSide(clicked.tile), self._play)

    @on(HistoryPanel.Clicked)
    def _mend_clicked(self, clicked: HistoryPanel.Clicked) -> None:
        with self._saying_refusals():
            self._mend(clicked.number)

    def _mend(self, number: int | None = None) -> None:
        from camel_tui.ui.screens.game.mender import Mender

        self.seat.check_may_fix()
        self.app.push_screen(Mender(self.seat, self._is_secret, number), self.action_run)

    def _preview_move(self, move: Move, then: str = "") -> bool:
        """Shows what a move would do, or why it is refused. Returns whether it can be played."""
        try:
            picked = self.seat.line_for(move)
            rolls = f"{self.seat.view.mover.name} rolls a die"
            story = rolls if move == Throw() else self.seat.preview(picked)
            self._work_ahead(picked)
        except CamelError as error:
            self._prompt.preview(line((capitalised(str(error)), MUTED)))
            return False
        self._prompt.preview(key_link("Enter", line(("⏎ ", MUTED), story, (then, MUTED))))
        return True

    def action_close(self) -> None:
        if self._prompt.bar.value:
            self._prompt.bar.clear()
        elif not self._unpick() and not self._close_summary() and self.look.what_if:
            self.action_run("whatif")

    def _unpick(self) -> bool:
        """Clears the picked move. Returns whether there was one."""
        if picked := self._board.moves.unpick():
            self._prompt.preview(None)
        return picked

    def _play_picked(self, move: Move) -> None:
        self._unpick()
        if isinstance(move, Throw) and not self.look.throws_dice:
            self.app.push_screen(AskDie(self.seat.view.position), self._play)
        else:
            self._play(move)

    def _play(self, move: Move | Action | None) -> None:
        if move:
            with self._saying_refusals():
                self._carry_out(self.seat.line_for(move))

    # The scene

    def _bare_scene(self) -> Scene:
        """The scene without any results from the engine."""
        look = self.look
        seat = look.seat.before_the_reveal() if self._in_suspense else look.seat
        scene = Scene(seat.view, seat.steps, hidden=not look.advice, away=look.on_phones)
        if scene.hidden or self._in_suspense:
            return scene
        planning, analysis = calls_for_a_plan(scene.view), before_any_result()
        return scene._replace(analysis=analysis, planning=planning, detailed=self._detailed)

    @property
    def _in_suspense(self) -> bool:
        """Whether the result is known, but must stay hidden until the podium shows it."""
        view = self.seat.view
        return view.settled and bool(view.cards) and not self._podium_seen

    def _changed(self) -> None:
        """Draw the table as it now is, with any results so far, and ask for the rest."""
        look = self.look
        self._podium_seen &= look.seat.view.settled
        scene = self._bare_scene()
        view = scene.view
        for purpose in ("", "ahead", "thumb", "news", "tutor"):
            self.stop_work(purpose)
        live = self._analysis_of(view) if not (scene.hidden or self._in_suspense) else None
        self._show(scene._replace(analysis=live.so_far() or scene.analysis) if live else scene)
        self._title.show(look, view)
        self.set_class(look.what_if, "what-if")
        if live:
            self.work(live.results(), lambda it: self._show(self.scene._replace(analysis=it)))
        if live and self._columns_are_new and not view.over:
            self._prompt.add_news(line((COLUMNS_NOTE, MUTED)))
        self._ask_for_news(scene)
        self._offer_keys()
        if self._thumb and not view.over:
            scores = score_by_thumb(view.position)
            self.work(scores, lambda it: self._show(self.scene._replace(thumb=it)), "thumb")
        if turn := self.room.turn_for_the_tutor:
            self.work(study_for_the_tutor(turn), self._tutor_has_looked, "tutor")
        self._hold_bots()

    def _tutor_has_looked(self, study: TutorsStudy) -> None:
        self._tutor_is_loaded |= bool(study.allowed)

    def _ask_for_news(self, scene: Scene) -> None:
        """Starts the job for news of `me`'s tickets, or else of the mover's. At a real table,
        hiding the advice hides the news too."""
        view = scene.view
        seat = view.turn if view.me is None else view.me
        if view.players[seat].tickets and (self.look.refereed or not scene.hidden):
            add = self._prompt.add_news
            self.work(
                news_of_tickets(view, seat), lambda it: add(news_line(view, seat, it)), "news"
            )

    def _offer_keys(self) -> None:
        self._prompt.offer_keys(self._keys())

    def _keys(self) -> dict[str, str]:
        """The few keys that apply now, for the footer."""
        return {}

    def _work_ahead(self, previewed: str | Line) -> None:
        """Starts analysing a previewed move, so that the advice is ready when Enter is pressed."""
        advised = self.room.wants_advice and not self._game.among_friends
        if advised and (view := self.seat.foresee(previewed)):
            head_start = self._analysis_of(view).head_start()
            self.work(head_start, lambda _: None, "ahead", ahead_of_others=True)

    def failed(self, error: str) -> None:
        self._analysis_of.cache_clear()
        super().failed(error)

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self._board.show(scene)

    def _close_summary(self) -> bool:
        """Hides a leg's summary, which lets the bots go on. Returns whether it was showing."""
        if showing := self._board.hide_summary():
            self._hold_bots()
        return showing

    def _go_on_to_the_podium(self) -> None:
        if self._close_summary():
            self._show_finish()

    @property
    def _watchers_wait(self) -> bool:
        """Whether phones are watching a table whose cards are still face down. The podium would
        show them the cards, so it then opens only on request."""
        return self.room.cards_wait and self.room.lobby.invited

    def _show_finish(self) -> None:
        if self.seat.view.over and self.is_active:
            self.action_run("reveal")

    def _hold_bots(self) -> None:
        if self.room.game is self._game:
            summary = self._board.summary.display
            self.room.hold_bots(not self.is_active or summary or self.look.what_if)
