"""`camel-tui puzzles`"""

import time
from argparse import Namespace

from camel_tui.cli.launch import require_terminal
from camel_tui.cli.learning import up_to_date
from camel_tui.cli.output import print_json
from camel_tui.coach.puzzles import shipped
from camel_tui.storage.answers import load_practice
from camel_tui.storage.lessons import Lessons


def run(arguments: Namespace) -> None:
    if arguments.json:
        practice, lessons = load_practice(), up_to_date(Lessons(unfinished=True))
        line = practice.line_up([*lessons.mistakes(), *shipped()], time.time(), arguments.only)
        print_json({"puzzles": [puzzle._asdict() for puzzle in line[: arguments.count]]})
        return
    require_terminal("'camel-tui puzzles --json'")
    from camel_tui.ui.one_page import OnePage
    from camel_tui.ui.screens.learn.puzzles import Puzzles

    OnePage(lambda: Puzzles(arguments.only)).run()
