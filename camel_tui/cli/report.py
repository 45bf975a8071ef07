"""A state and its advice as JSON."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.rules.state import View

if TYPE_CHECKING:
    from camel_tui.analysis.adviser import Advice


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
    moves = [{"move": format_move(it.move, view.names), "ev": it.ev} for it in advice.moves]
    return data | {"moves": moves}
