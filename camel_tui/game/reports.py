"""What a line did, in a form that is safe to show."""

from collections.abc import Sequence
from typing import NamedTuple

from camel_tui.game.history import Outcome
from camel_tui.notation.narration import narrate
from camel_tui.rules.entries import Turn
from camel_tui.rules.record import SeenStep

_MENDS = {
    "change": "Move {} changed",
    "insert": "Move {} inserted",
    "delete": "Move {} deleted",
    "redeal": "Mended, and dealt out in turn order from move {}",
}


class Report(NamedTuple):
    verb: str  # play, undo, redo, change, insert, delete or redeal
    number: int  # in the history
    story: str
    played: SeenStep | None = None  # if the verb is play
    shifts_turns: bool = False  # a mend left later moves out of turn order, which `redeal` mends


def report(outcome: Outcome, before: Sequence[SeenStep], after: Sequence[SeenStep]) -> Report:
    verb, change = outcome
    number, prefix = change.start + 1, {"undo": "Undone: ", "redo": "Redone: "}.get(verb, "")
    if change.verb == "play":
        step = (before if verb == "undo" else after)[change.start]
        return Report(verb, number, prefix + narrate(step), step if verb == "play" else None)

    story, replayed = prefix + _MENDS[change.verb].format(number), list(after[change.start :])
    skipped = [(n, step.fault) for n, step in enumerate(replayed, number) if step.fault]
    if skipped and verb != "undo":
        story += "; move {} is skipped, since {}".format(*skipped[0])
        story += f" (and {len(skipped) - 1} more)" if skipped[1:] else ""
    shifts_turns = verb in ("change", "insert", "delete") and any(
        isinstance(step.entry, Turn) and step.entry.seat != step.before.turn
        for step in replayed[change.later - change.start :]
    )
    return Report(verb, number, story, shifts_turns=shifts_turns)
