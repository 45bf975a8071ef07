"""`camel-tui progress`"""

from argparse import Namespace

from camel_tui.cli.launch import require_terminal
from camel_tui.cli.learning import findings
from camel_tui.cli.output import print_json
from camel_tui.coach.progress import Career


def run(arguments: Namespace) -> None:
    if arguments.json:
        careers, _, waiting = findings(unfinished=False, wait=not arguments.no_wait)
        people = [_as_json(it) for it in careers if not it.bot]
        bots = [_as_json(it) for it in careers if it.bot]
        print_json({"players": people, "bots": bots, "waiting": waiting})
        return
    require_terminal("'camel-tui progress --json'")
    from camel_tui.ui.one_page import OnePage
    from camel_tui.ui.screens.learn.progress import Progress

    OnePage(Progress).run()


def _as_json(career: Career) -> dict[str, object]:
    return {
        "name": career.name,
        "bot": career.bot,
        "games": len(career.games),
        "wins": career.wins,
        "taken_back": career.taken_back,
        "coins_lost_per_game": career.coins_lost_per_game,
        "coins_lost_per_move": career.coins_lost_per_move,
        "by_kind": career.by_kind,
        "luck_per_game": career.luck_per_game,
        "history": career.coins_lost,
    }
