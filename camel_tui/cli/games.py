"""`camel-tui games`"""

import sys
from argparse import Namespace
from pathlib import Path

from camel_tui.cli.launch import require_terminal
from camel_tui.cli.output import print_json, with_progress
from camel_tui.cli.stdin import input_lines
from camel_tui.cli.which_game import numbered_game
from camel_tui.errors import CamelError, blaming, printable
from camel_tui.storage.files import Lock, is_special, write_atomically
from camel_tui.storage.saves import (
    SavedGame,
    delete_game,
    export_text,
    games_folder,
    saved_game,
    saved_games,
    saved_paths,
)


def run(arguments: Namespace) -> None:
    if arguments.output and not arguments.export:
        raise CamelError("--output needs --export, as in 'games --export 1 --output FILE'")
    dates = saved_paths()
    number = arguments.resume or arguments.review or arguments.export or arguments.delete
    if not number:
        _list(list(with_progress(saved_games(), "Games", len(dates))), arguments.json)
        return
    path = numbered_game(number, list(dates))
    if arguments.export:
        _export(path, arguments.output, arguments.json)
    elif arguments.delete:
        _delete(saved_game(path, dates[path]), arguments.yes)
    elif arguments.review:
        from camel_tui.cli.review import print_review  # a listing needs no engine

        print_review(path, arguments.json, in_full=True)
    else:
        require_terminal("'camel-tui plain --save-file FILE'")
        from camel_tui.cli.dashboard import open_app  # a listing needs no Textual

        open_app(path)


def _list(games: list[SavedGame], as_json: bool) -> None:
    if as_json:
        print_json({"folder": str(games_folder()), "games": [_as_json(game) for game in games]})
    elif not games:
        print(f"There are no saved games in {printable(str(games_folder()))}")
    else:
        print(f"Saved games in {printable(str(games_folder()))}")
        for number, game in enumerate(games, start=1):
            print(f"{number:>4}  {game.saved:%Y-%m-%d %H:%M}  {game.players}: {game.status}")


def _as_json(game: SavedGame) -> dict[str, object]:
    return {
        "file": str(game.path),
        "saved": game.saved.isoformat(timespec="seconds"),
        "players": game.summary.names if game.summary else [],
        "state": game.status,
    }


def _export(save: Path, output: Path | None, as_json: bool) -> None:
    text = export_text(save)
    if output:
        _write(output, text.encode())
    if as_json:
        print_json({"text": text})
    elif not output:
        sys.stdout.buffer.write(text.encode())


def _write(output: Path, data: bytes) -> None:
    """Replaces a file, as the shell's `>` would, but never a saved game or an open one."""
    with blaming(output):
        if is_special(output):
            output.write_bytes(data)
            return
        if output.exists() and output.resolve() in map(Path.resolve, saved_paths()):
            raise CamelError("this is a saved game, and is not overwritten")
    with Lock(output), blaming(output):
        write_atomically(output, data)


def _delete(game: SavedGame, sure: bool) -> None:
    if not sure:
        print(f"Delete {game.players} ({game.status})? [y/N] ", end="", file=sys.stderr, flush=True)
        sure = next(input_lines(), b"").strip().lower() in (b"y", b"yes")
    if sure:
        delete_game(game.path)
    print("Deleted." if sure else "Kept.", file=sys.stderr)
