"""What a line did or would do, in a form that is safe to show."""

from collections.abc import Callable
from typing import NamedTuple

from camel_tui.game.history import History, Trial
from camel_tui.game.secrets import SeenSteps
from camel_tui.notation.lines import Line, OpenRoll, OpenStart
from camel_tui.notation.narration import narrate
from camel_tui.rules.entries import Turn
from camel_tui.rules.steps import SeenStep

Sees = Callable[[History], SeenSteps]
"""How one seat sees a history."""

_MENDS = {
    "change": "Move {} changed",
    "insert": "Move {} inserted",
    "delete": "Move {} deleted",
    "redeal": "Fixed, and dealt out in turn order from move {}",
}


class Report(NamedTuple):
    verb: str  # play, undo, redo, change, insert, delete or redeal
    number: int  # the move's number in the history
    story: str
    step: SeenStep | None = None  # the step played, undone or redone; None for a fix
    shifts_turns: bool = False  # a fix left later moves out of turn order; see `redeal`

    @property
    def played(self) -> SeenStep | None:
        return self.step if self.verb == "play" else None


def report(trial: Trial, sees: Sees) -> Report | None:
    """Describes what a line did. None if it changed nothing on the table."""
    if not trial.outcome:
        return None
    verb, change = trial.outcome
    before, after = sees(trial.before), sees(trial.after)
    number, prefix = change.start + 1, {"undo": "Undone: ", "redo": "Redone: "}.get(verb, "")
    if change.verb == "play":
        step = (before if verb == "undo" else after)[change.start]
        return Report(verb, number, prefix + narrate(step), step)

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


def forecast(trial: Trial, sees: Sees) -> str:
    """Describes what a line would do. Empty if it would change nothing."""
    if not (told := report(trial, sees)):
        return ""
    if told.played and (thrown := throw_story(trial.line, told.played)):
        return thrown
    return told.story.replace("Undone: ", "Undo: ", 1).replace("Redone: ", "Redo: ", 1)


def throw_story(line: Line | None, step: SeenStep) -> str | None:
    """What a preview says if the app would throw dice. It must not show its made-up roll."""
    if isinstance(line, OpenRoll) and isinstance(step.entry, Turn):
        return f"The app throws the die for {step.before.names[step.entry.seat]}"
    return "The app throws a new start" if isinstance(line, OpenStart) else None
