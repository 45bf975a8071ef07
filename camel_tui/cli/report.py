"""A state and its advice, as JSON or as plain lines that a screen reader can follow."""

from typing import Any

from camel_tui.advice.adviser import Advice
from camel_tui.advice.explain import explain
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import status
from camel_tui.rules.state import State


def as_json(view: State, advice: Advice | None = None) -> dict[str, Any]:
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


def move_rows(view: State, advice: Advice) -> list[list[str]]:
    return [
        [format_move(it.move, view.names), f"{it.ev:+.2f}", explain(view, advice, it)]
        for it in advice.moves
    ]


def ranking_lines(view: State, advice: Advice) -> list[str]:
    rows = enumerate(move_rows(view, advice), start=1)
    chances = zip(view.names, advice.win_chances or [], strict=True)
    return [
        status(view),
        *(f"{rank:>2}. {move:<14} {ev}  {why}" for rank, (move, ev, why) in rows),
        "Chances to win: " + ", ".join(f"{name} {chance:.0%}" for name, chance in chances),
    ]
