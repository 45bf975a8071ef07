"""The latest moves, at least a round of them. The mouse wheel scrolls back to earlier ones."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.cells import cell_len
from textual.content import Content
from textual.message import Message

from camel_tui.notation.lines import format_entry
from camel_tui.notation.moves import format_move
from camel_tui.rules.entries import Turn
from camel_tui.rules.movement import move_camels
from camel_tui.rules.moves import Ally, Bet, Boost, PlayCard, Roll
from camel_tui.rules.steps import SeenStep
from camel_tui.ui.paint import MUTED, card_face, chip, fit, letter, line, short_names, ticket
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, Panel

_LEAST_SHOWN = 3
_GAP = "  "
# Ways to write moves side by side, longest first: whether to use words, and the width of a name.
_SPELLINGS = (True, 12), (True, 7), (False, 12), (False, 7), (False, 6), (False, 5), (False, 3)

Row = list[tuple[int, Content]]
"""Steps, each with its index."""


class HistoryPanel(Panel):
    _back = 0  # how many of the latest moves are scrolled out of sight
    _listed: tuple[Row, ...] = ()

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
        for index, text in self._listed[y] if y < len(self._listed) else ():
            if (x := x - text.cell_length - len(_GAP)) < 0:
                return self.Clicked(index + 1)
        return None

    def labels(self) -> tuple[Label, Label]:
        return "History", f"{self._back} more below" if self._back else ""

    def rows(self, width: int, height: int) -> Iterator[Content]:
        end = len(self.scene.steps) - self._back
        wanted = range(max(0, end - max(_LEAST_SHOWN, len(self.scene.view.players) - 1)), end)
        if len(wanted) <= height:
            latest = range(max(0, end - height), end)
            self._listed = tuple([(index, self._numbered(index, width - 1))] for index in latest)
        else:
            self._listed = self._side_by_side(wanted, width - 1, height)
        return (line(" ", Content(_GAP).join(text for _, text in row)) for row in self._listed)

    def _numbered(self, index: int, width: int) -> Content:
        step, digits = self.scene.steps[index], len(str(len(self.scene.steps)))
        name_width = min(max(map(cell_len, step.before.names)), max(4, width - digits - 13))
        number = f"{index + 1:>{digits}}{'✗' if step.fault else ' '}"
        row = line((number, MUTED), _describe(step, True, name_width, aligned=True))
        outcome = _outcome(step)
        return line(row, (outcome, MUTED)) if row.cell_length + len(outcome) <= width else row

    def _side_by_side(self, wanted: range, width: int, height: int) -> tuple[Row, ...]:
        steps = {index: self.scene.steps[index] for index in wanted}
        for in_words, name_width in _SPELLINGS:
            rows: list[Row] = []
            for index, step in reversed(steps.items()):
                text = _describe(step, in_words, name_width)
                used = sum(it.cell_length + len(_GAP) for _, it in rows[0]) if rows else width
                if used + text.cell_length > width:
                    rows.insert(0, [])
                rows[0].insert(0, (index, text))
            if len(rows) <= height:
                break
        return tuple(rows[-height:])


def _describe(step: SeenStep, in_words: bool, name_width: int, aligned: bool = False) -> Content:
    """One step of the history. Without `in_words`, it uses the board's symbols."""
    entry, names = step.entry, short_names(step.before.names, name_width)
    if not isinstance(entry, Turn):
        text = format_entry(entry, step.before.names)
        text = text if aligned else fit(text, name_width + 8).rstrip()
        return line((text, "$error" if step.fault else MUTED))
    action = Content(format_move(entry.action, names))
    match entry.action:
        case Roll(colour, pips):
            sign = "roll " if in_words else ("▲", "$primary")
            action = line(sign, chip(colour, f"{letter(colour)}{pips}"))
        case Bet(racer):
            face = "" if step.fault else step.before.tickets_left()[racer][0]
            action = line("bet " * in_words, ticket(racer, face))
        case PlayCard(pile, racer):
            action = line(f"{pile} " if in_words else pile[0], card_face(racer) if racer else "?")
        case Boost(tile, side) if not in_words:
            action = line((f"{tile}▶", "$success") if side > 0 else (f"◀{tile}", "$error"))
        case Ally(partner) if not in_words:
            action = Content(f"&{names[partner]}")
    name = fit(names[entry.seat], name_width) if aligned else names[entry.seat]
    row = line((name, "" if aligned else MUTED), " ", action)
    return Content(row.plain).stylize("strike $error") if step.fault else row


def _outcome(step: SeenStep) -> str:
    match step.entry:
        case Turn(_, Roll()) if step.ends_leg:
            return " ends the race" if step.after.over else f" ends leg {step.before.leg}"
        case Turn(_, Roll() as roll) if not step.fault:
            return f" to {move_camels(step.before.position, roll).tile}"
    return ""
