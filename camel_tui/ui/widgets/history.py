"""The latest moves. The wheel goes back through the earlier ones."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len
from textual.content import Content
from textual.message import Message

from camel_tui.notation.lines import format_entry
from camel_tui.notation.moves import format_move
from camel_tui.rules.entries import Turn
from camel_tui.rules.movement import move_camels
from camel_tui.rules.moves import Bet, PlayCard, Roll
from camel_tui.rules.record import SeenStep
from camel_tui.rules.state import View
from camel_tui.ui.paint import (
    MUTED,
    card_face,
    chip,
    fit,
    letter,
    line,
    short_names,
    ticket,
)
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, Panel


class HistoryPanel(Panel):
    _back = 0  # how many of the latest moves are scrolled out of sight

    @dataclass
    class Clicked(Message):
        number: int

    def depends_on(self, scene: Scene) -> object:
        return scene.steps

    def show(self, scene: Scene) -> None:
        if scene.steps is not self.scene.steps:
            self._back = 0
        super().show(scene)

    def on_mouse_scroll_up(self) -> None:
        self._back = max(0, min(self._back + 1, len(self.scene.steps) - self.size.height))
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self._back = max(0, self._back - 1)
        self.redraw()

    def clicked(self, x: int, y: int) -> Message | None:
        shown = self._shown(self.size.height)
        return self.Clicked(shown[y] + 1) if y < len(shown) else None

    def labels(self) -> tuple[Label, Label]:
        return "History", f"{self._back} more below" if self._back else ""

    def rows(self, width: int, height: int) -> Iterator[Content]:
        steps, digits = self.scene.steps, len(str(len(self.scene.steps)))
        if not steps:
            fresh = _is_at_start(self.scene.view)
            yield line((" No moves yet" if fresh else " Earlier moves are not known", MUTED))
        for index in self._shown(height):
            step = steps[index]
            row = _describe(step, width - digits - 2)
            yield line((f" {index + 1:>{digits}}{'✗' if step.fault else ' '}", MUTED), row)

    def _shown(self, height: int) -> range:
        end = len(self.scene.steps) - self._back
        return range(max(0, end - height), end)


def _is_at_start(view: View) -> bool:
    touched = view.position.rolled or view.position.boosters or view.cards
    return view.leg == 1 and not touched and not any(it.tickets for it in view.players)


def _describe(step: SeenStep, width: int) -> Content:
    """One entry, and what came of it if `width` allows."""
    entry, names = step.entry, step.before.names
    if not isinstance(entry, Turn):
        return line((format_entry(entry, names), "$error" if step.fault else MUTED))
    name_width = min(max(map(cell_len, names)), max(4, width - 12))
    ally_width = max(4, width - name_width - len(" ally "))
    action, outcome = Content(format_move(entry.action, short_names(names, ally_width))), ""
    match entry.action:
        case Roll(colour, pips):
            action = line("roll ", chip(colour, f"{letter(colour)}{pips}"))
            if step.ends_leg:
                outcome = "ends the race" if step.after.over else f"ends leg {step.before.leg}"
            elif not step.fault:
                outcome = f"to {move_camels(step.before.position, entry.action).tile}"
        case Bet(racer):
            face = "" if step.fault else step.before.tickets_left()[racer][0]
            action = line("bet ", ticket(racer, face))
        case PlayCard(pile, racer):
            action = line(f"{pile} ", card_face(racer) if racer else "?")
    row = line(fit(short_names(names, name_width)[entry.seat], name_width), " ", action)
    if step.fault:
        return Content(row.plain).stylize("strike $error")
    return line(row, (f" {outcome}", MUTED)) if row.cell_length + len(outcome) < width else row
