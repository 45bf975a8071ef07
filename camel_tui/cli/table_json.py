"""The table as JSON, for `advise`, `plain`, `play` and `study`."""

from typing import Any

from camel_tui.notation.positions import format_position
from camel_tui.rules.state import View


def table_json(view: View) -> dict[str, Any]:
    return {
        "position": format_position(view.position),
        "turn": None if view.over else view.mover.name,
        "over": view.over,
        "players": [{"name": player.name, "coins": player.coins} for player in view.players],
    }
