"""Takes the colours of face-down cards out of entries and steps."""

from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from typing import overload

from camel_tui.errors import IllegalError
from camel_tui.rules.entries import Edit, Entry, SetPile, Turn
from camel_tui.rules.moves import PlayCard
from camel_tui.rules.state import State, Table, View
from camel_tui.rules.steps import SeenStep, Step

Colour = tuple[int, str]
"""A seat, and the racer on one of its cards."""


class SeenSteps(Sequence[SeenStep]):
    """Steps as `seat` knows them. Each is worked out when it is asked for."""

    def __init__(self, steps: Sequence[Step], seat: int | None, face_up: bool) -> None:
        self._steps, self._seat, self._face_up = steps, seat, face_up

    def __len__(self) -> int:
        return len(self._steps)

    @overload
    def __getitem__(self, index: int) -> SeenStep: ...
    @overload
    def __getitem__(self, index: slice) -> "SeenSteps": ...
    def __getitem__(self, index: int | slice) -> "SeenStep | SeenSteps":
        if isinstance(index, slice):
            return SeenSteps(self._steps[index], self._seat, self._face_up)
        step = self._steps[index]
        step = step if self._face_up else face_down(step, rivals_of(self._seat, step.before))
        before, after = (
            View._make(it._replace(seat=self._seat)) for it in (step.before, step.after)
        )
        return SeenStep(before, step.entry, after, step.fault)

    def as_known_to(self, seat: int | None) -> "SeenSteps":
        """The steps as `seat` knew them before the finish. It never shows more than `self`."""
        return SeenSteps(self._steps, seat, face_up=False) if self._face_up else self

    @property
    def skipped(self) -> int:
        return sum(step.fault is not None for step in self._steps)


def rivals_of(seat: int | None, table: Table) -> set[int]:
    return set(range(len(table.players))) - {seat}


def face_down(step: Step, seats: Collection[int]) -> Step:
    """The step without these seats' card colours, even in the reason why it is skipped."""
    before, after = table_without(step.before, seats), table_without(step.after, seats)
    entry, fault = _without(step.entry, lambda colour: colour[0] in seats), None
    if step.fault:
        try:
            entry.apply(before)
            fault = "a card would be played twice"
        except IllegalError as error:
            fault = str(error)
    return Step(before, entry, after, fault)


def without(entry: Entry, colours: Collection[Colour]) -> Entry:
    return _without(entry, colours.__contains__) if colours else entry


def clashes(entry: Entry, state: State, seats: Collection[int]) -> Iterator[Colour]:
    """The cards in `entry` that one of these seats has already played."""
    played = ((card.seat, card.racer, card.pile) for card in state.cards if card.seat in seats)
    match entry:
        case Turn(seat, PlayCard(_, str(racer))):
            yield from ((seat, racer) for card in played if card[:2] == (seat, racer))
        case SetPile(pile, cards):
            yield from ((s, r) for s, r, on in played if r and on != pile and (s, r) in cards)
        case Edit(parts):
            for part in parts:
                yield from (found := list(clashes(part, state, seats)))
                with suppress(IllegalError):
                    state = without(part, found).apply(state)


def with_known_colours(pile: SetPile, state: State, seats: Collection[int]) -> SetPile:
    """Restores the colours that the board editor hid. Each unknown card of these seats gets the
    next colour that the seat had on this pile, skipping any that `pile` already names."""
    spare: dict[int, list[str | None]] = {seat: [] for seat in seats}
    for seat, _, racer, _ in state.pile(pile.pile):
        if seat in spare and not (racer and (seat, racer) in pile.cards):
            spare[seat].append(racer)
    cards = [
        (seat, spare[seat].pop(0) if not racer and spare.get(seat) else racer)
        for seat, racer in pile.cards
    ]
    return SetPile(pile.pile, tuple(cards))


def table_without(state: State, seats: Collection[int]) -> State:
    """The table without these seats' card colours."""
    cards = (card._replace(racer=None) if card.seat in seats else card for card in state.cards)
    return state._replace(cards=tuple(cards))


def _without(entry: Entry, hidden: Callable[[Colour], bool]) -> Entry:
    match entry:
        case Turn(seat, PlayCard(pile, str(racer))) if hidden((seat, racer)):
            return Turn(seat, PlayCard(pile, None))
        case SetPile(pile, cards):
            return SetPile(pile, tuple((s, None if r and hidden((s, r)) else r) for s, r in cards))
        case Edit(parts):
            return Edit(tuple(_without(part, hidden) for part in parts))
    return entry
