"""What a puzzle is, and the ones that ship with the app. Importing this loads no engine."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from camel_tui.notation.sharing import parse_share
from camel_tui.rules.moves import Ally, Bet, Boost, Move, PlayCard, Throw
from camel_tui.rules.state import View

KINDS = {Throw: "roll", Bet: "bet", Boost: "boost", Ally: "ally", PlayCard: "card"}
THUMB = "thumb"
"""A kind of puzzle that asks who will most likely win the leg. Its answer is a colour."""

GRADES = ("easy", "medium", "hard")
MINE = "mine"  # the grade of a puzzle made from the player's own mistake

SHIPPED = Path(__file__).with_name("puzzles.jsonl")


class Puzzle(NamedTuple):
    share: str  # the shared line of the mover's view; the record uses it too
    answers: list[str]  # the best first, and then any that are about as good
    kind: str  # the kind of the best move
    grade: str
    depth: int  # of the search that gave the answers
    source: str = "shipped"  # or the file of the game that it is from
    move: int | None = None  # the move's number in that game
    idea: str | None = None  # the idea that the best move carries out

    @property
    def view(self) -> View:
        return parse_share(self.share)


def kind_of(move: Move) -> str:
    return KINDS[type(move)]


@cache
def shipped() -> list[Puzzle]:
    _, *lines = SHIPPED.read_text("utf-8").splitlines()
    return [Puzzle(*row)._replace(idea=idea) for *row, idea in map(json.loads, lines)]


def encode(puzzles: Iterable[Puzzle], about: dict[str, str]) -> bytes:
    """The puzzle file: a line on how they were made, and then a line for each puzzle."""
    rows = [
        about,
        *((it.share, it.answers, it.kind, it.grade, it.depth, it.idea) for it in puzzles),
    ]
    return "".join(f"{json.dumps(row)}\n" for row in rows).encode()
