"""What the dashboard can do besides playing. Each has a word, since a terminal may eat the key."""

from typing import NamedTuple


class Command(NamedTuple):
    word: str
    key: str
    meaning: str


COMMANDS = {
    command.word: command
    for command in [
        Command("help", "f1", "show the keys and the language"),
        Command("hide", "f2", "hide or show the advice and my cards"),
        Command("mend", "f3", "change, insert or delete an old move"),
        Command("edit", "f4", "make the screen match the table"),
        Command("whatif", "f5", "try moves on a scratch copy, or come back"),
        Command("review", "f6", "review the game so far"),
        Command("games", "f7", "open the saved games"),
        Command("thumb", "f8", "lay the rule of thumb's scores over the track"),
        Command("drill", "f9", "practise the rule of thumb"),
        Command("hint", "f12", "show hidden advice for this turn"),
        Command("optimal", "", "the same as hint"),
        Command("print", "", "list everything on the table as text"),
        Command("new", "ctrl+n", "start a new game"),
        Command("theme", "ctrl+t", "go to the next theme, or to 'theme light'"),
        Command("quit", "ctrl+q", "leave; the game is saved after every move"),
    ]
}
