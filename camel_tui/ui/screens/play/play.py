"""The dashboard of a game on the computer: five actions by number, a hand, and a guide."""

from collections.abc import Sequence

from textual import on
from textual.app import ComposeResult
from textual.widgets import Input

from camel_tui.coach.guide import next_tip
from camel_tui.errors import CamelError
from camel_tui.notation.prose import capitalised
from camel_tui.room import Room
from camel_tui.rules.moves import Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.state import View
from camel_tui.storage.settings import settings
from camel_tui.ui.jobs.game import TutorsStudy, read_styles
from camel_tui.ui.paint import MUTED, STRONG, clickable, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.game.dashboard import Dashboard
from camel_tui.ui.screens.game.game_screen import TALL
from camel_tui.ui.screens.play.choosers import (
    ChooseCard,
    Chooser,
    ChooseTile,
    choose_ally,
    choose_ticket,
)
from camel_tui.ui.widgets.actions import ACTIONS, Actions, obstacle
from camel_tui.ui.widgets.fields import Clickable
from camel_tui.ui.widgets.hand import Hand
from camel_tui.ui.widgets.panel import MoveClicked
from camel_tui.ui.widgets.play_board import PlayBoard

_NUMBERS = [str(number) for number in range(1, len(ACTIONS) + 1)]
_MOST_WITH_A_GUIDE = 6  # the most players at which the guide fits a small window


class PlayScreen(Dashboard):
    GREETING = "Press an action's number, or click it. F1 is for help."
    _board: PlayBoard

    def __init__(self, room: Room) -> None:
        self._styles: list[list[str]] = []  # shown even while the advice is off
        self._tutors_study: TutorsStudy | None = None
        self._tips_move: Move | None = None
        super().__init__(room)
        self._guide, self._guiding = Clickable(id="guide"), settings.guide
        self._prompt.bar.placeholder = "a number, or a move"

    def _new_board(self, bars: int) -> PlayBoard:
        return PlayBoard(self.scene, bars)

    def compose(self) -> ComposeResult:
        self._show_turn()
        yield from (self._title, self._board, self._guide, self._prompt)

    # A person's move

    def _act(self, index: int, first: Move | None = None) -> None:
        """Roll, or ask which ticket, tile, card or ally. The choice starts at `first`, or else at
        the move that the guide names."""

        def chosen(move: Move | None) -> None:
            self._board.point_at(None)
            if move:
                self._play_picked(move)

        view, action = self.seat.view, ACTIONS[index]
        had_summary = self._close_summary()
        self._unpick()
        self._board.hand.glance.end()
        if view.over:
            self._show_finish()
        elif self.look.waiting:
            if not had_summary:
                self._prompt.preview(line((f"Wait for {view.mover.name} to move", MUTED)))
        elif why_not := obstacle(action, view):
            self._prompt.preview(line((capitalised(why_not), MUTED)))
        elif action.moves is Throw:
            chosen(Throw())
        else:
            self.app.push_screen(self._chooser(action.moves).at(first or self._tips_move), chosen)

    def _chooser(self, kind: type) -> Chooser:
        view = self.seat.view
        if kind is Bet:
            return choose_ticket(view)
        if kind is Boost:
            return ChooseTile(view, self._board.point_at)
        return ChooseCard(self.room) if kind is PlayCard else choose_ally(view)

    # Keys and clicks. These handlers run before the dashboard's own.

    @on(Input.Changed)
    def _first_key(self, event: Input.Changed) -> None:
        """In an empty command bar, a number picks an action, and a space shows the hand."""
        if event.value not in (*_NUMBERS, " "):
            if event.value:
                self._board.hand.glance.end()
                self._board.actions.highlighted = None
            return
        event.prevent_default()
        with self.prevent(Input.Changed):
            self._prompt.bar.clear()
        if event.value == " ":
            self._ask_for_hand()
        else:
            self._act(_NUMBERS.index(event.value))

    @on(Input.Submitted)
    def _bare_enter(self, event: Input.Submitted) -> None:
        board = self._board
        if event.value.strip() or board.summary.display or self.seat.view.over:
            return
        if self.look.waiting:
            self.room.hurry_bots()
        elif not board.actions.display:
            return
        elif board.actions.highlighted is None:
            self.action_pick(1)
        else:
            self._act(board.actions.highlighted)
        self._prompt.bar.clear()
        event.prevent_default()

    def action_pick(self, step: int) -> None:
        if not (actions := self._board.actions).display:
            super().action_pick(step)
            return
        self._close_summary()
        (actions.action_cursor_down if step > 0 else actions.action_cursor_up)()

    def _unpick(self) -> bool:
        picked, self._board.actions.highlighted = self._board.actions.highlighted, None
        return super()._unpick() or picked is not None

    @on(Actions.Chosen)
    def _action_clicked(self, chosen: Actions.Chosen) -> None:
        self._act(chosen.index)

    @on(MoveClicked)
    def _piece_clicked(self, clicked: MoveClicked) -> None:
        if self._board.actions.display:
            self._act([it.moves for it in ACTIONS].index(type(clicked.move)), clicked.move)

    # The scene

    def _changed(self) -> None:
        super()._changed()
        self._show_turn()
        self.stop_work("styles")
        if self.scene.hidden:
            self.work(read_styles(self.scene.view), self._show_styles, "styles")

    def _bare_scene(self) -> Scene:
        scene = super()._bare_scene()
        return scene._replace(styles=self._styles) if scene.hidden else scene

    def _show_styles(self, styles: list[list[str]]) -> None:
        self._styles = styles
        self._show(self.scene._replace(styles=styles))

    def _tutor_has_looked(self, study: TutorsStudy) -> None:
        super()._tutor_has_looked(study)
        self._tutors_study = study
        self._show_turn()

    def _allowed_by_the_tutor(self) -> Sequence[Move] | None:
        """The moves that the guide may ask for, or None if the tutor is off. It is empty
        while unknown, or if a tip could show friends something about a face-down card."""
        study, view = self._tutors_study, self.room.turn_for_the_tutor
        if not self.room.tutor_on:
            return None
        if not study or study.view != view:
            return ()
        if not self.look.among_friends:
            return study.allowed
        has_a_secret = any(card.seat == study.view.turn for card in study.view.cards)
        return () if has_a_secret else [it for it in study.allowed if not isinstance(it, PlayCard)]

    def _show_turn(self) -> None:
        view, actions = self.seat.view, self._board.actions
        actions.show(view, waiting=self.look.waiting)
        allowed = self._allowed_by_the_tutor()
        tip = next_tip(view, self.seat.steps, allowed) if self._guiding else None
        self._tips_move = tip.move if tip else None
        if self._guiding and not tip and not self.look.what_if:
            self._set_guide(False)
        crowded = len(view.players) > _MOST_WITH_A_GUIDE and self.app.size.height < TALL
        self._guide.display = (
            tip is not None and not crowded and view.turn not in self.look.on_phones
        )
        if not tip:
            return
        press = "" if tip.action is None else f" Press {_NUMBERS[tip.action]}."
        close = clickable(line(("  ✕ guide", MUTED)), "screen.run('guide')")
        self._guide.update(line(tip.text, (press, STRONG), close), layout=False)
        if tip.action == 0 and actions.has_class("ready") and actions.highlighted is None:
            actions.highlighted = 0

    # Commands

    @on(Hand.Clicked)
    def _ask_for_hand(self) -> None:
        try:
            self._carry_out("hand")
        except CamelError as error:
            self._prompt.preview(line((capitalised(str(error)), MUTED)))

    def _show_hand(self, view: View) -> None:
        if self._board.hand.display:
            self._board.hand.glance.look(view)
        else:  # the advice is on, and shows this player's cards anyway
            super()._show_hand(view)

    def _do_guide(self) -> None:
        if not self._guiding and not next_tip(self.seat.view, self.seat.steps):
            self._prompt.say("The guide is for a game's first leg. Type rules to read them all")
        self._set_guide(not self._guiding)
        self._show_turn()

    def _set_guide(self, guiding: bool) -> None:
        self._guiding = guiding
        settings.guide = guiding
