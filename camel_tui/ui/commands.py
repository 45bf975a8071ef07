"""The command words that only the dashboard has, and the shortcut keys for all words.

Every key also has a word to type, since a terminal may keep the key for itself.
"""

from camel_tui.room.words import WORDS, Circumstances, Word

_NO_FIXES = "among friends, fixes need a game that was begun with takebacks"

SCREEN_WORDS = {
    word.name: word
    for word in [
        Word("fix", "put an old move right, or the board", lambda it: it.may_fix, _NO_FIXES),
        Word("mend", "change, insert or delete an old move", lambda it: it.may_fix, _NO_FIXES),
        Word("edit", "make the screen match the table", lambda it: it.may_fix, _NO_FIXES),
        Word("details", "show every figure and every move, or fewer"),
        Word("review", "review the game so far"),
        Word("menu", "open the front door: play, study, learn"),
        Word("games", "open the saved games"),
        Word("thumb", "lay the rule of thumb's scores over the track"),
        Word("drill", "practise the rule of thumb"),
        Word("puzzles", "find the best move, starting with my own mistakes"),
        Word("progress", "show how everyone has done in the saved games"),
        Word(
            "guide",
            "switch the first leg's guide off or on",
            lambda it: it.refereed,
            "the guide is for games on the computer: see 'menu'",
        ),
        Word("picture", "save the screen as a picture"),
        Word("theme", "go to the next theme, or to 'theme light'"),
        Word("motion", "switch the motion off or on"),
        Word("commands", "search these commands"),
    ]
}

ALL_WORDS = WORDS | SCREEN_WORDS

KEYS = {
    "undo": "ctrl+z",
    "redo": "ctrl+y",
    "help": "f1",
    "hide": "f2",
    "fix": "f3",
    "edit": "f4",
    "whatif": "f5",
    "review": "f6",
    "games": "f7",
    "thumb": "f8",
    "drill": "f9",
    "details": "f10",
    "hint": "f12",
    "print": "ctrl+l",
    "commands": "ctrl+p",
    "menu": "ctrl+o",
    "picture": "ctrl+s",
    "new": "ctrl+n",
    "theme": "ctrl+t",
    "quit": "ctrl+q",
}

_UNDO_AND_REDO = Word("undo", "take back a move"), Word("redo", "play it again")


def commands_for(circumstances: Circumstances) -> list[Word]:
    """The commands that apply now, for the help and the palette."""
    return [it for it in (*_UNDO_AND_REDO, *ALL_WORDS.values()) if it.applies(circumstances)]


def key_label(key: str, ctrl: str = "^") -> str:
    """A key as the screens spell it: F2, Enter, Esc, ^z or r."""
    if key.startswith("ctrl+"):
        return key.replace("ctrl+", ctrl)
    return "Esc" if key == "escape" else key.capitalize() if key[1:] else key
