"""A game's history: what each line does to it, how that is undone, and how it is saved."""

import copy
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from camel_tui.errors import CamelError, IllegalError, MalformedError
from camel_tui.game.dice import NO_START, Dice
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
    format_entry,
    rewrites_history,
)
from camel_tui.notation.parser import parse_line
from camel_tui.notation.words import split_note
from camel_tui.rules.entries import Edit, Entry, Reveal, SetStyle, Setting, SetTurn, Turn
from camel_tui.rules.moves import PlayCard, Roll
from camel_tui.rules.play import check_racing
from camel_tui.rules.state import State
from camel_tui.rules.steps import Step, take_step
from camel_tui.rules.style import Style

FORMAT_VERSION = 3
MAX_FILE_BYTES = 1 << 20
MAX_FILE_LINES = 50_000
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
        """The index of the first entry after those that this change put in."""
        return self.start + len(self.splices[0].new)


class Outcome(NamedTuple):
    verb: str  # undo, redo, or the change's own
    change: Change


class Terms(NamedTuple):
    """What is settled before a game begins, besides its table."""

    seed: str | None = None  # with one, the app runs the game and throws every die
    takebacks: bool = False  # whether friends may undo or fix moves from before a roll


class Trial(NamedTuple):
    """A line, tried on a copy of the history. Playing keeps the copy, and a preview drops it."""

    line: Line | None
    outcome: Outcome | None
    before: "History"
    after: "History"


class History:
    def __init__(self, start: State, opening: Sequence[str], terms: Terms) -> None:
        """`opening` is the save's lines up to the first `setup`."""
        self.timeline, self.terms = Timeline(start), terms
        self.lines = list(opening)  # the save's lines; an undo adds one, so it survives a restart
        self.changes = 0  # how many there have been, counting undos
        self.began_with_a_fix = False
        self.rewritten = False  # a die was undone, or a move or the table was changed by hand
        self._opening = len(opening)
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
    def people(self) -> set[int]:
        """The seats of people, including any that a bot has taken over since the first move."""
        first = next((it.before for it in self.steps if isinstance(it.entry, Turn)), self.state)
        return {*first.people, *self.state.people}

    @property
    def among_friends(self) -> bool:
        """Whether the app runs the game for several people."""
        return self.terms.seed is not None and len(self.people) > 1

    @property
    def thrown(self) -> int:
        """The number of entries up to and including the last roll, or the finish."""
        entries = self.timeline.entries
        if self.state.over:
            return next((n for n, it in enumerate(self.steps, start=1) if it.after.over), 0)
        return next((n for n in range(len(entries), 0, -1) if _is_roll(entries[n - 1])), 0)

    def keeps_the_dice_of(self, other: "History") -> bool:
        """Whether this history matches `other` up to and including `other`'s last roll."""
        return self.timeline.entries[: other.thrown] == other.timeline.entries[: other.thrown]

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def text(self) -> str:
        return _file_text(self.lines)

    def export(self) -> str:
        """The game as a clean file: no undos, no fixes, no seed and no face-down colours."""
        names, opening = self.start.names, self.lines[: self._opening]
        lines = [line for line in opening if not line.startswith(("seed ", "takebacks "))]
        secret = () if self.state.over else range(len(names))
        for step in (face_down(step, secret) for step in self.steps):
            prefix = f"# skipped, since {step.fault}: " if step.fault else ""
            lines += (prefix + format_entry(part, names) for part in step.entry.parts)
        if any(step.fault for step in self.steps):
            lines.append(format_entry(SetTurn(self.state.turn), names))
        return _file_text(lines)

    def copy(self) -> "History":
        twin = copy.copy(self)
        twin.timeline, twin.lines = self.timeline.copy(), self.lines.copy()
        twin._done, twin._undone = self._done.copy(), self._undone.copy()
        return twin

    def restyled(self, styles: Mapping[int, Style]) -> "History":
        """A copy whose opening gives these seats these styles."""
        twin, start = self.copy(), self.start
        for seat, style in styles.items():
            start = SetStyle(seat, style).apply(start)
        if start != self.start:
            *opening, setup = (it for it in self.lines[: self._opening] if it[:6] != "style ")
            known = ((n, it.style) for n, it in enumerate(start.players) if it.style)
            opening += (format_entry(SetStyle(*it), start.names) for it in known)
            twin.lines[: self._opening] = [*opening, setup]
            twin._opening = len(opening) + 1
            twin.timeline = Timeline(start)
            twin.timeline.splice(Splice(0, (), tuple(self.timeline.entries)))
        return twin

    def scratch(self, secret: Collection[int]) -> "History":
        """A copy of the steps with no seed, and without the card colours of the `secret` seats."""
        scratch = History(self.start, (), Terms())
        for index, step in enumerate(self.steps):
            step = face_down(step, secret)
            scratch._make("play", Splice(index, (), (step.entry,)), step)
        return scratch

    def face_down(self) -> "History":
        """A copy up to the finish in which every card's colour is unknown, so none is paid."""
        twin, everyone = History(self.start, (), Terms()), range(len(self.start.players))
        steps = self.steps[: self.thrown] if self.state.over else self.steps
        entries = (face_down(step, everyone).entry for step in steps if not step.fault)
        twin.timeline.splice(Splice(0, (), tuple(entries)))
        return twin

    def read(self, text: str) -> tuple[Line | None, str]:
        """Parses a typed line. Returns it with its `#` comment."""
        line, note = split_note(text)
        if not line or rewrites_history(line):
            return parse_line(line, self.start) if line else None, note
        return parse_line(line, self.state), note

    def enter(self, text: str) -> Outcome | None:
        """Carry out a line of a file."""
        return self.apply(*self.read(text))

    def tried(
        self,
        line: Line | None,
        note: str = "",
        dice: Dice | None = None,
        secret: Collection[int] = (),
    ) -> Trial:
        after = self.copy()
        return Trial(line, after.apply(line, note, dice, secret), self, after)

    def apply(
        self,
        line: Line | None,
        note: str = "",
        dice: Dice | None = None,
        secret: Collection[int] = (),
    ) -> Outcome | None:
        """Carries out a line, or returns None if it has no effect. A bare `roll` needs `dice`.

        No line is refused because of a card colour of the `secret` seats, since that would give the
        colour away. If such a seat plays a colour twice, the second card's colour becomes unknown.
        """
        outcome = None
        match line:
            case Command("undo"):
                outcome = Outcome("undo", self._undo())
                self.rewritten |= any(map(_is_roll, outcome.change.splices[0].new))
                self._write("undo", note)
            case Command("redo"):
                outcome = Outcome("redo", self._redo())
                self._write("redo", note)
            case Command("redeal"):
                self._redeal(note, secret)
            case Command() | None:
                self._write("", note)
                return None
            case Mend():
                self._mend(line, note, dice, secret)
            case Join(count):
                self._join(count)
                self._write(f"join {count}", note)
            case Forget():
                self._forget(line, note)
            case _:
                self._play(line, note, dice, secret)
        self.changes += not isinstance(line, Forget)  # counting these would give away a colour
        return outcome or Outcome(self._done[-1].verb, self._done[-1])

    def _write(self, line: str, note: str = "") -> None:
        self.lines += with_note(line, note)

    def _play(
        self,
        line: Entry | OpenRoll | OpenStart,
        note: str,
        dice: Dice | None,
        secret: Collection[int],
    ) -> None:
        step = _step(self.state, line, dice, secret)
        self._make("play", Splice(len(self.timeline.entries), (), (step.entry,)), step)
        self._write(format_entry(step.entry, self.start.names), note)
        if not isinstance(step.entry, Turn | Setting | Reveal):
            self.rewritten = True
            self.began_with_a_fix |= not self.changes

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
            raise CamelError(f"a game takes at most {MAX_MENDS} fixes: play on from an export")
        was, index = self._numbered(mend.number), mend.number - 1
        old, spelling = () if mend.verb == "insert" else (was,), f"{mend.verb} {mend.number}"
        if mend.verb == "delete":
            self._make(mend.verb, Splice(index, old, ()))
        else:
            table = before = self.timeline.before(index)
            if old and isinstance(was, Turn):
                table = table._replace(turn=was.seat)
            line = parse_line(mend.line, table)
            if not isinstance(line, Entry | OpenRoll | OpenStart):
                raise MalformedError(f"'{mend.verb}' takes a move or a correction")
            step = _step(before, line, dice, secret)
            self._make(mend.verb, Splice(index, old, (step.entry,)), step)
            spelling += f" {format_entry(step.entry, table.names)}"
        self._mends, self.rewritten = self._mends + 1, True
        self._write(spelling, note)
        self._forget_clashes(index, secret)

    def _redeal(self, note: str, secret: Collection[int]) -> None:
        mend = self._done[-1] if self._done else None
        if not mend or mend.verb in ("play", "redeal") or mend.later == len(self.timeline.entries):
            raise IllegalError("'redeal' must follow a fix of an earlier move")
        self._extend(deal := self.timeline.dealt_in_order(mend.later), "redeal")
        self._write("redeal", note)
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
        self._write(f"forget {line.number} {name} {line.racer}", note)

    def _forget_clashes(self, start: int, secret: Collection[int]) -> None:
        for index in range(start, len(self.timeline.entries)) if secret else ():
            found = clashes(self.timeline.entries[index], self.timeline.before(index), secret)
            for seat, racer in sorted(set(found)):
                self._forget(Forget(index + 1, seat, racer))


def with_note(line: str, note: str) -> list[str]:
    """The save's line for this text and comment, or no line if both are empty."""
    return [text] if (text := f"{line} {note}".strip()) else []


def _file_text(lines: Sequence[str]) -> str:
    return "\n".join([f"version {FORMAT_VERSION}", *lines, ""])


def _is_roll(entry: Entry) -> bool:
    return isinstance(entry, Turn) and isinstance(entry.action, Roll)


def _step(
    state: State, line: Entry | OpenRoll | OpenStart, dice: Dice | None, secret: Collection[int]
) -> Step:
    """The step that a line makes, with the dice thrown if it asks for that."""
    if isinstance(line, OpenRoll):
        check_racing(state)
        if not dice:
            raise MalformedError("'roll' must say what the die showed, as in 'roll red 2'")
        line = Turn(line.seat, dice.throw(state))
    elif isinstance(line, OpenStart):
        if not dice:
            raise MalformedError(NO_START)
        line = dice.throw_start(state.position.edition)
    elif dice and _is_roll(line):
        dice.check_free()
    if secret and not state.over:
        line.apply(table_without(state, secret))  # may raise, but never over a secret colour
        line = without(line, set(clashes(line, state, secret)))
    return take_step(state, line)


def _secrets_that_change_hands(deal: Splice, secret: Collection[int]) -> Iterable[Forget]:
    for number, (old, new) in enumerate(zip(deal.old, deal.new, strict=True), deal.start + 1):
        match old, new:
            case Turn(giver, PlayCard(_, str(racer))), Turn(seat):
                if giver in secret and giver != seat:
                    yield Forget(number, seat, racer)
