"""The advice: one recommendation, over the ranked moves."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.content import Content
from textual.message import Message
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import OptionList

from camel_tui.analysis.recommendation import choices, format_choice, measure
from camel_tui.notation.moves import short_form
from camel_tui.rules.moves import Move
from camel_tui.rules.play import legal_moves
from camel_tui.rules.state import View
from camel_tui.ui.paint import MUTED, fit, key_hints, line, progress_bar, short_names
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.advice_card import AdviceCard, Card, card_for
from camel_tui.ui.widgets.move_row import COLUMN, MoveRow, figures
from camel_tui.ui.widgets.panel import FrameLabels

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice


class Moves(Widget):
    """The list of moves. It is not reordered while a move is picked or the mouse is over it.

    On a rival's turn it may show the viewer's plan. A picked move is always the mover's.
    """

    ALLOW_SELECT = False

    @dataclass
    class Picked(Message):
        """A move was clicked once. It may not be legal now."""

        move: Move

    @dataclass
    class Chosen(Message):
        """The picked move was clicked again."""

        move: Move

    def __init__(self, scene: Scene) -> None:
        super().__init__(classes="framed")
        self.scene = scene
        self.picked: Move | None = None  # at first none, so that a stray Enter plays nothing
        self._choices: list[list[Move]] = []  # by row: its move, and those that are like it
        self._pointed_at = False
        self._card, self._list = AdviceCard(scene), _List()
        self._rows: list[MoveRow] = []
        self._columns: tuple[str, ...] = ()
        self._frame_labels = FrameLabels(self)
        self._sort()

    @property
    def moves(self) -> list[Move]:
        """The moves, in the order shown."""
        return [choice[0] for choice in self._choices]

    def compose(self) -> ComposeResult:
        yield from (self._card, self._list)

    def on_mount(self) -> None:
        self.app.theme_changed_signal.subscribe(self, lambda _: self.redraw())

    def on_resize(self) -> None:
        self.redraw()

    def show(self, scene: Scene) -> None:
        old, was, self.scene = self.scene, self._advice, scene
        if scene.setting != old.setting:
            self.picked, self._pointed_at, self._list.scroll_y = None, False, 0
        elif was and self._advice and self._advice.moves is was.moves:
            self._explain()
            return
        self.redraw()

    def pick(self, step: int) -> None:
        """Moves the pick by `step` rows. If nothing is picked yet, picks the top move."""
        moves = self.moves if self.picked else [it[0] for it in self._ranking(movers=True)]
        if moves:
            index = moves.index(self.picked) + step if self.picked else 0
            self._pick(moves[max(0, min(index, len(moves) - 1))])

    def unpick(self) -> bool:
        """Clears the picked move. Returns whether there was one."""
        picked, self.picked = self.picked, None
        if picked:
            self._list.scroll_y, self._pointed_at = 0, False
            self.redraw()
        return bool(picked)

    def click(self, move: Move) -> None:
        """Picks a move, or chooses it if it is picked already.

        This widget is set as the sender. Otherwise the calling board would be, and a message stops
        bubbling at its sender.
        """
        if move == self.picked:
            self.post_message(self.Chosen(move).set_sender(self))
        else:
            self._pick(move if move in legal_moves(self.scene.view) else None)
            self.post_message(self.Picked(move).set_sender(self))

    def on_option_list_option_selected(self, selected: OptionList.OptionSelected) -> None:
        selected.stop()
        if selected.option_index < len(self._choices) and not self._planning:
            self.click(self.moves[selected.option_index])

    def on_option_list_option_highlighted(self, highlighted: Message) -> None:
        highlighted.stop()

    def on_mouse_move(self) -> None:
        self._pointed_at = bool(self._advice and self._advice.depth and not self._planning)

    def on_leave(self) -> None:
        if self._pointed_at:
            self._pointed_at = False
            self.redraw()

    def redraw(self) -> None:
        if not self.picked and not self._pointed_at:
            self._sort()
        if self.size.width:
            self._columns = self._choose_columns()
            self._fill_list()
            self._explain()

    def _pick(self, move: Move | None) -> None:
        if move and self._planning:
            self._choices = self._ranking(movers=True)
        self.picked = move
        for choice in self._choices:
            choice.sort(key=lambda it: it != move)  # the picked move leads its group
        self.redraw()

    @property
    def _planning(self) -> bool:
        return self.scene.planning and not self.picked

    @property
    def _view(self) -> View:
        """The table, with the turn set to the player whose moves are listed."""
        view = self.scene.view
        return view._replace(turn=view.me or 0) if self._planning else view

    @property
    def _advice(self) -> "Advice | None":
        plan = self.scene.plan
        return (plan.advice if plan else None) if self._planning else self.scene.advice

    def _choose_columns(self) -> tuple[str, ...]:
        if not self._advice or not self._advice.moves:
            return ()
        if self._planning:  # a plan supposes that nobody rolls first, so its chances are too high
            return "ev", "cost"
        return ("ev", "wins", "cost") if self.scene.detailed else ("ev", measure(self._advice))

    def _sort(self) -> None:
        self._choices = self._ranking()

    def _ranking(self, movers: bool = False) -> list[list[Move]]:
        """The moves in groups, best first. Any that the advice has not valued come last."""
        view, advice = (
            (self.scene.view, self.scene.advice) if movers else (self._view, self._advice)
        )
        ranked = [[it.move for it in choice] for choice in choices(advice)] if advice else []
        if advice and self.scene.detailed:
            ranked = [[it.move] for it in advice.moves]
        valued = {move for choice in ranked for move in choice}
        return ranked + [[move] for move in legal_moves(view) if move not in valued]

    def _fill_list(self) -> None:
        ranked, columns = self._advice.moves if self._advice else [], self._columns
        valued, dark = {it.move: it for it in ranked}, self.app.current_theme.dark
        width = self.size.width - 3 - COLUMN * max(1, len(columns))
        names = short_names(self.scene.view.names, width - len("ally "))
        rows = []
        for choice in self._choices:
            move, name = choice[0], fit(format_choice(choice, names), width)
            cells: tuple[str, ...] = ("",) if columns else (short_form(move),)
            cells = figures(valued[move], ranked[0], columns) if move in valued else cells
            rows.append(MoveRow(move, name, cells, dark))
        if rows != self._rows:
            self._rows, scrolled = rows, self._list.scroll_y
            self._list.set_options(rows).scroll_y = scrolled
        self._list.highlighted = self.moves.index(self.picked) if self.picked else None

    def _explain(self) -> None:
        if self.size.width:
            card = card_for(self.scene, self.picked)
            self._card.tell(card, self._heading(), self.size, self.scene.without_advice)
            self._frame_labels.show(self._title(card), self._subtitle())

    def _mover(self) -> str:
        view = self.scene.view
        return short_names(view.names, 12)[view.turn]

    def _title(self, card: Card) -> Content:
        view = self.scene.view
        if card.move and not self._card.has_headline(self.size):
            room, plan = self.size.width - 4, card._replace(move=f"Plan: {card.move}").headline()
            if self._planning and plan.cell_length <= room:
                return plan
            return card.headline(min(room, card.headline().cell_length))
        if self.scene.without_advice or view.over:
            return Content("Moves")
        yours = "Your plan" if self._planning else "Your move"
        return Content(yours if self._view.turn == view.me else f"For {self._mover()}")

    def _heading(self) -> Content:
        view, headings = self.scene.view, "".join(f"{it:>{COLUMN}}" for it in self._columns)
        whose = "your moves" if self._view.turn == view.me else f"{self._mover()}'s moves"
        label = "" if view.over else " on your turn " if self._planning else f" {whose} "
        rule = "─" * (self.size.width - 2 - len(headings) - Content(label).cell_length)
        return line((label, MUTED), (rule if self._choices else "", "$frame"), (headings, MUTED))

    def _subtitle(self) -> Content:
        advice, notes = self._advice, list[Content | str]()
        if self._planning:
            notes.append(key_hints({"↓": f"{self._mover()}'s moves"}))
        elif self.picked:
            notes.append(key_hints({"Enter": "play", "Esc": "back"}))
        elif "wins" in self._columns:
            notes.append("wins: with the advice")
        elif self._choices:
            notes.append(key_hints({"↓": "pick"}))
        if advice and advice.depth and self.scene.detailed:
            notes.append(f"depth {advice.depth}")
        if advice and advice.progress < 1:
            notes.append(progress_bar(advice.progress, 5))
        return Content("  ").join(notes)


class _List(OptionList, can_focus=False):
    """The list never takes the focus, so keys still go to the command bar."""

    auto_links: Reactive[bool] = Reactive(False)

    def on_resize(self) -> None:
        self.scroll_to_highlight()  # a long reason has taken a row
