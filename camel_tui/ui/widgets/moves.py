"""The ranked moves, with the reason for the picked one, or else for the first."""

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
    _picked: Move | None = None  # follows the move, not the row, when the ranking changes

    @property
    def moves(self) -> list[Move]:
        """Without advice, in the order of the rules."""
        advice = self.scene.advice
        ranked = [it.move for it in advice.moves] if advice else []
        return ranked or legal_moves(self.scene.view)

    @property
    def picked(self) -> Move | None:
        """None until the person has picked one, so that a stray Enter plays nothing."""
        return self._picked if self._picked in self.moves else None

    def pick(self, step: int) -> None:
        """The first key picks the top move."""
        if moves := self.moves:
            index = moves.index(self.picked) + step if self.picked else 0
            self._picked = moves[max(0, min(index, len(moves) - 1))]
            self.redraw()

    def unpick(self) -> bool:
        """Returns whether a move was picked."""
        picked, self._picked = self._picked, None
        if picked:
            self.redraw()
        return bool(picked)

    def follows(self, scene: Scene) -> object:
        return scene.advice.moves if scene.advice else scene.analysis

    def show(self, scene: Scene) -> None:
        if scene.view != self.scene.view:
            self._picked = None
        super().show(scene)

    def labels(self) -> tuple[Label, Label]:
        advice, moves, picked = self.scene.advice, self.moves, self.picked
        title = "Best moves" if advice and advice.moves else "Moves"
        if picked:
            return title, f"{moves.index(picked) + 1} of {len(moves)}"
        return title, f"↓ picks one of {len(moves)}" if moves else ""

    def rows(self, width: int, height: int) -> Iterator[Content | str]:
        advice, moves, picked = self.scene.advice, self.moves, self.picked
        ranked, roomy = bool(advice and advice.moves), width >= 34
        if not moves:
            yield from textwrap.wrap(f"{status(self.scene.view)}. Press Enter.", width)
            return
        explained = picked or moves[0]
        why = textwrap.wrap(self._why(explained), width, max_lines=4, placeholder="…")
        why_height = max(len(why), 3)
        list_height = height - why_height - 2 * roomy
        if roomy:
            yield line((f"{'ev':>{width - 11}}{'win':>6}" if ranked else "", MUTED))
        shown = window(len(moves), moves.index(explained), list_height)
        for index in shown:
            row = self._row(index, moves[index], moves[index] == picked, width)
            yield row.stylize_before(SELECTED) if moves[index] == picked else row
        yield from [""] * (list_height - len(shown))
        if roomy:
            yield line(("─" * width, "$frame"))
        yield from (line((text, MUTED)) for text in why)

    def _why(self, move: Move) -> str:
        analysis = self.scene.analysis
        if self.scene.hidden:
            return "The advice is hidden. F2 shows it, and F12 gives a hint for this turn."
        return (analysis.waiting or analysis.reasons.get(move, "")) if analysis else ""

    def _row(self, index: int, move: Move, picked: bool, width: int) -> Content:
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
            ("▸" if picked else " ", STRONG),
            text,
            (f"{ev:>6}", "bold"),
            (f"{chance:>{gap}}", "$success" if index == 0 else MUTED),
            (short, MUTED),
        )
