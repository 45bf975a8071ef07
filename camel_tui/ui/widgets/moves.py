"""The ranked moves, with the reason for the picked one, or else for the first."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.geometry import Size
from textual.message import Message
from textual.reactive import Reactive
from textual.strip import Strip
from textual.widget import Widget
from textual.widgets import OptionList

from camel_tui.notation.moves import format_move
from camel_tui.notation.summary import status
from camel_tui.rules.moves import Move
from camel_tui.rules.play import legal_moves
from camel_tui.ui.paint import MUTED, fit, headed, line, progress_bar, short_names
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.move_row import FIGURES_WIDTH, HEADINGS, KEY_WIDTH, MoveRow, figures
from camel_tui.ui.widgets.panel import FrameLabels, Panel

if TYPE_CHECKING:
    from camel_tui.analysis.values import Valued

_USUAL_REASON = 210  # characters
_LEAST_LIST = 4  # rows, unless a longer reason needs them


class Moves(Widget):
    """The order holds still while a move is picked, or the mouse is on its way to one."""

    ALLOW_SELECT = False

    @dataclass
    class Picked(Message):
        """By a click. The move may be one that is not allowed now."""

        move: Move

    @dataclass
    class Chosen(Message):
        """By a click on the picked move."""

        move: Move

    def __init__(self, scene: Scene) -> None:
        super().__init__(classes="framed")
        self.scene = scene
        self.picked: Move | None = None  # at first none, so that a stray Enter plays nothing
        self.moves = self._ranking()  # as listed
        self._pointed_at = False
        self._list, self._why = _List(), _Why(scene)
        self._rows: list[MoveRow] = []
        self._frame_labels = FrameLabels(self)

    def compose(self) -> ComposeResult:
        yield from (self._list, self._why)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_resize(self) -> None:
        self.redraw()

    def render_line(self, y: int) -> Strip:
        return Strip([])  # the list and the reason cover it

    def show(self, scene: Scene) -> None:
        old, self.scene = self.scene, scene
        if (scene.view, scene.hidden) != (old.view, old.hidden):
            self.picked, self._pointed_at, self._list.scroll_y = None, False, 0
        elif scene.advice and old.advice and scene.advice.moves is old.advice.moves:
            self._explain()
            return
        self.redraw()

    def pick(self, step: int) -> None:
        """The first key picks the top move."""
        if self.moves:
            index = self.moves.index(self.picked) + step if self.picked else 0
            self._pick(self.moves[max(0, min(index, len(self.moves) - 1))])

    def unpick(self) -> bool:
        """Returns whether a move was picked."""
        picked, self.picked = self.picked, None
        if picked:
            self._list.scroll_y = 0
            self.redraw()
        return bool(picked)

    def click(self, move: Move) -> None:
        """A message stops bubbling at its sender, which would otherwise be the calling board."""
        if move == self.picked:
            self.post_message(self.Chosen(move).set_sender(self))
        else:
            self._pick(move if move in self.moves else None)
            self.post_message(self.Picked(move).set_sender(self))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        selected.stop()
        if selected.option_index < len(self.moves):
            self.click(self.moves[selected.option_index])

    def on_option_list_option_highlighted(self, highlighted: Message) -> None:
        highlighted.stop()

    def on_mouse_move(self) -> None:
        self._pointed_at = bool(self.scene.advice and self.scene.advice.depth)

    def on_leave(self) -> None:
        if self._pointed_at:
            self._pointed_at = False
            self.redraw()

    def redraw(self) -> None:
        if not self.picked and not self._pointed_at:
            self.moves = self._ranking()
        if self.size.width:
            self._fill_list()
            self._explain()

    def _pick(self, move: Move | None) -> None:
        self.picked = move
        self._list.highlighted = self.moves.index(move) if move else None
        self._explain()

    @property
    def _valued(self) -> list["Valued"]:
        return self.scene.advice.moves if self.scene.advice else []

    def _ranking(self) -> list[Move]:
        """Any moves that the advice has not valued follow in the order of the rules."""
        ranked = [it.move for it in self._valued]
        return list(dict.fromkeys([*ranked, *legal_moves(self.scene.view)]))

    def _fill_list(self) -> None:
        valued, dark = {it.move: it for it in self._valued}, self.app.current_theme.dark
        width = self.size.width - 2 - KEY_WIDTH - (FIGURES_WIDTH if valued else 0)
        names = short_names(self.scene.view.names, width - len("ally "))
        rows = [
            MoveRow(
                move,
                fit(format_move(move, names), width),
                figures(valued[move], self.scene.view.turn) if move in valued else None,
                best=bool(valued) and move == self._valued[0].move,
                dark=dark,
            )
            for move in self.moves
        ]
        if rows != self._rows:
            self._rows, scrolled = rows, self._list.scroll_y
            self._list.set_options(rows).scroll_y = scrolled
        self._list.highlighted = self.moves.index(self.picked) if self.picked else None

    def _explain(self) -> None:
        if not self.size.width:
            return
        move = self.picked or next(iter(self.moves), None)
        notice = self.scene.without_advice
        self._why.tell(self._reason(move), self._expected(move), self.size, notice)
        self._frame_labels.show(*self._labels())

    def _reason(self, move: Move | None) -> str:
        analysis = self.scene.analysis
        if not move:
            return f"{status(self.scene.view)}. Press Enter."
        if self.scene.hidden:
            return "The advice is hidden. Type hint (F12) for this turn's, or hide (F2) to end it."
        return (analysis.waiting or analysis.reasons.get(move, "")) if analysis else ""

    def _expected(self, move: Move | None) -> list[str]:
        valued = next((it for it in self._valued if it.move == move), None)
        if not valued or not valued.line:
            return []
        from camel_tui.analysis.reasons import expected_line  # loaded, as there is advice

        return expected_line(self.scene.view, valued)

    def _labels(self) -> tuple[Content, Content]:
        view, advice, count = self.scene.view, self.scene.advice, len(self.moves)
        end = self.size.width - 1 - KEY_WIDTH
        title = Content("Best moves" if self._valued else "Moves")
        if view.me not in (None, view.turn) and not view.over:
            name = short_names(view.names, end - len(HEADINGS) - 7)[view.turn]
            title = line((f"For {name}", "italic not bold $foreground"))
        notes = [f"↓ picks one of {count}" if count else ""]
        if self.picked:
            notes = [f"{self.moves.index(self.picked) + 1} of {count}"]
            notes += ["Esc sorts"] * (self.moves != self._ranking())
        notes += [f"depth {advice.depth}"] if advice and advice.depth else []
        subtitle = Content(" · ".join(notes))
        if advice and advice.progress < 1:
            subtitle = line(subtitle, " ", progress_bar(advice.progress, 5))
        return headed(title, HEADINGS, end) if self._valued else title, subtitle


class _List(OptionList, can_focus=False):
    """The keys stay with the command bar."""

    # Its size is set from outside, so a list of another length needs no new layout of the screen.
    virtual_size: Reactive[Size] = Reactive(Size(0, 0), layout=False)
    auto_links: Reactive[bool] = Reactive(False)

    def on_resize(self) -> None:
        self.scroll_to_highlight()  # a long reason has taken a row


class _Why(Panel):
    """Grows to show a long reason whole, and shows the line to expect if there is room."""

    _text: tuple[str, list[str], Size] = "", [], Size()

    def tell(self, reason: str, expected: list[str], room: Size, notice: bool) -> None:
        """A notice takes only the rows that it needs. Reasons get enough for most of them."""
        if (reason, expected, room) != self._text:
            self._text = reason, expected, room
            usual = -(-_USUAL_REASON // room.width) + 3
            usual = min(usual, max(room.height // 2, min(5, room.height - _LEAST_LIST)))
            needed = len(_wrapped(reason, room.width))
            height = min(needed + 1 if notice else max(usual, needed), room.height - 1)
            if height != self.size.height:
                self.styles.height = height
            self.redraw()

    def rows(self, width: int, height: int) -> Iterator[Content]:
        reason, expected, _ = self._text
        rows = _wrapped(reason, width)
        for count in range(len(expected), 1, -1):  # the reason itself names the first
            ahead = _wrapped(f"Next: {'; '.join(expected[:count]).replace(': ', ' ')}", width)
            if len(rows) + len(ahead) < height:
                rows += [row.stylize(MUTED) for row in ahead]
                break
        yield from [line(("─" * width, "$frame"))] * (len(rows) < height)
        yield from rows


def _wrapped(text: str, width: int) -> list[Content]:
    """With a margin, unless every cell counts."""
    margin = int(width > 40)
    return [row.pad_left(margin) for row in Content(text).wrap(width - 2 * margin)]
