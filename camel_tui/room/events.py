"""Everything that happens in a room, in words that any screen can show."""

from enum import StrEnum
from typing import NamedTuple

from camel_tui.game import Report
from camel_tui.notation.fixes import in_words
from camel_tui.rules.entries import SetBot, Turn


class Happening(StrEnum):
    # On the table
    MOVED = "moved"
    UNDONE = "undone"
    REDONE = "redone"
    FIXED = "fixed"  # an old move, a correction or a setting
    NOTED = "noted"  # the save has a new comment or style, and the table is as it was
    TO_A_BOT = "to a bot"
    TURNED_UP = "turned up"
    NEW_GAME = "new game"
    # With the phones
    INVITED = "invited"
    UNREACHED = "unreached"  # no browser has come for some time
    REACHED = "reached"  # the first browser has come
    JOINED = "joined"
    LEFT = "left"
    FREED = "freed"
    HINTS = "hints"
    INVITING_STOPPED = "inviting stopped"
    CLOSED = "closed"
    # On the host's computer
    NOT_SAVED = "not saved"
    SAVED = "saved"
    NOTICE = "notice"


FOR_THE_HOST = Happening.UNREACHED, Happening.REACHED, Happening.NOTICE
"""No phone hears these."""


class Event(NamedTuple):
    """An event as one screen hears it, with no card colour that the screen may not know."""

    kind: Happening
    words: str  # empty if there is nothing to say
    seat: int | None = None  # whom it is about
    report: Report | None = None  # for the keyboard, if a table has changed
    what_if: bool = False  # whether that table is the what-if's


def event_of(report: Report | None) -> Event:
    """The event for a change to a game, given an onlooker's report of it."""
    if not report:
        return Event(Happening.NOTED, "")
    kind = {"undo": Happening.UNDONE, "redo": Happening.REDONE}.get(report.verb)
    if not (step := report.step):
        return Event(kind or Happening.FIXED, report.story)
    if isinstance(step.entry, Turn):
        return Event(kind or Happening.MOVED, report.story, step.entry.seat)
    words = (f"{kind.capitalize()}: " if kind else "") + in_words(step.entry, step.before)
    if isinstance(step.entry, SetBot) and step.entry.bot:
        return Event(kind or Happening.TO_A_BOT, words, step.entry.seat)
    return Event(kind or Happening.FIXED, words)
