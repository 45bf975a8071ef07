"""`camel-tui odds`"""

from argparse import Namespace
from collections.abc import Iterator

from camel_tui.api import Odds, Position, odds, parse_position
from camel_tui.cli.output import percent, print_columns, print_json, with_progress
from camel_tui.cli.stdin import input_lines
from camel_tui.errors import blaming
from camel_tui.game.decoding import decode_line
from camel_tui.notation.words import tidy


def run(arguments: Namespace) -> None:
    if arguments.position == ["-"]:
        positions = with_progress(_read_positions(), "Positions", None, prints=True)
    else:
        positions = iter([parse_position(" ".join(arguments.position))])
    for position in positions:
        result = odds(position, leg_only=arguments.leg_only)
        if arguments.json:
            print_json(as_json(position, result))
        else:
            _print_text(position, result)


def _read_positions() -> Iterator[Position]:
    for number, line in enumerate(input_lines(), start=1):
        with blaming(f"standard input, line {number}"):
            if text := tidy(decode_line(line)):
                yield parse_position(text)


def as_json(position: Position, result: Odds) -> dict[str, object]:
    data: dict[str, object] = {
        "position": str(position),
        "leg": result.leg,
        "landings": result.landings,
        "ends_this_leg": result.ends_this_leg,
    }
    if result.winner:
        data["race"] = {"winner": result.winner, "loser": result.loser, "margin": result.margin}
    return data


def _print_text(position: Position, result: Odds) -> None:
    columns = ["camel", ">1st", ">2nd", ">3rd", ">4th", ">5th"]
    rows = {racer: list(places) for racer, places in result.leg.items()}
    if result.winner and result.loser:
        columns += [">wins race", ">loses race"]
        for racer, row in rows.items():
            row += [result.winner[racer], result.loser[racer]]
    ranked = sorted(rows, key=rows.__getitem__, reverse=True)
    print_columns(str(position), columns, ([racer, *map(percent, rows[racer])] for racer in ranked))
    if position.finished:
        print(f"The race is over: {ranked[0]} won it, and {ranked[-1]} came last.")
        return
    busy = [f"{tile}: {n:.2f}" for tile, n in enumerate(result.landings, start=1) if n >= 0.005]
    print(f"Landings by tile  {'  '.join(busy)}")
    print(f"The race ends this leg: {percent(result.ends_this_leg)}")
    if result.margin is not None:
        precision = f"within ±{result.margin:.2%}" if result.margin else "exact"
        print(f"Race odds are {precision}, if no more boosters are laid.")
