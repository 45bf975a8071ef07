"""Synonyms for our words. The parser, the completion and the help all read this table.

Saves always use our word. A synonym applies only if the line means nothing without it, so a new one
never changes an old line, and never clashes with a player's name.
"""

from typing import NamedTuple


class Synonyms(NamedTuple):
    offered: str  # completion suggests these: the box's words, and other programs'
    understood: str = ""  # accepted but not suggested, such as plurals


SYNONYMS = {
    # Moves
    "roll": Synonyms("throw", "rolls rolled throws threw shake die dice"),
    "pyramid": Synonyms("", "▲"),
    "bet": Synonyms("ticket", "bets betting wager backs"),
    "leg": Synonyms("", "round stage"),
    "boost": Synonyms("booster spectator desert", "boosts spectators crowd audience trap"),
    "+": Synonyms("oasis cheering", "cheer cheers plus positive forward forwards"),
    "-": Synonyms("mirage booing", "boo boos minus negative backward backwards"),
    "ally": Synonyms("partner partnership", "allied alliance team"),
    "winner": Synonyms("", "win wins winners winning"),
    "loser": Synonyms("", "lose loses losers losing last"),
    "race": Synonyms("", "overall game final finish"),
    # Colours and numbers
    "grey": Synonyms("", "gray"),
    "purple": Synonyms("", "violet"),
    "1": Synonyms("", "one"),
    "2": Synonyms("", "two"),
    "3": Synonyms("", "three"),
    # Corrections and commands
    "allies": Synonyms("partnerships", "alliances"),
    "coins": Synonyms("pounds money", "coin ep points"),
    "setup": Synonyms("position", "start set-up"),
    "change": Synonyms("replace"),
    "delete": Synonyms("remove"),
    "undo": Synonyms("", "u takeback"),
    "optimal": Synonyms("", "advice advise best why"),
    "print": Synonyms("", "board show status score scores"),
    "help": Synonyms("", "h ?"),
    "rules": Synonyms("", "rulebook instructions"),
    "quit": Synonyms("exit", "q"),
    "random": Synonyms("", "thrown randomly"),
    "whatif": Synonyms("", "what-if"),
    "rematch": Synonyms("", "again"),
    # The dashboard's own
    "details": Synonyms("", "detail"),
    "commands": Synonyms("", "more"),
    "edit": Synonyms("", "editor"),
    "games": Synonyms("", "saves"),
}

FILLERS = frozenset(
    "a an the on onto to at for with in into of up their my side tile space field camel crazy "
    "card pile take takes took place places put puts lay lays play plays move moves enter form "
    "tiles cards pips moved placed played laid face down".split()
)
"""Words that may appear in a move without changing its meaning."""

BOX_TERMS = {
    "booster": "spectator tile; in the first edition, desert tile",
    "+ and -": "its cheering and booing sides; its oasis and mirage",
    "ally": "partner, in a partnership",
    "ticket": "leg betting ticket; a roll earns a pyramid ticket",
    "card": "finish card, on the overall winner or overall loser",
    "coins, tile": "Egyptian pounds; a space of the track",
}
"""What the rulebooks call each of our terms."""

MEANINGS = {
    word: ours for ours, others in SYNONYMS.items() for word in [ours, *" ".join(others).split()]
}
MEANINGS |= {"what if": "whatif", "play it anyway": "anyway", "play anyway": "anyway"}


def our_word(word: str) -> str:
    return MEANINGS.get(word.lower(), word.lower())


def offered(ours: str) -> list[str]:
    return SYNONYMS[ours].offered.split() if ours in SYNONYMS else []
