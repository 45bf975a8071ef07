"""`camel-tui mine`"""

from argparse import Namespace
from collections import Counter
from random import Random

from camel_tui.cli.output import print_columns, print_json, with_progress
from camel_tui.coach.puzzles import GRADES, KINDS, THUMB, encode, shipped
from camel_tui.errors import CamelError, blaming
from camel_tui.expert.weights import SHIPPED, load
from camel_tui.lab.mining import mine, renewed, thumb_puzzles
from camel_tui.storage.files import write_atomically


def run(arguments: Namespace) -> None:
    path, games, each, seed = arguments.output, arguments.games, arguments.each, arguments.seed
    if not path.resolve().parent.is_dir() or path.is_dir():  # before the work, not after it
        raise CamelError(f"{path}: a file cannot be written there")
    found = [it for game in with_progress(mine(games, each, seed), "Games", games) for it in game]
    found += thumb_puzzles(len(found) // 30, seed)
    Random(seed).shuffle(found)  # the common kinds were all found first
    command = f"camel-tui mine FILE --games {games} --each {each} --seed {seed}"
    if arguments.keep:  # players' records refer to the shipped puzzles
        kept = map(renewed, with_progress(shipped(), "Shipped puzzles", len(shipped())))
        found = list({it.share: it for it in (*filter(None, kept), *found)}.values())
        command += " --keep"
    about = {
        "command": command,
        "labelled_by": f"the expert, trained on {load(SHIPPED).games} games",
    }
    with blaming(path):
        write_atomically(path, encode(found, about))
    counts = Counter((puzzle.kind, puzzle.grade) for puzzle in found)
    table = {kind: {it: counts[kind, it] for it in GRADES} for kind in (*KINDS.values(), THUMB)}
    if arguments.json:
        print_json({"file": str(path), "puzzles": len(found), "by_kind": table})
    else:
        rows = ([kind, *map(str, row.values())] for kind, row in table.items())
        print_columns(
            f"{len(found)} puzzles in {path}", ["kind", *(f">{it}" for it in GRADES)], rows
        )
