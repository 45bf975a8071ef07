"""`camel-tui`, with no command."""

from argparse import Namespace
from pathlib import Path

from camel_tui.cli.launch import read_setup, require_terminal, take_seat, unused_setup_file
from camel_tui.errors import CamelError
from camel_tui.game import DamagedFileError, Setup
from camel_tui.storage.saves import game_to_resume
from camel_tui.storage.session import Session
from camel_tui.ui.app import CamelApp, try_to_open
from camel_tui.ui.paint import sentence


def run(arguments: Namespace) -> None:
    setup = read_setup(arguments)
    wants_new = arguments.n_players or arguments.setup or arguments.edition
    path = arguments.save_file or (None if wants_new else game_to_resume())
    open_app(arguments, path, setup if wants_new or setup.me is not None else None)


def open_app(arguments: Namespace, path: Path | None, setup: Setup | None) -> None:
    """On the game in `path`, if there is one. `setup` is what the flags say of a new game."""
    found = try_to_open(path) if path else None
    mendable = isinstance(found, DamagedFileError) and found.intact
    if isinstance(found, CamelError) and arguments.save_file and not mendable:
        raise found
    require_terminal("'camel-tui plain'")
    if isinstance(found, Session):
        take_seat(found.game, arguments.id)

    app = CamelApp(found, setup)
    if not isinstance(found, Session) and (remark := unused_setup_file(arguments)):
        app.notices.append(sentence(remark))
    run_app(app)


def run_app(app: CamelApp) -> None:
    app.run()
    if app.session and (text := app.session.rescue()):
        print(text, end="")
    if app.wants_karuba:
        from camel_tui.karuba.tracker import Tracker
        from camel_tui.ui.karuba import KarubaApp

        KarubaApp(Tracker()).run()
