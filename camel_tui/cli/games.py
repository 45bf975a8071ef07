"""`camel-tui games`"""

import sys
from argparse import Namespace
from importlib import import_module

from camel_tui.cli.output import print_json, print_table
from camel_tui.errors import CamelError, printable
from camel_tui.storage.gamefile import load_game
from camel_tui.storage.saves import SavedGame, delete_game, games_folder, saved_games


def run(arguments: Namespace) -> None:
    games = list(saved_games())
    number = arguments.resume or arguments.review or arguments.export or arguments.delete
    if not number:
        _list(games, arguments.json)
        return
    if number > len(games):
        raise CamelError(f"there is no game {number}: 'camel-tui games' lists {len(games)}")
    game = games[number - 1]
    arguments.file = arguments.save_file = game.path
    if arguments.export and arguments.json:
        print_json({"text": load_game(game.path).export()})
    elif arguments.export:
        sys.stdout.buffer.write(load_game(game.path).export().encode())
    elif arguments.delete:
        _delete(game, arguments.yes)
    else:
        import_module(f"camel_tui.cli.{'review' if arguments.review else 'dashboard'}").run(
            arguments
        )


def _list(games: list[SavedGame], as_json: bool) -> None:
    if as_json:
        print_json({"folder": str(games_folder()), "games": [_as_json(game) for game in games]})
    elif not games:
        print(f"There are no saved games in {printable(str(games_folder()))}")
    else:
        rows = (
            [str(number), f"{game.saved:%Y-%m-%d %H:%M}", game.players, game.status]
            for number, game in enumerate(games, start=1)
        )
        print_table(f"Saved games in {games_folder()}", [">#", "saved", "players", "state"], rows)


def _as_json(game: SavedGame) -> dict[str, object]:
    return {
        "file": str(game.path),
        "saved": game.saved.isoformat(timespec="seconds"),
        "players": game.history.state.names if game.history else [],
        "state": game.status,
    }


def _delete(game: SavedGame, sure: bool) -> None:
    if not sure:
        print(f"Delete {game.players} ({game.status})? [y/N] ", end="", file=sys.stderr, flush=True)
        sure = sys.stdin.readline().strip().lower() in ("y", "yes")
    if sure:
        delete_game(game.path)
    print("Deleted." if sure else "Kept.", file=sys.stderr)
