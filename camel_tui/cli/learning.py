"""What `puzzles --json` and `progress --json` share."""

from camel_tui.cli.output import warn, with_progress
from camel_tui.storage.lessons import Findings, Lessons
from camel_tui.storage.migration import migrate


def findings(*, unfinished: bool, wait: bool) -> Findings:
    """A program gets today's expert's figures for every game, unless it will not `wait`."""
    migrate(warn)
    lessons = Lessons(unfinished=unfinished)
    due = lessons.due()
    if not wait:
        return lessons.findings(waiting=len(due))
    for _ in with_progress(filter(None, lessons.catch_up(due)), "Reviewing games", len(due)):
        pass
    return lessons.findings()
