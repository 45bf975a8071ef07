"""`camel-tui review`"""

from argparse import Namespace

from camel_tui.analysis.review import Decision, Report, reports, review, worst_first
from camel_tui.cli.output import print_json, print_table, with_progress
from camel_tui.notation.moves import format_move
from camel_tui.storage.gamefile import load_game

_BARS = "▁▂▃▄▅▆▇█"
_PLOT_WIDTH = 36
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
        "grade": decision.grade,
        "luck": decision.luck,
        "win_chances": decision.win_chances,
    }


def _print_tables(players: list[Report], decisions: list[Decision]) -> None:
    print_table(
        "Skill and luck, in points of the chance to win",
        ["player", ">best moves", ">lost", ">luck", "chance to win"],
        (
            [name, f"{best}/{made}", f"{cost * 100:.1f}", f"{luck * 100:+.1f}", _plot(decisions, i)]
            for i, (name, made, best, cost, luck) in enumerate(players)
        ),
    )
    columns = [">#", "player", "played", "best", ">cost", "grade", ">luck"]
    print_table("The worst mistakes", columns, map(_row, worst_first(decisions)[:_WORST_SHOWN]))
    print_table("Move by move", columns, map(_row, decisions))


def _row(decision: Decision) -> list[str]:
    names, luck = decision.before.names, decision.luck[decision.seat]
    slip = decision.grade != "best"
    return [
        str(decision.number),
        names[decision.seat],
        format_move(decision.action, names),
        format_move(decision.best.move, names) if slip else "",
        f"{decision.cost * 100:.1f}" if slip else "",
        decision.grade,
        f"{luck * 100:+.1f}" if luck else "",
    ]


def _plot(decisions: list[Decision], seat: int) -> str:
    every = -(-len(decisions) // _PLOT_WIDTH) or 1
    chances = (decision.win_chances[seat] for decision in decisions[::-every][::-1])
    return "".join(_BARS[round(chance * (len(_BARS) - 1))] for chance in chances)
