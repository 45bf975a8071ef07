"""`camel-tui review`"""

import sys
from argparse import Namespace

from camel_tui.analysis.review import Decision, Report, reports, review, worst_first
from camel_tui.cli.output import print_json, print_table, with_progress
from camel_tui.notation.moves import format_move
from camel_tui.storage.gamefile import load_game

_BARS = "▁▂▃▄▅▆▇█"
_PLAIN_BARS = "_.,-=+*#"  # for an encoding that has no blocks
_PLOT_WIDTH = 24
_WORST_SHOWN = 8


def run(arguments: Namespace) -> None:
    game = load_game(arguments.file)
    turns = sum(step.is_decision for step in game.steps)
    decisions = list(with_progress(review(game.steps, game.view), "Moves", turns))
    players = reports(decisions, game.view.names)
    if arguments.json:
        print_json(
            {
                "players": [player._asdict() for player in players],
                "moves": [_as_json(decision) for decision in decisions],
                "mistakes": [decision.number for decision in worst_first(decisions)],
            }
        )
    elif decisions:
        _print_tables(players, decisions)
    else:
        print("No moves have been made yet.")


def _as_json(decision: Decision) -> dict[str, object]:
    names = decision.before.names
    return {
        "number": decision.number,
        "player": names[decision.seat],
        "move": format_move(decision.action, names),
        "ev": decision.played.ev,
        "best": format_move(decision.best.move, names),
        "best_ev": decision.best.ev,
        "cost": decision.cost,
        "coins_lost": decision.coins_lost,
        "grade": decision.grade,
        "luck": decision.luck,
        "win_chances": decision.win_chances,
    }


def _print_tables(players: list[Report], decisions: list[Decision]) -> None:
    print_table(
        "Skill and luck, in points of the chance to win",
        ["player", ">best moves", ">lost", ">luck", ">coins lost", "chance to win"],
        ([*_totals(player), _plot(decisions, seat)] for seat, player in enumerate(players)),
    )
    columns = [">#", "player", "played", "best", ">cost", ">coins", "grade", ">luck"]
    print_table("The worst mistakes", columns, map(_row, worst_first(decisions)[:_WORST_SHOWN]))
    print_table("Move by move", columns, map(_row, decisions))


def _totals(player: Report) -> list[str]:
    points = f"{player.cost * 100:.1f}", f"{player.luck * 100:+.1f}"
    return [
        player.name,
        f"{player.best_moves}/{player.decisions}",
        *points,
        f"{player.coins_lost:.1f}",
    ]


def _row(decision: Decision) -> list[str]:
    names, luck = decision.before.names, decision.luck[decision.seat]
    slip = decision.grade != "best"
    return [
        str(decision.number),
        names[decision.seat],
        format_move(decision.action, names),
        format_move(decision.best.move, names) if slip else "",
        f"{decision.cost * 100:.1f}" if slip else "",
        f"{decision.coins_lost:.1f}" if decision.coins_lost >= 0.05 else "",
        decision.grade,
        f"{luck * 100:+.1f}" if luck else "",
    ]


def _plot(decisions: list[Decision], seat: int) -> str:
    every = -(-len(decisions) // _PLOT_WIDTH) or 1
    chances = (decision.win_chances[seat] for decision in decisions[::-every][::-1])
    bars = _BARS if (sys.stdout.encoding or "").lower().startswith("utf") else _PLAIN_BARS
    return "".join(bars[round(chance * (len(bars) - 1))] for chance in chances)
