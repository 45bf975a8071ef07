"""A game in progress: its steps, undo and redo, and the journal that a save is made of."""

import copy
from random import Random
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError, MalformedError
from camel_tui.notation.lines import Command, Line, Mend, OpenRoll, format_entry, parse_line
from camel_tui.notation.narration import narrate
from camel_tui.notation.words import tidy
from camel_tui.rules.entries import Entry, Turn
from camel_tui.rules.movement import throw
from camel_tui.rules.play import check_racing
from camel_tui.rules.record import Step, replay
from camel_tui.rules.state import State

MAX_ENTRIES = 9999
MAX_MENDS = 200  # each replays the game, so a limit keeps reading a file linear in its length

_MENDS = {
    "change": "Move {} changed",
    "insert": "Move {} inserted",
    "delete": "Move {} deleted",
    "redeal": "Mended, and dealt out in turn order from move {}",
}


class Change(NamedTuple):
    """What one line did: from `start` on, the steps `old` gave way to `new`."""

    verb: str  # play, change, insert, delete or redeal
    start: int
    old: tuple[Step, ...]
    new: tuple[Step, ...]

    @property
    def shifts_turns(self) -> bool:
        """Whether a mend left later moves with other players than turn order would."""
        return self.verb in ("change", "insert", "delete") and any(
            isinstance(step.entry, Turn) and step.entry.seat != step.before.turn
            for step in self.later
        )

    @property
    def later(self) -> tuple[Step, ...]:
        """The steps that a mend replayed."""
        return self.new if self.verb == "delete" else self.new[1:]


class Outcome(NamedTuple):
    verb: str  # undo, redo, or the change's own
    change: Change

    def recount(self, viewer: int | None) -> str:
        """What happened, without the colour of any card that `viewer` did not play."""
        change = self.change
        if change.verb == "play":
            story = narrate(change.new[0], viewer)
        else:
            story = _MENDS[change.verb].format(change.start + 1)
            skipped = [(n, s) for n, s in enumerate(change.new, change.start + 1) if s.fault]
            if skipped and self.verb != "undo":
                story += f"; move {skipped[0][0]} is skipped, since {skipped[0][1].fault}"
                story += f" (and {len(skipped) - 1} more)" if skipped[1:] else ""
        return {"undo": "Undone: ", "redo": "Redone: "}.get(self.verb, "") + story


class History:
    def __init__(self, start: State, opening: list[str]) -> None:
        self.start = start
        self.opening = opening  # the lines up to the first `setup`
        self.steps: list[Step] = []
        self.journal: list[str] = []  # every later line, so that undo and redo outlive the app
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._mends = 0

    @property
    def state(self) -> State:
        return self.steps[-1].after if self.steps else self.start

    @property
    def last_change(self) -> Change | None:
        return self._done[-1] if self._done else None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def text(self) -> str:
        return "\n".join([*self.opening, *self.journal, ""])

    def export(self) -> str:
        """The game as it stands, without what was undone or mended."""
        names, lines = self.start.names, list(self.opening)
        for step in self.steps:
            line = format_entry(step.entry, names)
            lines.append(f"# skipped, since {step.fault}: {line}" if step.fault else line)
        if any(step.fault for step in self.steps):
            lines.append(f"turn {self.state.mover.name}")
        return "\n".join([*lines, ""])

    def copy(self) -> "History":
        twin = copy.copy(self)
        twin.steps, twin.journal = self.steps.copy(), self.journal.copy()
        twin._done, twin._undone = self._done.copy(), self._undone.copy()
        return twin

    def enter(self, text: str, dice: Random | None = None) -> Outcome | None:
        """Carry out one line, or raise and change nothing. None for a line with no effect.

        Without `dice`, a bare `roll` is an error.
        """
        comment = "".join(text.partition("#")[1:]).strip()
        outcome, line = None, ""
        if tidy(text):
            outcome, line = self._carry_out(parse_line(tidy(text), self.state), dice)
        if line == "redo" and self.journal[-1] == "undo" and not comment:
            self.journal.pop()
        elif line or comment:
            self.journal.append(f"{line} {comment}".strip())
        return outcome

    def _carry_out(self, line: Line, dice: Random | None) -> tuple[Outcome | None, str]:
        """Returns the outcome, and the line as the journal spells it."""
        match line:
            case Command("undo"):
                return Outcome("undo", self._undo()), "undo"
            case Command("redo"):
                if not self._undone:
                    raise IllegalError("there is nothing to redo")
                return Outcome("redo", self._do(self._undone.pop())), "redo"
            case Command("redeal"):
                change, spelling = self._redeal(), "redeal"
            case Command():
                return None, ""
            case Mend():
                change, spelling = self._mend(line, dice)
            case _:
                step = self._step(self.state, line, dice)
                change = Change("play", len(self.steps), (), (step,))
                spelling = format_entry(step.entry, self.start.names)
        if change.start + len(change.new) > MAX_ENTRIES:
            raise CamelError(f"a game can have at most {MAX_ENTRIES:,} moves")
        self._mends += isinstance(line, Mend)
        self._undone.clear()
        return Outcome(change.verb, self._do(change)), spelling

    def _do(self, change: Change) -> Change:
        self.steps[change.start :] = change.new
        self._done.append(change)
        return change

    def _undo(self) -> Change:
        if not self._done:
            raise IllegalError("there is nothing to undo")
        change = self._done.pop()
        self.steps[change.start :] = change.old
        self._undone.append(change)
        return change

    @staticmethod
    def _step(state: State, line: Entry | OpenRoll, dice: Random | None) -> Step:
        if isinstance(line, OpenRoll):
            check_racing(state)
            if dice is None:
                raise MalformedError("'roll' must say what the die showed, as in 'roll red 2'")
            line = Turn(line.seat, throw(state.position, dice))
        return Step(state, line, line.apply(state))

    def _mend(self, mend: Mend, dice: Random | None) -> tuple[Change, str]:
        if self._mends >= MAX_MENDS:
            raise CamelError(f"a game can be mended {MAX_MENDS} times; an export starts afresh")
        if not 1 <= mend.number <= len(self.steps):
            raise IllegalError(f"there is no move {mend.number}: the game has {len(self.steps)}")
        old = tuple(self.steps[mend.number - 1 :])
        state, spelling, new = old[0].before, f"{mend.verb} {mend.number}", []
        if mend.verb != "delete":
            was = old[0].entry
            seat = was.seat if mend.verb == "change" and isinstance(was, Turn) else state.turn
            line = parse_line(mend.line, state._replace(turn=seat))
            if not isinstance(line, Entry | OpenRoll):
                raise MalformedError(f"'{mend.verb}' takes a move or a correction")
            new.append(self._step(state, line, dice))
            state = new[0].after
            spelling += f" {format_entry(new[0].entry, state.names)}"
        new += replay(state, (step.entry for step in (old if mend.verb == "insert" else old[1:])))
        return Change(mend.verb, mend.number - 1, old, tuple(new)), spelling

    def _redeal(self) -> Change:
        """Takes the place of the mend before it, so that one undo reverts both."""
        mend = self.last_change
        if not mend or mend.verb in ("play", "redeal") or not mend.later:
            raise IllegalError("'redeal' must follow a mend of an earlier move")
        self._undo()
        dealt = replay(mend.later[0].before, (step.entry for step in mend.later), redeal=True)
        return Change("redeal", mend.start, mend.old, (*mend.new[: -len(mend.later)], *dealt))
