"""The story of the game, on one screen, to read aloud."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import OptionList, Static
from textual.widgets.option_list import Option

from camel_tui.analysis.story import Line, RunningScore, Story, tell_story
from camel_tui.archive.evening import running_score
from camel_tui.game import Seat
from camel_tui.storage.session import Session
from camel_tui.ui.jobs.review import review
from camel_tui.ui.paint import MUTED, STRONG, line, progress_bar
from camel_tui.ui.screens.learn.review import Review
from camel_tui.ui.screens.page import Page, title_bar
from camel_tui.ui.widgets.key_bar import KeyBar
from camel_tui.ui.widgets.race_picture import HEIGHTS, RacePicture

if TYPE_CHECKING:
    from camel_tui.analysis.review import Decision

_WIDEST = 104  # columns
_EDGES = 3  # columns: the padding, and room for a scrollbar
_BARS = 2  # rows: the title and the keys
_COPIED = "The story is on the clipboard, if your terminal allows that."


class StoryPage(Page[str]):
    """Shows the story, and returns a command for the dashboard. Its keys work while it loads."""

    BINDINGS = [
        Binding("enter", "see", "see that moment", priority=True),
        Binding("c", "copy", "copy"),
        Binding("r", "dismiss('rematch')", "rematch"),
        Binding("v,f6", "dismiss('review')", "review"),
        Binding("m,ctrl+o", "dismiss('menu')", "menu"),
        Binding("q", "dismiss('quit')", "quit"),
    ]

    def __init__(self, seat: Seat, session: Session) -> None:
        super().__init__()
        self._seat, self._score = seat, running_score(session)
        self._story: Story | None = None
        self._rows: list[Line | None] = []  # None is a blank one
        self._picture, self._list, self._waiting = RacePicture(), OptionList(), Static()

    def compose(self) -> ComposeResult:
        yield title_bar("The story of the game")
        yield Vertical(self._waiting, self._picture, self._list)
        yield KeyBar()

    def on_mount(self) -> None:
        self._list.focus()
        self.work(_story_of(self._seat, self._score), self._hear, ahead_of_others=True)

    def _hear(self, result: Story | float) -> None:
        if not isinstance(result, Story):
            note = (" Looking back over the game…", MUTED)
            self._waiting.update(line(progress_bar(result, 20), note))
        elif not result.lines:
            self._waiting.update("This game has no moves to tell of.")
        else:
            self._story, self._waiting.display = result, False
            self.on_resize()

    def on_resize(self) -> None:
        """Lays the page out. Rows go to the sentences first, then the picture, then blank lines."""
        if not (story := self._story):
            return
        chosen, width = self._chosen or story.lines[0], min(_WIDEST, self.size.width) - _EDGES
        needed = sum(len(self._styled(it).wrap(width)) for it in story.lines)
        spare = self.size.height - _BARS - needed
        height = next((it for it in HEIGHTS if it <= spare and story.race), 0)
        self._rows = [*_in_paragraphs(story.lines, spare - height)]
        spare = max(0, spare - height - self._rows.count(None))
        self._picture.styles.height, self._picture.styles.margin = (
            height,
            ((spare + 2) // 3, 0, 0, 0),
        )
        self._list.set_options(
            Option(self._styled(it)) if it else Option("", disabled=True) for it in self._rows
        )
        self._list.highlighted = self._rows.index(chosen)

    def _styled(self, told: Line) -> Content:
        text = Content(told.text)
        if told.seat is not None:
            name = self._seat.view.names[told.seat]
            return text.stylize(STRONG, start := told.text.index(name), start + len(name))
        return text.stylize("bold") if self._story and told is self._story.lines[0] else text

    @property
    def _chosen(self) -> Line | None:
        return None if self._list.highlighted is None else self._rows[self._list.highlighted]

    @on(OptionList.OptionHighlighted)
    def _mark_the_moment(self) -> None:
        if self._story and self._chosen:
            self._picture.show(self._story, self._chosen.number)

    @on(OptionList.OptionSelected)
    def action_see(self) -> None:
        if self._chosen and self._chosen.number:
            self.app.push_screen(Review(self._seat, start_at=self._chosen.number))

    def action_copy(self) -> None:
        if self._story:
            self.app.copy_to_clipboard(self._story.for_a_chat())
            self.notify(_COPIED)


def _story_of(seat: Seat, score: RunningScore | None) -> Iterator[Story | float]:
    """Yields the share of the moves reviewed so far, and finally the story. It tells of the game as
    it is when this is called."""
    end, reviews = seat.view, review(seat)
    turns = sum(step.is_decision for step in seat.steps)

    def results() -> Iterator[Story | float]:
        decisions: list[Decision] = []
        for decisions in reviews:
            yield len(decisions) / max(1, turns)
        yield tell_story(decisions, end, score)

    return results()


def _in_paragraphs(told: list[Line], spare: int) -> Iterator[Line | None]:
    """The lines, with up to `spare` blank rows (None) under the picture and around the players' own
    lines."""
    was_personal = None
    for it in told:
        if (personal := it.seat is not None) != was_personal and (spare := spare - 1) >= 0:
            yield None
        was_personal = personal
        yield it
