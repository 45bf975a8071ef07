"""What the dashboard can do besides playing. Each has a word, since a terminal may eat the key."""

from typing import NamedTuple

from camel_tui.notation.synonyms import our_word


class Command(NamedTuple):
    word: str
    key: str
    meaning: str


UNDO_AND_REDO = [
    Command("undo", "ctrl+z", "take back a move"),
    Command("redo", "ctrl+y", "play it again"),
]
"""Lines of the game's own language, which have keys too."""

COMMANDS = {
    command.word: command
    for command in [
        Command("help", "f1", "show the keys and the language"),
        Command("commands", "ctrl+p", "search these commands"),
        Command("hide", "f2", "hide or show the advice and my cards"),
        Command("fix", "f3", "put an old move right, or the board"),
        Command("mend", "", "change, insert or delete an old move"),
        Command("menu", "ctrl+o", "open the front door: play, study, learn"),
        Command("edit", "f4", "make the screen match the table"),
        Command("details", "f10", "show every figure and every move, or fewer"),
        Command("whatif", "f5", "try moves on a scratch copy, or come back"),
        Command("review", "f6", "review the game so far"),
        Command("games", "f7", "open the saved games"),
        Command("thumb", "f8", "lay the rule of thumb's scores over the track"),
        Command("drill", "f9", "practise the rule of thumb"),
        Command("puzzles", "", "find the best move, starting with my own mistakes"),
        Command("progress", "", "show how everyone has done in the saved games"),
        Command("hint", "f12", "show hidden advice for this turn"),
        Command("tutor", "", "switch on, or off, the warning before a costly move"),
        Command("optimal", "", "the same as hint"),
        Command("print", "", "list everything on the table as text"),
        Command("share", "", "copy the whole table as one line, for a chat"),
        Command("invite", "", "let friends join, or watch, from their phones"),
        Command("picture", "ctrl+s", "save the screen as a picture"),
        Command("rules", "", "explain how the game is played"),
        Command("crib", "", "show a page of maxims for a table with no computer"),
        Command("hand", "", "look at my cards, in a game on the computer; also Space"),
        Command("guide", "", "switch the first leg's guide off, or on"),
        Command("new", "ctrl+n", "start a new game"),
        Command("theme", "ctrl+t", "go to the next theme, or to 'theme light'"),
        Command("motion", "", "switch the motion off, or on"),
        Command("quit", "ctrl+q", "leave; the game is saved after every move"),
    ]
}


def key_label(key: str, ctrl: str = "^") -> str:
    """A key as the screens spell it: F2, Enter, Esc, ^z or r."""
    if key.startswith("ctrl+"):
        return key.replace("ctrl+", ctrl)
    return "Esc" if key == "escape" else key.capitalize() if key[1:] else key


def spelled_our_way(text: str) -> str:
    """A tidy line in lower case, and as the word of `COMMANDS` if it is another for one."""
    return our_word("whatif" if text.lower() == "what if" else text)
