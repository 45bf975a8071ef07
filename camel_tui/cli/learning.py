"""What `puzzles` and `progress` share."""

from collections import deque

from camel_tui.cli.output import warn, with_progress
from camel_tui.storage.database import database
from camel_tui.storage.lessons import Lessons


def up_to_date(lessons: Lessons) -> Lessons:
    if waiting := lessons.waiting:
        for path in with_progress(waiting, "Reviewing games", len(waiting)):
            deque(lessons.learn(path), maxlen=0)
    for notice in database().take_notices():
        warn(notice)
    return lessons
