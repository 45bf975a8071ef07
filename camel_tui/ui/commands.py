"""What the dashboard can do besides playing. Each has a word, since a terminal may eat the key."""

from typing import NamedTuple

from camel_tui.notation.synonyms import our_word


class Shortcut(NamedTuple):
    word: str
    key: str
    meaning: str

    @property
    def key_label(self) -> str:
        return self.key.upper() if self.key.startswith("f") else self.key.replace("ctrl+", "^")


COMMANDS = {
    command.word: command
    for command in [
        Shortcut("help", "f1", "show the keys and the language"),
        Shortcut("commands", "ctrl+p", "search these commands"),
        Shortcut("hide", "f2", "hide or show the advice and my cards"),
        Shortcut("mend", "f3", "change, insert or delete an old move"),
        Shortcut("menu", "ctrl+o", "open the front door: play, study, learn"),
        Shortcut("edit", "f4", "make the screen match the table"),
        Shortcut("whatif", "f5", "try moves on a scratch copy, or come back"),
        Shortcut("review", "f6", "review the game so far"),
        Shortcut("games", "f7", "open the saved games"),
        Shortcut("thumb", "f8", "lay the rule of thumb's scores over the track"),
        Shortcut("drill", "f9", "practise the rule of thumb"),
        Shortcut("puzzles", "", "find the best move, starting with my own mistakes"),
        Shortcut("progress", "", "show how everyone has done in the saved games"),
        Shortcut("hint", "f12", "show hidden advice for this turn"),
        Shortcut("tutor", "", "switch on, or off, the warning before a costly move"),
        Shortcut("optimal", "", "the same as hint"),
        Shortcut("print", "", "list everything on the table as text"),
        Shortcut("share", "", "copy the whole table as one line, for a chat"),
        Shortcut("picture", "ctrl+s", "save the screen as a picture"),
        Shortcut("rules", "", "explain how the game is played"),
        Shortcut("hand", "", "look at my cards, in a game on the computer; also Space"),
        Shortcut("guide", "", "switch the first leg's guide off, or on"),
        Shortcut("new", "ctrl+n", "start a new game"),
        Shortcut("theme", "ctrl+t", "go to the next theme, or to 'theme light'"),
        Shortcut("motion", "", "switch the motion off, or on"),
        Shortcut("quit", "ctrl+q", "leave; the game is saved after every move"),
    ]
}


def spelled_our_way(text: str) -> str:
    """A tidy line in lower case, and as the word of `COMMANDS` if it is another for one."""
    return our_word("whatif" if text.lower() == "what if" else text)
