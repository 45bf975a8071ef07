"""`camel-tui` with no command, and `study`."""

from argparse import Namespace
from pathlib import Path

from camel_tui.cli.launch import as_sources, open_source, read_setup, require_terminal, take_seat
from camel_tui.cli.output import print_json, table_json
from camel_tui.errors import CamelError
from camel_tui.game import DamagedFileError, Setup
from camel_tui.storage.saves import game_to_resume
from camel_tui.storage.session import Session
from camel_tui.ui.app import CamelApp, Found, try_to_open
from camel_tui.ui.messages import StudyWanted


def run(arguments: Namespace) -> None:
    setup, found = read_setup(arguments), None
    wants_new = arguments.n_players or arguments.setup or arguments.edition
    if arguments.save_file:
        found = open_save(arguments.save_file)
    elif not wants_new and (latest := game_to_resume()):
        found = try_to_open(latest)
    require_terminal("'camel-tui plain'")
    if isinstance(found, Session):
        take_seat(found, setup.me)
    run_app(CamelApp(found, setup if wants_new or setup.me is not None else None))


def open_save(path: Path) -> Found:
    """Opens a save that the user named. Raises unless at least part of it can be read."""
    found = try_to_open(path)
    if isinstance(found, CamelError) and not (isinstance(found, DamagedFileError) and found.intact):
        raise found
    return found


def open_app(save: Path | None, setup: Setup | None = None, address: str | None = None) -> None:
    """Runs the dashboard on `save`, or on a new game. Any `address`, even "", invites phones."""
    run_app(CamelApp(open_save(save) if save else None, setup, address))


def run_app(app: CamelApp) -> None:
    try:
        app.run()
    finally:
        if app.room and (text := app.room.rescue()):
            print(text, end="")


def study(arguments: Namespace) -> None:
    sources = as_sources(arguments.table)
    if len(sources) > 1:
        raise CamelError("study takes one position, shared line or file")
    seat = open_source(sources[0]) if sources else None
    if not arguments.json:
        require_terminal("'camel-tui advise'")
        run_app(CamelApp(StudyWanted(seat.fork() if seat else None)))
    elif seat:
        print_json(table_json(seat.view) | {"share": seat.share()})
    else:
        raise CamelError("--json needs a position, a shared line or a file")
