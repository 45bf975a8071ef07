"""The advice in words and plain numbers, as the Python API and the JSON give it."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from camel_tui.analysis.adviser import Advice
from camel_tui.analysis.reasons import expected_line, explain, idea_of
from camel_tui.analysis.values import Valued
from camel_tui.notation.moves import format_move
from camel_tui.rules.state import View


@dataclass(frozen=True)
class RankedMove:
    """Part of the public API: fields may be added, but never changed."""

    move: str
    ev: float
    why: str
    win_chance: float | None = None  # the mover's after this move; None if ranked by `ev`
    coins_lost: float | None = None  # its cost, in coins; None if ranked by `ev`
    line: list[str] = field(default_factory=list, hash=False)  # the moves to expect next
    proven: bool = False  # somebody can force the win, so `win_chance` is exactly 1 or 0
    idea: str | None = None  # the idea that it carries out, or misses


def ranked_moves(view: View, advice: Advice, only: Sequence[Valued] = ()) -> list[RankedMove]:
    """All the advice's moves, or `only` some of them."""
    return [
        RankedMove(
            move=format_move(it.move, view.names),
            ev=it.ev,
            why=explain(view, advice, it),
            win_chance=it.win_chance,
            coins_lost=it.coins_lost,
            line=expected_line(view, it),
            proven=it.proof is not None,
            idea=idea_of(view, advice, it),
        )
        for it in only or advice.moves
    ]
