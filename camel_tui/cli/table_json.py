"""The table and its advice as JSON, for `advise`, `plain`, `play` and `study`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice
    from camel_tui.analysis.values import Valued


def as_json(view: View, advice: Advice | None = None) -> dict[str, Any]:
    players: list[dict[str, object]] = [{"name": p.name, "coins": p.coins} for p in view.players]
    data = {
        "position": format_position(view.position),
        "turn": None if view.over else view.mover.name,
        "over": view.over,
        "players": players,
    }
    if not advice:
        return data
    for player, chance in zip(players, advice.win_chances or [], strict=True):
        player["win_chance"] = chance
    return data | {
        "moves": [_move_as_json(view, advice, it) for it in advice.moves],
        "depth": advice.depth,
    }


def _move_as_json(view: View, advice: Advice, valued: Valued) -> dict[str, object]:
    from camel_tui.analysis.reasons import expected_line, explain  # loads the engine

    return {
        "move": format_move(valued.move, view.names),
        "ev": valued.ev,
        "win_chance": valued.win_chance,
        "coins_lost": valued.coins_lost,
        "why": explain(view, advice, valued),
        "line": expected_line(view, valued),
        "proven": valued.proof is not None,
    }
