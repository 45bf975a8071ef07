"""The puzzle record. It is a log, so two copies of the app never write over each other."""

import time

from camel_tui.coach.practice import Answer, Practice
from camel_tui.coach.puzzles import Puzzle
from camel_tui.storage.database import database
from camel_tui.storage.settings import settings

_SOUND_ROWS = "typeof(puzzle) = 'text' AND typeof(at) = 'real'"


def load_practice() -> Practice:
    query = f"SELECT puzzle, at, solved FROM attempts WHERE {_SOUND_ROWS} ORDER BY rowid"
    answers = (Answer(share, at, bool(solved)) for share, at, solved in database().read(query))
    return Practice(answers, drills=settings.drill.asked > 0)


def record_answer(practice: Practice, puzzle: Puzzle, solved: bool) -> None:
    practice.note(answer := Answer(puzzle.share, time.time(), solved))
    database().write(("INSERT INTO attempts VALUES (?, ?, ?)", answer))
