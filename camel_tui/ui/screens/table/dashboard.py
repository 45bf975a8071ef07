"""The main screen: a game, and the commands around it, each with its word and its key.

A word runs its `_do_` method here, or else the app's action of that name.
"""

from functools import partial

from textual.binding import Binding
from textual.content import Content

from camel_tui.errors import CamelError, quoted
from camel_tui.notation.lines import Line
from camel_tui.notation.masking import UnspokenError
from camel_tui.notation.moves import UnknownLineError
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import tidy
from camel_tui.rules.play import check_racing
from camel_tui.storage.settings import settings
from camel_tui.ui import messages, motion
from camel_tui.ui.commands import COMMANDS, UNDO_AND_REDO, key_label, spelled_our_way
from camel_tui.ui.paint import sentence
from camel_tui.ui.screens.table.game_screen import GameScreen


class Dashboard(GameScreen):
    BINDINGS = [
        Binding("ctrl+z", "run('undo')", priority=True),
        Binding("ctrl+y", "run('redo')", priority=True),
        *(Binding(it.key, f"run('{it.word}')") for it in COMMANDS.values() if it.key),
    ]

    def _keys(self) -> dict[str, str]:
        """Each is named by the word that can be typed instead."""
        view, keyboard = self.scene.view, self.keyboard
        keys = {"Esc": "back"} if keyboard.what_if else {}
        keys |= {"^z": "undo"} if self.scene.steps else {}
        if view.over:
            keys |= {"F6": "review", "^n": "new"}
        elif keyboard.game.refereed:
            keys |= {"F2": "advice" if self.scene.hidden else "hide"}
            keys |= {"Space": "hand"} if keyboard.shared else {"^o": "menu"}
        else:
            keys |= {"F3": "fix"} | ({"F12": "hint"} if self.scene.hidden else {"F2": "hide"})
        if self.has_class("tall") and not (self.scene.hidden or view.over or keyboard.what_if):
            keys |= {"F10": "details"}
        return keys | {"F1": "help", "^p": "more"}

    def _words(self) -> list[str]:
        return [*COMMANDS, *(f"theme {name}" for name in self.app.themes)]

    def _preview_of(self, typed: str) -> Content | None:
        if command := COMMANDS.get(spelled_our_way(tidy(typed))):
            return Content(sentence(command.meaning))
        return super()._preview_of(typed)

    def _carry_out(self, given: str | Line) -> None:
        text = tidy(given) if isinstance(given, str) else ""
        word, _, argument = spelled_our_way(text).partition(" ")
        try:
            if word == "theme" and argument and ":" not in argument:
                self._choose_theme(argument)
            elif word == "invite" and ": " not in argument:
                self._do_invite(argument)
            elif word in COMMANDS and not argument:
                getattr(self, f"_do_{word}", partial(self.app.run_next, word))()
            else:
                super()._carry_out(given)
        except (UnknownLineError, UnspokenError):
            if near := nearest(text, COMMANDS):
                raise UnknownLineError(text, did_you_mean(near)) from None
            raise

    def _do_help(self) -> None:
        from camel_tui.ui.screens.reading import help_page  # late, for a quicker start

        self.app.push_screen(help_page())

    def _do_commands(self) -> None:
        self.app.search_commands(
            [
                (f"{word:<9}{key_label(key):<5}{meaning}", partial(self.action_run, word))
                for word, key, meaning in (*UNDO_AND_REDO, *COMMANDS.values())
                if word not in ("commands", "optimal", "mend")
            ],
            "Each word can also be typed in the command bar",
        )

    def _do_invite(self, address: str) -> None:
        self.app.run_next(f"invite({address!r})")

    def _do_motion(self) -> None:
        self._prompt.say(f"Motion is {'on' if motion.switch() else 'off'}")

    def _do_rules(self) -> None:
        self.app.run_next(f"rules({self.seat.view.position.edition.number})")

    def _do_print(self) -> None:
        from camel_tui.ui.screens.reading import table_page

        self.app.push_screen(table_page(self.seat.view))

    def _do_share(self) -> None:
        from camel_tui.ui.screens.reading import share_page

        self.app.copy_to_clipboard(shared := self.seat.share())
        self.app.push_screen(share_page(shared))

    def _do_hide(self) -> None:
        self.keyboard.hidden = not self.keyboard.hidden
        settings.hidden = self.keyboard.hidden
        self._prompt.say("")
        self._changed()

    def _do_hint(self) -> None:
        self.keyboard.hint()
        self._changed()

    _do_optimal = _do_hint

    def _do_tutor(self) -> None:
        raise CamelError("that is for games on the computer: see 'menu'")

    _do_hand = _do_guide = _do_tutor

    def _do_thumb(self) -> None:
        self._thumb = not self._thumb
        self._changed()

    def _do_whatif(self) -> None:
        self.keyboard.what_if = trying = not self.keyboard.what_if
        if trying:
            self.keyboard.game.on_change = self._tell
        self._board.hide_summary()
        self._board.moves.unpick()
        self._prompt.say("Try any moves: nothing is saved" if trying else "Back at the table")
        self._changed()

    def _do_details(self) -> None:
        self._detailed = settings.details = not self._detailed
        self._prompt.say("Every figure, and every move" if self._detailed else "Fewer figures")
        self._changed()

    def _do_fix(self) -> None:
        if self.seat.steps:
            self._mend(self._conflict)
        else:
            self._do_edit()

    def _do_mend(self) -> None:
        if not self.seat.steps:
            raise CamelError("there are no moves to mend yet; 'edit' changes the board")
        self._mend()

    def _do_edit(self) -> None:
        from camel_tui.ui.screens.table.editor import Editor

        check_racing(self.seat.view)
        self.seat.check_may_fix()
        self.app.push_screen(Editor(self.seat))

    def _do_review(self) -> None:
        if self.seat.index is None and not self.keyboard.shows_advice and not self.seat.view.over:
            raise CamelError("a review would show advice that is hidden; hide (F2) shows it")
        self.post_message(messages.ReviewWanted(self.seat))

    def _do_drill(self) -> None:
        self.app.run_next(f"drill({self.seat.view.position.edition.number})")

    def _do_theme(self) -> None:
        self.app.action_next_theme()
        self._prompt.say(f"The {self.app.theme} theme")

    def _choose_theme(self, name: str) -> None:
        if name not in self.app.themes:
            raise CamelError(f"there is no theme {quoted(name)}: try {', '.join(self.app.themes)}")
        self.app.choose_theme(name)
        self._prompt.say(f"The {name} theme")
