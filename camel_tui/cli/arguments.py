"""Every command and flag, with its help."""

import argparse
import math
import os
import sys
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from typing import Any, NoReturn

from camel_tui import __version__
from camel_tui.coach.practice import SETS
from camel_tui.errors import CamelError, quoted
from camel_tui.notation.typos import did_you_mean, nearest
from camel_tui.notation.words import BOT_NAMES

_POSITION = '"2:purple,red,blue 3:yellow,green 14:black 16:white"'
_LIST_THEM = "; 'camel-tui --help' lists them"
_GAME_FLAGS = ("n_players", "id", "setup", "edition", "save_file")
_FLAGS_USED = {
    None: _GAME_FLAGS,
    "plain": _GAME_FLAGS,
    "play": ("edition", "save_file"),
    "rules": ("edition",),
    "crib": ("edition",),
    "arena": ("edition",),
    "rollouts": ("edition",),
}
_FOR_PLAYERS = (
    *("play", "advise", "review", "puzzles", "progress", "crib", "rules"),
    *("games", "study", "odds", "thumb", "plain", "karuba"),
)
"""The players' commands, in the order that `--help` lists them. All others are the lab's."""
_ABOUT = """A companion for Camel Up: exact odds and the value of every move.
With no command, it opens your latest unfinished game, or offers a new one."""
_WHICH_GAME = "a game file, or its number in 'camel-tui games' (default: the latest game)"

Command = Callable[[str, str, str], argparse.ArgumentParser]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise CamelError(f"{message} (see '{self.prog} --help')")

    def _print_message(self, message: str, file: Any = None) -> None:
        print(message, end="", file=file)  # argparse's own hides a failure to write


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        prog="camel-tui",
        usage="%(prog)s [COMMAND] [options]",
        epilog="'camel-tui COMMAND --help' explains a command, with an example.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"camel-tui {__version__}")
    _add_game_flags(parser)
    parser.set_defaults(**dict.fromkeys(_GAME_FLAGS))
    commands = parser.add_subparsers(
        prog="camel-tui", dest="command", metavar="COMMAND", help=argparse.SUPPRESS
    )
    summaries: dict[str, str] = {}

    def command(name: str, summary: str, example: str) -> argparse.ArgumentParser:
        summaries[name] = summary
        child = commands.add_parser(
            name,
            description=f"{summary[0].upper()}{summary[1:]}.",
            epilog=f"example:\n  camel-tui {name} {example}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
        child.add_argument("--json", action="store_true", help="print one JSON object a line")
        return child

    _add_play_commands(command)
    _add_game_commands(command)
    _add_learning_commands(command)
    _add_bot_commands(command)
    _add_other_commands(command)
    parser.description = _overview(summaries)
    argv = sys.argv[1:] if argv is None else argv
    if argv and not argv[0].startswith("-"):
        _check_command(argv[0], commands.choices)
    arguments = parser.parse_args(argv)
    used = _FLAGS_USED.get(arguments.command, ())
    for flag in _GAME_FLAGS:
        if flag not in used and getattr(arguments, flag) is not None:
            parser.error(f"--{flag.replace('_', '-')} does not apply to {arguments.command}")
    return arguments


def _overview(summaries: dict[str, str]) -> str:
    groups = {
        "commands for players:": _FOR_PLAYERS,
        "the lab, to measure or train the advice:": [n for n in summaries if n not in _FOR_PLAYERS],
    }
    listings = (
        "\n".join([title, *(f"  {name:<10}{summaries[name]}" for name in names)])
        for title, names in groups.items()
    )
    return "\n\n".join([_ABOUT, *listings])


def _check_command(word: str, commands: Collection[str]) -> None:
    if word in commands:
        return
    guesses = [f"--save-file {word}"] if os.access(word, os.F_OK) else nearest(word, commands)
    hint = did_you_mean(f"camel-tui {guess}" for guess in guesses)
    raise CamelError(f"{quoted(word)} is not a command{hint or _LIST_THEM}")


def _add_play_commands(command: Command) -> None:
    play = command("play", "play on this computer, with bots or friends", "Ann Bo easy expert")
    play.add_argument(
        "seats",
        nargs="*",
        metavar="NAME",
        help=f"2 to 8, in turn order; these seat a bot: {', '.join(BOT_NAMES)}",
    )
    _add_edition(play)
    play.add_argument("--seed", metavar="S", help="fixes the start and every die")
    _add_save_file(play)
    play.add_argument("--plain", action="store_true", help="play at the line-by-line prompt")
    play.add_argument(
        "--host",
        nargs="?",
        const="",
        type=_address,
        metavar="ADDRESS[:PORT]",
        help="let friends join from their phones; by default on this computer's Wi-Fi",
    )
    play.add_argument("--tutor", action="store_true", help="be warned before a costly move stands")
    play.add_argument(
        "--takebacks", action="store_true", help="let friends undo and fix past a die"
    )
    _add_think(play)
    _add_recover(play)

    _add_edition(command("rules", "explain how Camel Up is played", "--edition 1"))


def _add_game_commands(command: Command) -> None:
    plain = command("plain", "play at a line-by-line prompt", f"--n-players 4 --setup {_POSITION}")
    _add_game_flags(plain)
    _add_think(plain)
    _add_recover(plain)

    odds = command("odds", "show the odds of a position", _POSITION)
    odds.add_argument(
        "position", nargs="+", metavar="POSITION", help="or - for one a line from standard input"
    )
    odds.add_argument("--leg-only", action="store_true", help="leave out the race odds")

    advise = command("advise", "recommend a move in a game or a position", "friday.camel --all")
    advise.add_argument(
        "files", nargs="*", metavar="GAME", help=f"a position, a shared line, {_WHICH_GAME}"
    )
    advise.add_argument("--all", action="store_true", help="list every move, with its reason")
    _add_think(advise)

    study = command("study", "try moves on a scratch copy of any table", _POSITION)
    study.add_argument(
        "table",
        nargs="*",
        metavar="TABLE",
        help="a position, a shared line or a game file (default: the board editor)",
    )

    review = command("review", "tell how a game went, and what to learn from it", "2 --all")
    review.add_argument("file", nargs="?", metavar="GAME", help=_WHICH_GAME)
    review.add_argument("--all", action="store_true", help="also go through it move by move")

    games = command("games", "list, export or delete saved games", "--export 1 --output game.camel")
    action = games.add_mutually_exclusive_group()
    for flag, text in [
        ("--resume", "open this game on the dashboard"),
        ("--review", "review this game"),
        ("--export", "print this game, without undone moves"),
        ("--delete", "delete this game, after asking"),
    ]:
        action.add_argument(flag, type=_whole(1), metavar="NUMBER", help=text)
    games.add_argument("--output", type=Path, metavar="FILE", help="write the export here")
    games.add_argument("--yes", action="store_true", help="delete without asking")


def _add_learning_commands(command: Command) -> None:
    progress = command("progress", "show how each player has done in the saved games", "--json")
    progress.add_argument(
        "--forget", metavar="NAME", help="make the advice forget how this person has played"
    )

    puzzles = command(
        "puzzles", "find the best move, starting with your own mistakes", "--only hard"
    )
    puzzles.add_argument(
        "--only",
        type=lambda name: name.lower().replace("-", " "),  # so no shell quotes are needed
        choices=SETS,
        default="all",
        metavar="SET",
        help=f"one of: {', '.join(name.replace(' ', '-') for name in SETS)} (default: all)",
    )
    puzzles.add_argument(
        "--count", type=_whole(1), default=20, help="how many --json lists (default: 20)"
    )
    for parser in (progress, puzzles):
        parser.add_argument(
            "--no-wait", action="store_true", help="with --json: review no game before answering"
        )

    crib = command("crib", "print one page of tips to follow at a real table", "--edition 1")
    _add_edition(crib)
    crib.add_argument(
        "--fit", type=Path, metavar="FILE", help="fit its numbers again, and save them here"
    )
    crib.add_argument("--games", type=_whole(1), default=100, help="to fit on (default: 100)")
    crib.add_argument("--cores", type=_whole(1, 60), help="(default: all)")
    _add_seed(crib)

    mine = command("mine", "find puzzles in simulated games", "set.jsonl --games 20")
    mine.add_argument("output", type=Path, metavar="FILE", help="is written at the end")
    mine.add_argument("--games", type=_whole(1), default=250, help="at most (default: 250)")
    mine.add_argument(
        "--each", type=_whole(1), default=28, help="the most of a kind and grade (default: 28)"
    )
    mine.add_argument(
        "--keep", action="store_true", help="also keep the shipped puzzles that still hold"
    )
    _add_seed(mine)


def _add_bot_commands(command: Command) -> None:
    arena = command("arena", "play a tournament of bots", "expert classic mine.py:play --games 200")
    arena.add_argument(
        "bots",
        nargs="+",
        metavar="BOT",
        help=f"2 to 8 of {', '.join(BOT_NAMES)}, advice, advice@DEPTH, expert@WEIGHTS or "
        "FILE.py:FUNCTION",
    )
    arena.add_argument("--games", type=_whole(1, 10**5), default=200, help="(default: 200)")
    measure = arena.add_mutually_exclusive_group()
    measure.add_argument(
        "--calibration", action="store_true", help="check the win chances against these games"
    )
    _add_edition(arena)

    rollouts = command(
        "rollouts", "measure what one bot's moves gain over another's", "advice@4 advice@2"
    )
    rollouts.add_argument("new", metavar="NEW", help="a bot, as in the arena, that plays the games")
    rollouts.add_argument("old", metavar="OLD", help="the bot whose moves it is compared with")
    rollouts.add_argument("--games", type=_whole(2, 10**5), default=50, help="(default: 50)")
    rollouts.add_argument(
        "--playouts", type=_whole(1, 1000), default=24, help="of each move (default: 24)"
    )
    rollouts.add_argument(
        "--horizon",
        type=_whole(1),
        metavar="MOVES",
        help="stop each playout after so many moves, and trust the model for the rest",
    )
    _add_edition(rollouts)
    for options in (measure, rollouts):
        options.add_argument(
            "--checkpoint",
            type=Path,
            metavar="FILE",
            help="keep each game's result here; the same command then resumes a stopped run",
        )

    train = command(
        "train", "fit the expert's weights in simulated games", "weights.npz --rounds 5"
    )
    train.add_argument(
        "output",
        type=Path,
        metavar="FILE",
        help="is written after each round; the same command resumes a run that was stopped",
    )
    train.add_argument("--rounds", type=_whole(1), default=10, help="(default: 10)")
    train.add_argument("--games", type=_whole(1), default=300, help="a round (default: 300)")
    train.add_argument(
        "--from", dest="source", type=Path, metavar="WEIGHTS", help="start from these weights"
    )
    for parser in (arena, rollouts, train):
        _add_seed(parser)
        parser.add_argument("--cores", type=_whole(1, 60), help="(default: all)")


def _add_other_commands(command: Command) -> None:
    thumb = command("thumb", "apply or test the rule of thumb", _POSITION)
    thumb.add_argument("position", nargs="*", metavar="POSITION", help="score this position")
    mode = thumb.add_mutually_exclusive_group()
    mode.add_argument("--verify", action="store_true", help="check the rule on every layout")
    mode.add_argument("--fit", action="store_true", help="search for the best weights")
    mode.add_argument(
        "--study",
        type=_whole(2, 10**5),
        metavar="GAMES",
        help="measure the rule on so many second-edition games, and search for a better one",
    )
    _add_seed(thumb)

    karuba = command("karuba", "track a game of Karuba Junior", "--drawn tiger,fork --odds")
    karuba.add_argument("--drawn", metavar="TILES", help="the tiles drawn so far, with commas")
    karuba.add_argument(
        "--deck",
        metavar="TILE=COUNT",
        action="append",
        help="change these counts of treasure, tiger, road, fork, crossroads, pirate1, pirate2 "
        "and pirate3, as in fork=3,road=12",
    )
    karuba.add_argument("--odds", action="store_true", help="print the odds, with no screen")
    karuba.add_argument("--simulate", type=_whole(1, 10**8), metavar="N", help="also play N games")
    _add_seed(karuba)

    bench = command("bench", "time the engine and the dashboard on this computer", "--json")
    bench.add_argument(
        "--games",
        type=_whole(0, 100),
        default=1,
        metavar="N",
        help="games to play on the dashboard",
    )


def _add_game_flags(parser: argparse.ArgumentParser) -> None:
    """Adds the game's flags. They have no defaults, so they work before or after `plain`."""
    flags = parser.add_argument_group("the game", argument_default=argparse.SUPPRESS)
    flags.add_argument("--n-players", type=_whole(2, 8), metavar="N", help="start with N players")
    flags.add_argument("--id", type=_whole(0, 7), metavar="SEAT", help="my seat, counted from 0")
    flags.add_argument("--setup", metavar="POSITION_OR_FILE", help="where the camels start")
    _add_save_file(flags)
    _add_edition(flags)


def _add_edition(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--edition", type=int, choices=(1, 2), default=argparse.SUPPRESS, help="(default: 2)"
    )


def _add_save_file(parser: argparse._ActionsContainer) -> None:
    parser.add_argument(
        "--save-file",
        type=Path,
        default=argparse.SUPPRESS,
        metavar="FILE",
        help="open or start this save",
    )


def _add_recover(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--recover", action="store_true", help="play on from the intact part of a damaged save"
    )


def _add_seed(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=1, help="fixes the result (default: 1)")


def _add_think(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--think",
        type=_seconds,
        metavar="SECONDS",
        help="search for this long, and not just as far as the dashboard; 0 ranks by ev alone",
    )
    parser.add_argument(
        "--depth",
        type=_depth,
        metavar="N",
        help="search just this deep instead",
    )


def _whole(least: int, most: int = 9999) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if len(text) > 12 or not text.isdecimal() or not least <= int(text) <= most:
            problem = f"{quoted(text)} is not a whole number from {least} to {most:,}"
            raise argparse.ArgumentTypeError(problem)
        return int(text)

    return parse


def _depth(text: str) -> int:
    from camel_tui.expert.search import MOST_DEPTH  # this loads the engine, as the search will

    return _whole(0, MOST_DEPTH)(text)


def _seconds(text: str) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not 0 or more seconds")
    return seconds


def _address(text: str) -> str:
    from camel_tui.web.address import parse_address

    try:
        parse_address(text)
    except CamelError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return text
