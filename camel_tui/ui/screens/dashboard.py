"""The main screen. A line goes in; a scene goes down to the panels; the worker fills it in."""

from random import Random

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content
from textual.timer import Timer
from textual.widgets import Input

from camel_tui.errors import CamelError
from camel_tui.notation.moves import format_move
from camel_tui.notation.summary import board_lines
from camel_tui.notation.words import tidy
from camel_tui.rules.moves import Move, Throw
from camel_tui.rules.play import check_racing
from camel_tui.storage import settings
from camel_tui.storage.history import Outcome
from camel_tui.ui import jobs
from camel_tui.ui.commands import COMMANDS
from camel_tui.ui.completion import complete
from camel_tui.ui.paint import MUTED, line, sentence
from camel_tui.ui.scene import Scene
from camel_tui.ui.screens.base import Page, complaint
from camel_tui.ui.screens.dialogs import AskDie, Reader, help_rows
from camel_tui.ui.screens.drill import Drill
from camel_tui.ui.screens.editor import Editor
from camel_tui.ui.screens.finish import Podium, Reveal
from camel_tui.ui.screens.mender import Mender, offer_redeal
from camel_tui.ui.table import Table
from camel_tui.ui.widgets.panels import Panels
from camel_tui.ui.widgets.prompt import Prompt
from camel_tui.ui.widgets.title import Title

BOT_PAUSE = 1.1  # seconds: long enough to read what the last bot did
SAVE_RETRY = 2.0


class Dashboard(Page[None]):
    BINDINGS = [
        Binding("up", "select(-1)"),
        Binding("down", "select(1)"),
        Binding("pageup", "select(-8)"),
        Binding("pagedown", "select(8)"),
        Binding("ctrl+z", "run('undo')", priority=True),
        Binding("ctrl+y", "run('redo')", priority=True),
        *(Binding(it.key, f"run('{it.word}')") for it in COMMANDS.values() if it.key),
    ]

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table = table
        self.scene = table.scene
        self._title, self._panels = Title(table), Panels(self.scene)
        self._prompt = Prompt(self._complete)
        self._thumb = False
        self._bot_timer: Timer | None = None

    def compose(self) -> ComposeResult:
        yield from (self._title, self._panels, self._prompt)

    def on_mount(self) -> None:
        self._prompt.bar.focus()
        self.set_interval(SAVE_RETRY, self._retry_save)
        # The engine starts only after the first paint, which it would otherwise slow down.
        self.call_after_refresh(self._changed)
        self.call_after_refresh(self._show_finish)

    def on_screen_resume(self) -> None:
        self._schedule_bot()

    # Lines

    @on(Input.Submitted)
    def _submit(self, event: Input.Submitted) -> None:
        if event.value.strip():
            if not self._run(event.value):
                self._prompt.bar.hand_back(event.value)
        elif self._close_summary() or self.table.state.over:
            self._show_finish()
        elif move := self._panels.moves.selected:
            self._play_selected(move)

    @on(Input.Changed)
    def _preview(self, event: Input.Changed) -> None:
        if event.value:
            self._close_summary()
        self._prompt.preview(self._preview_of(event.value))

    def _preview_of(self, typed: str) -> Content | None:
        if not (text := tidy(typed)):
            return None
        if command := COMMANDS.get(text.lower()):
            return Content(sentence(command.meaning))
        try:
            return line(("⏎ ", MUTED), self.table.preview(text))
        except CamelError as error:
            return line((sentence(str(error)) if len(text) > 1 else "", MUTED))

    def _complete(self, text: str) -> str | None:
        themes = (f"theme {name}" for name in self.camel_app.themes)
        return complete(text, self.table.view, [*COMMANDS, *themes])

    def action_run(self, text: str | None) -> None:
        """For keys, and for dialogs, which answer with a line or with None."""
        if text:
            self._run(text)

    def _run(self, text: str) -> bool:
        """Carry out a command or a line of the game. Returns whether that worked."""
        word, _, argument = tidy(text).lower().partition(" ")
        try:
            if word == "theme" and argument and ":" not in argument:
                self.camel_app.choose_theme(argument)
            elif word in COMMANDS and not argument:
                getattr(self, f"_do_{word}")()
            else:
                self._entered(self.table.enter(text))
        except CamelError as error:
            self._prompt.say(complaint(error))
            return False
        return True

    def action_select(self, step: int) -> None:
        if not self._close_summary():
            self._panels.moves.select(step)
        move = self._panels.moves.selected
        if move == Throw():
            self._prompt.preview(line(("⏎ ", MUTED), f"{self.table.state.mover.name} rolls a die"))
        elif move:
            self._prompt.preview(self._preview_of(self.table.line_for(move)))

    def action_close(self) -> None:
        if self._prompt.bar.value:
            self._prompt.bar.clear()
        elif not self._close_summary() and self.table.what_if:
            self._do_whatif()

    def _play_selected(self, move: Move) -> None:
        if isinstance(move, Throw) and not self.table.practice:
            self.app.push_screen(AskDie(self.table.state.position), self.action_run)
        else:
            self.action_run(self.table.line_for(move))

    def _entered(self, outcome: Outcome | None) -> None:
        if not outcome:
            return
        table, change = self.table, outcome.change
        played = change.new[0] if outcome.verb == "play" else None
        self._panels.hide_summary()
        if played and played.ends_leg and played.after.last_leg:
            self._panels.show_summary(played.after.last_leg, last=played.after.over)
        self._prompt.say(outcome.recount(table.viewer))
        self._changed()
        if outcome.verb == change.verb and change.shifts_turns:
            question = offer_redeal(table.history, change, table.viewer)
            self.app.push_screen(question, lambda yes: self.action_run("redeal" if yes else None))
        elif played and not played.ends_leg:
            self._show_finish()

    # The scene

    def _changed(self) -> None:
        """Draw the table as it now is, with no results, and ask for those."""
        table = self.table
        self._show(table.scene)
        self._title.refresh()
        self.set_class(table.what_if, "what-if")
        for notice in table.real.take_notices():
            self.camel_app.warn(sentence(notice))
        self.stop_work("thumb")
        if table.shows_advice:
            self.work(
                jobs.analyse(table.view), lambda it: self._show(self.scene._replace(analysis=it))
            )
        else:
            self.stop_work()
        if self._thumb and not table.state.over:
            scores = jobs.thumb(table.state.position)
            self.work(scores, lambda it: self._show(self.scene._replace(thumb=it)), "thumb")
        self._schedule_bot()

    def _show(self, scene: Scene) -> None:
        self.scene = scene
        self._panels.show(scene)

    def _close_summary(self) -> bool:
        """Returns whether a leg's summary was showing. The bots wait while it is."""
        if showing := self._panels.hide_summary():
            self._schedule_bot()
        return showing

    def _show_finish(self) -> None:
        state = self.table.state
        if state.over and self.is_current:
            self.app.push_screen(
                (Podium if state.settled else Reveal)(self.table.view), self.action_run
            )

    def _retry_save(self) -> None:
        if self.table.real.unsaved:
            self.table.real.save()
            self._title.refresh()

    # Bots

    def _schedule_bot(self) -> None:
        self.stop_work("bot")
        if self._bot_timer:
            self._bot_timer.stop()
        if self.table.bot_to_move and not self._panels.summary.display:
            self._bot_timer = self.set_timer(BOT_PAUSE, self._ask_bot)

    def _ask_bot(self) -> None:
        def play(move: Move) -> None:
            if self.app.screen is self:  # else the bot waits until the player is back
                state = self.table.state
                self.action_run(f"{state.turn}: {format_move(move, state.names)}")
                self._prompt.preview(self._preview_of(self._prompt.bar.value))

        if bot := self.table.bot_to_move:
            self.work(jobs.bot_move(bot, self.table.state), play, "bot")

    # Commands

    def _do_help(self) -> None:
        self.app.push_screen(Reader("Help", help_rows()))

    def _do_print(self) -> None:
        self.app.push_screen(Reader("The table", board_lines(self.table.view)))

    def _do_hide(self) -> None:
        self.table.hidden = not self.table.hidden
        settings.remember({"hidden": self.table.hidden})
        self._prompt.say("")
        self._changed()

    def _do_hint(self) -> None:
        self.table.hint()
        self._changed()

    _do_optimal = _do_hint

    def _do_thumb(self) -> None:
        self._thumb = not self._thumb
        self._changed()

    def _do_whatif(self) -> None:
        self.table.toggle_what_if()
        self._panels.hide_summary()
        self._prompt.say(
            "Try any moves: nothing is saved" if self.table.what_if else "Back at the table"
        )
        self._changed()

    def _do_mend(self) -> None:
        if not self.table.history.steps:
            raise CamelError("there are no moves to mend yet; 'edit' changes the board")
        self.app.push_screen(Mender(self.table.history, self.table.viewer), self.action_run)

    def _do_edit(self) -> None:
        def apply(lines: list[str] | None) -> None:
            if lines and all(map(self._run, lines)) and len(lines) > 1:
                self._prompt.say(f"{len(lines)} corrections made; undo takes them back one by one")

        check_racing(self.table.state)
        self.app.push_screen(Editor(self.table.state, self.table.view), apply)

    def _do_review(self) -> None:
        if self.table.viewer is None and not self.table.state.over:
            raise CamelError("a review would show cards that are hidden; F2 shows them")
        self.camel_app.review(self.table.history)

    def _do_drill(self) -> None:
        self.app.push_screen(Drill(Random()))

    def _do_games(self) -> None:
        self.camel_app.list_games()

    def _do_new(self) -> None:
        self.camel_app.new_game()

    def _do_theme(self) -> None:
        self.camel_app.action_next_theme()
        self._prompt.say(f"The {self.app.theme} theme")

    def _do_quit(self) -> None:
        self.app.call_later(self.app.run_action, "quit")
