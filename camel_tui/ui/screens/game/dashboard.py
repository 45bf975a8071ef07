"""The main screen. It hands each line to the room, and shows the answer.

A word that needs a screen runs its `_do_` method here, or else the app's action of that name.
"""

from functools import partial

from textual.binding import Binding
from textual.content import Content

from camel_tui.errors import CamelError, quoted
from camel_tui.notation.lines import Line
from camel_tui.notation.masking import UnspokenError, began_in_the_open
from camel_tui.notation.moves import UnknownLineError
from camel_tui.notation.prose import capitalised
from camel_tui.notation.sharing import is_share
from camel_tui.notation.summary import hand_line
from camel_tui.notation.synonyms import our_word
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import tidy
from camel_tui.room import KEYBOARD
from camel_tui.room.answers import (
    Answer,
    AskColour,
    AskForGame,
    Done,
    HeldBack,
    Quit,
    Show,
    Thinking,
    Topic,
)
from camel_tui.room.words import word_in
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.play import check_racing
from camel_tui.rules.state import View
from camel_tui.storage.settings import settings
from camel_tui.ui import messages, motion
from camel_tui.ui.commands import ALL_WORDS, KEYS, SCREEN_WORDS, commands_for, key_label
from camel_tui.ui.screens.game.game_screen import GameScreen

_OVER_THE_BAR = "undo", "redo"  # their keys need priority, or the command bar would take them


class Dashboard(GameScreen):
    BINDINGS = [
        Binding(key, f"key('{word}')", priority=word in _OVER_THE_BAR) for word, key in KEYS.items()
    ]

    def action_key(self, word: str) -> None:
        """Runs a key's word. Among friends `hide` cannot show the advice, so F2 asks for it."""
        asks = word == "hide" and self.look.among_friends and not self.look.advice
        self.action_run("optimal" if asks else word)

    def _keys(self) -> dict[str, str]:
        """The keys for the footer, each labelled with the word that can be typed instead."""
        view, look = self.scene.view, self.look
        keys = {"Esc": "back"} if look.what_if else {}
        keys |= {"^z": "undo"} if self.scene.steps else {}
        if view.over:
            keys |= {"F6": "review", "^n": "new"}
        elif look.refereed:
            keys |= {"F2": "advice" if self.scene.hidden else "hide"}
            keys |= {"Space": "hand"} if look.among_friends else {"^o": "menu"}
        else:
            keys |= {"F3": "fix"} | ({"F12": "hint"} if self.scene.hidden else {"F2": "hide"})
        if self.has_class("tall") and not (self.scene.hidden or view.over or look.what_if):
            keys |= {"F10": "details"}
        return keys | {"F1": "help", "^p": "more"}

    def _preview_of(self, typed: str) -> Content | None:
        name, _ = word_in(typed) or (our_word(tidy(typed)), "")
        if word := ALL_WORDS.get(name):
            applies = word.applies(self.room.circumstances)
            return Content(capitalised(word.meaning if applies else word.otherwise))
        return super()._preview_of(typed)

    def _carry_out(self, given: str | Line) -> None:
        text = tidy(given) if isinstance(given, str) else ""
        first, _, theme = text.lower().partition(" ")
        if is_share(text) and ":" not in text:
            self._study(text)  # some terminals type what is pasted
        elif first == "theme" and theme and ":" not in theme:
            self._choose_theme(theme)
        elif word := SCREEN_WORDS.get(our_word(text)):
            if not word.applies(self.room.circumstances):
                raise CamelError(word.otherwise)
            getattr(self, f"_do_{word.name}", partial(self.app.run_next, word.name))()
        else:
            try:
                self._hand_to_the_room(given, text)
            except (UnknownLineError, UnspokenError):
                if near := nearest(text, ALL_WORDS):
                    raise UnknownLineError(text, did_you_mean(near)) from None
                raise

    def _hand_to_the_room(self, given: str | Line, text: str) -> None:
        room, look = self.room, self.look
        was_seen = look.refereed and look.among_friends and began_in_the_open(text)
        if was_seen and isinstance(look.seat.move_in(given), PlayCard):
            raise CamelError("not played, as its colour showed: press 4, or type the pile first")
        advice, tutor = room.wants_advice, room.tutor_on
        answer = room.take(KEYBOARD, given)
        if room.wants_advice != advice and room.game.refereed:
            settings.advice = room.wants_advice
        elif room.wants_advice != advice:
            settings.hidden = not room.wants_advice
        if room.tutor_on != tutor and room.game.refereed:
            settings.tutor = room.tutor_on
        self._respond(answer)

    # The room's answers. Each dialog is imported when it is wanted, for a quicker start.

    def _respond(self, answer: Answer) -> None:
        match answer:
            case Done(words) if words:
                self._board.hide_summary()
                self._board.moves.unpick()
                self._prompt.say(words)
                self._changed()
            case Show(topic, view):
                self._show_topic(topic, view)
            case AskColour(pile):
                from camel_tui.ui.screens.play.choosers import ChooseCard

                self.app.push_screen(ChooseCard(self.room, pile), self._play)
            case AskForGame():
                self.app.run_next("new")
            case HeldBack():
                from camel_tui.ui.screens.game.tutor import SecondThoughts

                self.app.push_screen(SecondThoughts(self.room, answer), self.action_run)
            case Thinking():
                self._wait_for(answer)
            case Quit():
                self.app.run_next("quit")

    def _wait_for(self, thinking: Thinking) -> None:
        """Waits for the tutor. Once the engine is loaded, it thinks on the screen's own thread, so
        that keys stay in order."""
        from camel_tui.ui.screens.game.tutor import WaitForTutor

        def go_on(ready: bool | None) -> None:
            if ready:
                with self._saying_refusals():
                    self._respond(thinking.answer())

        if self._tutor_is_loaded:
            thinking.think()
            self._respond(thinking.answer())
        else:
            self.app.push_screen(WaitForTutor(thinking), go_on)

    def _show_topic(self, topic: Topic, view: View) -> None:
        from camel_tui.ui.screens import reader

        match topic:
            case "advice":
                if not (self.scene.hidden or view.over):
                    self._prompt.say("The advice is on screen. ↓ picks a move and gives its reason")
                self._changed()
            case "hand":
                self._show_hand(view)
            case "finish":
                self._show_cards(view)
            case "story":
                from camel_tui.ui.screens.game.story import StoryPage

                self.app.push_screen(StoryPage(self.seat, self.room.session), self.action_run)
            case "invitation":
                from camel_tui.ui.screens.game.invite import Invite

                self._changed()
                self.app.push_screen(Invite(self.room))
            case "share":
                self.app.copy_to_clipboard(shared := self.seat.share())
                self.app.push_screen(reader.share_page(shared))
            case "help":
                self.app.push_screen(reader.help_page(self.room.circumstances))
            case "odds":
                self.app.push_screen(reader.OddsPage(view.position))
            case "print":
                self.app.push_screen(reader.table_page(view))
            case "rules":
                self.app.push_screen(reader.rules_page(view.position.edition))
            case "crib":
                self.app.push_screen(reader.crib_page(view.position.edition))

    def _show_hand(self, view: View) -> None:
        self._prompt.preview(Content(hand_line(view)))

    def _show_cards(self, view: View) -> None:
        """Shows the podium, after asking for any card colours that are unknown."""
        from camel_tui.ui.screens.game.finish import Podium, TurnUp

        def podium_closed(command: str | None) -> None:
            self._podium_seen = True
            self._changed()
            self.action_run(command)

        self._board.hide_summary()
        if view.settled:
            self.app.push_screen(Podium(view, self.room.session), podium_closed)
        else:
            self.app.push_screen(TurnUp(view), self.action_run)

    # The dashboard's own words

    def _do_commands(self) -> None:
        self.app.search_commands(
            [
                (
                    f"{word.name:<9}{key_label(KEYS.get(word.name, '')):<5}{word.meaning}",
                    partial(self.action_run, word.name),
                )
                for word in commands_for(self.room.circumstances)
                if word.name not in ("commands", "optimal", "mend")
            ],
            "Each word can also be typed in the command bar",
        )

    def _do_motion(self) -> None:
        self._prompt.say(f"Motion is {'on' if motion.switch() else 'off'}")

    def _do_thumb(self) -> None:
        self._thumb = not self._thumb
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
        from camel_tui.ui.screens.game.editor import Editor

        check_racing(self.seat.view)
        self.app.push_screen(Editor(self.seat))

    def _do_review(self) -> None:
        if self.seat.index is None and not self.look.advice and not self.seat.view.over:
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
