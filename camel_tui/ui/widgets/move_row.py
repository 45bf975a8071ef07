"""One row of the list of moves."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.content import Content
from textual.css.styles import RulesMap
from textual.strip import Strip
from textual.style import Style
from textual.visual import RenderOptions, Visual

from camel_tui.notation.moves import short_form
from camel_tui.rules.moves import Bet, Move, PlayCard
from camel_tui.ui.paint import MUTED, coat, line, percent, signed, strip

if TYPE_CHECKING:
    from camel_tui.analysis.values import Valued

HEADINGS = "ev  wins  cost"
FIGURES_WIDTH, KEY_WIDTH = 18, 4


def figures(valued: "Valued", mover: int) -> tuple[str, str, str]:
    chance = "" if valued.win_chance is None else percent(valued.win_chance)
    if valued.proof:
        chance = "sure" if valued.proof.seat == mover else "lost"
    cost = "" if valued.coins_lost is None else f"{valued.coins_lost:.1f}"
    return signed(valued.ev), chance, "·" if cost == "0.0" else cost


@dataclass(frozen=True)
class MoveRow(Visual):
    """Styled only once it comes into sight, which most rows of most rankings never do."""

    move: Move
    name: str
    figures: tuple[str, str, str] | None
    best: bool
    dark: bool  # pale coats make poor ink on a light ground

    def render_strips(
        self, width: int, height: int | None, style: Style, options: RenderOptions
    ) -> list[Strip]:
        text = Content(f" {self.name}")
        if self.dark and isinstance(self.move, Bet | PlayCard) and (racer := self.move.racer):
            text = text.highlight_regex(racer, style=coat(racer))
        if self.figures:
            ev, chance, cost = (f"{figure:>6}" for figure in self.figures)
            text = line(text, (ev, "bold"), (chance, "bold $success" if self.best else ""), cost)
        text = line(text, (f"{short_form(self.move):>{KEY_WIDTH}}", MUTED))
        return [strip(text, width, style, options.get_style)]

    def get_optimal_width(self, rules: RulesMap, container_width: int) -> int:
        return container_width

    def get_height(self, rules: RulesMap, width: int) -> int:
        return 1
