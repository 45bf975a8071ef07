"""`camel-tui`, with no command."""

from argparse import Namespace

from camel_tui.cli.launch import read_wishes, require_terminal
from camel_tui.errors import CamelError
from camel_tui.storage.gamefile import DamagedFileError
from camel_tui.storage.saves import game_to_resume
from camel_tui.storage.session import Session
from camel_tui.storage.start import take_seat
from camel_tui.ui.app import CamelApp, try_to_open


def run(arguments: Namespace) -> None:
    wishes = read_wishes(arguments)
    wants_new = arguments.n_players or arguments.setup or arguments.edition
    path = arguments.save_file or (None if wants_new else game_to_resume())
    opening = try_to_open(path) if path else None
    mendable = isinstance(opening, DamagedFileError) and opening.intact
    if isinstance(opening, CamelError) and arguments.save_file and not mendable:
        raise opening
    require_terminal("'camel-tui plain'")
    if isinstance(opening, Session):
        take_seat(opening, wishes.me)

    app = CamelApp(opening, wishes)
    app.run()
    if app.session and app.session.unsaved:
        print(
            "# This game could not be saved. Copy it into a file, and open that with --save-file."
        )
        print(app.session.history.export())
