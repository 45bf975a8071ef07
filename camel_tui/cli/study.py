"""`camel-tui study`"""

from argparse import Namespace

from camel_tui.cli.dashboard import run_app
from camel_tui.cli.launch import require_terminal
from camel_tui.cli.output import print_json
from camel_tui.cli.sources import as_sources, open_source
from camel_tui.cli.table_json import table_json
from camel_tui.errors import CamelError
from camel_tui.host import Keyboard
from camel_tui.ui.app import CamelApp
from camel_tui.ui.messages import StudyWanted


def run(arguments: Namespace) -> None:
    sources = as_sources(arguments.table)
    if len(sources) > 1:
        raise CamelError("study takes one position, shared line or file")
    game = open_source(sources[0]) if sources else None
    if not arguments.json:
        require_terminal("'camel-tui advise'")
        run_app(CamelApp(StudyWanted(game)))
    elif game:
        seat = Keyboard(game).seat
        print_json(table_json(seat.view) | {"share": seat.share()})
    else:
        raise CamelError("--json needs a position, a shared line or a file")
