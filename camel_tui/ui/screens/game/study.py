"""The dashboard on a scratch copy of any table, and the dialog that asks for one."""

from random import Random

from textual.app import ComposeResult
from textual.widgets import Input, Static

from camel_tui.errors import CamelError
from camel_tui.game import Game
from camel_tui.game.forks import game_at, typed_game
from camel_tui.notation.lines import Line
from camel_tui.notation.sharing import MAX_SHARE
from camel_tui.room import Room
from camel_tui.rules.editions import Edition
from camel_tui.rules.movement import throw_start
from camel_tui.storage.saves import fresh_path
from camel_tui.storage.session import SaveFile, Session
from camel_tui.ui import messages
from camel_tui.ui.paint import MUTED, line
from camel_tui.ui.screens.dialogs import Confirm
from camel_tui.ui.screens.game.dashboard import Dashboard
from camel_tui.ui.screens.page import Dialog, complaint, frame
from camel_tui.ui.widgets.fields import TextField
from camel_tui.web.hosting import Hosting


class Study(Dashboard):
    """A what-if with no real game behind it, so its file is never written."""

    def __init__(self, game: Game | None) -> None:
        """Without a game, it begins in the board editor."""
        self._editing_first = game is None
        game = game or game_at(throw_start(Edition.SECOND, Random()))
        room = Room(Session(game, SaveFile(fresh_path())), Hosting)
        room.make_a_study()
        super().__init__(room)
        self._title.scratch_label = "STUDY: nothing is saved"
        self._as_given = self.seat.view

    def on_mount(self) -> None:
        if self._editing_first:
            self._do_edit()

    def _carry_out(self, given: str | Line) -> None:
        """Treats `whatif`, which Escape also sends, as leaving the study."""
        if given != "whatif":
            super()._carry_out(given)
        elif self.seat.view == self._as_given:
            self.dismiss()
        else:
            question = Confirm(
                "Leave this study?", "It is not saved. To keep it, type share first."
            )
            self.app.push_screen(question, self._leave_if)

    def _leave_if(self, sure: bool | None) -> None:
        if sure:
            self.dismiss()


class AskStudy(Dialog[None]):
    def __init__(self) -> None:
        super().__init__()
        self._field = TextField(placeholder="2:p,r,b 3:y,g 14:k 16:w")
        self._field.max_length = MAX_SHARE + 1
        how = "With nothing typed, Enter opens the board editor."
        self._note = Static(line((how, MUTED)), classes="prose")

    def compose(self) -> ComposeResult:
        ask = Static(
            "Paste a shared line, or type a position, each stack bottom first.", classes="prose"
        )
        yield frame(
            "Study a position", {"Enter": "open", "Esc": "cancel"}, ask, self._field, self._note
        )

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            game = typed_game(event.value) if event.value.strip() else None
        except CamelError as error:
            self._note.update(complaint(error))
        else:
            self.dismiss()
            self.app.post_message(messages.StudyWanted(game))
