"""The latest moves."""

from collections.abc import Iterator

from textual.content import Content

from camel_tui.notation.lines import format_entry
from camel_tui.notation.moves import format_move
from camel_tui.rules.entries import Turn
from camel_tui.rules.moves import Bet, Boost, PlayCard, Roll
from camel_tui.rules.record import SeenStep
from camel_tui.ui.paint import MUTED, chip, fit, letter, line
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Panel


class Log(Panel):
    BORDER_TITLE = "History"

    def follows(self, scene: Scene) -> object:
        return scene.steps

    def rows(self, width: int, height: int) -> Iterator[Content]:
        steps, digits = self.scene.steps, len(str(len(self.scene.steps)))
        if not steps:
            yield line(("No moves yet", MUTED))
        for index in range(max(0, len(steps) - height), len(steps)):
            step = steps[index]
            row = describe(step, width - digits - 1)
            yield line((f"{index + 1:>{digits}}{'✗' if step.fault else ' '}", MUTED), row)


def describe(step: SeenStep, width: int) -> Content:
    """One entry, as briefly as `width` requires."""
    entry, names = step.entry, step.before.names
    if not isinstance(entry, Turn):
        return line((format_entry(entry, names), "$error" if step.fault else MUTED))
    brief = width < 24
    action: Content = Content(format_move(entry.action, names))
    match entry.action:
        case Roll(colour, pips):
            action = line("roll ", chip(colour, f"{letter(colour)}{pips}"))
        case Bet(racer):
            action = line("bet ", chip(racer, letter(racer)))
        case Boost(tile, side) if brief:
            action = Content(f"{'+' if side > 0 else '−'} on {tile}")
        case PlayCard(pile, racer):
            verb = {"winner": "win", "loser": "lose"}[pile] if brief else pile
            action = line(f"{verb} ", chip(racer, letter(racer)) if racer else "?")
    name = fit(names[entry.seat], min(max(map(len, names)) + (not brief), max(4, width - 12)))
    row = line(name, " ", action)
    if step.fault:
        return Content(row.plain).stylize("strike $error")
    return line(
        row, (f"  end of leg {step.before.leg}" if step.ends_leg and not brief else "", MUTED)
    )
