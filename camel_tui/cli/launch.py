"""Reads a command's input: a game from its flags, or a file, a shared line or a position."""

import os
import re
import sys
from argparse import Namespace
from pathlib import Path
from random import Random

from camel_tui.cli.output import warn
from camel_tui.errors import CamelError, blaming
from camel_tui.game import Role, Seat, Setup, read_game
from camel_tui.game.decoding import IMPORT_NOTE, is_imported
from camel_tui.game.forks import typed_game
from camel_tui.notation.legacy import is_legacy, parse_legacy_position
from camel_tui.notation.positions import asks_for_a_throw, parse_position
from camel_tui.notation.sharing import is_share
from camel_tui.notation.words import numbered_names, tidy
from camel_tui.rules.editions import Edition
from camel_tui.rules.entries import SetMe
from camel_tui.rules.movement import throw_start
from camel_tui.rules.position import Position
from camel_tui.storage.files import read_bytes, read_text
from camel_tui.storage.saves import seat_in_save
from camel_tui.storage.session import Session

_POSITION = re.compile(r"\s*(-?[0-9]+ ?:|rolled:|pyramid:|edition:|setup |position[: ])", re.I)


def edition_of(arguments: Namespace) -> Edition:
    return Edition(arguments.edition) if arguments.edition else Edition.SECOND


def read_setup(arguments: Namespace) -> Setup:
    edition = edition_of(arguments)
    position = None if arguments.setup is None else _start(arguments.setup, edition)
    if position and arguments.edition and position.edition is not edition:
        raise CamelError(f"--setup is for the {position.edition}, but --edition says otherwise")
    players, seat = arguments.n_players, arguments.id
    if players and seat is not None and seat >= players:
        raise CamelError(f"--id must be from 0 to {players - 1}, since seats are counted from 0")
    edition = position.edition if position else edition
    return Setup(numbered_names(players or 0), me=seat, edition=edition, position=position)


def _start(text_or_path: str, edition: Edition) -> Position:
    if asks_for_a_throw(text_or_path) and not os.access(text_or_path, os.F_OK):
        return throw_start(edition, Random())
    return load_position(text_or_path, edition)


def load_position(text_or_path: str, edition: Edition) -> Position:
    """A position as typed, or from a file with a position or the old solver's JSON."""
    # Unlike Path.exists, os.path.exists does not raise if the text is too long for a file name.
    if (":" in text_or_path or not text_or_path.strip()) and not os.path.exists(text_or_path):  # noqa: PTH110
        return parse_position(text_or_path, edition)
    text = read_text(Path(text_or_path))
    with blaming(text_or_path):
        if is_legacy(text):
            return parse_legacy_position(text, edition)
        if re.search(r"^\s*players\b", text, re.IGNORECASE | re.MULTILINE):
            raise CamelError("this is a whole game, not a position: --save-file opens it")
        return parse_position(" ".join(map(tidy, text.splitlines())), edition)


def take_seat(session: Session, me: int | None) -> None:
    """Applies `--id` to a game that has already begun."""
    table = session.game.table
    if me is not None and me != table.me:
        if me >= len(table.players):
            raise CamelError(f"--id must be from 0 to {len(table.players) - 1} in this game")
        Seat(session.game, None, Role.HOST).enter(SetMe(me))
        session.save()


def require_terminal(instead: str) -> None:
    if not (sys.stdin and sys.stdin.isatty() and (sys.stdout.isatty() or sys.stderr.isatty())):
        raise CamelError(f"this screen needs a terminal; in a pipe, use {instead}")


def is_typed_table(text: str) -> bool:
    """Whether `text` is a position or a shared line, and not the name of a file."""
    return bool(is_share(text) or _POSITION.match(text)) and not os.access(text, os.F_OK)


def as_sources(words: list[str]) -> list[str]:
    """The sources on a command line. The words of an unquoted position are joined into one."""
    items = all(is_typed_table(word) and " " not in word and not is_share(word) for word in words)
    return [" ".join(words)] if items and words else words


def open_source(source: str) -> Seat:
    """The seat through which to show a position, a shared line or a game file."""
    if is_typed_table(source):
        return Seat.usual(typed_game(source))
    data = read_bytes(path := Path(source))
    game = read_game(data, source)
    if is_imported(data):
        warn(f"{source}: {IMPORT_NOTE}")
    return seat_in_save(path, game)
