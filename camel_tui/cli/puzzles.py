"""`camel-tui puzzles`"""

import time
from argparse import Namespace

from camel_tui.cli.launch import require_terminal
from camel_tui.cli.learning import findings
from camel_tui.cli.output import print_json, warn
from camel_tui.coach.puzzles import MINE, shipped
from camel_tui.storage.record import load_practice


def run(arguments: Namespace) -> None:
    if arguments.json:
        wait = arguments.only in ("all", MINE) and not arguments.no_wait
        _, mistakes, waiting = findings(unfinished=True, wait=wait)
        line = load_practice(warn).line_up([*mistakes, *shipped()], time.time(), arguments.only)
        listed = [puzzle._asdict() for puzzle in line[: arguments.count]]
        print_json({"puzzles": listed, "waiting": waiting})
        return
    require_terminal("'camel-tui puzzles --json'")
    from camel_tui.ui.one_page import OnePage
    from camel_tui.ui.screens.learn.puzzles import Puzzles

    OnePage(lambda: Puzzles(arguments.only)).run()
