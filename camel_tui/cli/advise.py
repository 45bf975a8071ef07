"""`camel-tui advise`"""

from argparse import Namespace
from dataclasses import asdict, replace

from rich.cells import cell_len, set_cell_size

from camel_tui.analysis.adviser import Advice, advise
from camel_tui.analysis.ranked_moves import RankedMove, ranked_moves
from camel_tui.analysis.recommendation import choices, format_choice, instruction, with_advice_note
from camel_tui.cli.launch import as_sources, is_typed_table, open_source
from camel_tui.cli.output import (
    percent,
    print_columns,
    print_json,
    table_json,
    with_progress,
    wrapped,
)
from camel_tui.cli.which_game import game_meant_by
from camel_tui.notation import prose
from camel_tui.notation.positions import format_position
from camel_tui.notation.summary import status
from camel_tui.rules.state import View

_BEST_FEW = 5
_LEGEND = [
    "ev    the coins that the move should bring",
    "cost  how many coins worse it is than the best, all things considered",
    "wins  the chance to win with it, for one who then follows the advice",
]


def run(arguments: Namespace) -> None:
    sources = [*map(game_meant_by, as_sources(arguments.files))] or [game_meant_by(None)]
    for source in with_progress(sources, "Games", len(sources), prints=True):
        view = open_source(source).view
        title = "" if is_typed_table(source) else f"{source}: "
        advice = advise(view, arguments.think, arguments.depth)
        if arguments.json:
            print_json(advice_json(view, advice))
        elif arguments.all:
            _print_text(title + format_position(view.position), view, advice)
        else:
            print(*_in_brief(view, advice), "", *wrapped(title + status(view)), sep="\n")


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


def ranking_lines(view: View, advice: Advice, brief: bool) -> list[str]:
    """The advice for the plain prompt. It has no table, so that a screen reader can follow."""
    moves = enumerate(_folded(view, advice, _BEST_FEW if brief else None), start=1)
    return [
        status(view),
        *(f"{rank:>2}. {it.move:<14} {it.ev:+z.2f}  {it.why}" for rank, it in moves),
        *_chance_lines(view, advice),
        *_style_lines(view, advice),
    ]


def _folded(view: View, advice: Advice, most: int | None = None) -> list[RankedMove]:
    """One entry for each group of moves with the same effect. The JSON lists them all."""
    listed = choices(advice)[:most]
    names = (format_choice([it.move for it in choice], view.names) for choice in listed)
    ranked = zip(ranked_moves(view, advice, [choice[0] for choice in listed]), names, strict=True)
    return [replace(move, move=name) for move, name in ranked]


def _chance_lines(view: View, advice: Advice) -> list[str]:
    chances = zip(view.names, advice.win_chances or [], strict=True)
    lines = ["Chances to win: " + ", ".join(f"{name} {prose.percent(it)}" for name, it in chances)]
    return [*lines, *_with_advice_lines(view, advice)]


def _with_advice_lines(view: View, advice: Advice) -> list[str]:
    if advice.with_advice is None or view.seat is None:
        return []
    # The standings use only the cards of `me`, so this chance may be the lower of the two.
    knows_more = view.seat != view.me and any(card.racer for card in view.cards)
    counting = ", counting their face-down cards" if knows_more else ""
    opening = "It" if view.seat == view.turn else f"{view.names[view.seat]}, it"
    return [f"{opening} is {with_advice_note(view, advice.with_advice)}{counting}."]


def _style_lines(view: View, advice: Advice) -> list[str]:
    styles = zip(view.names, advice.styles or [], strict=True)
    return [f"{name} {prose.listed(style)}." for name, style in styles if style]


def _in_brief(view: View, advice: Advice) -> list[str]:
    """The advice in brief: the best move first, in few enough lines for a small window."""
    chances = [row for line in _chance_lines(view, advice) for row in wrapped(line)]
    if not advice.moves:
        return chances
    listed, best = _folded(view, advice, most=_BEST_FEW), advice.moves[0].move
    answer = f"{view.mover.name} should {instruction(view, best)}."
    if not advice.depth:
        answer = f"By ev alone, {view.mover.name} would {instruction(view, best)}."
    width = max(cell_len(it.move) for it in listed)
    rows = [["move", *_headings(advice)], *([it.move, *_figures(it)] for it in listed)]
    legend = _LEGEND if advice.depth else _LEGEND[:1]
    return [
        *wrapped(f"{answer} {listed[0].why}"),
        "",
        *(
            f"  {set_cell_size(move, width)}" + "".join(f"{it:>8}" for it in figures)
            for move, *figures in rows
        ),
        f"  --all lists all {len(advice.moves)} moves, with their reasons.",
        "",
        *legend,
        "",
        *chances,
    ]


def _print_text(title: str, view: View, advice: Advice) -> None:
    players = zip(view.players, advice.gains or [], advice.win_chances or [], strict=True)
    print_columns(
        title,
        ["player", ">coins", ">expected", ">chance to win"],
        ([p.name, str(p.coins), f"{gain:+z.2f}", percent(chance)] for p, gain, chance in players),
    )
    for line in (*_with_advice_lines(view, advice), *_style_lines(view, advice)):
        print(line)
    if advice.moves:
        rows = ([it.move, *_figures(it), it.why] for it in _folded(view, advice))
        print_columns(status(view), ["move", *(f">{it}" for it in _headings(advice)), "why"], rows)
    else:
        print(status(view))


def _headings(advice: Advice) -> list[str]:
    return ["ev", "cost", "wins"] if advice.depth else ["ev"]


def _figures(it: RankedMove) -> list[str]:
    verdict = [] if it.win_chance is None else [f"{it.coins_lost:.2f}", percent(it.win_chance)]
    return [f"{it.ev:+z.2f}", *verdict]
