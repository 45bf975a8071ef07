"""The ranked moves, with the reason for the selected one."""

import textwrap
from collections.abc import Iterator

from textual.content import Content

from camel_tui.notation.moves import format_move, short_form
from camel_tui.notation.summary import status
from camel_tui.rules.moves import Bet, Move, PlayCard
from camel_tui.rules.play import legal_moves
from camel_tui.ui.paint import MUTED, SELECTED, STRONG, coat, fit, line, signed, window
from camel_tui.ui.scene import Scene
from camel_tui.ui.widgets.panel import Label, Panel


class Moves(Panel):
    _chosen: Move | None = None  # follows the move, not the row, when the ranking changes

    @property
    def moves(self) -> list[Move]:
        """Without advice, in the order of the rules."""
        advice = self.scene.advice
        ranked = [it.move for it in advice.moves] if advice else []
        return ranked or legal_moves(self.scene.view)

    @property
    def selected(self) -> Move | None:
        return self._chosen if self._chosen in self.moves else next(iter(self.moves), None)

    def select(self, step: int) -> None:
        if selected := self.selected:
            moves = self.moves
            self._chosen = moves[max(0, min(moves.index(selected) + step, len(moves) - 1))]
            self.redraw()

    def follows(self, scene: Scene) -> object:
        return scene.advice.moves if scene.advice else scene.analysis

    def show(self, scene: Scene) -> None:
        if scene.view != self.scene.view:
            self._chosen = None
        super().show(scene)

    def labels(self) -> tuple[Label, Label]:
        advice, moves, selected = self.scene.advice, self.moves, self.selected
        title = "Best moves" if advice and advice.moves else "Moves"
        return title, f"{moves.index(selected) + 1} of {len(moves)}" if selected else ""

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        advice, moves, selected = self.scene.advice, self.moves, self.selected
        ranked, roomy = bool(advice and advice.moves), width >= 34
        if not selected:
            yield from textwrap.wrap(f"{status(self.scene.view)}. Press Enter.", width)
            return
        why = textwrap.wrap(self._why(selected), width, max_lines=4, placeholder="…")
        why_height = max(len(why), 3)
        list_height = height - why_height - 2 * roomy
        if roomy:
            yield line((f"{'ev':>{width - 11}}{'win':>6}" if ranked else "", MUTED))
        shown = window(len(moves), moves.index(selected), list_height)
        for index in shown:
            row = self._row(index, moves[index], moves[index] == selected, width)
            yield row.stylize_before(SELECTED) if moves[index] == selected else row
        yield from [""] * (list_height - len(shown))
        if roomy:
            yield line(("─" * width, "$frame"))
        yield from (line((text, MUTED)) for text in why)

    def _why(self, move: Move) -> str:
        analysis = self.scene.analysis
        if self.scene.hidden:
            return "The advice is hidden. F2 shows it, and F12 gives a hint for this turn."
        return (analysis.waiting or analysis.reasons.get(move, "")) if analysis else ""

    def _row(self, index: int, move: Move, selected: bool, width: int) -> Content:
        ev = chance = ""
        if (advice := self.scene.advice) and advice.moves:
            valued, best = advice.moves[index], advice.moves[0]
            ev = signed(valued.ev)
            if valued.win_chance is not None and best.win_chance is not None:
                behind = 100 * (best.win_chance - valued.win_chance)
                chance = "0.0" if behind < 0.05 else signed(-behind, 1 if behind < 9.9 else 0)
                chance = chance if index else "best"
        short = f"{short_form(move):>4} " if width >= 34 else ""
        racer = move.racer if isinstance(move, Bet | PlayCard) else None
        gap = 6 if short else 5
        text = Content(fit(format_move(move, self.scene.view.names), width - 7 - gap - len(short)))
        if racer and self.app.current_theme.dark:  # pale coats make poor ink on a light ground
            text = text.highlight_regex(racer, style=coat(racer))
        return line(
            ("▸" if selected else " ", STRONG),
            text,
            (f"{ev:>6}", "bold"),
            (f"{chance:>{gap}}", "$success" if index == 0 else MUTED),
            (short, MUTED),
        )
