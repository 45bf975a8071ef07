"""What each line does to the timeline, how it is undone, and how the journal spells it."""

import copy
from collections.abc import Collection, Iterable
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError, MalformedError
from camel_tui.game.dice import NO_START, Dice
from camel_tui.game.journal import Journal, file_text, spell
from camel_tui.game.secrets import clashes, face_down, table_without, without
from camel_tui.game.timeline import Splice, Timeline
from camel_tui.notation.lines import (
    Command,
    Forget,
    Join,
    Line,
    Mend,
    OpenRoll,
    OpenStart,
    rewrites_history,
)
from camel_tui.notation.parser import parse_line
from camel_tui.notation.words import split_note
from camel_tui.rules.entries import Edit, Entry, SetTurn, Turn
from camel_tui.rules.moves import PlayCard, Roll
from camel_tui.rules.play import check_racing
from camel_tui.rules.record import Step
from camel_tui.rules.state import State

MAX_ENTRIES = 9999
MAX_MENDS = 200


class Change(NamedTuple):
    """What one undo takes back."""

    verb: str  # play, change, insert, delete or redeal
    splices: tuple[Splice, ...]

    @property
    def start(self) -> int:
        return self.splices[0].start

    @property
    def later(self) -> int:
        """Where the entries begin that a mend left as they were."""
        return self.start + len(self.splices[0].new)


class Outcome(NamedTuple):
    verb: str  # undo, redo, or the change's own
    change: Change


class History:
    def __init__(self, start: State, journal: Journal, seed: str | None = None) -> None:
        """`journal` holds the opening, up to the first `setup`."""
        self.timeline, self.journal, self.seed = Timeline(start), journal, seed
        self._opening = len(journal.lines)
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._mends = 0

    @property
    def start(self) -> State:
        return self.timeline.start

    @property
    def state(self) -> State:
        return self.timeline.before(len(self.timeline.entries))

    @property
    def steps(self) -> list[Step]:
        return self.timeline.steps

    @property
    def last_change(self) -> Change | None:
        return self._done[-1] if self._done else None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def text(self) -> str:
        return self.journal.text()

    def export(self, secret: Collection[int] = ()) -> str:
        """The game as it stands, without what was undone or mended, the seed, or the colours of
        the `secret` seats."""
        names, opening = self.start.names, self.journal.lines[: self._opening]
        lines = [line for line in opening if not line.startswith("seed ")]
        for step in (face_down(step, secret) for step in self.steps):
            prefix = f"# skipped, since {step.fault}: " if step.fault else ""
            lines += (prefix + spell(part, names) for part in step.entry.parts)
        if any(step.fault for step in self.steps):
            lines.append(spell(SetTurn(self.state.turn), names))
        return file_text(lines)

    def copy(self) -> "History":
        twin = copy.copy(self)
        twin.timeline, twin.journal = self.timeline.copy(), self.journal.copy()
        twin._done, twin._undone = self._done.copy(), self._undone.copy()
        return twin

    def scratch(self, secret: Collection[int]) -> "History":
        """The same steps with no seed, and without the colours of the `secret` seats."""
        scratch = History(self.start, Journal())
        for index, step in enumerate(self.steps):
            step = face_down(step, secret)
            scratch._make("play", Splice(index, (), (step.entry,)), step)
        return scratch

    def read(self, text: str) -> tuple[Line | None, str]:
        """A typed line as a value, and its note."""
        line, note = split_note(text)
        if not line or rewrites_history(line):
            return parse_line(line, self.start) if line else None, note
        return parse_line(line, self._table_before(len(self.timeline.entries))), note

    def enter(self, text: str) -> Outcome | None:
        """Carry out a line of a file."""
        return self.apply(*self.read(text))

    def apply(
        self,
        line: Line | None,
        note: str = "",
        dice: Dice | None = None,
        secret: Collection[int] = (),
    ) -> Outcome | None:
        """None for a line with no effect. Without `dice`, a bare `roll` is an error.

        Nothing is refused or skipped because of a colour of the `secret` seats, which would give
        it away. A card that would repeat one is kept as a card of unknown colour.
        """
        names = self.start.names
        match line:
            case Command("undo"):
                outcome = Outcome("undo", self._undo())
                self.journal.add("undo", note)
                return outcome
            case Command("redo"):
                outcome = Outcome("redo", self._redo())
                self.journal.add_redo(note)
                return outcome
            case Command("redeal"):
                self._redeal(note, secret)
            case Command() | None:
                self.journal.add("", note)
                return None
            case Mend():
                self._mend(line, note, dice, secret)
            case Join(count):
                self._join(count)
                self.journal.add(f"join {count}", note, version=2)
            case Forget():
                self._forget(line, note)
            case _:
                end = len(self.timeline.entries)
                entry, step = self._entry(end, line, dice, secret)
                self._make("play", Splice(end, (), (entry,)), step)
                self.journal.add(spell(entry, names), note)
        return Outcome(self._done[-1].verb, self._done[-1])

    def _table_before(self, index: int) -> State:
        """What a line is read against."""
        timeline = self.timeline
        return timeline.afford(index) or self.start._replace(turn=timeline.turn_before(index))

    def _entry(
        self,
        index: int,
        line: Entry | OpenRoll | OpenStart,
        dice: Dice | None,
        secret: Collection[int],
    ) -> tuple[Entry, Step | None]:
        """The entry that `line` makes at `index`, checked if the timeline can afford to."""
        state = self.timeline.afford(index)
        if isinstance(line, OpenRoll):
            check_racing(state or self.start)
            if not dice or not state:
                raise MalformedError("'roll' must say what the die showed, as in 'roll red 2'")
            line = Turn(line.seat, dice.throw(state))
        elif isinstance(line, OpenStart):
            if not dice:
                raise MalformedError(NO_START)
            line = dice.throw_start(self.start.position.edition)
        elif dice and isinstance(line, Turn) and isinstance(line.action, Roll):
            dice.check_free()
        if not state:
            return line, None
        if secret and not state.over:
            line.apply(table_without(state, secret))  # any refusal comes from here
            line = without(line, set(clashes(line, state, secret)))
        return line, Step(state, line, line.apply(state))

    def _make(self, verb: str, splice: Splice, step: Step | None = None) -> None:
        if len(self.timeline.entries) + len(splice.new) - len(splice.old) > MAX_ENTRIES:
            raise CamelError(f"a game can have at most {MAX_ENTRIES:,} moves")
        self.timeline.splice(splice, step)
        self._done.append(Change(verb, (splice,)))
        self._undone.clear()

    def _extend(self, splice: Splice, verb: str | None = None) -> None:
        """Add to the last change, so that one undo takes back both."""
        self.timeline.splice(splice)
        change = self._done.pop()
        self._done.append(Change(verb or change.verb, (*change.splices, splice)))
        self._undone.clear()

    def _undo(self) -> Change:
        if not self._done:
            raise IllegalError("there is nothing to undo")
        self._undone.append(change := self._done.pop())
        for splice in reversed(change.splices):
            self.timeline.splice(splice.inverse)
        return change

    def _redo(self) -> Change:
        if not self._undone:
            raise IllegalError("there is nothing to redo")
        self._done.append(change := self._undone.pop())
        for splice in change.splices:
            self.timeline.splice(splice)
        return change

    def _numbered(self, number: int) -> Entry:
        entries = self.timeline.entries
        if not 1 <= number <= len(entries):
            raise IllegalError(f"there is no move {number}: the game has {len(entries)}")
        return entries[number - 1]

    def _mend(self, mend: Mend, note: str, dice: Dice | None, secret: Collection[int]) -> None:
        if self._mends >= MAX_MENDS:
            raise CamelError(f"a game takes at most {MAX_MENDS} fixes; an export starts afresh")
        was, index = self._numbered(mend.number), mend.number - 1
        old, spelling = () if mend.verb == "insert" else (was,), f"{mend.verb} {mend.number}"
        if mend.verb == "delete":
            self._make(mend.verb, Splice(index, old, ()))
        else:
            table = self._table_before(index)
            if old and isinstance(was, Turn):
                table = table._replace(turn=was.seat)
            line = parse_line(mend.line, table)
            if not isinstance(line, Entry | OpenRoll | OpenStart):
                raise MalformedError(f"'{mend.verb}' takes a move or a correction")
            entry, step = self._entry(index, line, dice, secret)
            self._make(mend.verb, Splice(index, old, (entry,)), step)
            spelling += f" {spell(entry, table.names)}"
        self._mends += 1
        self.journal.add(spelling, note)
        self._forget_clashes(index, secret)

    def _redeal(self, note: str, secret: Collection[int]) -> None:
        mend = self.last_change
        if not mend or mend.verb in ("play", "redeal") or mend.later == len(self.timeline.entries):
            raise IllegalError("'redeal' must follow a fix of an earlier move")
        self._extend(deal := self.timeline.dealt_in_order(mend.later), "redeal")
        self.journal.add("redeal", note)
        if secret:
            for colour in _secrets_that_change_hands(deal, secret):
                self._forget(colour)
            self._forget_clashes(deal.start, secret)

    def _join(self, count: int) -> None:
        changes = self._done[-count:] if 0 < count <= len(self._done) else []
        parts = tuple(self.timeline.entries[-count:])
        simple = all(change.verb == "play" and len(change.splices) == 1 for change in changes)
        if not changes or not simple or any(isinstance(part, Turn | Edit) for part in parts):
            raise IllegalError(f"'join {count}' must follow that many corrections")
        for _ in changes:
            self._undo()
        self._make("play", Splice(len(self.timeline.entries), (), (Edit(parts),)))

    def _forget(self, line: Forget, note: str = "") -> None:
        was = self._numbered(line.number)
        if self._done[-1].verb == "play":
            raise IllegalError("'forget' must follow a fix of an earlier move")
        self._extend(Splice(line.number - 1, (was,), (without(was, [(line.seat, line.racer)]),)))
        name = self.start.names[line.seat]
        self.journal.add(f"forget {line.number} {name} {line.racer}", note, version=2)

    def _forget_clashes(self, start: int, secret: Collection[int]) -> None:
        for index in range(start, len(self.timeline.entries)) if secret else ():
            found = clashes(self.timeline.entries[index], self.timeline.before(index), secret)
            for seat, racer in sorted(set(found)):
                self._forget(Forget(index + 1, seat, racer))


def _secrets_that_change_hands(deal: Splice, secret: Collection[int]) -> Iterable[Forget]:
    for number, (old, new) in enumerate(zip(deal.old, deal.new, strict=True), deal.start + 1):
        match old, new:
            case Turn(giver, PlayCard(_, str(racer))), Turn(seat):
                if giver in secret and giver != seat:
                    yield Forget(number, seat, racer)
