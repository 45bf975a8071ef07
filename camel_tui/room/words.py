"""Everything that can be typed in a room, and when it applies.

Every front end builds its help, its completion and its list of commands from here.
"""

from collections.abc import Callable
from typing import NamedTuple

from camel_tui.notation.synonyms import BOX_TERMS, our_word
from camel_tui.notation.words import tidy


class Circumstances(NamedTuple):
    """What decides which words and lines apply at the keyboard."""

    refereed: bool
    among_friends: bool = False
    allies: bool = True
    may_fix: bool = True
    dice_stand: bool = False  # undo stops at the last die
    over: bool = False
    settled: bool = False
    study: bool = False
    what_if: bool = False
    move_held: bool = False  # by the tutor


class Word(NamedTuple):
    name: str
    meaning: str
    applies: Callable[[Circumstances], bool] = lambda _: True
    otherwise: str = ""  # the refusal when it does not apply


_NOT_IN_A_STUDY = "a study is a scratch copy for this screen alone"

WORDS = {
    word.name: word
    for word in [
        Word("help", "list the moves and the commands"),
        Word("hint", "get advice for this turn"),
        Word("optimal", "rank every move for this turn"),
        Word("odds", "show each camel's chances in this leg and in the race"),
        Word("hand", "look at my cards"),
        Word("hide", "hide the advice and my cards, or show them again"),
        Word(
            "tutor",
            "switch the warning before a costly move on or off",
            lambda it: not it.study,
            _NOT_IN_A_STUDY,
        ),
        Word(
            "anyway",
            "play the move that the tutor held back",
            lambda it: it.move_held,
            "the tutor is holding no move back; 'optimal' ranks the moves",
        ),
        Word(
            "whatif",
            "try moves on a scratch copy, or come back from it",
            lambda it: not it.study,
            "a study is a scratch copy already",
        ),
        Word("print", "list everything on the table as text"),
        Word("share", "put the whole table on one line, for a chat"),
        Word(
            "invite",
            "let friends join, or watch, from their phones",
            lambda it: not it.study,
            _NOT_IN_A_STUDY,
        ),
        Word(
            "reveal",
            "turn the cards up",
            lambda it: it.over,
            "cards are revealed only after the race",
        ),
        Word(
            "story",
            "tell the story of the game",
            lambda it: it.settled and not it.what_if,
            "the story is told once the game is finished",
        ),
        Word(
            "rematch",
            "play again with the same players",
            lambda it: it.settled and not it.what_if,
            "this game is not finished; 'new' starts another",
        ),
        Word("new", "start a new game"),
        Word("rules", "explain how the game is played"),
        Word("crib", "show one page of tips for a table with no computer"),
        Word("quit", "leave; the game is saved after every move"),
    ]
}


def word_in(text: str) -> tuple[str, str] | None:
    """The command word that a line is, in our spelling, and the rest of the line. None if it is no
    such word. Only `invite` and `tutor` may be followed by more."""
    line = tidy(text)
    first, _, rest = line.partition(" ")
    if first.lower() == "invite" and ": " not in rest:  # `Invite Me: bet red` is somebody's move
        return "invite", rest
    if line.lower() in ("tutor on", "tutor off"):
        return "tutor", rest.lower()
    return (word, "") if (word := our_word(line)) in WORDS else None


def words_for(circumstances: Circumstances) -> list[Word]:
    return [word for word in WORDS.values() if word.applies(circumstances)]


def lines_for(it: Circumstances) -> dict[str, list[tuple[str, str]]]:
    """The help on the game's lines that apply now: examples and their meanings, by topic."""
    typed_in, limit = not it.refereed, "the last die" if it.dice_stand else "you like"
    topics = {
        "Moves": [
            ("roll red 2, r2", "what the die shows (the grey one: k1, w3)", typed_in),
            ("roll", "let the app throw a die" if typed_in else "throw a die", True),
            ("bet purple, bp", "take a leg ticket", True),
            ("boost 7 +, +7, -7", "lay your booster (spectator tile) on tile 7", True),
            ("ally Bo", "ally with a player", it.allies),
            ("winner red, wr, lr", "play a card on the race's winner or loser", True),
            ("w, l", "play a card whose colour you did not see", typed_in),
            ("Bo: bet red", "any move, by a named player", typed_in),
            ("reveal winner red blue", "after the race, that pile's unknown cards", typed_in),
        ],
        "Mistakes": [
            ("undo, u, redo", f"as far back as {limit}", True),
            ("change 12 bet red", "replace move 12; the later ones replay", it.may_fix),
            ("insert 12 bb, delete 12", "add a move before move 12, or take it out", it.may_fix),
            ("redeal", "after such a fix, deal the later moves out in turn order", it.may_fix),
        ],
        "Players": [
            ("me Bo", "say which player I am", not it.among_friends),
            ("bot Bo expert", "let a bot play Bo's seat; 'bot Bo none' takes it back", True),
            ("style Bo casual", "what to expect of Bo; also sharp, expert or unknown", True),
            ("allies on, allies off", "play with alliances, or without", True),
        ],
        "Match the table": [
            (example, meaning, typed_in)
            for example, meaning in [
                ("setup 3:red,blue 5:+ …", "camels (bottom first), boosters, and rolled:red,grey"),
                ("coins Bo 12, turn Bo", "a player's coins, or whose turn it is; also 'leg 3'"),
                ("tickets Bo, blue 5", "all of Bo's leg tickets; 'pyramid Bo 2' for Bo's rolls"),
                ("owner 7 Bo", "whose booster lies on tile 7"),
                ("partners Ann, Bo", "who is allied; one name alone ends an alliance"),
                ("pile winner Ann red, Bo ?", "a whole pile of cards, in the order played"),
            ]
        ],
        "The box's words, which work too": [(*term, True) for term in BOX_TERMS.items()],
    }
    return {
        topic: offered
        for topic, rows in topics.items()
        if (offered := [(example, meaning) for example, meaning, applies in rows if applies])
    }
