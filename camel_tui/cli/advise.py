"""`camel-tui advise`"""

from argparse import Namespace
from dataclasses import asdict, replace

from camel_tui.analysis.adviser import Advice, advise
from camel_tui.analysis.ranked_moves import RankedMove, ranked_moves
from camel_tui.analysis.recommendation import choices, format_choice, with_advice_note
from camel_tui.cli.launch import as_sources, is_typed_table, open_source
from camel_tui.cli.output import percent, print_json, print_table, table_json, with_progress
from camel_tui.notation import prose
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import status
from camel_tui.rules.state import View


def run(arguments: Namespace) -> None:
    sources = as_sources(arguments.files)
    for source in with_progress(sources, "Games", len(sources), prints=True):
        view = open_source(source).view
        title = "" if is_typed_table(source) else f"{source}: "
        advice = advise(view, arguments.think, arguments.depth)
        if arguments.json:
            print_json(advice_json(view, advice))
        else:
            _print_tables(title + format_position(view.position), view, advice)


def advice_json(view: View, advice: Advice) -> dict[str, object]:
    table = table_json(view)
    readings = zip(table["players"], advice.win_chances or [], advice.styles or [], strict=True)
    for player, chance, style in readings:
        player.update(win_chance=chance, style=style)
    return table | {
        "moves": list(map(asdict, ranked_moves(view, advice))),
        "depth": advice.depth,
        "win_chance_with_advice": advice.with_advice,
    }


def ranking_lines(view: View, advice: Advice) -> list[str]:
    """For the plain prompt: no table, so that a screen reader can follow."""
    moves = enumerate(_folded(view, advice), start=1)
    return [
        status(view),
        *(f"{rank:>2}. {it.move:<14} {it.ev:+z.2f}  {it.why}" for rank, it in moves),
        *_chance_lines(view, advice),
        *_style_lines(view, advice),
    ]


def _folded(view: View, advice: Advice) -> list[RankedMove]:
    """One for all the moves that are the same in effect. The JSON has each of them."""
    firsts = advice._replace(moves=[choice[0] for choice in choices(advice)])
    names = (format_choice([it.move for it in choice], view.names) for choice in choices(advice))
    ranked = zip(ranked_moves(view, firsts), names, strict=True)
    return [replace(move, move=name) for move, name in ranked]


def _chance_lines(view: View, advice: Advice) -> list[str]:
    chances = zip(view.names, advice.win_chances or [], strict=True)
    lines = ["Chances to win: " + ", ".join(f"{name} {prose.percent(it)}" for name, it in chances)]
    if advice.with_advice is not None:
        lines.append(f"It is {with_advice_note(view, advice.with_advice)}.")
    return lines


def _style_lines(view: View, advice: Advice) -> list[str]:
    styles = zip(view.names, advice.styles or [], strict=True)
    return [f"{name} {prose.listed(style)}." for name, style in styles if style]


def _print_tables(title: str, view: View, advice: Advice) -> None:
    players = zip(view.players, advice.gains or [], advice.win_chances or [], strict=True)
    print_table(
        title,
        ["player", ">coins", ">expected", ">chance to win"],
        ([p.name, str(p.coins), f"{gain:+z.2f}", percent(chance)] for p, gain, chance in players),
    )
    if advice.with_advice is not None:
        print(f"It is {with_advice_note(view, advice.with_advice)}.")
    for line in _style_lines(view, advice):
        print(line)
    if advice.moves:
        verdict = [">to win", ">coins lost"] if advice.depth else []
        rows = map(_row, _folded(view, advice))
        print_table(status(view), ["move", ">ev", *verdict, "why"], rows)
    else:
        print(status(view))


def _row(it: RankedMove) -> list[str]:
    verdict = [] if it.win_chance is None else [percent(it.win_chance), f"{it.coins_lost:.2f}"]
    return [it.move, f"{it.ev:+z.2f}", *verdict, it.why]
