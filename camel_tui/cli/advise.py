"""`camel-tui advise`"""

from argparse import Namespace

from camel_tui.analysis.adviser import Advice, advise
from camel_tui.analysis.reasons import explain
from camel_tui.analysis.values import Valued
from camel_tui.cli.output import percent, print_json, print_table, with_progress
from camel_tui.cli.sources import as_sources, is_typed_table, open_source
from camel_tui.cli.table_json import as_json
from camel_tui.notation import prose
from camel_tui.notation.moves import format_move
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import status
from camel_tui.rules.state import View


def run(arguments: Namespace) -> None:
    sources = as_sources(arguments.files)
    for source in with_progress(sources, "Games", len(sources), prints=True):
        view, title = open_source(source).view, "" if is_typed_table(source) else f"{source}: "
        advice = advise(view, arguments.think, arguments.depth)
        if arguments.json:
            print_json(as_json(view, advice))
        else:
            _print_tables(title + format_position(view.position), view, advice)


def ranking_lines(view: View, advice: Advice) -> list[str]:
    """For the plain prompt: no table, so that a screen reader can follow."""
    rows = enumerate(_move_rows(view, advice), start=1)
    chances = zip(view.names, advice.win_chances or [], strict=True)
    return [
        status(view),
        *(f"{rank:>2}. {move:<14} {ev}  {why}" for rank, (move, ev, *_, why) in rows),
        "Chances to win: "
        + ", ".join(f"{name} {prose.percent(chance)}" for name, chance in chances),
    ]


def _move_rows(view: View, advice: Advice) -> list[list[str]]:
    return [
        [
            format_move(it.move, view.names),
            f"{it.ev:+.2f}",
            *_verdict(it),
            explain(view, advice, it),
        ]
        for it in advice.moves
    ]


def _verdict(valued: Valued) -> list[str]:
    if valued.win_chance is None:
        return []
    return [percent(valued.win_chance), f"{valued.coins_lost:.2f}"]


def _print_tables(title: str, view: View, advice: Advice) -> None:
    players = zip(view.players, advice.gains or [], advice.win_chances or [], strict=True)
    print_table(
        title,
        ["player", ">coins", ">expected", ">chance to win"],
        ([p.name, str(p.coins), f"{gain:+.2f}", percent(chance)] for p, gain, chance in players),
    )
    if advice.moves:
        verdict = [">to win", ">coins lost"] if advice.depth else []
        print_table(status(view), ["move", ">ev", *verdict, "why"], _move_rows(view, advice))
    else:
        print(status(view))
