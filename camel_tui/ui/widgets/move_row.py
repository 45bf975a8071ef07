"""One row of the list of moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from camel_tui.analysis.grades import Loss
from camel_tui.rules.moves import Bet, Move, PlayCard
from camel_tui.ui.paint import MUTED, coat, line, percent, signed, strip

if TYPE_CHECKING:
    from camel_tui.analysis.values import Valued

COLUMN = 6  # the width of each figure


def figures(valued: "Valued", best: "Valued", columns: Sequence[str]) -> tuple[str, ...]:
    cells = {"ev": signed(valued.ev), "wins": "", "cost": ""}
    if valued.win_chance is not None:
        proven = "sure" if valued.win_chance else "lost"
        cells["wins"] = proven if valued.proof else percent(valued.win_chance)
        cells["cost"] = "best" if valued is best else Loss.of(valued, best).figure
    return tuple(cells[column] for column in columns)


@dataclass(frozen=True)
class MoveRow(Visual):
    """A row that is styled only when it comes into view, which most rows never do."""

    move: Move
    name: str
    figures: tuple[str, ...]  # the figures or, with no advice, the move's short form
    dark: bool  # on a light theme, camel colours are too pale for text

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        text = Content(f" {self.name}").highlight_regex(r" or \d+ more", style=MUTED)
        if self.dark and isinstance(self.move, Bet | PlayCard) and (racer := self.move.racer):
            text = text.highlight_regex(racer, style=coat(racer))
        *first, last = (f"{figure:>{COLUMN}}" for figure in self.figures)
        return [strip(line(text, *first, (last, MUTED)), width, style, options.get_style)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1
