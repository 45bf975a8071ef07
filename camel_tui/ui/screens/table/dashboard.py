"""The main screen: a game, and the commands around it, each with its word and its key."""

from collections.abc import Sequence
from functools import partial

from textual.binding import Binding
from textual.content import Content

from camel_tui.errors import CamelError, quoted
from camel_tui.notation.lines import Line
from camel_tui.notation.moves import UnknownLineError
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import tidy
from camel_tui.rules.play import check_racing
from camel_tui.storage.session import Session
from camel_tui.storage.settings import settings
from camel_tui.ui import messages, motion
from camel_tui.ui.commands import COMMANDS, UNDO_AND_REDO, key_label, spelled_our_way
from camel_tui.ui.paint import sentence
from camel_tui.ui.screens.reading import help_page, share_page, table_page
from camel_tui.ui.screens.table.game_screen import GameScreen
from camel_tui.ui.screens.table.mender import Mender


class Dashboard(GameScreen):
    BINDINGS = [
        Binding("ctrl+z", "run('undo')", "undo", priority=True),
        Binding("ctrl+y", "run('redo')", priority=True),
        # The footer names each key by the word that can be typed instead.
        *(Binding(it.key, f"run('{it.word}')", it.word) for it in COMMANDS.values() if it.key),
    ]

    def __init__(self, session: Session, themes: Sequence[str]) -> None:
        super().__init__(session)
        self._themes = themes

    def _words(self) -> list[str]:
        return [*COMMANDS, *(f"theme {name}" for name in self._themes)]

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
            elif word in COMMANDS and not argument:
                getattr(self, f"_do_{word}")()
            else:
                super()._carry_out(given)
        except UnknownLineError:
            if near := nearest(text, COMMANDS):
                raise UnknownLineError(text, did_you_mean(near)) from None
            raise

    def _do_help(self) -> None:
        self.app.push_screen(help_page())

    def _do_commands(self) -> None:
        self.app.search_commands(
            [
                (f"{word:<9}{key_label(key):<5}{meaning}", partial(self.action_run, word))
                for word, key, meaning in (*UNDO_AND_REDO, *COMMANDS.values())
                if word not in ("commands", "optimal")
            ],
            "Each word can also be typed in the command bar",
        )

    def _do_motion(self) -> None:
        self._prompt.say(f"Motion is {'on' if motion.switch() else 'off'}")

    def _do_rules(self) -> None:
        self.post_message(messages.RulesWanted(self.game.view.position.edition))

    def _do_print(self) -> None:
        self.app.push_screen(table_page(self.game.view))

    def _do_share(self) -> None:
        self.app.copy_to_clipboard(shared := self.game.share())
        self.app.push_screen(share_page(shared))

    def _do_picture(self) -> None:
        self.app.call_later(self.app.run_action, "picture")

    def _do_hide(self) -> None:
        self.game.hidden = not self.game.hidden
        settings.hidden = self.game.hidden
        self._prompt.say("")
        self._changed()

    def _do_hint(self) -> None:
        self.game.hint()
        self._changed()

    _do_optimal = _do_hint

    def _do_tutor(self) -> None:
        raise CamelError("that is for games on the computer: see 'menu'")

    _do_hand = _do_guide = _do_tutor

    def _do_thumb(self) -> None:
        self._thumb = not self._thumb
        self._changed()

    def _do_whatif(self) -> None:
        self.game.what_if = trying = not self.game.what_if
        self._board.hide_summary()
        self._board.moves.unpick()
        self._prompt.say("Try any moves: nothing is saved" if trying else "Back at the table")
        self._changed()

    def _do_mend(self) -> None:
        if not self.game.steps:
            raise CamelError("there are no moves to mend yet; 'edit' changes the board")
        self.app.push_screen(Mender(self.game), self.action_run)

    def _do_edit(self) -> None:
        from camel_tui.ui.screens.table.editor import Editor  # late, for a quicker start

        check_racing(self.game.view)
        self.app.push_screen(Editor(self.game), self._tell)

    def _do_review(self) -> None:
        if self.game.viewer is None and not self.game.shows_advice and not self.game.view.over:
            raise CamelError("a review would show advice that is hidden; hide (F2) shows it")
        self.post_message(messages.ReviewWanted(self.game))

    def _do_drill(self) -> None:
        self.post_message(messages.DrillWanted(self.game.view.position.edition))

    def _do_puzzles(self) -> None:
        self.post_message(messages.PuzzlesWanted())

    def _do_progress(self) -> None:
        self.post_message(messages.ProgressWanted())

    def _do_games(self) -> None:
        self.post_message(messages.SavedGamesWanted())

    def _do_menu(self) -> None:
        self.post_message(messages.FrontDoorWanted())

    def _do_new(self) -> None:
        self.post_message(messages.NewGameWanted())

    def _do_theme(self) -> None:
        self._choose_theme(self._themes[self._themes.index(self.app.theme) + 1 - len(self._themes)])

    def _do_quit(self) -> None:
        self.post_message(messages.QuitWanted())

    def _choose_theme(self, name: str) -> None:
        if name not in self._themes:
            raise CamelError(f"there is no theme {quoted(name)}: try {', '.join(self._themes)}")
        self.post_message(messages.ThemeWanted(name))
        self._prompt.say(f"The {name} theme")
