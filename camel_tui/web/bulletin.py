"""What each phone is told: its view, the news, what the host has done, and the last results.

It hears the room as a watcher does, so it keeps no colour that is still face down.
"""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from camel_tui.room import WATCHER, Event, Happening, Room, Who
from camel_tui.rules.entries import Reveal, Turn
from camel_tui.rules.state import View
from camel_tui.rules.steps import SeenStep
from camel_tui.storage.session import Session
from camel_tui.web import messages
from camel_tui.web import protocol as sent

_LINES = 12  # of news: more than a round of the largest table

_CHANGES = Happening.UNDONE, Happening.REDONE, Happening.FIXED, Happening.TO_A_BOT
"""What the host can do to the game. A phone shows these as a notice, until it is read."""

_ASIDES = Happening.JOINED, Happening.LEFT, Happening.FREED, Happening.HINTS, Happening.NEW_GAME
"""These are only news."""


class FinishedGame(NamedTuple):
    results: sent.Results
    steps: Sequence[SeenStep]
    end: View
    session: Session


class _Notice(NamedTuple):
    number: int
    text: str
    personal: bool = False  # it is about a move of this seat's


class Bulletin:
    def __init__(self, room: Room) -> None:
        self._room = room
        self.finished: FinishedGame | None = None  # this game, or else the last one
        self._shared: tuple[int, sent.Shared] | None = None  # worked out once for each table
        self._steps = room.look(WATCHER).seat.steps
        # News that is no step of the game, each with the number of steps before it:
        self._asides: deque[tuple[int, str]] = deque(maxlen=_LINES)
        self._notices: dict[int | None, _Notice] = {}  # by seat. A watcher has only the news
        self._news = self._gather_news()
        self._note_the_finish()

    def hear(self, event: Event) -> None:
        before, self._steps = self._steps, self._room.look(WATCHER).seat.steps
        self._note_the_finish()
        if event.kind is Happening.NEW_GAME:
            self._asides.clear()
            self._notices.clear()
        if event.kind is Happening.MOVED:
            self._notices = {
                seat: it for seat, it in self._notices.items() if it.personal and seat != event.seat
            }
        elif event.kind in _ASIDES:
            self._asides.append((len(self._steps), event.words))
        elif event.kind in _CHANGES and not self._turning_up(event):
            self._note_the_change(event.kind, before.as_known_to(None))
        self._news = self._gather_news()

    def view_for(self, who: Who) -> sent.ScriptView:
        look, number = self._room.look(who), self._room.lobby.number
        if not self._shared or self._shared[0] != number:
            watcher = self._room.look(WATCHER).seat
            self._shared = number, messages.table(watcher.view, watcher.steps)
        return {
            **self._shared[1],
            **messages.side(look.seat.view),
            "number": number,
            "hints": look.advice,
            "saved": not look.unsaved,
        }

    def table_for(self, who: Who) -> sent.PageView:
        lobby, names = self._room.lobby, self._room.game.table.names
        return {
            **(view := self.view_for(who)),
            "people": [
                {"name": names[it], "free": lobby.is_free(it), "on_phone": it in lobby.on_phones}
                for it in lobby.playable
            ],
            "news": self._news,
            "notice": self._notice(who.seat, my_turn=bool(view["actions"])),
            "results": self.finished.results if self.finished else None,
        }

    def _gather_news(self) -> list[sent.News]:
        """The newest first."""
        first = max(0, len(self._steps) - _LINES)
        lines = [(n, messages.news(it)) for n, it in enumerate(self._steps[first:], first + 1)]
        lines += [(n, {"seat": None, "text": text, "piece": None}) for n, text in self._asides]
        return [line for _, line in sorted(lines, key=lambda it: it[0])][::-1][:_LINES]

    def _notice(self, seat: int | None, my_turn: bool) -> sent.Notice | None:
        if not (notice := self._notices.get(seat)):
            return None
        next_step = " It is your turn." if my_turn else ""
        return {"number": notice.number, "text": f"{notice.text}.{next_step}"}

    def _turning_up(self, event: Event) -> bool:
        """Whether this only gave the colours of a real table's cards."""
        if event.kind is not Happening.FIXED or not self._steps:
            return False
        return self._room.cards_wait or isinstance(self._steps[-1].entry, Reveal)

    def _note_the_change(self, kind: Happening, before: Sequence[SeenStep]) -> None:
        after, watcher = self._steps, self._room.look(WATCHER).seat
        personal: dict[int, str] = {}
        mended = not (report := watcher.latest) or not report.step
        if mended:
            text = "The host corrected an earlier move"
        elif kind is Happening.UNDONE:
            text, personal = _undone(before[len(after) :])
        else:
            again = "The host put this back: " * (kind is Happening.REDONE)
            text = again + messages.news(after[-1])["text"]
        if mended or kind is Happening.UNDONE:  # otherwise the news has the step itself
            kept = [(min(steps, len(after)), words) for steps, words in self._asides]
            self._asides = deque([*kept, (len(after), text)], maxlen=_LINES)

        number = self._room.lobby.number
        for seat in range(len(watcher.view.players)):
            old = self._notices.get(seat)
            if seat in personal:
                self._notices[seat] = _Notice(number, personal[seat], personal=True)
            elif not (old and old.personal and kind is Happening.UNDONE):
                self._notices[seat] = _Notice(number, text)

    def _note_the_finish(self) -> None:
        view, session = self._room.look(WATCHER).seat.view, self._room.session
        known = self.finished if self.finished and self.finished.session is session else None
        if view.settled and not (known and known.end == view):
            results: sent.Results = {
                "number": self._room.lobby.number,
                "finish": messages.finish(view),
            }
            self.finished = FinishedGame(results, self._steps, view, session)
        elif known and not view.settled:  # the host took the last roll back
            self.finished = None


def _undone(steps: Sequence[SeenStep]) -> tuple[str, dict[int, str]]:
    """What to tell everyone, and what to tell each seat that has lost a move."""
    told = [(it.entry, messages.news(it)["text"]) for it in steps]
    own = {
        entry.seat: f"The host took back your move ({text})"
        for entry, text in reversed(told)
        if isinstance(entry, Turn)
    }
    if len(told) != 1:
        return f"The host took back the last {len(told)} moves", own
    ((entry, text),) = told
    return f"The host took back {'a move' if isinstance(entry, Turn) else 'a change'} ({text})", own


def why_lapsed(event: Event | None) -> str:
    """For the phone whose address no longer leads to a seat."""
    if not event:
        return "this address no longer leads to a seat"
    match event.kind:
        case Happening.LEFT:
            return "You have left your seat"
        case Happening.FREED:
            return "The host has freed your seat"
        case Happening.NEW_GAME:
            return "The host has begun a new game, with other players"
        case Happening.INVITING_STOPPED:
            return event.words
    return "The host has given your seat to a bot"
